//! Announcements over the level, and the score between rounds.

use fuelpit_archers::{Event, Mode, Phase, RoundEnd, Team, WIDTH};

use super::art::{self, GOLD, INK};
use super::effects::eased;
use super::film::CENTRE;
use super::frame::Frame;
use super::hud::{self, PALE};
use super::lettering::{label, title};
use crate::canvas::pixels::Bitmap;
use crate::canvas::{Color, point, ramp};

/// A level's file may give it a name of any length.
const MAX_NAME: usize = 48;
const ROW: f64 = 24.0;

impl Frame<'_> {
    pub(super) fn banners(&mut self) {
        match self.view.phase {
            Phase::Intro(ticks_left) => self.intro(ticks_left.into()),
            Phase::Ended(end) => self.result(end),
            Phase::Playing => self.news(),
            Phase::Closing(_) | Phase::Over => {}
        }
    }

    fn intro(&mut self, ticks_left: f64) {
        let heading = match self.world.terms().mode {
            Mode::Versus => format!("round {}", self.view.round),
            mode => mode.to_string(),
        };
        let name: String = self.world.level().name.chars().take(MAX_NAME).collect();
        let opacity = ramp(ticks_left, 4.0, 14.0);
        self.ribbon(32, opacity);
        self.announce(title(&heading, GOLD), -4.0, opacity);
        self.announce(label(&name, PALE), 8.0, opacity);
    }

    fn news(&mut self) {
        let latest = self.events().filter_map(|(age, event)| match event {
            Event::RoundBegan { .. } => Some((2.0 * age, title("fight!", Color::hex(0xff7a59)))),
            Event::MiasmaRose => Some((age, title("sudden death", Color::hex(0xe070ff)))),
            Event::WaveBegan { wave } => Some((age, title(&format!("wave {wave}"), GOLD))),
            Event::WaveCleared { .. } => Some((age, title("wave cleared", Color::hex(0x7ade4f)))),
            _ => None,
        });
        if let Some((age, text)) = latest.last() {
            self.announce(text, -8.0 * eased(ramp(age, 0.0, 20.0)), ramp(age, 48.0, 36.0));
        }
    }

    /// The tick is drawn out, so its progress animates the new point.
    fn result(&mut self, end: RoundEnd) {
        let (progress, seats) = (self.scene.progress, self.view.players.len() as u8);
        let (opacity, height) = (ramp(progress, 0.0, 0.1), ROW * f64::from(seats) + 34.0);
        self.ribbon(height as i32, opacity);
        let (verdict, color) = self.verdict(end);
        self.announce(title(&verdict, color), 15.0 - height / 2.0, opacity);
        for seat in 0..seats {
            let down = 40.0 - height / 2.0 + ROW * f64::from(seat);
            let has_scored = self.world.terms().mode == Mode::Versus && end.scorer == Some(self.view.side_of(seat));
            let standing = hud::standing(self.world, seat, has_scored && progress < 0.35).enlarged(2);
            let left = CENTRE + point(-f64::from(standing.size()[0]) / 2.0, down);
            if has_scored {
                let flash = ramp(progress, 0.3, 0.35) * (0.4 + 0.6 * ramp(progress, 0.7, 0.35));
                self.film.glow(left, 26.0, color.alpha(flash));
            }
            let faded = |bitmap: Bitmap| bitmap.recolored(|color| color.faded(opacity));
            self.film.stamp(&faded(hud::portrait(self.world, seat).enlarged(2)), left);
            self.film.stamp(&faded(standing), CENTRE + point(16.0, down + 2.0));
        }
    }

    fn verdict(&self, end: RoundEnd) -> (String, Color) {
        match (self.world.terms().mode, end.winner.or(end.scorer)) {
            (Mode::Quest, Some(_)) => ("quest complete".into(), GOLD),
            (Mode::Quest, None) => ("quest failed".into(), PALE),
            (_, None) => ("no survivors".into(), PALE),
            (_, Some(side)) => {
                let deed = if end.winner.is_some() { "wins the match" } else { "takes the round" };
                let (dye, noun) = match self.view.players[usize::from(side)].team {
                    Team::Neutral => (self.world.terms().looks[usize::from(side)].color.name(), ""),
                    team => (team.name(), " team"),
                };
                (format!("{dye}{noun} {deed}"), art::hue(&art::dyed(dye)))
            }
        }
    }

    /// A dark band across the middle.
    fn ribbon(&mut self, height: i32, opacity: f64) {
        let shade = |[_, y]: [i32; 2]| if y == 0 || y == height - 1 { GOLD.alpha(0.6) } else { INK.alpha(0.75) };
        self.announce(Bitmap::shaded([WIDTH, height], shade), 0.0, opacity);
    }

    fn announce(&mut self, bitmap: Bitmap, down: f64, opacity: f64) {
        self.film.stamp(&bitmap.recolored(|color| color.faded(opacity)), CENTRE + point(0.0, down));
    }
}
