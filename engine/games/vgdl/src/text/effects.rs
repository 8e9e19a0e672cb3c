//! The names of the effects, and the parameters of each.

use super::params::{Params, for_both};
use crate::{Amount, Direction, Effect, Test, Transform};

/// `None` once it has reported a mistake.
pub(super) type Read = fn(&mut Params) -> Option<Effect>;

pub(super) const EFFECTS: &[(&str, Read)] = &[
    ("stepBack", |p| Some(if p.is("pixelPerfect") { Effect::StepBackFlush } else { Effect::StepBack })),
    ("undoAll", |p| Some(Effect::UndoAll { except: p.kinds("notStype").unwrap_or_default() })),
    ("turnAround", |_| Some(Effect::TurnAround)),
    ("reverseDirection", |_| Some(Effect::ReverseDirection)),
    ("flipDirection", |_| Some(Effect::FlipDirection)),
    ("bounceForward", |_| Some(Effect::BounceForward)),
    ("pullWithIt", |p| Some(Effect::PullWithIt { onto: p.is("pixelPerfect") })),
    ("wrapAround", |p| Some(Effect::WrapAround { offset: p.real("offset").unwrap_or(0.0) })),
    ("teleportToExit", |_| Some(Effect::TeleportToExit)),
    ("align", |p| Some(Effect::Align { orient: p.flag("orient").unwrap_or(true) })),
    ("attractGaze", |p| {
        Some(Effect::AttractGaze { chance: p.real("prob").unwrap_or(p.by_dialect(1.0, 0.5)), align: p.is("align") })
    }),
    ("conveySprite", |_| Some(Effect::Convey { gusty: false })),
    ("windGust", |_| Some(Effect::Convey { gusty: true })),
    ("slipForward", |p| Some(Effect::SlipForward { chance: p.real("prob").unwrap_or(0.5) })),
    ("killSprite", |_| Some(Effect::Kill)),
    ("killBoth", |_| Some(Effect::KillBoth)),
    ("killAll", |p| Some(Effect::KillAll(p.needed("stype")?))),
    ("KillOthers", |p| Some(Effect::KillAll(p.needed("stype")?))),
    ("killIfHasMore", |p| Some(Effect::KillIf(Test::HasAtLeast(threshold(p)?)))),
    ("killIfHasLess", |p| Some(Effect::KillIf(Test::HasAtMost(threshold(p)?)))),
    ("killIfOtherHasMore", |p| {
        let (subtract, amount) = (p.is("subtract"), threshold(p)?);
        Some(if subtract { Effect::KillForPrice(amount) } else { Effect::KillIf(Test::OtherHasAtLeast(amount)) })
    }),
    ("killIfOtherHasLess", |p| Some(Effect::KillIf(Test::OtherHasAtMost(threshold(p)?)))),
    ("killIfFromAbove", |_| Some(Effect::KillIf(Test::FromAbove))),
    ("killIfFrontal", |_| Some(Effect::KillIf(Test::Frontal))),
    ("killIfNotFrontal", |_| Some(Effect::KillIf(Test::NotFrontal))),
    ("killIfScoreNegative", |_| Some(Effect::KillIf(Test::ScoreNegative))),
    ("killIfAlive", |_| Some(Effect::KillIf(Test::OtherAlive))),
    ("killIfSlow", |p| Some(Effect::KillIf(Test::SlowerThan(p.real("limspeed").unwrap_or(1.0))))),
    ("killIfFast", |p| Some(Effect::KillIf(Test::FasterThan(p.real("limspeed").unwrap_or(1.0))))),
    ("retile", |p| Some(Effect::Retile(p.kind("stype")))),
    ("transformTo", |p| Some(Effect::Transform(transform(p, "stype")?))),
    ("transformToAll", |p| {
        Some(Effect::TransformAll { transform: transform(p, "stypeTo")?, from: p.needed("stype")? })
    }),
    ("TransformOthersTo", |p| {
        Some(Effect::TransformAll { transform: transform(p, "stype")?, from: p.needed("target")? })
    }),
    ("transformIfCount", |p| {
        Some(Effect::TransformIfCount {
            least: p.int("geq").unwrap_or(0),
            most: p.int("leq").unwrap_or(10_000),
            otherwise: p.kind("estype"),
            transform: transform(p, "stype")?,
            counted: p.needed("stypeCount")?,
        })
    }),
    ("transformToRandomChild", |p| Some(Effect::TransformToRandomChild(transform(p, "stype")?))),
    ("transformToSingleton", |p| {
        let face_away = p.is("takeOrientation");
        Some(Effect::TransformToSingleton {
            into: p.needed("stype")?,
            others_into: p.needed("stype_other")?,
            face_away,
        })
    }),
    ("cloneSprite", |_| Some(Effect::Clone)),
    ("spawn", |p| Some(Effect::Spawn { chance: chance(p), kind: p.needed("stype")? })),
    ("spawnIfHasMore", |p| {
        let (chance, units, amount) = (chance(p), p.int("spend"), threshold(p)?);
        let spend = units.map(|units| Amount { units, ..amount });
        Some(Effect::SpawnIf { kind: p.needed("stype")?, chance, test: Test::HasAtLeast(amount), spend })
    }),
    ("spawnIfHasLess", |p| {
        let (chance, test) = (chance(p), Test::HasAtMost(threshold(p)?));
        Some(Effect::SpawnIf { kind: p.needed("stype")?, chance, test, spend: None })
    }),
    ("spawnAbove", |p| spawn_beside(p, Direction::UP)),
    ("spawnBelow", |p| spawn_beside(p, Direction::DOWN)),
    ("spawnLeft", |p| spawn_beside(p, Direction::LEFT)),
    ("spawnRight", |p| spawn_beside(p, Direction::RIGHT)),
    ("spawnBehind", |p| spawn_beside(p, Direction::NONE)),
    ("spawnIfCounterSubTypes", |p| {
        Some(Effect::SpawnIfVariety {
            otherwise: p.kind("estype"),
            count: p.int("limit").unwrap_or(0),
            pairs: p.int("subTypesNum").unwrap_or(-1),
            kind: p.needed("stype")?,
            counted: p.needed("stypeCount")?,
        })
    }),
    ("updateSpawnType", |p| {
        Some(Effect::UpdateSpawnType { spawners: p.needed("spawnPoint")?, product: p.needed("stype")? })
    }),
    ("collectResource", |p| {
        Some(Effect::Collect { kill: p.flag("killResource").unwrap_or(p.by_dialect(true, false)) })
    }),
    ("collectResourceIfHeld", |p| {
        Some(Effect::CollectIfHeld {
            kill: p.flag("killResource").unwrap_or(true),
            held: p.amount("heldResource", "value", 1)?,
        })
    }),
    ("changeResource", |p| {
        Some(Effect::ChangeResource { kill_second: p.is("killResource"), change: p.amount("resource", "value", 1)? })
    }),
    ("SpendResource", |p| Some(Effect::Spend(p.amount("target", "amount", 1)?))),
    ("subtractHealthPoints", |p| {
        Some(Effect::Hurt {
            by: p.int("value").unwrap_or(1),
            fatal_at: p.int("limit").unwrap_or(0),
            bounty: for_both(&p.ints("scoreChangeIfKilled")),
            victim: p.kind("stype"),
        })
    }),
    ("addHealthPoints", |p| Some(heal(p, false))),
    ("addHealthPointsToMax", |p| Some(heal(p, true))),
    ("setSpeedForAll", |p| Some(Effect::SetSpeed { speed: p.real("value").unwrap_or(0.0), of: p.needed("stype")? })),
    ("increaseSpeedToAll", |p| Some(Effect::AddSpeed { by: p.real("value").unwrap_or(0.1), of: p.needed("stype")? })),
    ("decreaseSpeedToAll", |p| Some(Effect::AddSpeed { by: -p.real("value").unwrap_or(0.1), of: p.needed("stype")? })),
    ("halfSpeed", |_| Some(Effect::HalveSpeed)),
    ("removeScore", |p| Some(Effect::RemoveScore { of: p.kind("stype"), kill_second: p.is("killSecond") })),
    ("shieldFrom", |p| Some(Effect::Shield { name: named_effect(p)?.0, from: p.needed("stype")? })),
    ("addTimer", add_timer),
];

fn chance(params: &mut Params) -> f64 {
    params.real("prob").unwrap_or(1.0)
}

fn threshold(params: &mut Params) -> Option<Amount> {
    params.amount("resource", "limit", params.by_dialect(0, 1))
}

fn transform(params: &mut Params, key: &'static str) -> Option<Transform> {
    let (kill_second, keep_facing) = (params.is("killSecond"), params.is("forceOrientation"));
    Some(Transform { into: params.needed(key)?, kill_second, keep_facing })
}

fn spawn_beside(params: &mut Params, side: Direction) -> Option<Effect> {
    let behind = side == Direction::NONE || params.is("stepBack");
    Some(Effect::SpawnBeside { chance: chance(params), kind: params.needed("stype")?, side, behind })
}

fn heal(params: &mut Params, to_max: bool) -> Effect {
    Effect::Heal { by: params.int("value").unwrap_or(1), to_max, kill_second: params.is("killSecond") }
}

fn add_timer(params: &mut Params) -> Option<Effect> {
    let (delay, repeating) = (params.count("timer").unwrap_or(0), params.is("repeating"));
    let (name, read) = named_effect(params)?;
    if name == "addTimer" {
        params.reader.report.error(params.line(), "a timer cannot add a timer; use repeating=True");
        return None;
    }
    Some(Effect::AddTimer { delay, repeating, effect: Box::new(read(params)?) })
}

/// The effect that `ftype` names.
fn named_effect(params: &mut Params) -> Option<(&'static str, Read)> {
    let name = params.text("ftype").ok_or_else(|| format!("{} needs ftype=EFFECT", params.owner));
    let found = name.and_then(|name| params.reader.look_up("effect", name, EFFECTS));
    found.inspect_err(|problem| params.reader.report.error(params.line(), problem)).ok()
}
