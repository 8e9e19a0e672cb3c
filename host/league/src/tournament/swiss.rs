//! Swiss: each round seats players with like points together, and keeps apart those who have met.

use std::collections::BTreeSet;

use super::progress::meetings;
use super::standings::{self, Merit, weighted_points};
use super::{Desk, Stage};
use crate::Player;

pub(super) fn play(desk: &Desk) -> (Vec<Stage>, Vec<Merit>) {
    let players = desk.plan.players;
    let mut history = History { met: vec![BTreeSet::new(); players], byes: vec![0; players] };
    let mut stages = Vec::new();
    for round in 1..=desk.plan.round_count() {
        let field: Vec<Player> = (0..players).filter(|&player| desk.is_drawn(player, round)).collect();
        if field.len() < 2 || !stages.last().is_none_or(Stage::is_over) {
            break;
        }
        let tables = history.draw(field, &standings::points(desk, &stages), desk.full_table());
        stages.push(Stage::of_tables(desk, round, format!("Round {round}"), &tables));
    }

    let points = standings::points(desk, &stages);
    let buchholz = buchholz(&stages, &points);
    let sonneborn_berger = weighted_points(desk, &stages, |_, opponent| points[opponent]);
    let merit = |player: Player| Merit::Points(points[player], vec![buchholz[player], sonneborn_berger[player]]);
    (stages, (0..players).map(merit).collect())
}

/// By player: the sum over the rounds of its opponents' mean points. A bye counts as an opponent like itself.
fn buchholz(stages: &[Stage], points: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; points.len()];
    for meeting in meetings(stages) {
        let table: f64 = meeting.players().map(|player| points[player]).sum();
        for player in meeting.players() {
            sums[player] += match meeting.slots.len() - 1 {
                0 => points[player],
                opponents => (table - points[player]) / opponents as f64,
            };
        }
    }
    sums
}

/// By player.
struct History {
    met: Vec<BTreeSet<Player>>,
    byes: Vec<u32>,
}

impl History {
    /// Draws a round and remembers it. A table of one is a bye.
    fn draw(&mut self, mut field: Vec<Player>, points: &[f64], seats: usize) -> Vec<Vec<Player>> {
        field.sort_by(|&a, &b| points[b].total_cmp(&points[a]));
        let needs_bye = seats == 2 && field.len() % 2 == 1;
        let lowest_with_fewest = (0..field.len()).rev().min_by_key(|&place| self.byes[field[place]]);
        let bye = lowest_with_fewest.filter(|_| needs_bye).map(|place| field.remove(place));

        let mut tables = deal(&field, points, seats);
        self.avoid_rematches(&mut tables);
        for table in &tables {
            for &player in table {
                self.met[player].extend(table.iter().filter(|&&other| other != player));
            }
        }
        if let Some(player) = bye {
            self.byes[player] += 1;
            tables.push(vec![player]);
        }
        tables
    }

    /// Swaps players between tables, the nearest first, wherever that leaves fewer rematches. With two seats, none
    /// is left as long as the round's number is at most half the field.
    fn avoid_rematches(&self, tables: &mut [Vec<Player>]) {
        for here in 0..tables.len() {
            let swap = |tables: &[Vec<Player>]| {
                let mut seats = tables[here].iter().enumerate().rev();
                seats.find_map(|(seat, &player)| Some((seat, self.better_seat(tables, here, player)?)))
            };
            while let Some((seat, (there, other_seat))) = swap(tables) {
                let player = tables[here][seat];
                tables[here][seat] = std::mem::replace(&mut tables[there][other_seat], player);
            }
        }
    }

    fn better_seat(&self, tables: &[Vec<Player>], here: usize, player: Player) -> Option<(usize, usize)> {
        let known = |guest: Player, table: usize, leaving: Player| {
            tables[table].iter().filter(|&other| *other != leaving && self.met[guest].contains(other)).count()
        };
        let now = Some(known(player, here, player)).filter(|&rematches| rematches > 0)?;
        let nearest_first =
            (1..tables.len()).flat_map(|distance| [here.checked_add(distance), here.checked_sub(distance)]);
        nearest_first.flatten().filter(|&there| there < tables.len()).find_map(|there| {
            let helps = |&other: &Player| {
                known(player, there, other) + known(other, here, player) < now + known(other, there, other)
            };
            Some((there, tables[there].iter().position(helps)?))
        })
    }
}

/// Splits a ranked field into the fewest tables, which differ in size by at most one. Players with equal points are
/// dealt round their tables like cards, so that the top seeds meet late.
fn deal(field: &[Player], points: &[f64], seats: usize) -> Vec<Vec<Player>> {
    let count = field.len().div_ceil(seats);
    let sizes: Vec<usize> = (0..count).map(|table| (field.len() + count - 1 - table) / count).collect();
    let (mut rest, mut tables) = (field, Vec::new());
    while let Some(&first) = rest.first() {
        let level = rest.iter().take_while(|&&player| points[player] == points[first]).count();
        let ends = sizes[tables.len()..].iter().scan(0, |end, size| {
            *end += size;
            Some(*end)
        });
        let filled = ends.take_while(|&end| end <= level).count().max(1);
        let (group, after) = rest.split_at(sizes[tables.len()..][..filled].iter().sum());
        tables.extend((0..filled).map(|table| group.iter().skip(table).step_by(filled).copied().collect()));
        rest = after;
    }
    tables
}
