//! Knockout brackets, in which a player is out after one lost meeting or after two.

use super::progress::meetings;
use super::standings::Merit;
use super::{Desk, Meeting, MeetingId, Side, Source, Stage};
use crate::Player;

/// A line of the bracket, and who comes along it.
#[derive(Clone, Copy)]
struct Line {
    source: Option<Source>,
    is_decided: bool,
    player: Option<Player>,
}

struct Bracket<'a> {
    desk: &'a Desk<'a>,
    stages: Vec<Stage>,
}

pub(super) fn play(desk: &Desk, lives: u32) -> (Vec<Stage>, Vec<Merit>) {
    let players = desk.plan.players;
    let line = |seed| Line { source: None, is_decided: true, player: (seed < players).then_some(seed) };
    let lines: Vec<Line> = seeding(players.next_power_of_two()).into_iter().map(line).collect();
    let mut bracket = Bracket { desk, stages: Vec::new() };
    match lives {
        1 => bracket.single(lines),
        _ => bracket.double(&lines),
    }

    let mut defeats = vec![0; players];
    let mut merits = vec![Merit::Lasted(u32::MAX); players];
    for meeting in meetings(&bracket.stages) {
        for player in losers(meeting) {
            defeats[player] += 1;
            if defeats[player] == lives {
                merits[player] = Merit::Lasted(meeting.id.round);
            }
        }
    }
    (bracket.stages, merits)
}

/// The order of the first round, in which the best seeds meet last and get the byes.
fn seeding(size: usize) -> Vec<Player> {
    let mut order = vec![0];
    while order.len() < size {
        order = order.iter().flat_map(|&seed| [seed, 2 * order.len() - 1 - seed]).collect();
    }
    order
}

fn losers(meeting: &Meeting) -> impl Iterator<Item = Player> {
    meeting.players().filter(|&player| meeting.verdict.is_some() && meeting.winner != Some(player))
}

impl Bracket<'_> {
    fn single(&mut self, mut lines: Vec<Line>) {
        while lines.len() > 1 {
            let title = match lines.len() {
                2 => "Final".to_owned(),
                4 => "Semi-finals".to_owned(),
                8 => "Quarter-finals".to_owned(),
                size => format!("Round of {size}"),
            };
            (lines, _) = self.stage(Side::Main, title, &lines);
        }
    }

    fn double(&mut self, lines: &[Line]) {
        let (mut upper, mut lower) = self.numbered_stage(Side::Winners, lines);
        while upper.len() > 1 {
            (lower, _) = self.numbered_stage(Side::Losers, &lower);
            let (winners, mut dropped) = self.numbered_stage(Side::Winners, &upper);
            // Every other time they drop into the far half, which puts off rematches.
            if self.count(Side::Winners).is_multiple_of(2) {
                dropped.reverse();
            }
            let mixed: Vec<Line> = dropped.into_iter().zip(lower).flat_map(<[Line; 2]>::from).collect();
            (upper, (lower, _)) = (winners, self.numbered_stage(Side::Losers, &mixed));
        }

        let (winner, loser) = self.stage(Side::Final, "Final".to_owned(), &[upper[0], lower[0]]);
        // The winners' champion has lost only once.
        if loser[0].player.is_some() && loser[0].player == upper[0].player {
            self.stage(Side::Final, "Second final".to_owned(), &[loser[0], winner[0]]);
        }
    }

    fn count(&self, side: Side) -> usize {
        self.stages.iter().filter(|stage| stage.side == side).count()
    }

    fn numbered_stage(&mut self, side: Side, lines: &[Line]) -> (Vec<Line>, Vec<Line>) {
        let whose = if side == Side::Winners { "Winners'" } else { "Losers'" };
        self.stage(side, format!("{whose} round {}", self.count(side) + 1), lines)
    }

    /// Joins the lines in twos, and returns those of the winners and those of the losers.
    fn stage(&mut self, side: Side, title: String, lines: &[Line]) -> (Vec<Line>, Vec<Line>) {
        let round = self.stages.len() as u32 + 1;
        let meet = |(table, pair): (u32, &[Line])| {
            let mut meeting = self.desk.open(MeetingId { round, table }, pair.iter().map(|line| line.player));
            meeting.slots.iter_mut().zip(pair).for_each(|(slot, line)| slot.source = line.source);
            if pair.iter().all(|line| line.is_decided) {
                self.desk.play_out(&mut meeting);
            }
            meeting
        };
        let meetings: Vec<Meeting> = (1..).zip(lines.chunks(2)).map(meet).collect();
        let onward = |meeting: &Meeting| {
            let line = |source, player| Line { source: Some(source), is_decided: meeting.verdict.is_some(), player };
            let loser = meeting.present().into_iter().find(|&player| meeting.winner.is_some_and(|won| won != player));
            (line(Source::Winner(meeting.id), meeting.winner), line(Source::Loser(meeting.id), loser))
        };
        let onward = meetings.iter().map(onward).unzip();
        self.stages.push(Stage { title, side, meetings });
        onward
    }
}
