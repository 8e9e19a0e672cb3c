//! The fields that only some types of entity have.

use schemars::JsonSchema;
use serde::Serialize;

use super::decimal::{Decimal, Vector};
use crate::{
    Archer, Arrow, ArrowType, ChestType, Entity, HEIGHT, ItemType, Kind, Rect, Route, State, SubType, Team, UNIT,
    Variant, Vec2,
};

#[derive(Serialize, JsonSchema)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub(super) enum Details {
    /// `archer`. An enemy archer's `playerIndex` is -1, and `arrows` has the next shot first.
    Archer {
        player_index: i32,
        team: Team,
        arrows: Vec<ArrowType>,
        aim_direction: Vector,
        aiming: bool,
        on_ground: bool,
        on_wall: bool,
        dodge_cooldown: bool,
        shield: bool,
        wing: bool,
        wings: bool,
        dead: bool,
    },
    /// `arrow`. `timeLeft` is its fuse in ticks, and `playerIndex` its shooter or -1.
    Arrow { arrow_type: ArrowType, time_left: u8, player_index: i32, dangerous: bool },
    /// `item`.
    Item { item_type: ItemType },
    /// `chest`.
    Chest { chest_type: ChestType },
    /// `slime`, `cultist`, `evilCrystal` and `ghost`.
    Breed { sub_type: SubType },
    /// `playerCorpse` and `hat`.
    Remains { player_index: i32 },
    /// `miasma`. The air is clear between `left` and `right`.
    Miasma { left: Decimal, right: Decimal, bottom: Decimal, top: Decimal },
    /// `lava`. `bottom` is the y of its surface, and `height` the same with y down.
    Lava { height: Decimal, bottom: Decimal },
    /// `floorMiasma`.
    FloorMiasma { bottom: Decimal },
    /// `spikeBall`. `center` is its pivot, with y down.
    SpikeBall { center: Vector, radius: Decimal },
    /// `switchBlock`.
    SwitchBlock { collidable: bool, warning: bool },
    /// `proximityBlock`, `moonGlassBlock` and `ghostPlatform`.
    Toggling { collidable: bool },
    /// `crackedWall`.
    CrackedWall { count: Decimal },
    /// `shiftBlock`. Both are top left corners, with y down.
    ShiftBlock { start_position: Vector, end_position: Vector },
    /// `icicle`, `orb` and `lantern`.
    Prop { falling: bool },
    /// `kingReaper`.
    KingReaper { shield: bool, has_shield: bool },
    /// `kingReaperBeam`. `dir` has y down.
    Beam { dir: Vector, width: Decimal },
    /// Every other type.
    None {},
}

impl Details {
    pub(super) fn of_archer(archer: &Archer) -> Self {
        Self::Archer {
            player_index: index_of(archer.player),
            team: archer.team,
            arrows: archer.quiver.iter().collect(),
            aim_direction: Vector::of_units(archer.aim.with_length(UNIT)),
            aiming: archer.aiming,
            on_ground: archer.on_ground,
            on_wall: archer.on_wall,
            dodge_cooldown: archer.dodge_cooldown(),
            shield: archer.shield,
            wing: archer.wings,
            wings: archer.wings,
            dead: archer.is_dead(),
        }
    }

    pub(super) fn of_arrow(arrow: &Arrow) -> Self {
        Self::Arrow {
            arrow_type: arrow.arrow_type,
            time_left: arrow.fuse,
            player_index: index_of(arrow.player),
            dangerous: arrow.is_dangerous(),
        }
    }

    pub(super) fn of_entity(entity: &Entity) -> Self {
        let Entity { kind, variant, body, .. } = *entity;
        let route = entity.route.unwrap_or(Route { from: body.center(), to: body.center() });
        match (kind, variant) {
            (_, Variant::Item(item_type)) => Self::Item { item_type },
            (_, Variant::Chest(chest_type, _)) => Self::Chest { chest_type },
            (_, Variant::Sub(sub_type)) if entity.is_enemy() => Self::Breed { sub_type },
            (Kind::PlayerCorpse | Kind::Hat, _) => Self::Remains { player_index: index_of(entity.player) },
            (Kind::Miasma, _) => {
                let (left, right) = entity.miasma_edges();
                let [left, right, bottom, top] = [left, right, 0, 0].map(Decimal::whole);
                Self::Miasma { left, right, bottom, top }
            }
            (Kind::Lava, _) => {
                Self::Lava { height: Decimal::whole(HEIGHT - body.size.y), bottom: Decimal::whole(body.size.y) }
            }
            (Kind::FloorMiasma, _) => Self::FloorMiasma { bottom: Decimal::whole(body.rect().bottom) },
            (Kind::SpikeBall, _) => {
                Self::SpikeBall { center: y_down(route.from), radius: Decimal::length_of(route.from.to(route.to)) }
            }
            (Kind::SwitchBlock, _) => {
                Self::SwitchBlock { collidable: entity.is_collidable(), warning: entity.is_about_to_switch() }
            }
            (Kind::ProximityBlock | Kind::MoonGlassBlock | Kind::GhostPlatform, _) => {
                Self::Toggling { collidable: entity.is_collidable() }
            }
            (Kind::CrackedWall, _) => Self::CrackedWall { count: Decimal::whole(entity.hits) },
            (Kind::ShiftBlock, _) => {
                let [start, end] = [route.from, route.to].map(|center| Rect::around(center, body.size));
                let corner = |rect: Rect| y_down(Vec2::new(rect.left, rect.top()));
                Self::ShiftBlock { start_position: corner(start), end_position: corner(end) }
            }
            (Kind::Icicle | Kind::Orb | Kind::Lantern, _) => Self::Prop { falling: entity.state == State::Falling },
            (Kind::KingReaper, _) => Self::KingReaper { shield: entity.has_shield(), has_shield: entity.has_shield() },
            (Kind::KingReaperBeam, _) => {
                let Vec2 { x, y } = entity.direction();
                Self::Beam { dir: Vector::of_units(Vec2::new(x, -y)), width: Decimal::whole(Entity::BEAM_WIDTH) }
            }
            _ => Self::None {},
        }
    }
}

/// The protocol's -1 stands for no player.
pub(super) fn index_of(player: Option<u8>) -> i32 {
    player.map_or(-1, i32::from)
}

/// The mod turns most positions the right way up, and agents know which ones it missed.
fn y_down(pixel: Vec2) -> Vector {
    Vector::of_pixels(Vec2::new(pixel.x, HEIGHT - pixel.y))
}
