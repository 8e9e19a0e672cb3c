//! Playing on by hand from a turn of a finished match.

use axum::extract::{Path, State};
use axum::response::IntoResponse;
use fuelpit_cell::Past;
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::body::JsonBody;
use super::matches::{MatchRequest, Practice, Setup, arrange, fill_seats};
use super::replays::read_replay;
use super::tables::{FRIEND, ME, TableView, open, seat_for_person};
use crate::access::{self, forbidden};
use crate::app::App;
use crate::client::Client;
use crate::problem::{Problem, Result};
use crate::rate::Action;
use crate::store::{Match, MatchSeat, MatchSettings, User};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Takeover {
    /// How many of the match's turns stand. 0 is its opening position.
    turn: u32,
    /// The caller's, from 0.
    seat: usize,
}

/// Opens a table at a position of a finished match. The other seats keep their bots, and those of people are open.
#[utoipa::path(post, path = "/matches/{id}/takeover", security(("token" = [])), request_body = Takeover, responses((status = CREATED, body = TableView)))]
pub(super) async fn take_over(
    State(app): State<App>,
    user: User,
    client: Client,
    Path(id): Path<i64>,
    JsonBody(takeover): JsonBody<Takeover>,
) -> Result<impl IntoResponse> {
    app.rates.charge_account(Action::Match, &user, &client)?;
    let (found, _) = access::find_match(&app, Some(&user), id).await?;
    // Not even for its organiser, since the new match would show the seed to all.
    if found.sealed {
        return Err(forbidden(format!("match {id} can be taken over once its seed is out of use")));
    }
    if found.run_by.is_some() {
        return Err(forbidden("a run is private and a live game is not, so it cannot be taken over; upload the bot"));
    }
    let replay = read_replay(&app, &found, Vec::new(), Ok).await?;
    takeover.check(&found)?;

    let seat = |(index, bot)| if index == takeover.seat { Ok(ME.into()) } else { reference(bot) };
    let bots: Vec<_> = found.bots.iter().enumerate().map(seat).collect::<Result<_>>()?;

    // Whoever takes part in the match's competition plays on within it, and on its terms if the match was.
    let competition_id = match found.competition_id {
        Some(id) => access::competition(&app, Some(&user), id).await?.participant().is_ok().then_some(id),
        None => None,
    };
    let terms_id = competition_id.and(found.terms_id);
    let mut new = if let Some(terms_id) = terms_id {
        let game = fuelpit_catalog::find(&found.rules).map_err(Problem::internal)?;
        let setup = Setup { game, seed: found.seed, settings: MatchSettings::Terms(terms_id), competition_id };
        fill_seats(&app, &user, setup, &bots, seat_for_person).await?
    } else {
        let request = MatchRequest { game: found.rules, bots, seed: Some(found.seed), settings: found.settings };
        arrange(&app, &user, &Practice { competition_id: None }, &request, seat_for_person).await?
    };
    if competition_id.is_some_and(|id| *new.competition_id.get_or_insert(id) != id) {
        return Err(Problem::invalid("a private competition's bot cannot play in another competition"));
    }
    open(&app, &user, new, terms_id.is_some(), Some(Past { replay, turn: takeover.turn })).await
}

impl Takeover {
    fn check(&self, found: &Match) -> Result<()> {
        let (seats, turns) = (found.bots.len(), found.result.as_ref().map_or(0, |result| result.turns));
        // A game that was stopped can go on from its very end.
        let last = if found.stopped { turns } else { turns.saturating_sub(1) };
        if self.seat >= seats {
            Err(Problem::invalid(format!("this match has no seat {}; its last is {}", self.seat, seats - 1)))
        } else if self.turn > last {
            Err(Problem::invalid(format!("this match can be taken over up to turn {last}, not at {}", self.turn)))
        } else {
            Ok(())
        }
    }
}

/// As a request for a table would name it.
fn reference(seat: &MatchSeat) -> Result<Value> {
    match seat.id {
        Some(id) => Ok(id.into()),
        None if seat.by_hand => Ok(FRIEND.into()),
        None => Ok(seat.name.as_str().into()),
    }
}
