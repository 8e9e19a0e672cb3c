use fuelpit_archers::{
    Action, Archer, ArcherState, Archers, Arrow, ArrowType, Body, Briefing, Entity, Family, Grid, HEIGHT, ItemType,
    Kind, MAX_SEATS, Mode, Phase, Quiver, Settings, State, UNIT, Vec2, View, WIDTH,
};

use super::layout::{Row, seats_from, share, squash};
use super::{Encoder, Layout, Parts};

/// The nearest of each that are shown.
const ENEMY_ARCHERS: usize = 4;
const ARROWS: usize = 16;
const ENTITIES: usize = 32;

const BODY_COLUMNS: usize = 9;
const FAMILIES: usize = Family::Shot as usize + 1;
/// The speed that counts as 1, in u a tick.
const TOP_SPEED: i32 = 8 * UNIT;

const ACROSS: [Action; 3] = [Action::NONE, Action::LEFT, Action::RIGHT];
const UPRIGHT: [Action; 3] = [Action::NONE, Action::DOWN, Action::UP];
const BUTTONS: [Action; 4] = [Action::JUMP, Action::SHOOT, Action::DODGE, Action::ROTATE];
const DIRECTIONS: usize = ACROSS.len() * UPRIGHT.len();

#[derive(Clone)]
pub(super) struct ArchersV0(Briefing);

impl Encoder for ArchersV0 {
    type Game = Archers;

    const NAME: &str = "archers_v0";
    const IS_SIMULTANEOUS: bool = true;

    fn new(briefing: Briefing, _: &Settings) -> Self {
        Self(briefing)
    }

    fn layout(&self) -> Layout {
        let (states, types) = (ArcherState::ALL.len(), ArrowType::ALL.len());
        let parts: [(_, &[usize]); 6] = [
            ("match", &[6]),
            ("players", &[MAX_SEATS, 5]),
            ("archers", &[MAX_SEATS + ENEMY_ARCHERS, BODY_COLUMNS + 19 + states + types]),
            ("arrows", &[ARROWS, BODY_COLUMNS + 4 + types]),
            ("entities", &[ENTITIES, BODY_COLUMNS + 9 + FAMILIES]),
            ("tiles", &[Grid::ROWS as usize, Grid::COLUMNS as usize]),
        ];
        Layout::new(&parts, 1, DIRECTIONS << BUTTONS.len())
    }

    fn observe(&self, view: &View, parts: &mut Parts) {
        let Briefing { seat, terms, level, .. } = &self.0;
        let is_ally = |player| terms.mode == Mode::Quest || view.side_of(player) == view.side_of(seat.0);
        let seats = || seats_from(seat.index(), view.players.len());
        let eye = Eye(view.archer(seat.0).map_or(Vec2::new(WIDTH / 2, HEIGHT / 2), |me| me.body.center()));

        parts
            .row("match")
            .put([squash(view.clock, 600), view.wave.map_or(0.0, |wave| share(wave.number, wave.last))])
            .flags([view.phase == Phase::Playing, view.orbs.dark > 0, view.orbs.time > 0, view.orbs.space > 0]);
        for (mut row, index) in parts.rows("players").zip(seats()) {
            let player = view.players[index];
            row.flags([true, is_ally(index as u8)]);
            row.put([squash(player.score, 5), squash(player.kills, 5), squash(player.lives, 3)]);
        }

        // A sandbox may have players' archers that no seat controls.
        let order = seats().chain(view.players.len()..MAX_SEATS);
        let enemies = eye.nearest(view.archers.iter().filter(|archer| archer.is_enemy()), |archer| archer.body);
        let archers = order.map(|index| view.archer(index as u8)).chain(enemies.map(Some));
        for (row, archer) in parts.rows("archers").zip(archers).filter_map(|(row, archer)| Some((row, archer?))) {
            eye.archer(archer, archer.player.is_some_and(is_ally), row);
        }
        for (row, arrow) in parts.rows("arrows").zip(eye.nearest(view.arrows.iter(), |arrow| arrow.body)) {
            eye.arrow(arrow, arrow.player == Some(seat.0), row);
        }
        let entities = eye.nearest(view.entities.iter().filter(|entity| entity.is_listed()), |entity| entity.body);
        parts.rows("entities").zip(entities).for_each(|(row, entity)| eye.entity(entity, row));
        for (tile, index) in parts.whole("tiles").iter_mut().zip(0..) {
            *tile = level.grid.is_solid(index % Grid::COLUMNS, index / Grid::COLUMNS).into();
        }
    }

    fn mask(&self, _: &View, mask: &mut [i8]) {
        mask.fill(1);
    }

    fn action(&self, _: impl FnOnce() -> View, choices: &[usize]) -> Action {
        let (direction, bits) = (choices[0] % DIRECTIONS, choices[0] / DIRECTIONS);
        let held = BUTTONS.into_iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
        held.fold(ACROSS[direction % 3] | UPRIGHT[direction / 3], |all, (_, button)| all | button)
    }
}

/// The point that things are seen from, in px.
#[derive(Clone, Copy)]
struct Eye(Vec2);

impl Eye {
    fn nearest<T>(self, things: impl Iterator<Item = T>, body: impl Fn(&T) -> Body) -> impl Iterator<Item = T> {
        let mut things: Vec<T> = things.collect();
        things.sort_by_cached_key(|thing| body(thing).rect().offset_from(self.0).length_squared());
        things.into_iter()
    }

    fn body(self, body: Body, row: &mut Row) {
        let of_world = |vector: Vec2| [share(vector.x, WIDTH), share(vector.y, HEIGHT)];
        row.flags([true])
            .put(of_world(body.center()))
            .put(of_world(self.0.to(body.center()) * 2))
            .put([body.speed.x, body.speed.y].map(|speed| share(speed, TOP_SPEED)))
            .put([body.size.x, body.size.y].map(|side| squash(side, 20)));
    }

    fn archer(self, archer: &Archer, is_ally: bool, mut row: Row) {
        let &Archer { facing, aim, quiver, held, aiming, on_ground, on_wall, shield, wings, boots, .. } = archer;
        let keys = held.direction();
        self.body(archer.body, &mut row);
        row.flags([is_ally, aiming, on_ground, on_wall, shield, wings, boots])
            .put([facing, aim.x, aim.y, keys.x, keys.y].map(|sign| sign as f32))
            .flags(BUTTONS.map(|button| held.holds(button)))
            .put([quiver.len() as f32 / Quiver::CAPACITY as f32])
            .put([archer.timers.state, archer.timers.dodge_cooldown].map(|ticks| squash(ticks, 10)))
            .one_hot(Some(archer.state as usize), ArcherState::ALL.len())
            .one_hot(quiver.first().map(|next| next as usize), ArrowType::ALL.len());
    }

    fn arrow(self, arrow: &Arrow, is_mine: bool, mut row: Row) {
        self.body(arrow.body, &mut row);
        row.flags([is_mine, arrow.is_dangerous(), arrow.can_be_collected()])
            .put([squash(arrow.fuse, 10)])
            .one_hot(Some(arrow.arrow_type as usize), ArrowType::ALL.len());
    }

    fn entity(self, entity: &Entity, mut row: Row) {
        let code = |index: usize, count: usize| (index + 1) as f32 / count as f32;
        let item = entity.item_type().map_or(0.0, |item| code(item as usize, ItemType::ALL.len()));
        self.body(entity.body, &mut row);
        row.flags([entity.is_enemy(), entity.can_hurt(), entity.can_bounce_on(), entity.is_collidable()])
            .put([entity.facing as f32, squash(entity.timer, 30)])
            .put([code(entity.kind as usize, Kind::ALL.len()), code(entity.state as usize, State::ALL.len()), item])
            .one_hot(Some(entity.kind.family() as usize), FAMILIES);
    }
}
