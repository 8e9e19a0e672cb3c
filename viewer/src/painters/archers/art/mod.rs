//! The sprites and palettes in this folder. Sprites are kept without their outlines, which are added as they are drawn.

use std::sync::LazyLock;

use fuelpit_archers::{Costume, Look, Theme};

use crate::canvas::Color;
use crate::canvas::pixels::{Bitmap, Palette, Sheet};

pub(super) const INK: Color = Color::hex(0x14101f);
pub(super) const GOLD: Color = Color::hex(0xffe45e);

static SHEET: LazyLock<Sheet> = LazyLock::new(|| {
    parse(concat!(
        include_str!("colors.txt"),
        include_str!("archers.txt"),
        include_str!("gear.txt"),
        include_str!("monsters.txt"),
        include_str!("bosses.txt"),
        include_str!("furniture.txt"),
        include_str!("font.txt"),
    ))
});

fn parse(text: &str) -> Sheet {
    Sheet::parse(text).unwrap_or_else(|error| panic!("the art of Archers is broken at {error}"))
}

/// Each has a palette `theme`, in which 0 is the depth of a wall, 5 to 9 are stone, A, C and D cover it, and * is
/// lamplight. Its sprites are `stone`, a `cap` for floors, a `fringe` for ceilings, a `lamp`, and `decor` and
/// `hanging`, whose frames are different ornaments.
pub(super) fn theme(theme: Theme) -> Sheet {
    parse(match theme {
        Theme::Grove => include_str!("themes/grove.txt"),
        Theme::Keep => include_str!("themes/keep.txt"),
        Theme::Glacier => include_str!("themes/glacier.txt"),
        Theme::Forge => include_str!("themes/forge.txt"),
        Theme::Dunes => include_str!("themes/dunes.txt"),
        Theme::Crypt => include_str!("themes/crypt.txt"),
        Theme::Reef => include_str!("themes/reef.txt"),
        Theme::Spire => include_str!("themes/spire.txt"),
        Theme::Cavern => include_str!("themes/cavern.txt"),
        Theme::Clockwork => include_str!("themes/clockwork.txt"),
        Theme::Blossom => include_str!("themes/blossom.txt"),
        Theme::Void => include_str!("themes/void.txt"),
    })
}

pub(super) fn has(name: &str) -> bool {
    !SHEET.frames(name).is_empty()
}

/// Frames count round and round.
pub(super) fn sprite(name: &str, frame: usize, palette: &Palette) -> Bitmap {
    SHEET.frame(name, frame).map(|sprite| sprite.paint(palette)).unwrap_or_default()
}

/// A sprite with its outline.
pub(super) fn figure(name: &str, frame: usize, palette: &Palette) -> Bitmap {
    sprite(name, frame, palette).outlined(INK)
}

pub(super) fn common() -> Palette {
    dye(&Palette::default(), "common")
}

pub(super) fn dyed(name: &str) -> Palette {
    dye(&common(), name)
}

/// Unchanged if there is no such dye.
pub(super) fn dye(palette: &Palette, name: &str) -> Palette {
    SHEET.palette(name).map_or_else(|| palette.clone(), |dye| palette.under(dye))
}

/// An enemy archer has no look.
pub(super) fn dress(look: Option<Look>) -> Palette {
    look.map_or_else(|| dyed("enemy"), |look| dye(&dyed(look.color.name()), &format!("costume.{}", look.costume)))
}

/// Without its outline.
pub(super) fn head(look: Option<Look>) -> Bitmap {
    let (color, costume) = look.map_or(("enemy", Costume::Normal), |look| (look.color.name(), look.costume));
    sprite(&format!("head.{color}"), costume as usize, &dress(look))
}

/// The main colour of a dyed palette.
pub(super) fn hue(palette: &Palette) -> Color {
    palette.color(b'x')
}

#[test]
fn archers_wear_their_seats_colours_unless_they_choose_others() {
    let game: fuelpit_archers::Archers = fuelpit_core::start(&Default::default(), 4, fuelpit_core::Seed(0)).unwrap();
    for (seat, look) in (0..).zip(game.world().terms().looks) {
        assert_eq!(hue(&dress(Some(look))), Color::of(fuelpit_core::Seat(seat)));
    }
}

#[test]
fn the_two_teams_stay_apart_for_colour_blind_eyes() {
    let closest = crate::canvas::eyes::closest_pair(&["blue", "red"].map(|team| hue(&dyed(team))));
    assert!(closest.distance >= 15.0, "{closest:?}");
}
