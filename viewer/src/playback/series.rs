//! The numbers behind the charts.

use fuelpit_core::Seat;
use fuelpit_core::replay::Replay;

const MAX_POINTS: u32 = 600;

/// One seat's `(turn, value)` points, in order of turn.
pub(crate) type Series = Vec<(u32, f64)>;

/// The turns between two points of a series.
pub(crate) fn sample_stride(turns: u32) -> u32 {
    turns.div_ceil(MAX_POINTS).max(1)
}

/// A bot's fuel a turn, up to turn `last`. Where a point stands for several turns, it is their mean.
pub(crate) fn compute_fuel(replay: &Replay, seat: Seat, last: u32) -> Series {
    let samples: Series = match &replay.journals[seat.index()] {
        Some(journal) => journal.fuel.iter().map(|&(turn, fuel)| (turn, fuel as f64)).collect(),
        None => (0..replay.spans.len() as u32).filter_map(|span| span_mean(replay, seat, span)).collect(),
    };
    let samples: Series = samples.into_iter().filter(|(turn, _)| (1..=last).contains(turn)).collect();
    let mean = |run: &[(u32, f64)]| (run[0].0, run.iter().map(|(_, fuel)| fuel).sum::<f64>() / run.len() as f64);
    samples.chunks(sample_stride(samples.len() as u32) as usize).map(mean).collect()
}

/// What a bot used in its latest move: exact with its journal, or else the mean of the span.
pub(crate) fn compute_fuel_in(replay: &Replay, seat: Seat, turn: u32) -> Option<u64> {
    match &replay.journals[seat.index()] {
        Some(journal) => {
            journal.fuel[..journal.fuel.partition_point(|&(at, _)| at <= turn)].last().map(|&(_, fuel)| fuel)
        }
        None => span_mean(replay, seat, turn.checked_sub(1)? / replay.header.span).map(|(_, fuel)| fuel as u64),
    }
}

/// The last turn of a span, and the mean over its turns.
fn span_mean(replay: &Replay, seat: Seat, span: u32) -> Option<(u32, f64)> {
    let fuel = replay.spans.get(span as usize)?.fuel[seat.index()];
    let start = span * replay.header.span;
    let length = replay.header.span.min(replay.header.turns - start);
    Some((start + length, fuel as f64 / f64::from(length)))
}

#[cfg(test)]
mod tests {
    use fuelpit_core::replay::Journal;

    use super::*;
    use crate::playback::golden;

    #[test]
    fn without_a_journal_a_turn_has_the_mean_of_its_span() {
        let mut replay = golden();
        let span = replay.header.span;
        replay.journals[1] = None;
        replay.spans[1].fuel[1] = 700 * u64::from(span);
        assert_eq!(compute_fuel(&replay, Seat(1), 2 * span)[1..], [(2 * span, 700.0)]);
        assert_eq!(compute_fuel_in(&replay, Seat(1), span + 1), Some(700));
        assert_eq!(compute_fuel_in(&replay, Seat(1), 0), None);
    }

    #[test]
    fn a_long_journal_is_thinned_and_leaves_out_start_up() {
        let mut replay = golden();
        let fuel = (0..=20_000).map(|turn| (turn, if turn == 0 { 1 << 40 } else { 50 })).collect();
        replay.journals[0] = Some(Journal { fuel, ..Journal::default() });
        let series = compute_fuel(&replay, Seat(0), 20_000);
        assert!((500..=600).contains(&series.len()));
        assert!(series.iter().all(|&(_, fuel)| fuel == 50.0));
    }
}
