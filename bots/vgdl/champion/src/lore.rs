//! What each type of sprite means to one type of avatar, as far as the rules tell without being played.

use fuelpit_sdk::vgdl::{Briefing, Category, Kind, Model, Rule};

const STOPPING: [&str; 2] = ["stepBack", "undoAll"];
const HEALING: [&str; 2] = ["addHealthPoints", "addHealthPointsToMax"];

#[derive(Clone, Copy, Default)]
pub(crate) struct Traits {
    /// It moves by itself, so where it is now says little about the way.
    pub(crate) roams: bool,
    /// It stops the avatar.
    pub(crate) blocks: bool,
    /// The avatar or its shots can get rid of it.
    pub(crate) yields: bool,
    pub(crate) harms: bool,
    /// Meeting or shooting it is worth a journey.
    pub(crate) is_prize: bool,
    /// It is a prize for the avatar's shots.
    pub(crate) is_target: bool,
    /// The avatar pushes it.
    pub(crate) is_cargo: bool,
    pub(crate) stops_cargo: bool,
    /// It pays to push cargo onto it.
    pub(crate) is_berth: bool,
}

pub(crate) struct Lore {
    /// By type.
    traits: Vec<Traits>,
    /// The types whose end wins the game.
    pub(crate) quarry: Vec<Kind>,
    /// The types whose end loses it, but for the avatar's own.
    pub(crate) wards: Vec<Kind>,
}

impl Lore {
    pub(crate) fn read(briefing: &Briefing, model: &Model, avatar: Kind) -> Self {
        let seat = briefing.seat.index();
        let covers = |name: Kind, kind: Kind| model.members(name).contains(&kind);
        let counted = |wins: bool| -> Vec<Kind> {
            let endings = model.endings().filter(|ending| ending.wins[seat] == wins);
            endings.flat_map(|ending| ending.kinds).copied().filter(|&kind| !covers(kind, avatar)).collect()
        };
        let roams = |category| matches!(category, Category::Npc | Category::Movable | Category::Avatar);
        let traits = briefing.types.iter().map(|facts| Traits { roams: roams(facts.category), ..Traits::default() });
        let mut lore = Self { traits: traits.collect(), quarry: counted(true), wards: counted(false) };

        let quarry = lore.quarry.clone();
        let is_me = |name| covers(name, avatar);
        let is_shot = |name| model.shots(avatar).any(|shot| covers(name, shot));
        let pays =
            |rule: &Rule| rule.points[seat] > 0 || destroys(rule) && quarry.iter().any(|&kind| covers(rule.a, kind));
        for rule in model.rules() {
            let is_gain = pays(&rule) || rule.effect.starts_with("collect") || HEALING.contains(&rule.effect);
            if is_me(rule.a) {
                lore.note(model, rule.b, |it| {
                    it.blocks |= STOPPING.contains(&rule.effect);
                    it.harms |= destroys(&rule) && !rule.effect.starts_with("transform");
                    it.is_prize |= is_gain || rule.effect == "transformTo";
                });
            }
            if is_me(rule.b) || is_shot(rule.b) {
                lore.note(model, rule.a, |it| {
                    it.yields |= destroys(&rule);
                    it.is_prize |= is_gain;
                    it.is_target |= is_gain && is_shot(rule.b);
                    it.is_cargo |= is_me(rule.b) && rule.effect == "bounceForward";
                });
            }
            if is_shot(rule.a) && is_gain {
                lore.note(model, rule.b, |it| (it.is_prize, it.is_target) = (true, true));
            }
        }

        let cargo: Vec<_> = lore.kinds(|it| it.is_cargo).collect();
        let is_cargo = |name| cargo.iter().any(|&kind| covers(name, kind));
        for rule in model.rules() {
            for (one, other) in [(rule.a, rule.b), (rule.b, rule.a)] {
                if is_cargo(one) && !is_cargo(other) && !is_me(other) {
                    lore.note(model, other, |it| {
                        it.stops_cargo |= STOPPING.contains(&rule.effect);
                        it.is_berth |= pays(&rule);
                    });
                }
            }
        }
        lore.traits[avatar.index()].is_prize = false;
        lore
    }

    fn note(&mut self, model: &Model, name: Kind, change: impl Fn(&mut Traits)) {
        model.members(name).iter().for_each(|kind| change(&mut self.traits[kind.index()]));
    }

    pub(crate) fn of(&self, kind: Kind) -> Traits {
        self.traits[kind.index()]
    }

    pub(crate) fn kinds(&self, test: impl Fn(&Traits) -> bool) -> impl Iterator<Item = Kind> {
        (0..).map(Kind).zip(&self.traits).filter(move |(_, traits)| test(traits)).map(|(kind, _)| kind)
    }
}

/// Whether it does away with its first party, at once or bit by bit.
fn destroys(rule: &Rule) -> bool {
    ["kill", "transformTo", "subtractHealth"].iter().any(|start| rule.effect.starts_with(start))
}
