mod text;

use fuelpit_core::settings::{Content, Source, check_range};
use fuelpit_core::{Rng, Seed, SettingsError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::text::{Listed, ModeChoice, Revive, Solids};
use crate::{Color, Costume, Kind, LEVELS, Level, LevelError, Look, Mode, Placement, Team, Terms};

pub const MAX_SEATS: usize = 4;
/// The most that a level or a sandbox can start with.
pub const MAX_ENTITIES: usize = 64;
/// The longest sandbox match. Only the match stops there: its world can be stepped for ever.
pub const MAX_TICKS: u32 = 1_000_000;

const MAX_ROUNDS: u32 = 100;
/// It leaves room for every id that one match can use.
const MAX_FIRST_ID: u32 = i32::MAX as u32;
/// Those that the viewer gives to seats.
const SEAT_COLORS: [Color; MAX_SEATS] = [Color::Blue, Color::Orange, Color::Yellow, Color::Purple];
const LEVEL_NAMES: [&str; LEVELS as usize + 1] =
    ["random", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"];

/// Every parameter of the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    /// `versus`, `quest` or `sandbox`. `auto` is a quest for one bot, and versus for more.
    pub mode: ModeChoice,
    /// 1 to 12, `random` or a level file.
    pub level: Source,
    /// `blue`, `red` or `neutral` for each seat, such as `blue,blue,red,red`. Without it, all are neutral.
    pub teams: Listed<Team>,
    /// How each seat's archer looks, such as `green,pink-alt`.
    pub archers: Listed<Look>,
    /// Versus: teammates can revive each other. `auto` means only in two against two.
    pub revive: Revive,
    /// Versus: the rounds that win the match.
    pub score_to_win: u32,
    /// Versus: the match stops after this many rounds.
    pub rounds: u32,
    /// Quest: the waves to skip. The last one is always played.
    pub skip_waves: u32,
    /// Sandbox: what it holds, such as `archer 160 110, slime 220 105 red`.
    pub entities: Listed<Placement>,
    /// Sandbox: 24 rows of 32 cells from the top, each 0 or 1, in place of the level's.
    pub solids: Solids,
    /// Sandbox: the match stops after this many ticks.
    pub ticks: u32,
    /// The id of the first entity. A gateway's ids run on across rematches.
    pub first_id: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mode: ModeChoice(None),
            level: Source(LEVEL_NAMES[0].into()),
            teams: Listed(Vec::new()),
            archers: Listed(Vec::new()),
            revive: Revive(None),
            score_to_win: 5,
            rounds: 15,
            skip_waves: 0,
            entities: Listed(Vec::new()),
            solids: Solids(None),
            ticks: 3600,
            first_id: 0,
        }
    }
}

impl Settings {
    pub(crate) fn mode_for(&self, seats: usize) -> Mode {
        self.mode.0.unwrap_or(if seats == 1 { Mode::Quest } else { Mode::Versus })
    }

    pub(crate) fn terms(&self, seats: usize) -> Result<Terms, SettingsError> {
        check_range("score_to_win", self.score_to_win, 1..=MAX_ROUNDS)?;
        check_range("rounds", self.rounds, 1..=MAX_ROUNDS)?;
        check_range("ticks", self.ticks, 1..=MAX_TICKS)?;
        check_range("first_id", self.first_id, 0..=MAX_FIRST_ID)?;
        let mode = self.mode_for(seats);
        self.check_seats(mode, seats)?;
        self.check_sandbox(mode)?;
        let members = |team| self.teams.0.iter().filter(|&&other| other == team).count();
        let by_seat = |seat: usize| Look { color: SEAT_COLORS[seat], costume: Costume::Normal };
        Ok(Terms {
            mode,
            looks: std::array::from_fn(|seat| self.archers.0.get(seat).copied().unwrap_or(by_seat(seat))),
            revive: mode == Mode::Versus && self.revive.0.unwrap_or([Team::Blue, Team::Red].map(members) == [2, 2]),
            score_to_win: self.score_to_win,
            rounds: self.rounds,
            ticks: self.ticks,
        })
    }

    fn check_seats(&self, mode: Mode, seats: usize) -> Result<(), SettingsError> {
        let teams = &self.teams.0;
        if !teams.is_empty() && teams.len() != seats {
            let problem = format!("must name a team for each of the {seats} seats, not {}", teams.len());
            return Err(SettingsError::invalid("teams", problem));
        }
        if self.archers.0.len() > MAX_SEATS {
            return Err(SettingsError::invalid("archers", format!("must name at most {MAX_SEATS} archers")));
        }
        let one_team = [Team::Blue, Team::Red].iter().any(|team| teams.iter().filter(|&t| t == team).count() == seats);
        match mode {
            Mode::Versus if seats == 1 => {
                Err(SettingsError::invalid("mode", "is versus, which needs two bots or more"))
            }
            Mode::Versus if one_team => Err(SettingsError::invalid("teams", "must make at least two sides in versus")),
            _ => Ok(()),
        }
    }

    fn check_sandbox(&self, mode: Mode) -> Result<(), SettingsError> {
        let entities = &self.entities.0;
        let archers = entities.iter().filter(|placement| placement.kind == Kind::Archer).count();
        let (key, problem) = match mode {
            Mode::Sandbox if entities.len() > MAX_ENTITIES => ("entities", format!("must list at most {MAX_ENTITIES}")),
            Mode::Sandbox if archers > MAX_SEATS => ("entities", format!("must list at most {MAX_SEATS} archers")),
            Mode::Sandbox => return Ok(()),
            _ if !entities.is_empty() => ("entities", "needs mode=sandbox".to_owned()),
            _ if self.solids.0.is_some() => ("solids", "needs mode=sandbox".to_owned()),
            _ => return Ok(()),
        };
        Err(SettingsError::invalid(key, problem))
    }

    pub(crate) fn load_level(&self, mode: Mode, seed: Seed) -> Result<Level, SettingsError> {
        let mut level = self.level.read("level", &LEVEL_NAMES, |content| match content {
            Content::BuiltIn(name) => {
                let number = name.parse().unwrap_or_else(|_| 1 + Rng::new(seed, "level").below(LEVELS));
                Ok(Level::built_in(mode, number).expect("the number is that of a level"))
            }
            Content::Text(text) => text.parse().map_err(|LevelError { line, problem }| SettingsError::InFile {
                key: "level",
                line,
                problem,
            }),
        })?;
        match mode {
            Mode::Quest if level.portals.is_empty() => {
                return Err(SettingsError::invalid("level", "needs a line `portal X Y` for a quest"));
            }
            Mode::Sandbox => {
                level.grid = self.solids.0.unwrap_or(level.grid);
                // Without a list, a level of one's own keeps what it places.
                if !self.entities.0.is_empty()
                    || LEVEL_NAMES.iter().any(|name| name.eq_ignore_ascii_case(&self.level.0))
                {
                    level.placements.clone_from(&self.entities.0);
                }
            }
            _ => {}
        }
        Ok(level)
    }
}
