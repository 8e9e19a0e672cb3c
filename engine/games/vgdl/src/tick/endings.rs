use super::Tick;
use crate::{Comparison, Condition, Count, Event, Kind, Runaway, limits};

impl Tick<'_> {
    /// Ends the game by the first termination that holds. `time` is what timeouts compare with.
    pub(crate) fn judge(&mut self, time: u32) {
        for termination in self.rules.terminations() {
            let mut wins = termination.wins;
            let holds = match termination.condition {
                Condition::Count(ref count) => !self.board.held && self.meets(count),
                Condition::Variety { kind, count, types } => {
                    !self.board.held && self.living(kind) == count && self.variety(kind) == types
                }
                Condition::Timeout(limit) => time >= limit,
                Condition::CountersCompared(limit) => {
                    let level = self.board.counters.windows(2).all(|pair| pair[0] == pair[1]);
                    wins = [!level, level];
                    time >= limit
                }
                Condition::Holds(amount) => (0..self.rules.players())
                    .filter_map(|player| self.acting_avatar(player))
                    .any(|avatar| self.board.holding(&self.board[avatar], amount.resource) >= amount.units),
                Condition::Stop(ref count) => {
                    self.board.held = self.meets(count);
                    false
                }
            };
            if holds {
                self.pay([termination.score; 2], None);
                return self.end(if termination.by_score { self.top_scorers() } else { wins });
            }
        }
    }

    /// Ends a game that has run away, or has had its last tick.
    pub(super) fn enforce_limits(&mut self) {
        self.board.work += self.work;
        if self.is_spent() {
            self.stop(Runaway::WorkInTick);
        } else if self.board.work > limits::WORK_PER_GAME {
            self.stop(Runaway::WorkInGame);
        } else if self.board.notes.all().len() > limits::NOTES {
            self.stop(Runaway::Holdings);
        }
        if let Some(runaway) = self.board.runaway {
            self.record(|_| Event::Stopped(runaway));
            self.end([false; 2]);
        } else if self.board.tick >= self.world.last_tick() && !self.board.is_over() {
            self.end([false; 2]);
        }
    }

    fn end(&mut self, wins: [bool; 2]) {
        let players = &mut self.board.players[..self.rules.players()];
        players.iter_mut().zip(wins).for_each(|(player, won)| player.won = Some(won));
    }

    fn top_scorers(&self) -> [bool; 2] {
        match self.board.players.map(|player| player.score) {
            [0, 0] => [false, false],
            // GVGAI's quirk, which also lets a lone player win on any score but 0.
            [_, 0] => [true, false],
            [first, second] => [first >= second, second >= first],
        }
    }

    fn meets(&mut self, count: &Count) -> bool {
        let living: i32 = count.kinds.iter().map(|&kind| self.living(kind)).sum();
        match count.test {
            Comparison::AtMost => living <= count.limit,
            Comparison::Exactly => living == count.limit,
            Comparison::AtLeast => living >= count.limit,
        }
    }

    fn living(&mut self, kind: Kind) -> i32 {
        let members = self.rules.members(kind);
        self.charge(members.len() + self.board.total(members) / 8);
        self.board.living(self.rules, kind) as i32
    }
}
