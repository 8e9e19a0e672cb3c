use std::ops::RangeInclusive;
use std::time::Duration;

use fuelpit_archers::protocol::Unusable;
use fuelpit_archers::protocol::loose::{self, Fields};
use fuelpit_archers::{
    Color, Costume, Grid, LEVELS, Listed, Look, MAX_SEATS, MAX_TICKS, Mode, ModeChoice, Revive, Settings, Solids, Team,
};
use fuelpit_core::settings::Source;
use fuelpit_core::{Seed, SettingsError};
use serde_json::Value;

use super::{Failure, named, seed};
use crate::setup::{Setup, Slot};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const REAL_TIME_FPS: f64 = 60.0;

pub(crate) struct Config {
    pub(crate) setup: Setup,
    /// Between updates, at the least.
    pub(crate) interval: Duration,
    /// For each reply of an agent.
    pub(crate) timeout: Duration,
}

impl Config {
    pub(crate) fn read(message: Fields) -> Result<Self, Failure> {
        let config = message.optional("config", Fields::of).map_err(Failure::Config)?;
        let config =
            config.filter(|config| config.get("mode").is_some_and(|mode| mode != "")).ok_or(Failure::NoMode)?;
        if config.get("agents").and_then(Value::as_array).is_some_and(|agents| agents.len() > MAX_SEATS) {
            return Err(Failure::TooManyAgents);
        }
        Self::read_fields(config).map_err(Failure::Config)
    }

    fn read_fields(config: Fields) -> loose::Result<Self> {
        let setup = setup(config)?;
        let fps = match config.optional("fps", loose::number)? {
            // With no agent to wait for, a match would take a whole core.
            _ if setup.seats_of(Slot::Remote).next().is_none() => REAL_TIME_FPS,
            Some(fps) if fps > 0.0 => fps.max(1.0),
            _ => f64::INFINITY,
        };
        let timeout = config.optional("agentTimeout", time_span)?.filter(|timeout| !timeout.is_zero());
        Ok(Self { setup, interval: Duration::from_secs_f64(fps.recip()), timeout: timeout.unwrap_or(DEFAULT_TIMEOUT) })
    }
}

fn setup(config: Fields) -> loose::Result<Setup> {
    let mode = config.required("mode", named::<Mode>)?;
    let agents = config.required("agents", |agents| agents_for(mode, agents))?;
    let by_slot = |color: &Color| Look { color: *color, costume: Costume::Normal };
    let count = |value: &Value| Ok(loose::integer(value)?.clamp(0, u32::MAX.into()) as u32);
    let defaults = Settings::default();
    let settings = Settings {
        mode: ModeChoice(Some(mode)),
        level: Source(config.optional("level", level)?.unwrap_or(1).to_string()),
        teams: Listed(agents.iter().map(|agent| agent.team).collect()),
        archers: Listed(agents.iter().zip(Color::ALL).map(|(it, color)| it.look.unwrap_or(by_slot(color))).collect()),
        revive: Revive(Some(config.optional("revive", loose::flag)?.unwrap_or(false))),
        score_to_win: config.optional("scoreToWin", count)?.unwrap_or(defaults.score_to_win),
        skip_waves: config.optional("skipWaves", count)?.unwrap_or(0),
        solids: Solids(config.optional("solids", solids)?.filter(|_| mode == Mode::Sandbox)),
        ticks: MAX_TICKS,
        ..defaults
    };
    let slots = agents.iter().map(|agent| agent.slot).collect();
    let setup = Setup { settings, slots, seed: config.optional("seed", seed)?.unwrap_or(Seed(0)) };
    match setup.start() {
        Ok(_) => Ok(setup),
        Err(SettingsError::Invalid { key, problem }) if key == "score_to_win" => {
            Err(Unusable::because(problem).within("scoreToWin"))
        }
        Err(error) => Err(Unusable::because(error).within("config")),
    }
}

struct Agent {
    slot: Slot,
    team: Team,
    look: Option<Look>,
}

fn agents_for(mode: Mode, value: &Value) -> loose::Result<Vec<Agent>> {
    let agents = loose::list(value, agent)?;
    let [first, others @ ..] = &agents[..] else {
        return Err(Unusable::because("must list at least one agent"));
    };
    if mode == Mode::Versus && others.iter().all(|other| other.team == first.team && first.team != Team::Neutral) {
        return Err(Unusable::because("versus needs at least two sides"));
    }
    Ok(agents)
}

fn agent(value: &Value) -> loose::Result<Agent> {
    let fields = Fields::of(value)?;
    let slots = [("remote", Slot::Remote), ("human", Slot::Human)];
    Ok(Agent {
        slot: fields.required("type", |name| loose::one_of(name, &slots))?,
        team: fields.optional("team", named)?.unwrap_or(Team::Neutral),
        look: fields.optional("archer", named)?,
    })
}

fn level(value: &Value) -> loose::Result<i64> {
    match loose::integer(value)? {
        number if number > LEVELS.into() => Err(Unusable::expected(format_args!("from 1 to {LEVELS}"), value)),
        number => Ok(number.max(1)),
    }
}

/// Rows from the top.
fn solids(value: &Value) -> loose::Result<Grid> {
    // numpy's arrays become floats or booleans as readily as integers.
    let cell = |cell: &Value| cell.as_bool().map_or_else(|| Ok(loose::integer(cell)? == 1), Ok);
    let rows = loose::list(value, |row| loose::list(row, cell))?;
    if rows.len() != Grid::ROWS as usize || rows.iter().any(|row| row.len() != Grid::COLUMNS as usize) {
        return Err(Unusable::because(format_args!("must be {} rows of {} cells", Grid::ROWS, Grid::COLUMNS)));
    }
    Ok(Grid::from_fn(|column, row| rows[(Grid::ROWS - 1 - row) as usize][column as usize]))
}

fn time_span(value: &Value) -> loose::Result<Duration> {
    value.as_str().and_then(parse_time_span).ok_or_else(|| Unusable::expected("[d.]hh:mm:ss[.fraction]", value))
}

/// As .NET writes a `TimeSpan`.
fn parse_time_span(text: &str) -> Option<Duration> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let part = |text: &str, allowed: RangeInclusive<u64>| {
        text.parse().ok().filter(|number| is_digits(text) && allowed.contains(number))
    };
    let [hours, minutes, seconds] = text.trim().split(':').collect::<Vec<_>>().try_into().ok()?;
    let (days, hours) = hours.split_once('.').unwrap_or(("0", hours));
    let (seconds, fraction) = seconds.split_once('.').unwrap_or((seconds, "0"));
    let hours = part(days, 0..=10_675_199)? * 24 + part(hours, 0..=99)?;
    let seconds = (hours * 60 + part(minutes, 0..=59)?) * 60 + part(seconds, 0..=59)?;
    let nanoseconds = is_digits(fraction).then(|| format!("{fraction:0<9.9}"))?.parse().ok()?;
    Some(Duration::new(seconds, nanoseconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_span_may_have_days_and_a_fraction() {
        let spans =
            [("00:00:02", 2000), ("12:00:00", 43_200_000), ("0:1:0.25", 60_250), ("1.00:00:00.0010000", 86_400_001)];
        for (text, milliseconds) in spans {
            assert_eq!(parse_time_span(text), Some(Duration::from_millis(milliseconds)), "{text}");
        }
        for text in ["", "2", "00:02", "-00:00:02", "00:00:+2", "00:60:00", "00:00:02.", "00:00:0.1e3", "0:0:0:2"] {
            assert_eq!(parse_time_span(text), None, "{text}");
        }
    }
}
