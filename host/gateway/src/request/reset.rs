use fuelpit_archers::protocol::Unusable;
use fuelpit_archers::protocol::loose::{self, Fields};
use fuelpit_archers::{HEIGHT, Kind, MAX_ENTITIES, MAX_SEATS, Placement, UNIT, Vec2, WIDTH};
use serde_json::Value;

use super::seed;
use crate::setup::Setup;

const KINDS: [Kind; 14] = [
    Kind::Archer,
    Kind::Bat,
    Kind::BatBomb,
    Kind::BatSuperBomb,
    Kind::Bird,
    Kind::Birdman,
    Kind::Cultist,
    Kind::EvilCrystal,
    Kind::Exploder,
    Kind::FlamingSkull,
    Kind::Ghost,
    Kind::Mole,
    Kind::Slime,
    Kind::Worm,
];

/// The sandbox match that a `reset` starts. The first has the config's seed and each later one the next, unless it
/// brings its own.
pub(crate) fn reset(message: Fields, last: &Setup) -> loose::Result<Setup> {
    let is_first = last.settings.entities.0.is_empty();
    let mut setup = last.clone();
    setup.seed = message.optional("seed", seed)?.unwrap_or(if is_first { last.seed } else { last.next_seed() });
    match message.optional("entities", |list| entities(list, last.slots.len()))? {
        Some(entities) => setup.settings.entities.0 = entities,
        None if is_first => return Err(Unusable::because("it lists no entities, and there is no last list to repeat")),
        None => {}
    }
    setup.start().map_err(Unusable::because)?;
    Ok(setup)
}

fn entities(value: &Value, slots: usize) -> loose::Result<Vec<Placement>> {
    let entities = loose::list(value, entity)?;
    let archers = entities.iter().filter(|entity| entity.kind == Kind::Archer).count();
    let problem = match entities.len() {
        count if count > MAX_ENTITIES => format!("must have at most {MAX_ENTITIES} entries, not {count}"),
        _ if archers < slots => format!("must have an archer for each slot, which is {slots}, not {archers}"),
        _ if archers > MAX_SEATS => format!("must have at most {MAX_SEATS} archers, not {archers}"),
        _ => return Ok(entities),
    };
    Err(Unusable::because(problem))
}

fn entity(value: &Value) -> loose::Result<Placement> {
    let fields = Fields::of(value)?;
    let kind = fields.required("type", |name| loose::one_of(name, &KINDS.map(|kind| (kind.name(), kind))))?;
    let [x, y] = fields.required("pos", loose::point)?;
    let units = |pixels: f64, span: i32| (pixels.rem_euclid(span.into()) * f64::from(UNIT)).round() as i32;
    let mut placement = Placement::new(kind, Vec2::new(units(x, WIDTH), units(y, HEIGHT)));
    match kind {
        Kind::Archer => placement.facing = 1,
        Kind::Worm => {}
        _ => placement.facing = if fields.optional("facing", loose::number)?.unwrap_or(0.0) > 0.0 { 1 } else { -1 },
    }
    // To a type that has no sub-types, the key is as unknown as any other.
    if !kind.sub_types().is_empty() {
        fields.optional("subType", |name| placement.set_variant(loose::text(name)?).map_err(Unusable::because))?;
    }
    Ok(placement)
}
