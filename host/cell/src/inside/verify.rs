//! Checks a replay that another machine has sent for an order.

use fuelpit_catalog::Visitor;
use fuelpit_core::replay::{Ending, Replay};
use fuelpit_core::settings::{self, Changes, MatchSettings};
use fuelpit_core::{Game, SettingsError};
use fuelpit_sandbox::engine_id;

use crate::wire::Setback;
use crate::{BotSource, Order};

/// Of a name, a fault's cause or a remark. They go into the match's row, which every list of matches reads.
const TEXT_BYTES: usize = 2048;

/// It cannot tell whether the bots really chose those actions. Only playing them again can.
pub(super) fn verify(order: &Order, file: &[u8]) -> Result<Replay, Setback> {
    let game = fuelpit_catalog::find(&order.rules)?;
    let reject = |error| Setback::Rejected(format!("does not hold up: {error}"));
    let replay = Replay::from_bytes(file).map_err(reject)?;
    let header = &replay.header;

    let mut has_the_bots = header.seats.len() == order.seats.len();
    for (record, seat) in header.seats.iter().zip(&order.seats) {
        has_the_bots &= match &seat.bot {
            BotSource::House => record.bot == fuelpit_assets::house_bot(game.name(), &seat.name)?.hash,
            // A bot loses its hash when its author's account is deleted.
            BotSource::File(hash) => record.bot == *hash || hash.is_empty(),
            BotSource::Hand => false,
        };
    }
    let faults = header.seats.iter().flat_map(|seat| &seat.result.faults).map(|fault| &fault.message);
    let mut texts = header.seats.iter().map(|seat| &seat.result.name).chain(faults).chain(&header.remark);
    for (holds, otherwise) in [
        (header.rules == order.rules, "has other rules"),
        (header.seed == order.seed, "has another seed"),
        (header.settings == game.visit(KeptSettings(order))?, "has other settings"),
        (has_the_bots, "has other bots"),
        (header.metered && header.engine.starts_with(engine_id()), "comes from another engine"),
        (header.ending == Ending::Finished, "stops before the end of its game"),
        (texts.all(|text| text.len() <= TEXT_BYTES), "has a longer text than the referee writes"),
    ] {
        if !holds {
            return Err(Setback::Rejected(otherwise.to_owned()));
        }
    }
    fuelpit_catalog::verify(&replay).map_err(reject)?;
    Ok(replay)
}

/// An order's settings as a replay has them, written out in full.
struct KeptSettings<'a>(&'a Order);

impl Visitor for KeptSettings<'_> {
    type Output = Result<Changes, SettingsError>;

    fn visit<G: Game>(self) -> Self::Output {
        let MatchSettings { fuel, game } = settings::resolve::<G>(&self.0.settings)?;
        Ok(MatchSettings { fuel, game: G::settings_to_keep(&game, self.0.seed) }.to_map())
    }
}
