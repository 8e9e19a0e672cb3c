use super::Pace;

/// Multiples of a game's own pace.
pub(crate) const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

/// A hidden tab gets no frames, and should not leap ahead when it comes back.
const LONGEST_FRAME_SECONDS: f64 = 0.25;
/// How long a looping replay rests on its last turn.
const REST_SECONDS: f64 = 3.0;

/// Where in a replay the viewer is, and how it moves on. While paused, it is at the end of a turn.
pub(crate) struct Playhead {
    /// In turns. Turn `n` takes place between `n - 1` and `n`.
    position: f64,
    turns: u32,
    pace: Pace,
    /// An index in [`SPEEDS`].
    speed: usize,
    playing: bool,
    looping: bool,
    rested: f64,
}

impl Playhead {
    pub(crate) fn new(turns: u32, pace: Pace, looping: bool) -> Self {
        let speed = SPEEDS.partition_point(|&speed| speed < 1.0);
        Self { position: 0.0, turns, pace, speed, playing: false, looping, rested: 0.0 }
    }

    /// Takes in what was learnt by checking the whole replay.
    pub(crate) fn settle(&mut self, turns: u32, pace: Pace) {
        (self.turns, self.pace) = (turns, pace);
        if self.is_at_end() {
            self.seek(turns);
        }
    }

    pub(crate) fn turn(&self) -> u32 {
        self.position.ceil() as u32
    }

    /// How much of the turn has taken place: above 0, and at most 1.
    pub(crate) fn progress(&self) -> f64 {
        1.0 - (self.position.ceil() - self.position)
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.playing
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.position >= self.turns.into()
    }

    pub(crate) fn speed(&self) -> usize {
        self.speed
    }

    pub(crate) fn set_speed(&mut self, speed: usize) {
        self.speed = speed.min(SPEEDS.len() - 1);
    }

    /// From the start, if it is at the end.
    pub(crate) fn play(&mut self) {
        if self.is_at_end() {
            self.seek(0);
        }
        self.playing = self.turns > 0;
    }

    /// Pauses at `turn`, or at the last one.
    pub(crate) fn seek(&mut self, turn: u32) {
        (self.position, self.playing, self.rested) = (turn.min(self.turns).into(), false, 0.0);
    }

    pub(crate) fn step(&mut self, turns: i32) {
        self.seek(self.turn().saturating_add_signed(turns));
    }

    pub(crate) fn run_for(&mut self, seconds: f64) {
        if !self.playing {
            return;
        }
        let seconds = seconds.clamp(0.0, LONGEST_FRAME_SECONDS);
        self.position = self.pace.advance(self.position, seconds * SPEEDS[self.speed]);
        if self.is_at_end() {
            (self.position, self.playing) = (self.turns.into(), self.looping);
            self.rested += seconds;
            if self.rested > REST_SECONDS {
                self.play();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_playing(quarter_seconds: u32, looping: bool) -> Playhead {
        let mut playhead = Playhead::new(10, Pace::new(5.0), looping);
        playhead.play();
        (0..quarter_seconds).for_each(|_| playhead.run_for(0.25));
        playhead
    }

    #[test]
    fn pausing_completes_the_turn_on_show() {
        let mut playhead = after_playing(1, false);
        assert_eq!((playhead.turn(), playhead.progress()), (2, 0.25));
        playhead.step(0);
        playhead.run_for(0.25);
        assert_eq!((playhead.turn(), playhead.progress(), playhead.is_playing()), (2, 1.0, false));
    }

    #[test]
    fn steps_stop_at_both_ends() {
        let mut playhead = after_playing(1, false);
        playhead.step(-5);
        assert_eq!(playhead.turn(), 0);
        playhead.step(50);
        assert_eq!(playhead.turn(), 10);
    }

    #[test]
    fn play_stops_at_the_end_and_starts_again_from_the_beginning() {
        let mut playhead = after_playing(100, false);
        assert_eq!((playhead.turn(), playhead.is_playing()), (10, false));
        playhead.play();
        assert_eq!((playhead.turn(), playhead.is_playing()), (0, true));
    }

    #[test]
    fn a_loop_rests_on_the_last_turn() {
        assert_eq!(after_playing(19, true).turn(), 10);
        assert_eq!(after_playing(21, true).turn(), 2);
    }

    #[test]
    fn a_long_gap_between_frames_skips_little() {
        let mut playhead = after_playing(0, false);
        playhead.run_for(60.0);
        assert_eq!(playhead.turn(), 2);
    }
}
