//! How fast the strongest house bots play, and how large replays get.

use std::time::Duration;

use fuelpit_core::Seed;
use fuelpit_core::replay::Replay;
use fuelpit_core::settings::Changes;
use fuelpit_referee::{Entrant, Match};

use crate::{Bench, timed};

const TICKS_A_SECOND: f64 = 60.0;

impl Bench<'_> {
    pub(crate) fn champions(&self) {
        let levels =
            || (1..=12).map(|level| Changes::from_iter([("level".into(), level.into()), ("rounds".into(), 5.into())]));
        let (rate, miners) = self.mirror_matches("miners", "@champion", std::iter::repeat_n(Changes::new(), 25));
        println!("miners, two @champion: {rate:.0} turns a second");
        print_sizes("miners, two @champion", miners);
        let (rate, _) = self.mirror_matches("archers", "@champion", levels());
        println!("archers, two @champion: {:.0} times real time", rate / TICKS_A_SECOND);
        print_sizes("archers, two @starter", self.mirror_matches("archers", "@starter", levels()).1);
    }

    /// Plays one for each of the `settings`. Returns the turns a second, and the replays.
    fn mirror_matches(
        &self,
        game: &'static str,
        bot: &str,
        settings: impl Iterator<Item = Changes>,
    ) -> (f64, Vec<Replay>) {
        let wasm = fuelpit_assets::house_bot(game, bot).unwrap().wasm;
        let game = fuelpit_catalog::find(game).unwrap();
        let bot = Entrant { name: bot.into(), bot: self.sandbox.admit(wasm, game.rules.as_str()).unwrap().into() };
        let entrants = &[bot.clone(), bot];
        let play = |(seed, settings)| {
            timed(|| Match { seed: Seed(seed), settings: &settings, entrants }.play(game, self.thread).unwrap())
        };
        let (times, replays): (Vec<Duration>, Vec<Replay>) = (0..).zip(settings).map(play).unzip();
        let turns: u32 = replays.iter().map(|replay| replay.header.turns).sum();
        (f64::from(turns) / times.iter().sum::<Duration>().as_secs_f64(), replays)
    }
}

fn print_sizes(what: &str, mut replays: Vec<Replay>) {
    for journals in ["with", "without"] {
        let mut sizes: Vec<_> = replays.iter().map(|replay| replay.to_bytes().len()).collect();
        sizes.sort_unstable();
        let (median, largest) = (sizes[sizes.len() / 2], sizes[sizes.len() - 1]);
        println!("replays of {what}, {journals} journals: median {median} bytes, largest {largest}");
        replays.iter_mut().for_each(|replay| replay.journals.fill(None));
    }
}
