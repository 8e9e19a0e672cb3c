//! How seats are told apart: by colour, and for those who cannot rely on that, by number.

use fuelpit_core::Seat;

use super::{Color, Pen, Point, point};

/// The earlier a seat, the further it is from the others to a colour-blind eye. `tokens.css` has the same list.
const COLORS: [u32; 20] = [
    0x4fc4ff, 0xff8344, 0xfadf38, 0x996af3, 0xd03f7e, 0xdbffff, 0x42ffaa, 0xa06b06, 0xcd9dc6, 0x6a75b0, 0xb8d8fe,
    0x07bd75, 0x989aff, 0xc0c500, 0xdb6bd6, 0x92938f, 0x019bd0, 0x1f8584, 0xadc9a4, 0xd36753,
];

impl Color {
    pub(crate) const fn of(seat: Seat) -> Self {
        Self::hex(COLORS[seat.index() % COLORS.len()])
    }
}

impl Pen<'_> {
    /// The seat's number on its colour, as on the scoreboard.
    pub(crate) fn badge(&self, seat: Seat, at: Point, height: f64) {
        let number = seat.0.to_string();
        let half = point(0.12 + 0.22 * number.len() as f64, 0.34) * height;
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        // A wide stroke with round joins rounds the corners.
        let plate = self.polygon(corners.map(|(x, y)| at + point(x * half.x, y * half.y)));
        plate.stroke(Color::NIGHT, height * 0.5).stroke(Color::of(seat), height * 0.32).fill(Color::of(seat));
        self.plain_text(&number, at, height * 0.9, Color::hex(0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canvas::eyes::{closest_pair, luminance};

    fn first(seats: u8) -> Vec<Color> {
        (0..seats).map(Seat).map(Color::of).collect()
    }

    #[test]
    fn seats_stay_apart_for_colour_blind_eyes() {
        for (seats, least) in [(2, 24.0), (4, 15.0), (8, 10.0), (20, 5.0)] {
            let closest = closest_pair(&first(seats));
            assert!(closest.distance >= least, "of {seats} seats: {closest:?}");
        }
    }

    #[test]
    fn twelve_seats_are_as_far_apart_as_okabe_and_itos_seven_colours() {
        let theirs = [0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7].map(Color::hex);
        assert!(closest_pair(&first(12)).distance >= closest_pair(&theirs).distance);
    }

    #[test]
    fn a_black_number_has_the_contrast_that_wcag_asks_for_on_every_seat() {
        for color in first(20) {
            assert!((luminance(color) + 0.05) / 0.05 >= 4.5, "{color}");
        }
    }

    #[test]
    fn the_pages_have_the_same_colours() {
        let tokens = include_str!("../../../www/static/tokens.css");
        for (seat, color) in COLORS.into_iter().enumerate() {
            let rule = format!("[data-seat=\"{seat}\"] {{ --seat: #{color:06x}; }}");
            assert!(tokens.contains(&rule), "tokens.css lacks {rule}");
        }
    }
}
