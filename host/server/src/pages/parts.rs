//! What the templates in `www/templates/parts` show, and small helpers for all pages.

use fuelpit_assets::HouseBot;
use fuelpit_catalog::Entry;
use fuelpit_core::json::as_typed;
use fuelpit_core::replay::SeatResult;
use serde_json::Value;

use crate::app::App;
use crate::problem::Result;
use crate::store::{self, Bot, BotFilter, Match, MatchSeat, Status, User, Window};

/// How many of the newest bots a list offers.
pub(super) const BOTS_LISTED: u32 = 100;

/// A game, and what a form needs to set up a match of it.
pub(super) struct GameChoice {
    pub(super) entry: &'static Entry,
    pub(super) house_bots: Vec<&'static HouseBot>,
}

impl GameChoice {
    pub(super) fn of(entry: &'static Entry) -> Self {
        Self { entry, house_bots: fuelpit_assets::house_bots(entry.name()) }
    }

    /// The API takes as many as the game does.
    pub(super) fn seats_in_form(&self) -> usize {
        self.entry.usual_seats.max(6.min(*self.entry.seats.end()))
    }

    pub(super) fn is_usual_seat(&self, seat: &usize) -> bool {
        *seat < self.entry.usual_seats
    }

    pub(super) fn is_optional_seat(&self, seat: &usize) -> bool {
        seat >= self.entry.seats.start()
    }

    pub(super) fn all() -> Vec<Self> {
        fuelpit_catalog::games().map(Self::of).collect()
    }
}

pub(super) async fn newest_bots(
    app: &App,
    viewer: Option<&User>,
    game: Option<&str>,
    owner: Option<&User>,
) -> Result<Vec<Bot>> {
    let filter = BotFilter { viewer, game, owner_id: owner.map(|owner| owner.id), ..BotFilter::default() };
    Ok(app.store.bots(filter, Window::newest(BOTS_LISTED)).await?)
}

impl Match {
    /// Each seat, with its result once there is one.
    pub(super) fn standings(&self) -> Vec<(&MatchSeat, Option<&SeatResult>)> {
        let result = |seat: usize| self.result.as_ref()?.seats.get(seat);
        self.bots.iter().enumerate().map(|(seat, bot)| (bot, result(seat))).collect()
    }

    /// Unless the game says, a seat has won if it came ahead of another, and behind none.
    pub(super) fn is_won_by(&self, seat: &SeatResult) -> bool {
        let mut seats = self.result.iter().flat_map(|result| &result.seats);
        !self.stopped && seat.won.unwrap_or(seat.rank == 1 && seats.any(|other| other.rank > 1))
    }

    pub(super) fn has_lost_replay(&self) -> bool {
        self.status == Status::Finished && self.replay_hash.is_none()
    }

    pub(super) fn headline(&self) -> String {
        headline(&self.bots.iter().map(|bot| bot.name.as_str()).collect::<Vec<_>>())
    }

    pub(super) fn game_title(&self) -> &str {
        fuelpit_catalog::find(&self.rules).map_or(&self.game, |game| game.title)
    }
}

pub(super) fn headline(names: &[&str]) -> String {
    match names {
        [first, others @ ..] if others.len() > 2 => format!("{first} vs {} others", others.len()),
        few => few.join(" vs "),
    }
}

/// A setting's value as it would be typed, unless it is the text of a file.
pub(super) fn short_setting(value: &Value) -> Option<String> {
    let is_file = value.as_str().is_some_and(|text| text.len() > 40 || text.contains('\n'));
    (!is_file).then(|| as_typed(value))
}

/// Such as `5 min ago`, which needs no time zone.
pub(super) fn ago(time: &i64) -> String {
    match store::now() - time {
        ..60 => "just now".to_owned(),
        seconds @ 60..3600 => format!("{}\u{a0}min\u{a0}ago", seconds / 60),
        seconds @ 3600..172_800 => format!("{}\u{a0}h\u{a0}ago", seconds / 3600),
        seconds => format!("{}\u{a0}days\u{a0}ago", seconds / 86_400),
    }
}
