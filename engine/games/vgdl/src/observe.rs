//! From a state to what one bot is told of it.

use std::collections::BTreeMap;

use fuelpit_core::Seat;

use crate::state::Cell;
use crate::{
    AvatarView, Bookkeeping, Category, Collision, Details, Event, Kind, Note, PlayerView, Sighting, Sprite, State,
    Subject, TypeFacts, View,
};

/// A collision that bots are told of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Remembered {
    pub(crate) tick: u32,
    pub(crate) sprites: [Subject; 2],
    pub(crate) shot: bool,
}

/// A state as one seat sees it.
pub(crate) struct Observer<'a> {
    pub(crate) state: &'a State,
    pub(crate) seat: Seat,
    pub(crate) conceal: bool,
}

impl Observer<'_> {
    pub(crate) fn view<'c>(&self, collisions: impl Iterator<Item = &'c Remembered>) -> View {
        let Self { state, seat, .. } = *self;
        let of_type = |kind: Kind| self.visible(kind).map(|sprite| self.sighting(sprite)).collect();
        View {
            tick: state.tick(),
            seat,
            actions: state.actions(seat.index()).to_vec(),
            players: (0..state.players().len()).map(|player| self.player(player)).collect(),
            sprites: state.rules().kinds().map(|kind| (self.name(kind), of_type(kind))).collect(),
            grid: self.grid(),
            collisions: collisions.filter_map(|collision| self.collision(collision)).collect(),
            counters: state.counters().to_vec(),
            engine: Bookkeeping {
                next_id: state.board.next_id,
                timers: state.board.timers.clone(),
                notes: self.notes(),
                held: state.board.held,
            },
        }
    }

    pub(crate) fn types(&self) -> Vec<TypeFacts> {
        let facts = |definition: &crate::SpriteType| TypeFacts {
            name: definition.name.clone(),
            parent: definition.parent.map(|parent| self.name(parent)),
            category: definition.category(),
            hidden: definition.hidden[self.seat.index()],
        };
        self.state.rules().types().iter().map(facts).collect()
    }

    /// The level's rows. Under `conceal`, one character stands for all those that look alike.
    pub(crate) fn level(&self) -> Vec<String> {
        let (rules, level) = (self.state.rules(), self.state.world().level());
        let mut stand_ins = BTreeMap::new();
        if !rules.mapping.contains_key(&' ') {
            stand_ins.insert(Vec::new(), ' ');
        }
        let looks = |character| rules.mapped(character).iter().filter(|&&kind| self.sees(kind)).collect::<Vec<_>>();
        for (&character, _) in rules.mapping.iter().filter(|(_, kinds)| kinds.is_ok()) {
            stand_ins.entry(looks(character)).or_insert(character);
        }
        let shown = |&cell: &char| if self.conceal { *stand_ins.get(&looks(cell)).unwrap_or(&cell) } else { cell };
        level.cells.chunks(level.columns).map(|row| row.iter().map(shown).collect()).collect()
    }

    /// Whether an event gives away nothing that is concealed.
    pub(crate) fn witnesses(&self, event: &Event) -> bool {
        let sees = |sprite: Subject| self.sees_sprite(sprite.kind, sprite.id);
        match *event {
            Event::Created(sprite)
            | Event::Killed(sprite)
            | Event::HealthChanged { sprite, .. }
            | Event::ResourceChanged { sprite, .. } => sees(sprite),
            Event::Transformed { from: a, into: b } | Event::Collided { a, b, .. } => sees(a) && sees(b),
            // The place may be that of a hidden sprite.
            Event::Scored { at, .. } => !self.conceal || at.is_none(),
            Event::Stopped(_) => true,
        }
    }

    fn name(&self, kind: Kind) -> String {
        self.state.rules()[kind].name.clone()
    }

    fn sees(&self, kind: Kind) -> bool {
        !self.conceal || !self.state.rules()[kind].hidden[self.seat.index()]
    }

    /// A player always sees its own avatar.
    fn sees_sprite(&self, kind: Kind, id: u32) -> bool {
        self.sees(kind) || self.state.players()[self.seat.index()].avatar == Some((kind, id))
    }

    fn visible(&self, kind: Kind) -> impl Iterator<Item = &Sprite> {
        self.state.board.layer(kind).sprites().iter().filter(|sprite| self.sees_sprite(sprite.kind, sprite.id))
    }

    fn player(&self, index: usize) -> PlayerView {
        let (player, avatar) = (self.state.players()[index], self.state.avatar(index));
        let concealed = avatar.is_some_and(|avatar| !self.sees_sprite(avatar.kind, avatar.id));
        PlayerView {
            score: player.score,
            won: player.won,
            last_action: if concealed { Default::default() } else { player.last_action },
            avatar: avatar.filter(|_| !concealed).map(|avatar| self.avatar(avatar)),
        }
    }

    fn avatar(&self, avatar: &Sprite) -> AvatarView {
        let (definition, [column, row]) =
            (&self.state.rules()[avatar.kind], self.state.world().cell_of(avatar.position));
        AvatarView {
            id: avatar.id,
            kind: self.name(avatar.kind),
            x: avatar.position.x,
            y: avatar.position.y,
            column,
            row,
            facing: avatar.facing,
            speed: avatar.speed,
            alive: avatar.is_alive(),
            health: avatar.health,
            max_health: definition.max_health.max(avatar.health),
            health_limit: definition.health_limit,
            resources: self.state.resources(avatar).map(|(kind, units)| (self.name(kind), units)).collect(),
        }
    }

    fn sighting(&self, sprite: &Sprite) -> Sighting {
        let Sprite {
            id, kind, position, last, facing, speed, health, shot, oriented, idle, age, course, count, ..
        } = *sprite;
        let definition = &self.state.rules()[kind];
        let details =
            Details { alive: sprite.is_alive(), last, facing, speed, health, shot, oriented, idle, age, course, count };
        let is_plain = definition.is_inert() && *sprite == Sprite::rested(id, kind, definition, position);
        let category = match definition.category() {
            Category::Movable if shot => Category::Shot,
            category => category,
        };
        Sighting { id, category, x: position.x, y: position.y, details: (!is_plain).then_some(details) }
    }

    fn grid(&self) -> Vec<Vec<Vec<String>>> {
        let world = self.state.world();
        let mut grid = vec![vec![Vec::new(); world.columns() as usize]; world.rows() as usize];
        let sprites = world.rules().draw_order().iter().flat_map(|&kind| self.visible(kind));
        for sprite in sprites.filter(|sprite| sprite.is_alive()) {
            let Cell { column, row, spills_right, spills_down } = Cell::of(sprite.position, world.block());
            for row in row..=row + i32::from(spills_down) {
                for column in column..=column + i32::from(spills_right) {
                    if world.cell_number(column, row).is_some() {
                        grid[row as usize][column as usize].push(self.name(sprite.kind));
                    }
                }
            }
        }
        grid
    }

    fn collision(&self, &Remembered { tick, sprites, shot }: &Remembered) -> Option<Collision> {
        sprites.iter().all(|sprite| self.sees_sprite(sprite.kind, sprite.id)).then(|| Collision {
            tick,
            shot,
            types: sprites.map(|sprite| self.name(sprite.kind)),
            ids: sprites.map(|sprite| sprite.id),
            x: sprites[0].at.x,
            y: sprites[0].at.y,
        })
    }

    fn notes(&self) -> Vec<Note> {
        let notes = &self.state.board.notes;
        if !self.conceal {
            return notes.all().to_vec();
        }
        let sprites = self.state.rules().kinds().flat_map(|kind| self.visible(kind));
        let visible = sprites.flat_map(|sprite| notes.of(sprite.id)).copied().collect();
        crate::state::Notes::new(visible).all().to_vec()
    }
}
