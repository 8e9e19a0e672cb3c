//! How one match is shown to a person: the bots' logs, and the result.

use std::io;

use fuelpit_core::Seat;
use fuelpit_core::replay::{MatchResult, Replay};
use fuelpit_core::text::abbreviated;

use crate::output::{say, say_table, tell};

/// Prints the logs that a replay holds, turn by turn.
pub(crate) fn tell_logs(replay: &Replay, is_wanted: impl Fn(Seat) -> bool) {
    let journals = (0..).map(Seat).zip(&replay.journals).filter(|&(seat, _)| is_wanted(seat));
    let mut notes: Vec<_> = journals
        .flat_map(|(seat, journal)| journal.iter().flat_map(|kept| &kept.notes).map(move |note| (seat, note)))
        .collect();
    notes.sort_by_key(|(_, note)| note.turn);
    for (Seat(seat), note) in notes {
        for line in note.log.lines() {
            tell(format_args!("seat {seat}, turn {}: {line}", note.turn));
        }
    }
}

pub(crate) fn say_result(result: &MatchResult) -> io::Result<()> {
    const FAULTS_SHOWN: usize = 5;

    let MatchResult { rules, seed, turns, hash, metered, seats, remark } = result;
    say(format_args!("{rules}, seed {seed}, {turns} turn{}, hash {hash}", if *turns == 1 { "" } else { "s" }))?;
    if !metered {
        say("not fuel-metered: a seat was played by hand or outside the sandbox")?;
    }
    let mut rows = vec![["seat", "bot", "rank", "score", "fuel"].map(String::from)];
    for (index, seat) in seats.iter().enumerate() {
        rows.push([
            index.to_string(),
            seat.name.clone(),
            match seat.won {
                Some(won) => format!("{} ({})", seat.rank, if won { "won" } else { "lost" }),
                None => seat.rank.to_string(),
            },
            seat.score.to_string(),
            abbreviated(seat.fuel),
        ]);
    }
    say_table(&rows)?;
    remark.iter().try_for_each(|remark| say(format_args!("\n{remark}")))?;

    for (index, seat) in seats.iter().enumerate() {
        for fault in seat.faults.iter().take(FAULTS_SHOWN) {
            say(format_args!("\nturn {}: {} (seat {index}) {}", fault.turn, seat.name, fault.message))?;
        }
        if seat.faults.len() > FAULTS_SHOWN {
            say(format_args!(
                "\n{} has {} more faults; --json lists them",
                seat.name,
                seat.faults.len() - FAULTS_SHOWN
            ))?;
        }
    }
    Ok(())
}
