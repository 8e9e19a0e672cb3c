//! What an organiser sends to create or change a competition, and the checks on it.

use fuelpit_catalog::Entry;
use fuelpit_core::Seed;
use fuelpit_core::settings::Changes;
use fuelpit_core::text::is_steering;
use fuelpit_league::{Ladder, Seating};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::app::blocking;
use crate::code::Code;
use crate::name::Name;
use crate::problem::{Problem, Result};
use crate::store::{Charter, Deadlines, Language, Phase, Terms, TournamentPlan, User};

const JOIN_CODE_CHARACTERS: usize = 8;
const LONGEST_DESCRIPTION: usize = 10_000;
const USUAL_MEMBERS: u32 = 5;
const MOST_MEMBERS: u32 = 50;
const MOST_LADDER_BOUTS: u32 = 1000;

/// What is absent keeps its value, or takes the default in a new competition.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CompetitionForm {
    /// Needed for a new competition.
    pub(super) name: Option<String>,
    /// Needed for a new competition, and fixed from then on.
    pub(super) game: Option<String>,
    /// Whether it is entered by a join code, and hidden from everyone else. Fixed once it is created.
    pub(super) private: Option<bool>,
    /// Plain text.
    description: Option<String>,
    /// All the changes to the game's defaults, `fuel` included. A file is given as its text.
    #[schema(value_type = Option<Object>)]
    pub(super) settings: Option<Changes>,
    pub(super) seats: Option<usize>,
    languages: Option<Vec<Language>>,
    /// The most people in one team.
    max_members: Option<u32>,
    /// How many bouts the ladder gives each bot version; 0 for no ladder.
    ladder_bouts: Option<u32>,
    /// `final` begins the final.
    phase: Option<Phase>,
    /// All three; one that is absent or null is cleared.
    deadlines: Option<Deadlines>,
    final_plan: Option<TournamentPlan>,
    /// Replaces the join code, so that the old one lets nobody else in.
    #[serde(default)]
    new_join_code: bool,
}

fn join_code() -> Result<Code> {
    Code::random(JOIN_CODE_CHARACTERS).map_err(Problem::internal)
}

/// The defaults of a new competition.
pub(crate) fn blank_charter() -> Charter {
    Charter {
        name: String::new(),
        description: String::new(),
        languages: Language::ALL.into(),
        max_members: USUAL_MEMBERS,
        ladder_bouts: Ladder::BOUTS_EACH,
        phase: Phase::Open,
        deadlines: Deadlines::default(),
        final_plan: TournamentPlan::default(),
        join_code: None,
    }
}

impl CompetitionForm {
    pub(super) fn new_charter(&self) -> Result<Charter> {
        self.name.as_ref().ok_or_else(|| Problem::invalid("a competition needs a name"))?;
        let join_code = if self.private == Some(true) { Some(join_code()?) } else { None };
        self.amend(Charter { join_code, ..blank_charter() })
    }

    pub(super) fn amend(&self, old: Charter) -> Result<Charter> {
        let name = self.name.as_deref().map(str::parse::<Name>).transpose().map_err(Problem::invalid)?;
        let deadlines = self.deadlines.unwrap_or(old.deadlines);
        let is_extended = old.phase == Phase::Frozen && deadlines.extend(old.deadlines);
        let phase = self.phase.unwrap_or(if is_extended { Phase::Open } else { old.phase });
        let languages = self.languages.as_ref().unwrap_or(&old.languages);
        let charter = Charter {
            name: name.map_or(old.name, |name| name.to_string()),
            description: self.description.as_ref().map_or(old.description, |text| text.trim().replace("\r\n", "\n")),
            languages: Language::ALL.into_iter().filter(|language| languages.contains(language)).collect(),
            max_members: self.max_members.unwrap_or(old.max_members),
            ladder_bouts: self.ladder_bouts.unwrap_or(old.ladder_bouts),
            phase,
            deadlines: if phase < old.phase { deadlines.allowing(phase) } else { deadlines },
            final_plan: self.final_plan.unwrap_or(old.final_plan),
            join_code: match (old.join_code, self.new_join_code) {
                (None, true) => return Err(Problem::invalid("a public competition has no join code")),
                (Some(_), true) => Some(join_code()?),
                (kept, false) => kept,
            },
        };
        flaw(&charter).map_or(Ok(charter), |flaw| Err(Problem::invalid(flaw)))
    }
}

fn flaw(charter: &Charter) -> Option<String> {
    /// In the year 5138. A later time was surely given in milliseconds.
    const LATEST: i64 = 100_000_000_000;

    let times = || charter.deadlines.each().map(|(_, time)| time);
    Some(if charter.description.chars().count() > LONGEST_DESCRIPTION {
        format!("a description can have at most {LONGEST_DESCRIPTION} characters")
    } else if charter.description.contains(|character| is_steering(character) && !matches!(character, '\n' | '\t')) {
        "a description cannot contain control characters".to_owned()
    } else if charter.languages.is_empty() {
        "a competition must allow at least one language".to_owned()
    } else if !(1..=MOST_MEMBERS).contains(&charter.max_members) {
        format!("max_members must be from 1 to {MOST_MEMBERS}, not {}", charter.max_members)
    } else if charter.ladder_bouts > MOST_LADDER_BOUTS {
        format!("ladder_bouts must be from 0 to {MOST_LADDER_BOUTS}, not {}", charter.ladder_bouts)
    } else if times().any(|time| !(0..LATEST).contains(&time)) {
        "a deadline is a number of seconds since 1970".to_owned()
    } else if !times().is_sorted() {
        "the deadlines must come in order: frozen, final, archived".to_owned()
    } else {
        return None;
    })
}

/// Checks that every table that the competition may set can start. Unless `seats` is given, it is `usual_seats`, or
/// else the fewest that the settings allow, since an uploaded game may decide that.
pub(super) async fn check_terms(
    organiser: &User,
    game: &'static Entry,
    settings: Changes,
    seats: Option<usize>,
    usual_seats: usize,
) -> Result<(Terms, Changes)> {
    let check = move || {
        let check = |seats| game.check(&settings, seats, Seed(0));
        let fitting = || [usual_seats].into_iter().chain(game.seats.clone()).find(|&seats| check(seats).is_ok());
        let seats = seats.or_else(fitting).unwrap_or(usual_seats);
        let fuel = check(seats).map_err(Problem::invalid)?;
        let sides = game.sides(&settings).map_err(Problem::invalid)?;
        let seating = if sides.cooperative || seats == 1 { Seating::Alone(seats) } else { Seating::Rivals(seats) };
        if let Seating::Rivals(_) = seating {
            let unfit = |error| Problem::invalid(format!("a table can have as few as 2 entrants, but {error}"));
            (2..seats).try_for_each(|fewer| check(fewer).map(drop)).map_err(unfit)?;
        }
        Ok((Terms::new(game, seating, fuel, sides.team_files), settings, seats))
    };
    let (terms, settings, seats) = blocking(check).await?;
    crate::quota::check_demand(organiser, game, &settings, seats, &terms.fuel)?;
    Ok((terms, settings))
}
