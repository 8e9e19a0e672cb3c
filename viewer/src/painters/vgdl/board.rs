//! Composes the level, pixel by pixel.

use std::collections::HashSet;
use std::f64::consts::{PI, TAU};

use fuelpit_core::Seat;
use fuelpit_vgdl::{Category, Event, Sprite, State};

use super::art::{self, Form, SIDE};
use super::cast::{self, Actor};
use super::pictures::{Facing, Pictures, Pose};
use super::tiles::Joins;
use super::wardrobe::{Costume, Wardrobe};
use super::{Scene, centre, effects, noise};
use crate::canvas::pixels::{Bitmap, Blend};
use crate::canvas::{Color, Point, point};

/// A frame is composed afresh each time, so a level that would take more pixels than this gets smaller cells.
const MOST_PIXELS: i32 = 700_000;
/// Sprites leave a margin already, so they are shrunk only by a `shrinkfactor` below this.
const SLIGHT_SHRINK: f64 = 0.7;
const TURNS_PER_FRAME: f64 = 2.0;
const WALL_SHADOW: Color = Color::NIGHT.alpha(0.28);

pub(super) struct Board<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) wardrobe: &'a Wardrobe,
    state: &'a State,
    pictures: &'a mut Pictures,
    bitmap: Bitmap,
    /// Of a cell, in pixels.
    side: i32,
    /// The cells of each stuff that joins up.
    masses: HashSet<(&'static str, [i32; 2])>,
}

impl<'a> Board<'a> {
    pub(super) fn paint(scene: &'a Scene<'a>, wardrobe: &'a Wardrobe, pictures: &'a mut Pictures) -> Bitmap {
        let state = scene.after().state();
        let [columns, rows] = [state.world().columns(), state.world().rows()];
        let side = [SIDE, SIDE / 2].into_iter().find(|side| columns * rows * side * side <= MOST_PIXELS);
        let side = side.unwrap_or(SIDE / 4);
        let bitmap = Bitmap::filled([columns * side, rows * side], Color::NIGHT);
        let mut board = Self { scene, wardrobe, state, pictures, bitmap, side, masses: HashSet::new() };

        let actors = cast::of(scene);
        let mass = |actor| Some((wardrobe.of(Actor::kind(actor)).sprite, board.fixed_cell(actor)?));
        board.masses = actors.iter().filter_map(mass).collect();
        for cell in (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row])) {
            let pose = Pose { joins: Joins::by(|_| true), ..board.tile(wardrobe.floor, cell) };
            board.stamp(pose, point(cell[0].into(), cell[1].into()));
        }
        // Floors go first, since a game need not declare them first.
        let (floors, others): (Vec<_>, Vec<_>) = actors.iter().partition(|actor| board.is_floor(actor));
        floors.iter().for_each(|actor| board.actor(actor));
        others.iter().for_each(|actor| board.shadow(actor));
        board.remains();
        others.iter().for_each(|actor| board.actor(actor));
        others.iter().for_each(|actor| board.badges(actor));
        effects::sparks(&mut board);
        board.bitmap
    }

    /// Fills a rectangle that is measured in the pixels of a sprite.
    pub(super) fn dab(&mut self, corner: Point, size: [i32; 2], color: Color) {
        let size = size.map(|length| (length * self.side + SIDE - 1) / SIDE);
        let corner = self.pixel(corner);
        self.bitmap.blit(&Bitmap::filled(size, color), corner, Blend::Over);
    }

    pub(super) fn stamp(&mut self, pose: Pose, centre: Point) {
        let side = (pose.side * self.side / SIDE).max(1);
        let corner = self.pixel(centre).map(|at| at - side / 2);
        self.bitmap.blit(self.pictures.of(Pose { side, ..pose }), corner, Blend::Over);
    }

    fn pixel(&self, at: Point) -> [i32; 2] {
        // Whatever has flown far off stays off, with room to add to its position.
        [at.x, at.y].map(|at| ((at + 0.5) * f64::from(self.side)).round().clamp(-1e6, 1e6) as i32)
    }

    fn is_floor(&self, actor: &Actor) -> bool {
        self.wardrobe.of(actor.kind()).form.is_floor() && self.state.rules()[actor.kind()].is_static()
    }

    /// The cell of a tile that fills one and stays there.
    fn fixed_cell(&self, actor: &Actor) -> Option<[i32; 2]> {
        let Point { x, y } = actor.centre;
        let is_fixed = self.wardrobe.of(actor.kind()).form.is_tile() && self.state.rules()[actor.kind()].is_static();
        (is_fixed && [x, y].iter().all(|at| (at - at.round()).abs() < 1e-6)).then(|| [x, y].map(|at| at.round() as i32))
    }

    fn tile(&self, costume: Costume, cell @ [column, row]: [i32; 2]) -> Pose {
        let world = self.state.world();
        let is_joined = |[across, down]: [i32; 2]| {
            let neighbour @ [column, row] = [column + across, row + down];
            let is_inside = (0..world.columns()).contains(&column) && (0..world.rows()).contains(&row);
            self.masses.contains(&(costume.sprite, neighbour)) || !is_inside && costume.form == Form::Liquid
        };
        let frame = if costume.form == Form::Liquid { self.beat() / 2 } else { noise(cell) as usize };
        let joins = if costume.form == Form::Ground { Joins::default() } else { Joins::by(is_joined) };
        Pose { frame: frame % art::frames(costume.sprite), joins, ..costume.pose() }
    }

    fn beat(&self) -> usize {
        (self.scene.time() / TURNS_PER_FRAME) as usize
    }

    fn actor(&mut self, actor: &Actor) {
        let costume = self.wardrobe.worn_by(self.state, actor.sprite);
        if let Some(cell) = self.fixed_cell(actor) {
            return self.stamp(self.tile(costume, cell), actor.centre);
        }
        let sprite_type = &self.state.rules()[actor.kind()];
        let frame = (self.beat() + actor.sprite.id as usize) % art::frames(costume.sprite);
        let shrink = Some(sprite_type.look.shrink).filter(|&shrink| shrink < SLIGHT_SHRINK);
        let side = shrink.map_or(SIDE, |shrink| (f64::from(SIDE) * (shrink + 0.15).max(0.5)) as i32);
        let tint = if self.is_hurt(actor.sprite) { Color::WHITE } else { costume.tint };
        let facing = self.facing(actor.sprite, costume).or(costume.facing);

        let walks = matches!(sprite_type.category(), Category::Avatar | Category::Npc) && actor.sprite.speed >= 1.0;
        let hops = walks && actor.is_moving && matches!(costume.form, Form::Front | Form::Side);
        let lift = if hops { (self.scene.progress * PI).sin() * 0.12 } else { 0.0 };
        self.stamp(Pose { frame, side, tint, facing, ..costume.pose() }, actor.centre - point(0.0, lift));
    }

    fn facing(&self, sprite: &Sprite, costume: Costume) -> Option<Facing> {
        let sprite_type = &self.state.rules()[sprite.kind];
        let is_sideways = |facing: &Facing| matches!(facing, Facing::Left | Facing::Right);
        let turned = cast::orientation(self.state, sprite);
        // A ship that only strafes keeps its nose to the enemy.
        let roams = !sprite_type.is_static() && (sprite.player.is_none() || sprite_type.actions().len() > 4);
        match costume.form {
            Form::Side if roams => {
                turned.filter(is_sideways).or_else(|| cast::heading(self.scene, sprite, is_sideways))
            }
            Form::Right | Form::Up if roams => turned.or_else(|| cast::heading(self.scene, sprite, |_| true)),
            Form::Side | Form::Right | Form::Up => turned,
            _ => None,
        }
    }

    fn is_hurt(&self, actor: &Sprite) -> bool {
        let hurts = |event: &Event| matches!(event, Event::HealthChanged { sprite, by: ..0 } if sprite.id == actor.id);
        actor.health > 0 && (0.5..1.0).contains(&self.scene.progress) && self.scene.events().iter().any(hurts)
    }

    /// A wall's shadow, or the ring on which a player stands.
    fn shadow(&mut self, actor: &Actor) {
        if let Some(player) = actor.sprite.player {
            for step in 0..48 {
                let Point { x, y } = Point::polar(f64::from(step) * TAU / 48.0, 0.5);
                self.dab(actor.centre + point(x - 0.03, 0.36 + y * 0.42), [1, 1], Color::of(Seat(player)));
            }
        } else if self.wardrobe.of(actor.kind()).form == Form::Wall {
            self.dab(actor.centre + point(-0.375, -0.3125), [SIDE; 2], WALL_SHADOW);
        }
    }

    /// A grave for each player who has died.
    fn remains(&mut self) {
        let state = if self.scene.progress < cast::DEATH { self.scene.before().state() } else { self.state };
        for avatar in (0..state.players().len()).filter_map(|player| state.avatar(player)).filter(|it| !it.is_alive()) {
            self.stamp(Costume::named("tomb").pose(), centre(state.world(), avatar.position));
        }
    }

    /// A bar over the wounded, and a pointer before a player whose picture does not show where it aims.
    fn badges(&mut self, actor: &Actor) {
        let sprite_type = &self.state.rules()[actor.kind()];
        let (health, most) = (actor.sprite.health, sprite_type.max_health);
        if (1..most).contains(&health) {
            let share = f64::from(health) / f64::from(most);
            let color = Color::hex(if share > 0.5 { 0x6fe07a } else { 0xff5a6e });
            self.dab(actor.centre + point(-0.4375, -0.6875), [14, 3], Color::NIGHT);
            self.dab(actor.centre + point(-0.375, -0.625), [(12.0 * share).ceil() as i32, 1], color);
        }
        let turns = matches!(self.wardrobe.of(actor.kind()).form, Form::Right | Form::Up);
        if let (Some(player), Some(facing), false) =
            (actor.sprite.player, cast::orientation(self.state, actor.sprite), turns)
        {
            let pointer =
                Pose { tint: Color::of(Seat(player)), facing: Some(facing), ..Costume::named("pointer").pose() };
            self.stamp(pointer, actor.centre + Point::polar(f64::from(facing as u8) * TAU / 4.0, 0.68));
        }
    }
}
