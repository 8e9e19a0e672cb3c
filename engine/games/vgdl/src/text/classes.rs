//! The names of the sprite classes, and the parameters of each.

use super::params::Params;
use crate::{
    Aim, Avatar, Batch, Chaser, Class, Dialect, Direction, Flicker, Kind, Motion, Pursuit, Resource, Spawner,
    SpriteType, Steering, Wanderer, Weapon,
};

/// Makes a nameless type with the defaults of a class.
pub(super) type Define = fn(&mut Params, Kind) -> SpriteType;

pub(super) const CLASSES: &[(&str, Define)] = &[
    ("Immovable", |_, _| of(Class::Immovable)),
    ("Immutable", |_, _| of(Class::Immovable)),
    ("Door", |_, _| SpriteType { portal: true, ..of(Class::Immovable) }),
    ("Portal", |p, _| SpriteType { portal: true, exit: p.kind("stype"), ..of(Class::Immovable) }),
    ("Conveyor", |p, _| oriented(p, Class::Immovable)),
    ("Passive", |_, _| of(Class::Passive)),
    ("SpriteProducer", |_, _| of(Class::Passive)),
    ("Missile", |p, _| SpriteType { speed: 1.0, ..oriented(p, Class::Passive) }),
    ("ErraticMissile", |p, _| SpriteType { speed: 1.0, ..oriented(p, Class::Passive) }),
    ("RandomMissile", |_, _| of(Class::RandomMissile)),
    ("Resource", |p, _| resource(p, false)),
    ("ResourcePack", |p, _| resource(p, true)),
    ("Flicker", |p, _| of(flicker(p, None))),
    ("OrientedFlicker", |p, _| {
        let class = flicker(p, None);
        oriented(p, class)
    }),
    ("Spreader", |p, own| {
        let spread = (p.kind("stype").unwrap_or(own), p.real("spreadprob").unwrap_or(1.0));
        of(flicker(p, Some(spread)))
    }),
    ("SpawnPoint", |p, _| spawner(p, "stype", Batch::First, Motion::Fixed)),
    ("SpawnPointMultiSprite", |p, _| spawner(p, "stypes", Batch::All, Motion::Fixed)),
    ("Bomber", |p, _| SpriteType {
        speed: p.by_dialect(0.0, 1.0),
        ..spawner(p, "stype", Batch::First, Motion::Drifting)
    }),
    ("RandomBomber", |p, _| spawner(p, "stype", Batch::First, Motion::Random)),
    ("BomberRandomMissile", |p, _| spawner(p, "stypeMissile", Batch::Drawn, Motion::Drifting)),
    ("RandomNPC", |p, _| of(Class::Wanderer(wanderer(p)))),
    ("Chaser", |p, _| of(Class::Chaser(chaser(p, "stype", Pursuit::Direct)))),
    ("Fleeing", |p, _| {
        let fleeing = p.flag("fleeing").unwrap_or(true);
        of(Class::Chaser(Chaser { fleeing, ..chaser(p, "stype", Pursuit::Direct) }))
    }),
    ("LOSChaser", |p, _| of(Class::Chaser(chaser(p, "stype", Pursuit::InSight)))),
    ("PathChaser", |p, _| of(Class::Chaser(chaser(p, "stype", Pursuit::Path)))),
    ("AStarChaser", |p, _| of(Class::Chaser(chaser(p, "stype", Pursuit::Path)))),
    ("AlternateChaser", |p, _| alternating(p, false, false)),
    ("RandomAltChaser", |p, _| alternating(p, false, true)),
    ("PathAltChaser", |p, _| alternating(p, true, false)),
    ("RandomPathAltChaser", |p, _| alternating(p, true, true)),
    ("MovingAvatar", |_, _| avatar(Steering::Free, None)),
    ("HorizontalAvatar", |_, _| avatar(Steering::Horizontal, None)),
    ("VerticalAvatar", |_, _| avatar(Steering::Vertical, None)),
    ("NullAvatar", |_, _| avatar(Steering::None, None)),
    ("OrientedAvatar", |_, _| avatar(Steering::Oriented, None)),
    ("MissileAvatar", |_, _| avatar(Steering::Ignored, None)),
    ("OngoingAvatar", |_, _| avatar(Steering::Ongoing, None)),
    ("OngoingTurningAvatar", |p, _| avatar(Steering::Trailing(p.kind("spawnBehind").unwrap_or(Kind::WALL)), None)),
    ("ShootAvatar", |p, _| avatar(Steering::Oriented, Some(weapon(p, Aim::Ahead)))),
    ("OngoingShootAvatar", |p, _| avatar(Steering::Ongoing, Some(weapon(p, Aim::Ahead)))),
    ("ShootOnlyAvatar", |p, _| avatar(Steering::None, Some(weapon(p, Aim::ByAction)))),
    ("ShootEverywhereAvatar", |p, _| avatar(Steering::Oriented, Some(weapon(p, Aim::AllRound)))),
    ("FlakAvatar", |p, _| {
        let (reserve, cost) = (p.int("minAmmo").unwrap_or(0).max(0), p.int("ammoCost").unwrap_or(1));
        avatar(Steering::Horizontal, Some(Weapon { reserve, cost, ..weapon(p, Aim::OnItself) }))
    }),
    ("RotatingAvatar", |_, _| avatar(Steering::Rotating { flips: false, noise: 0.0 }, None)),
    ("RotatingFlippingAvatar", |p, _| flipping(p, 0.0)),
    ("NoisyRotatingFlippingAvatar", |p, _| flipping(p, 0.1)),
];

fn of(class: Class) -> SpriteType {
    SpriteType::new("", class)
}

fn oriented(params: &Params, class: Class) -> SpriteType {
    SpriteType { oriented: true, facing: params.by_dialect(Direction::NONE, Direction::RIGHT), ..of(class) }
}

fn resource(params: &mut Params, fixed: bool) -> SpriteType {
    let gives = params.kind(params.by_dialect("resource_name", "res_type"));
    let cap = match (params.int("limit"), params.dialect()) {
        (_, Dialect::Gvgai) if fixed => None,
        (limit, Dialect::Gvgai) => limit.or(Some(2)),
        (limit, _) => limit,
    };
    of(Class::Resource(Resource { gives, value: params.int("value").unwrap_or(1), cap, fixed }))
}

fn flicker(params: &mut Params, spread: Option<(Kind, f64)>) -> Class {
    let grace = if params.dialect() == Dialect::Rubenvereecken { 0 } else { 2 };
    let lifetime = params.int("limit").unwrap_or(1).saturating_add(grace).max(0) as u32;
    Class::Flicker(Flicker { lifetime, spread })
}

fn spawner(params: &mut Params, key: &'static str, batch: Batch, motion: Motion) -> SpriteType {
    let spawner = Spawner {
        products: params.kinds(key).unwrap_or_default(),
        batch,
        chance: params.real("prob").unwrap_or(1.0),
        total: params.count("total").unwrap_or(0),
        product_facing: params.direction("spawnorientation"),
        motion,
    };
    // `teleportToExit` takes a spawner for a portal to what it makes.
    SpriteType { exit: spawner.products.first().copied(), ..of(Class::Spawner(spawner)) }
}

fn wanderer(params: &mut Params) -> Wanderer {
    let repeats = params.count("cons").unwrap_or(0);
    Wanderer { repeats: params.by_dialect(repeats, 0), pauses: params.is("pauses") }
}

fn chaser(params: &mut Params, key: &'static str, pursuit: Pursuit) -> Chaser {
    Chaser {
        targets: params.kinds(key).unwrap_or_default(),
        pursuit,
        fleeing: params.is("fleeing"),
        range: params
            .read("maxDistance", "a number", |text| text.parse::<f64>().ok())
            .filter(|&far| far >= 0.0)
            .map(|far| far as u32),
        blunder: None,
        idle: wanderer(params),
    }
}

fn alternating(params: &mut Params, by_path: bool, blunders: bool) -> SpriteType {
    let pursuit =
        if by_path { Pursuit::Dogged { random_target: params.is("randomTarget") } } else { Pursuit::Alternate };
    let blunder = blunders.then(|| params.real("epsilon").unwrap_or(0.0));
    // These are meant to flee from `stype2`, but in GVGAI they never do.
    params.ignore(&["stype2"]);
    of(Class::Chaser(Chaser { blunder, fleeing: false, ..chaser(params, "stype1", pursuit) }))
}

fn avatar(steering: Steering, weapon: Option<Weapon>) -> SpriteType {
    SpriteType { rotates_in_place: steering == Steering::Oriented, ..of(Class::Avatar(Avatar { steering, weapon })) }
}

fn flipping(params: &mut Params, usual_noise: f64) -> SpriteType {
    avatar(Steering::Rotating { flips: true, noise: params.real("noiseLevel").unwrap_or(usual_noise) }, None)
}

fn weapon(params: &mut Params, aim: Aim) -> Weapon {
    let (kinds, ammo) = (params.kinds("stype").unwrap_or_default(), params.kinds("ammo").unwrap_or_default());
    let shots = kinds.into_iter().enumerate().map(|(entry, kind)| (kind, ammo.get(entry).copied())).collect();
    Weapon { aim, shots, reserve: 0, cost: 1 }
}
