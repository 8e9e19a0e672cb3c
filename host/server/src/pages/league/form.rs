//! The form that creates a competition or changes one.

use askama::Template;
use axum::extract::{Path, State};
use fuelpit_catalog::{Entry, Setting};
use fuelpit_core::json::as_typed;
use fuelpit_core::settings::{Changes, flatten};
use fuelpit_league::{Format, Seating};
use serde_json::Value;

use crate::access;
use crate::api::blank_charter;
use crate::app::App;
use crate::auth::unauthorized;
use crate::pages::{Rendered, parts, render};
use crate::scheduler;
use crate::store::{Charter, Language, Phase, TournamentPlan, User};

#[derive(Template)]
#[template(path = "league/form.html")]
struct FormPage {
    user: Option<User>,
    /// `None` for a new competition.
    id: Option<i64>,
    charter: Charter,
    games: Vec<GameFields>,
    /// The present changes to the game's defaults, flat.
    settings: Value,
    plan: PlanFields,
}

impl FormPage {
    fn languages(&self) -> Vec<Choice> {
        let choice = |language: Language| Choice {
            value: language.as_str(),
            title: language.title(),
            is_chosen: self.charter.languages.contains(&language),
        };
        Language::ALL.map(choice).into()
    }

    /// Each with its time, or else with nothing.
    fn deadlines(&self) -> Vec<(&'static str, &'static str, String)> {
        let time = |phase| self.charter.deadlines.each().find(|&(of, _)| of == phase).map(|(_, time)| time);
        [(Phase::Frozen, "Entries freeze"), (Phase::Final, "The final begins"), (Phase::Archived, "It is archived")]
            .map(|(phase, label)| (phase.as_str(), label, or_blank(time(phase))))
            .into()
    }
}

pub(super) struct Choice {
    pub(super) value: &'static str,
    pub(super) title: &'static str,
    pub(super) is_chosen: bool,
}

pub(super) struct PlanFields {
    pub(super) formats: Vec<Choice>,
    pub(super) seeds: String,
    pub(super) rounds: String,
}

impl PlanFields {
    /// Offers only the formats that suit the seating, if that is known.
    pub(super) fn of(plan: TournamentPlan, seating: Option<Seating>) -> Self {
        let suits = |format: &Format| {
            let plain = TournamentPlan { format: Some(*format), ..TournamentPlan::default() };
            seating.is_none_or(|seating| scheduler::check_plan(plain, seating).is_ok())
        };
        let choice = |format: Format| Choice {
            value: format.name(),
            title: format.title(),
            is_chosen: plan.format == Some(format),
        };
        let formats = Format::ALL.into_iter().filter(suits).map(choice).collect();
        Self { formats, seeds: or_blank(plan.seeds), rounds: or_blank(plan.rounds) }
    }
}

fn or_blank(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

struct GameFields {
    entry: &'static Entry,
    seats: usize,
    groups: [(&'static str, Vec<SettingField>); 2],
}

struct SettingField {
    setting: Setting,
    usual: String,
    /// Empty if it has its usual value.
    value: String,
}

impl GameFields {
    fn of(entry: &'static Entry, seats: usize, changes: &Changes) -> Self {
        let shown = |value: &Value| parts::short_setting(value).unwrap_or_else(|| "(a file)".to_owned());
        let field = |setting: Setting| SettingField {
            usual: if setting.default.is_null() { String::new() } else { as_typed(&setting.default) },
            value: changes.get(&setting.key).map(shown).unwrap_or_default(),
            setting,
        };
        let fields = entry.describe().settings.into_iter().map(field);
        let (fuel, rules): (Vec<_>, Vec<_>) = fields.partition(|field| field.setting.key.starts_with("fuel."));
        Self { entry, seats, groups: [("Game settings", rules), ("Fuel", fuel)] }
    }
}

pub(crate) async fn new(user: Option<User>) -> Rendered {
    access::require_may_create(user.as_ref().ok_or_else(|| unauthorized("log in first"))?)?;
    let settings = Changes::new();
    render(&FormPage {
        user,
        id: None,
        charter: blank_charter(),
        games: fuelpit_catalog::games().map(|entry| GameFields::of(entry, entry.usual_seats, &settings)).collect(),
        settings: Value::Object(settings),
        plan: PlanFields::of(TournamentPlan::default(), None),
    })
}

pub(crate) async fn edit(State(app): State<App>, user: Option<User>, Path(id): Path<i64>) -> Rendered {
    let visit = access::competition(&app, user.as_ref(), id).await?;
    visit.organiser()?;
    let competition = visit.competition;
    let settings = flatten(&app.store.settings(competition.terms_id).await?);
    render(&FormPage {
        user,
        id: Some(id),
        games: vec![GameFields::of(competition.terms.entry, competition.terms.seats, &settings)],
        settings: Value::Object(settings),
        plan: PlanFields::of(competition.charter.final_plan, Some(competition.terms.seating())),
        charter: competition.charter,
    })
}
