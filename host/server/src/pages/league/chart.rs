//! The geometry of the rating charts. Every coordinate is a percentage, so that a chart fits any width.

use crate::store::{RatingPoint, Submission};

/// Keeps a few points of noise from filling a chart.
const LEAST_SPAN: f64 = 100.0;
const TICK_STEPS: [f64; 6] = [25.0, 50.0, 100.0, 200.0, 500.0, 1000.0];
const MOST_TICKS: f64 = 6.0;
/// A version with less of the width than this has no room for its name.
const LABEL_WIDTH: f64 = 12.0;

/// A range of Elo.
pub(super) struct Scale {
    low: f64,
    span: f64,
}

impl Scale {
    pub(super) fn over(values: impl IntoIterator<Item = f64>) -> Self {
        let ends = values.into_iter().map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = ends.unwrap_or_default();
        let span = (high - low).max(LEAST_SPAN);
        Self { low: (low + high - span) / 2.0, span }
    }

    pub(super) fn x(&self, elo: &f64) -> f64 {
        (100.0 * (elo - self.low) / self.span).round()
    }

    fn y(&self, elo: f64) -> f64 {
        100.0 - 100.0 * (elo - self.low) / self.span
    }

    fn ticks(&self) -> Vec<Label> {
        let step = TICK_STEPS.into_iter().find(|step| self.span / step <= MOST_TICKS).unwrap_or(self.span);
        let multiples = (self.low / step).ceil() as i32..=((self.low + self.span) / step).floor() as i32;
        let tick = |elo: f64| Label { at: self.y(elo), text: format!("{elo:.0}") };
        multiples.map(|multiple| tick(f64::from(multiple) * step)).collect()
    }
}

pub(super) struct Label {
    pub(super) at: f64,
    pub(super) text: String,
}

/// An unbroken run of one version's ratings.
pub(super) struct Reign {
    pub(super) start: f64,
    pub(super) name: String,
    pub(super) has_room_for_name: bool,
    pub(super) line: String,
    /// The outline of the 95% interval.
    pub(super) band: String,
}

pub(super) struct History {
    pub(super) ticks: Vec<Label>,
    pub(super) reigns: Vec<Reign>,
}

impl History {
    /// The points are evenly spaced, since ratings come in bursts with days between them.
    pub(super) fn of(points: &[RatingPoint], submissions: &[Submission]) -> Self {
        let scale = Scale::over(points.iter().flat_map(|point| [point.low, point.high]));
        let mut reigns = Vec::new();
        let mut start = 0.0;
        for run in points.chunk_by(|a, b| a.bot_id == b.bot_id) {
            let width = 100.0 * run.len() as f64 / points.len() as f64;
            let trace = |value: fn(&RatingPoint) -> f64| {
                spread(&run.iter().map(|point| scale.y(value(point))).collect::<Vec<_>>(), start, width)
            };
            let bot = submissions.iter().map(|submission| &submission.bot).find(|bot| bot.id == run[0].bot_id);
            reigns.push(Reign {
                start,
                name: bot.map(|bot| format!("{} v{}", bot.name, bot.version)).unwrap_or_default(),
                has_room_for_name: width >= LABEL_WIDTH,
                line: path(trace(|point| point.elo)),
                band: path(trace(|point| point.high).into_iter().chain(trace(|point| point.low).into_iter().rev())),
            });
            start += width;
        }
        Self { ticks: scale.ticks(), reigns }
    }
}

pub(super) fn sparkline(trend: &[f64]) -> String {
    let scale = Scale::over(trend.iter().copied());
    path(spread(&trend.iter().map(|&elo| scale.y(elo)).collect::<Vec<_>>(), 0.0, 100.0))
}

/// A single height becomes a level line.
fn spread(heights: &[f64], start: f64, width: f64) -> Vec<(f64, f64)> {
    if let &[only] = heights {
        return vec![(start, only), (start + width, only)];
    }
    let x = |index: usize| start + width * index as f64 / (heights.len() - 1) as f64;
    heights.iter().enumerate().map(|(index, &y)| (x(index), y)).collect()
}

fn path(points: impl IntoIterator<Item = (f64, f64)>) -> String {
    points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_version_gets_its_share_of_the_chart() {
        let point = |bot_id, elo: f64| RatingPoint { at: 0, bot_id, bouts: 1, elo, low: elo - 50.0, high: elo + 50.0 };
        let history = History::of(&[point(1, 1450.0), point(1, 1500.0), point(1, 1550.0), point(2, 1500.0)], &[]);
        let lines: Vec<_> = history.reigns.iter().map(|reign| reign.line.as_str()).collect();
        assert_eq!(lines, ["0.0,75.0 37.5,50.0 75.0,25.0", "75.0,50.0 100.0,50.0"]);
        assert_eq!(history.reigns[1].band, "75.0,25.0 100.0,25.0 100.0,75.0 75.0,75.0");
        let ticks: Vec<_> = history.ticks.iter().map(|tick| tick.text.as_str()).collect();
        assert_eq!(ticks, ["1400", "1450", "1500", "1550", "1600"]);
    }

    #[test]
    fn a_steady_rating_is_a_level_line() {
        assert_eq!(sparkline(&[1500.0, 1500.0]), "0.0,50.0 100.0,50.0");
        assert_eq!(sparkline(&[]), "");
    }
}
