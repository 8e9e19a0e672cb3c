//! The bar above the level: a plate for each seat, and the round or the wave between them.

use fuelpit_archers::{Mode, WIDTH, World};
use fuelpit_core::Seat;

use super::art::{self, GOLD, INK};
use super::frame::look;
use super::lettering::label;
use crate::canvas::Color;
use crate::canvas::pixels::{Bitmap, Blend, Palette};

/// Its height.
pub(super) const BAR: i32 = 16;
const PLATE: i32 = 62;
pub(super) const PALE: Color = Color::hex(0xb4bdd1);
/// More than this many of something are shown as a number.
const MAX_TOKENS: u32 = 7;

pub(super) fn bar(world: &World) -> Bitmap {
    let mut bar = Bitmap::filled([WIDTH, BAR], INK);
    let seats = world.view().players.len() as i32;
    for seat in 0..seats {
        let left = if 2 * seat < seats { seat * (PLATE + 1) } else { WIDTH + 1 - (seats - seat) * (PLATE + 1) };
        bar.blit(&plate(world, seat as u8), [left, 0], Blend::Over);
    }
    let [heading, detail] = progress(world);
    for (line, top) in [(label(&heading, GOLD), 1), (label(&detail, PALE), 8)] {
        bar.blit(&line, [(WIDTH - line.size()[0]) / 2, top], Blend::Over);
    }
    bar
}

fn progress(world: &World) -> [String; 2] {
    let view = world.view();
    let seconds = view.clock / 60;
    let clock = format!("{}:{:02}", seconds / 60, seconds % 60);
    match (world.terms().mode, view.wave) {
        (Mode::Versus, _) => [format!("round {}", view.round), clock],
        (Mode::Quest, Some(wave)) => {
            [format!("wave {}/{}", wave.number, wave.last), format!("{} points", view.players[0].score)]
        }
        (mode, _) => [mode.to_string(), clock],
    }
}

fn plate(world: &World, seat: u8) -> Bitmap {
    let color = Color::of(Seat(seat));
    let mut plate = Bitmap::shaded([PLATE, BAR - 1], |[_, y]| if y == BAR - 2 { color } else { color.mix(INK, 0.8) });
    let is_alive = world.view().archer(seat).is_some();
    let portrait = portrait(world, seat).recolored(|color| color.darker(if is_alive { 0.0 } else { 0.6 }));
    plate.blit(&portrait, [1, 2], Blend::Over);
    plate.blit(&standing(world, seat, false), [16, 4], Blend::Over);
    plate
}

pub(super) fn portrait(world: &World, seat: u8) -> Bitmap {
    art::head(look(world, Some(seat))).outlined(INK)
}

/// Gems for rounds won, hearts for lives, or a count of kills. The newest may be held back.
pub(super) fn standing(world: &World, seat: u8, without_newest: bool) -> Bitmap {
    let (player, terms) = (world.view().players[usize::from(seat)], world.terms());
    let palette = art::dress(look(world, Some(seat)));
    let score = player.score.saturating_sub(without_newest.into());
    match terms.mode {
        Mode::Versus if terms.score_to_win <= MAX_TOKENS => tokens("gem", score, terms.score_to_win, &palette),
        Mode::Versus => label(&format!("{score}/{}", terms.score_to_win), Color::WHITE),
        Mode::Quest => tokens("heart", player.lives.into(), player.lives.max(3).into(), &palette),
        Mode::Sandbox => label(&format!("kills {score}"), Color::WHITE),
    }
}

fn tokens(name: &str, held: u32, slots: u32, palette: &Palette) -> Bitmap {
    let full = art::sprite(name, 0, palette);
    let empty = full.clone().recolored(|_| Color::hex(0x4a4c66));
    let mut row = Bitmap::filled([6 * slots as i32 - 1, 5], Color::CLEAR);
    (0..slots).for_each(|slot| row.blit(if slot < held { &full } else { &empty }, [6 * slot as i32, 0], Blend::Over));
    row.outlined(INK)
}
