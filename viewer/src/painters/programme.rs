use fuelpit_core::replay::{Ending, Journal, MatchResult, Replay};
use fuelpit_core::text::inert;
use fuelpit_core::{FuelBudget, Seat};

use super::{Headline, LegendKey, Weight};
use crate::canvas::Rect;
use crate::playback::{Pace, Series, Verdict};
use crate::sorting::sort_by_number;

/// The facts about a match that hold at every turn. Its lists grow while the replay is checked, and once there is a
/// verdict they hold nothing from past the last turn that matched.
pub(crate) struct Programme {
    pub(crate) replay: Replay,
    pub(crate) budget: FuelBudget,
    /// The last turn that a recorded hash has vouched for so far.
    pub(crate) checked: u32,
    pub(crate) verdict: Option<Verdict>,
    /// With names and fault messages that are safe to show.
    pub(crate) result: MatchResult,
    pub(crate) title: &'static str,
    pub(crate) score_title: &'static str,
    pub(crate) world: Rect,
    pub(crate) pace: Pace,
    pub(crate) legend: &'static [LegendKey],
    /// By seat.
    pub(crate) scores: Vec<Series>,
    /// In order of turn, faults included.
    pub(crate) headlines: Vec<(u32, Headline)>,
    /// By seat, the turns in which the rules refused something.
    pub(crate) refusals: Vec<Vec<u32>>,
}

impl Programme {
    pub(super) fn conclude(&mut self, verdict: Verdict) {
        let last = self.checked;
        self.headlines.extend(fault_headlines(&self.result));
        self.headlines.retain(|&(turn, _)| turn <= last);
        sort_by_number(&mut self.headlines, |&(turn, _)| turn.into());
        self.scores.iter_mut().for_each(|series| series.retain(|&(turn, _)| turn <= last));
        self.refusals.iter_mut().for_each(|turns| turns.retain(|&turn| turn <= last));
        self.verdict = Some(verdict);
    }

    /// The last turn that can be shown, as far as is known.
    pub(crate) fn last_turn(&self) -> u32 {
        if self.verdict.is_some() { self.checked } else { self.replay.header.turns }
    }

    pub(crate) fn is_verified(&self) -> bool {
        self.verdict.as_ref().is_some_and(|verdict| verdict.mismatch.is_none())
    }

    pub(crate) fn journal(&self, seat: Seat) -> Option<&Journal> {
        self.replay.journals.get(seat.index())?.as_ref()
    }

    /// Only a bot in the sandbox has a file's hash.
    pub(crate) fn is_metered(&self, seat: Seat) -> bool {
        !self.replay.header.seats[seat.index()].bot.is_empty()
    }

    /// Whether the game came to its end while an instance of the seat's bot was running.
    pub(crate) fn was_told_the_end(&self, seat: Seat) -> bool {
        let crash = self.result.seats[seat.index()].faults.iter().rfind(|fault| fault.kind.ends_instance());
        let briefed = self.journal(seat).and_then(|journal| journal.briefings.last());
        self.replay.header.ending == Ending::Finished
            && briefed.is_some_and(|briefed| crash.is_none_or(|crash| crash.turn < briefed.turn))
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.result.seats.len() as u8).map(Seat)
    }

    pub(crate) fn name(&self, seat: Seat) -> &str {
        &self.result.seats[seat.index()].name
    }

    /// Those who rank first, if anyone ranks lower.
    pub(crate) fn winners(&self) -> Vec<Seat> {
        if self.result.seats.iter().all(|seat| seat.won == Some(true)) {
            return self.seats().collect();
        }
        let (first, rest): (Vec<_>, Vec<_>) = self.seats().partition(|seat| self.result.seats[seat.index()].rank == 1);
        if rest.is_empty() { Vec::new() } else { first }
    }
}

pub(super) fn inert_result(replay: &Replay) -> MatchResult {
    let mut result = replay.result();
    result.remark = result.remark.as_deref().map(inert);
    for seat in &mut result.seats {
        seat.name = inert(&seat.name);
        seat.faults.iter_mut().for_each(|fault| fault.message = inert(&fault.message));
    }
    result
}

fn fault_headlines(result: &MatchResult) -> impl Iterator<Item = (u32, Headline)> {
    result.seats.iter().zip(0..).flat_map(|(record, seat)| {
        record.faults.iter().map(move |fault| {
            let text = fault.message.lines().next().unwrap_or_default().to_owned();
            (fault.turn, Headline { seat: Seat(seat), text, weight: Weight::Fault })
        })
    })
}

#[cfg(test)]
mod tests {
    use fuelpit_core::FaultKind;
    use fuelpit_core::replay::{Fault, ReplayError};

    use super::*;
    use crate::painters::open;
    use crate::playback::{GOLDEN_FILE, golden};

    fn programme_of(change: impl FnOnce(&mut Replay)) -> Result<Programme, ReplayError> {
        let mut replay = golden();
        change(&mut replay);
        let mut show = open(&replay.to_bytes())?;
        show.check(&|| 0.0, f64::INFINITY);
        Ok(show.programme)
    }

    #[test]
    fn a_file_that_does_not_open_says_why() {
        assert_eq!(open(b"<html>").err(), Some(ReplayError::NotAReplay));
        assert_eq!(open(&GOLDEN_FILE[..100]).err(), Some(ReplayError::CutShort));
        let unknown = programme_of(|replay| replay.header.rules = "miners@99".into());
        assert_eq!(unknown.err(), Some(ReplayError::UnknownRules("miners@99".into())));
    }

    #[test]
    fn journals_are_read_later_and_a_damaged_one_spares_the_match() {
        let mut replay = golden();
        replay.journals = vec![None, Some(Journal { fuel: vec![(0, 7)], ..Journal::default() })];
        let mut file = replay.to_bytes();
        let mut show = open(&file).unwrap();
        assert!(show.has_unread_journals() && show.programme.journal(Seat(1)).is_none());
        assert_eq!(show.read_journals(), Ok(()));
        assert_eq!(show.programme.replay.journals, replay.journals);

        *file.last_mut().unwrap() ^= 1;
        let mut show = open(&file).unwrap();
        assert_eq!(show.read_journals(), Err(ReplayError::Corrupt("a checksum does not match its data")));
        show.check(&|| 0.0, f64::INFINITY);
        assert!(show.programme.is_verified());
    }

    #[test]
    fn a_first_frame_needs_only_the_span_of_its_turn() {
        let mut show = open(GOLDEN_FILE).unwrap();
        let span = show.programme.replay.header.span;
        show.check_to(0, &|| 0.0, 1.0);
        assert_eq!(show.programme.checked, 0);
        show.check_to(8 * span - 1, &|| 0.0, 1.0);
        assert_eq!(show.programme.checked, 8 * span);
        show.check_to(u32::MAX, &|| 2.0, 1.0);
        assert_eq!(show.programme.checked, 8 * span);
    }

    #[test]
    fn charts_and_headlines_end_where_a_mismatch_begins() {
        let programme = programme_of(|replay| replay.spans.swap(5, 6)).unwrap();
        let last = programme.last_turn();
        assert!(programme.scores.iter().all(|series| series.last().unwrap().0 == last));
        assert!(programme.headlines.iter().all(|&(turn, _)| turn <= last));
    }

    #[test]
    fn names_cannot_reorder_the_text_around_them() {
        let programme = programme_of(|replay| replay.header.seats[0].result.name = "a\u{202e}b".into()).unwrap();
        assert_eq!(programme.name(Seat(0)), "a\\u{202e}b");
    }

    #[test]
    fn a_faults_headline_is_the_first_line_of_its_message() {
        let mut result = golden().result();
        result.seats[1].faults = vec![Fault { turn: 7, kind: FaultKind::Trap, message: "trapped\nin main".into() }];
        let headline = Headline { seat: Seat(1), text: "trapped".into(), weight: Weight::Fault };
        assert_eq!(fault_headlines(&result).last(), Some((7, headline)));
    }
}
