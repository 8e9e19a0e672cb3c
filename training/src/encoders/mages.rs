use fuelpit_core::Rng;
use fuelpit_mages::{
    Action, Book, Briefing, Effect, Effectiveness, Mage, Mages, Name, Recruit, Settings, Spell, Stages, Stat, Target,
    View,
};

use super::layout::{Row, seats_from, share, squash};
use super::{Encoder, Layout, Parts};

const SPELLS: usize = Recruit::SPELLS;
/// Before the element's columns.
const MAGE_COLUMNS: usize = 12;
const SPELL_COLUMNS: usize = 11;

/// Spells and elements never change in a battle, so what follows from them is worked out once.
#[derive(Clone)]
pub(super) struct MagesV0 {
    briefing: Briefing,
    /// The whole part `spells`.
    spells: Vec<f32>,
    /// By side, ours first, and then by slot.
    elements: [Vec<Option<usize>>; 2],
    /// By the slot of our mage.
    casters: Vec<Caster>,
}

#[derive(Clone)]
struct Caster {
    /// The whole part `effectiveness`.
    effectiveness: Vec<f32>,
    mask: Vec<i8>,
}

impl Encoder for MagesV0 {
    type Game = Mages;

    const NAME: &str = "mages_v0";
    const IS_SIMULTANEOUS: bool = false;

    fn new(briefing: Briefing, _: &Settings) -> Self {
        let Briefing { seat, book, teams, team_size, .. } = &briefing;
        let (size, width) = (usize::from(*team_size), SPELL_COLUMNS + book.elements().len());
        let sides = [&teams[seat.index()], &teams[1 - seat.index()]];
        let (mut spells, mut casters) = (vec![0.0; 2 * size * SPELLS * width], Vec::new());
        for (side, team) in sides.into_iter().enumerate() {
            for (slot, mage) in team.iter().enumerate() {
                let known = castable(book, mage);
                let rows = spells.chunks_exact_mut(width).skip((side * size + slot) * SPELLS);
                for (row, spell) in rows.zip(known).filter_map(|(row, spell)| Some((Row(row), spell?))) {
                    describe(book, spell, row);
                }
                if side == 0 {
                    casters.push(Caster::new(book, known, sides, size));
                }
            }
        }
        let elements = sides.map(|team| team.iter().map(|mage| element_index(book, mage.element)).collect());
        Self { briefing, spells, elements, casters }
    }

    fn layout(&self) -> Layout {
        let (size, elements) = (self.team_size(), self.briefing.book.elements().len());
        let parts: [(_, &[usize]); 4] = [
            ("battle", &[2]),
            ("mages", &[2, size, MAGE_COLUMNS + elements]),
            ("spells", &[2, size, SPELLS, SPELL_COLUMNS + elements]),
            ("effectiveness", &[SPELLS, size]),
        ];
        Layout::new(&parts, 1, 1 + SPELLS * targets(size))
    }

    fn observe(&self, view: &View, parts: &mut Parts) {
        let Briefing { seat, rounds, budget, book, teams, .. } = &self.briefing;
        let size = self.team_size();
        parts.row("battle").put([share(view.round, *rounds), seat.0.into()]);

        let mut rows = parts.rows("mages");
        for (side, team) in seats_from(seat.index(), 2).enumerate() {
            for (slot, mut row) in rows.by_ref().take(size).enumerate() {
                let Some((mage, status)) = teams[team].get(slot).zip(view.teams[team].get(slot)) else { continue };
                let place = view.waiting.iter().position(|&waiting| waiting == mage.id);
                let base = [mage.base.health, mage.base.attack, mage.base.defense, mage.base.speed];
                row.flags([true, status.health > 0, side == 0 && view.slot == Some(mage.id.slot)])
                    .put([place.map_or(0.0, |place| 1.0 - place as f32 / (2 * size) as f32)])
                    .put([share(status.health, mage.base.health)])
                    .put(base.map(|stat| share(stat, *budget)))
                    .put(Stat::ALL.map(|stat| share(status.stages[stat], Stages::LIMIT)))
                    .one_hot(self.elements[side][slot], book.elements().len());
            }
        }

        parts.whole("spells").copy_from_slice(&self.spells);
        if let Some(caster) = self.caster(view) {
            parts.whole("effectiveness").copy_from_slice(&caster.effectiveness);
        }
    }

    fn mask(&self, view: &View, mask: &mut [i8]) {
        if let Some(caster) = self.caster(view) {
            mask.copy_from_slice(&caster.mask);
        }
    }

    fn action(&self, view: impl FnOnce() -> View, choices: &[usize]) -> Action {
        let (size, team) = (self.team_size(), &self.briefing.teams[self.briefing.seat.index()]);
        let cast = || {
            let choice = choices[0].checked_sub(1)?;
            let spell = *team.get(usize::from(view().slot?))?.spells.get(choice / targets(size))?;
            Some(Action::Cast { spell, target: target(choice % targets(size), size) })
        };
        cast().unwrap_or_default()
    }

    fn opening(&self, rng: &mut Rng) -> Option<Action> {
        let Briefing { book, budget, team_size, .. } = &self.briefing;
        let elements: Vec<Name> = book.mage_elements().map(|element| element.name).collect();
        let recruit = |slot| {
            let element = *rng.pick(&elements)?;
            let mut unknown: Vec<Name> = book.spells_for(element).map(|spell| spell.name).collect();
            let count = SPELLS.min(unknown.len());
            let spells = (0..count).map(|_| unknown.swap_remove(rng.below(unknown.len() as u32) as usize)).collect();
            let weights = [(); 4].map(|()| u64::from(10 + rng.below(31)));
            let [_, attack, defense, speed] =
                weights.map(|part| u64::from(*budget) * part / weights.iter().sum::<u64>());
            let health = u64::from(*budget) - attack - defense - speed;
            Some(Recruit { name: format!("Mage {slot}").into(), element, health, attack, defense, speed, spells })
        };
        (1..=*team_size).map(recruit).collect::<Option<_>>().map(Action::Team)
    }
}

impl MagesV0 {
    fn team_size(&self) -> usize {
        self.briefing.team_size.into()
    }

    fn caster(&self, view: &View) -> Option<&Caster> {
        self.casters.get(usize::from(view.slot?))
    }
}

impl Caster {
    fn new(book: &Book, known: [Option<&Spell>; SPELLS], [allies, enemies]: [&Vec<Mage>; 2], size: usize) -> Self {
        let mut caster = Self { effectiveness: vec![0.0; SPELLS * size], mask: vec![0; 1 + SPELLS * targets(size)] };
        let rows = caster.effectiveness.chunks_exact_mut(size).zip(caster.mask[1..].chunks_exact_mut(targets(size)));
        for (spell, (effectiveness, mask)) in known.into_iter().zip(rows) {
            let Some(spell) = spell else { continue };
            for (value, enemy) in effectiveness.iter_mut().zip(enemies) {
                *value = match book.effectiveness(spell.element, enemy.element) {
                    Effectiveness::Half => 0.25,
                    Effectiveness::Normal => 0.5,
                    Effectiveness::Double => 1.0,
                };
            }
            for (index, allowed) in mask.iter_mut().enumerate() {
                *allowed = i8::from(match target(index, size) {
                    Target::Enemies | Target::Allies => true,
                    Target::Enemy(slot) => !spell.group && usize::from(slot) < enemies.len(),
                    Target::Ally(slot) => !spell.group && usize::from(slot) < allies.len(),
                });
            }
        }
        caster
    }
}

const fn targets(team_size: usize) -> usize {
    2 * (team_size + 1)
}

/// Each enemy, their team, each ally, and our team.
fn target(index: usize, team_size: usize) -> Target {
    match (index / (team_size + 1), index % (team_size + 1)) {
        (0, slot) if slot < team_size => Target::Enemy(slot as u8),
        (0, _) => Target::Enemies,
        (_, slot) if slot < team_size => Target::Ally(slot as u8),
        _ => Target::Allies,
    }
}

/// In the order in which the mage has learnt them.
fn castable<'a>(book: &'a Book, mage: &Mage) -> [Option<&'a Spell>; SPELLS] {
    let castable = book.spells_of(mage);
    std::array::from_fn(|index| castable.iter().copied().find(|spell| mage.spells.get(index) == Some(&spell.name)))
}

fn element_index(book: &Book, name: Name) -> Option<usize> {
    book.elements().iter().position(|element| element.name == name)
}

fn describe(book: &Book, spell: &Spell, mut row: Row) {
    let (mut heal, mut stages) = (0.0, [0.0; 3]);
    for effect in &spell.effects {
        match *effect {
            Effect::Heal(amount) => heal += f64::from(amount),
            Effect::Stage { stat, change } => stages[stat as usize] += share(change, Stages::LIMIT),
            Effect::Attack(_) => {}
        }
    }
    let percentages = spell.attacks().next().map_or([0; 4], |attack| {
        [attack.accuracy, attack.critical, attack.rebound.unwrap_or(0), attack.leech.unwrap_or(0)]
    });
    let power: f64 = spell.attacks().map(|attack| f64::from(attack.power)).sum();
    row.flags([true, spell.group])
        .put([squash(power, 50)])
        .put(percentages.map(|percentage| share(percentage, 100)))
        .put([squash(heal, 50)])
        .put(stages)
        .one_hot(element_index(book, spell.element), book.elements().len());
}
