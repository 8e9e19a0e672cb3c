use std::collections::BTreeMap;

/// How long each turn of a replay takes at normal speed.
#[derive(Clone)]
pub(crate) struct Pace {
    turns_per_second: f64,
    /// The turns that take longer, and by what factor.
    slow: BTreeMap<u32, f64>,
}

/// Draws out one turn and its neighbours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SlowMotion {
    pub(crate) turns_before: u32,
    pub(crate) turns_after: u32,
    pub(crate) factor: f64,
}

impl Pace {
    pub(crate) fn new(turns_per_second: f64) -> Self {
        Self { turns_per_second, slow: BTreeMap::new() }
    }

    /// About how many turns take this long.
    pub(crate) fn turns_in(&self, seconds: f64) -> u32 {
        (seconds * self.turns_per_second).ceil() as u32
    }

    /// Where two overlap, the slower holds.
    pub(crate) fn slow_down(&mut self, turn: u32, motion: SlowMotion) {
        for turn in turn.saturating_sub(motion.turns_before)..=turn + motion.turns_after {
            let factor = self.slow.entry(turn).or_insert(1.0);
            *factor = factor.max(motion.factor);
        }
    }

    /// The position that is reached from `position` in some seconds.
    pub(super) fn advance(&self, mut position: f64, seconds: f64) -> f64 {
        let mut plain_turns = seconds * self.turns_per_second;
        loop {
            let end = position.floor() + 1.0;
            let factor = self.slow.get(&(end as u32)).copied().unwrap_or(1.0);
            let needed = (end - position) * factor;
            if plain_turns < needed {
                return position + plain_turns / factor;
            }
            (position, plain_turns) = (end, plain_turns - needed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_motion_begins_before_its_turn_and_the_slower_of_two_holds() {
        let mut pace = Pace::new(1.0);
        pace.slow_down(4, SlowMotion { turns_before: 0, turns_after: 0, factor: 10.0 });
        pace.slow_down(4, SlowMotion { turns_before: 1, turns_after: 1, factor: 2.0 });
        // Turns 1 to 6 take 1, 1, 2, 10, 2 and 1 seconds.
        assert_eq!([2.0, 3.0, 9.0, 15.0, 17.0].map(|seconds| pace.advance(0.0, seconds)), [2.0, 2.5, 3.5, 4.5, 6.0]);
        assert_eq!(pace.advance(3.5, 6.0), 4.5);
    }
}
