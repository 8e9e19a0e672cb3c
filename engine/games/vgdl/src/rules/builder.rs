use std::collections::BTreeMap;

use super::{
    Avatar, Class, Dialect, Header, Interaction, Kind, Plan, Rules, Schedule, SpriteType, Steering, Termination,
};
use crate::{Diagnostic, limits};

/// Writes a game in Rust. The text format is read through this too.
///
/// ```
/// use fuelpit_vgdl::*;
///
/// let mut game = Builder::new(Schedule::Simultaneous);
/// let coin = game.sprite(SpriteType::new("coin", Class::Immovable));
/// game.map('c', &[coin])
///     .on(Interaction::new(Kind::AVATAR, Kind::WALL, Effect::StepBack))
///     .on(Interaction::new(coin, Kind::AVATAR, Effect::Kill).scoring(5))
///     .ends(Termination::win(Condition::none_left(coin)));
///
/// let start = World::new(game.build()?, "wAcw")?.start(Dice::quick(0));
/// let (end, _events) = start.step(&[Action::Right]);
/// assert_eq!((end.players()[0].score, end.players()[0].won), (5, Some(true)));
/// assert_eq!(start.count(coin), 1);
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder {
    pub(crate) rules: Rules,
    /// In the order of their latest definitions.
    declared: Vec<Kind>,
}

impl Builder {
    /// A game for one player, with the types `wall` and `avatar`, which `w` and `A` stand for in a level.
    pub fn new(schedule: Schedule) -> Self {
        let avatar = Class::Avatar(Avatar { steering: Steering::Free, weapon: None });
        let header = Header {
            name: None,
            schedule,
            dialect: Dialect::Gvgai,
            block: None,
            players: 1,
            counters: 0,
            obstacles: vec![Kind::WALL],
        };
        let rules = Rules {
            header,
            types: vec![SpriteType::new("wall", Class::Immovable), SpriteType::new("avatar", avatar)],
            mapping: BTreeMap::from([('w', Ok(vec![Kind::WALL])), ('A', Ok(vec![Kind::AVATAR]))]),
            interactions: Vec::new(),
            terminations: Vec::new(),
            plan: Plan::default(),
        };
        Self { rules, declared: Vec::new() }
    }

    pub(crate) fn set_header(&mut self, header: Header) {
        // The two built-in types follow the dialect too.
        let cooldown = u32::from(!header.dialect.is_python());
        self.rules.types.iter_mut().for_each(|definition| definition.cooldown = cooldown);
        self.rules.header = header;
    }

    pub fn two_players(&mut self) -> &mut Self {
        self.rules.header.players = 2;
        self
    }

    /// The type with this name, so that it can be referred to before [`sprite`](Self::sprite) defines it.
    pub fn kind(&mut self, name: &str) -> Kind {
        self.rules.kind(name).unwrap_or_else(|| {
            self.rules.types.push(SpriteType::new(name, Class::Immovable));
            Kind(self.rules.types.len() as u16 - 1)
        })
    }

    /// Defines a type, in place of any earlier one with its name.
    pub fn sprite(&mut self, definition: SpriteType) -> Kind {
        let kind = self.kind(&definition.name);
        self.rules.types[kind.index()] = definition;
        self.declared.retain(|&earlier| earlier != kind);
        self.declared.push(kind);
        kind
    }

    /// Says what a character of a level creates.
    pub fn map(&mut self, character: char, kinds: &[Kind]) -> &mut Self {
        self.rules.mapping.insert(character, Ok(kinds.to_vec()));
        self
    }

    pub fn on(&mut self, interaction: Interaction) -> &mut Self {
        self.rules.interactions.push(interaction);
        self
    }

    /// The first termination that holds gives the result.
    pub fn ends(&mut self, termination: Termination) -> &mut Self {
        self.rules.terminations.push(termination);
        self
    }

    /// Every [`Kind`] that was passed in must be one of this builder's, or playing the game panics.
    pub fn build(self) -> Result<Rules, Diagnostic> {
        let Self { mut rules, declared } = self;
        if let Some(extra) = rules.interactions.get(limits::INTERACTIONS) {
            return Err(Diagnostic::too_many(extra.line, limits::INTERACTIONS, "interactions"));
        }
        let unmerged = rules.interactions.iter().find(|interaction| !interaction.effect.can_merge());
        if let (Schedule::Simultaneous, Some(interaction)) = (rules.schedule(), unmerged) {
            let name = match (interaction.name, &interaction.effect) {
                ("", effect) => format!("{effect:?}"),
                (name @ "stepBack", _) => format!("{name} with pixelPerfect"),
                (name, _) => name.to_owned(),
            };
            let problem = format!("{name} depends on the order of rules, so it needs schedule=ordered");
            return Err(Diagnostic::error(interaction.line, problem));
        }
        rules.plan = Plan::new(&rules, &declared);
        Ok(rules)
    }
}
