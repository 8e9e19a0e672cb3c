//! Tables, at which people play a game by hand.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::response::{IntoResponse, Response};
use fuelpit_cell::Past;
use fuelpit_core::settings::Changes;
use fuelpit_live::Wish;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::body::JsonBody;
use super::created;
use super::matches::{MatchRequest, Practice, arrange};
use crate::access::{self, forbidden};
use crate::app::App;
use crate::client::Client;
use crate::problem::{Problem, Result};
use crate::rate::Action;
use crate::store::{MatchSettings, NewMatch, NewSeat, Person, User};
use crate::tables::socket::{self, Upgrade};
use crate::tables::{self, Occupant, Plan, Table};

pub(super) const ME: &str = "me";
pub(super) const FRIEND: &str = "friend";

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TableRequest {
    game: String,
    /// By seat: `"me"` once, `"friend"` for a seat that an invitation fills, a bot's id, or a house bot.
    seats: Vec<Value>,
    /// Changes to the game's defaults, with dotted or nested keys.
    #[schema(value_type = Option<Object>)]
    settings: Option<Changes>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Table)]
pub(super) struct TableView {
    id: String,
    game: &'static str,
    competition_id: Option<i64>,
    /// By seat, the name of the person or the bot. Null while the seat is open.
    seats: Vec<Option<String>>,
    /// The path of its page.
    url: String,
    /// The path at which a friend can take an open seat. Null unless there is one and the caller has a seat.
    invitation: Option<String>,
}

impl TableView {
    fn of(table: &Table, user: Option<&User>) -> Self {
        Self {
            id: table.id.clone(),
            game: table.game.name(),
            competition_id: table.competition_id,
            seats: table.seats().iter().map(|seat| (!seat.is_vacant()).then(|| seat.name().to_owned())).collect(),
            url: table.path(),
            invitation: table.invitation(user),
        }
    }
}

/// Opens a table. Its game starts once every person has its page open, and is stored as an unrated match when it ends.
#[utoipa::path(post, path = "/tables", security(("token" = [])), params(Practice), request_body = TableRequest, responses((status = CREATED, body = TableView)))]
pub(super) async fn open_table(
    State(app): State<App>,
    user: User,
    client: Client,
    Query(practice): Query<Practice>,
    JsonBody(TableRequest { game, seats, settings }): JsonBody<TableRequest>,
) -> Result<impl IntoResponse> {
    app.rates.charge_account(Action::Match, &user, &client)?;
    let request = MatchRequest { game, bots: seats, seed: None, settings };
    let new = arrange(&app, &user, &practice, &request, seat_for_person).await?;
    if request.bots.iter().filter(|seat| *seat == ME).count() != 1 {
        return Err(Problem::invalid(format!("exactly one seat must be \"{ME}\"")));
    }
    open(&app, &user, new, practice.competition_id.is_some(), None).await
}

/// It keeps the word as its name until the match is stored.
pub(super) fn seat_for_person(reference: &Value) -> Option<NewSeat> {
    reference.as_str().filter(|word| [ME, FRIEND].contains(word)).map(NewSeat::house)
}

pub(super) async fn open(
    app: &App,
    host: &User,
    mut new: NewMatch,
    is_competition_game: bool,
    past: Option<Past>,
) -> Result<impl IntoResponse + use<>> {
    // A student's games are as private as their nickname.
    new.competition_id = new.competition_id.or(host.classroom_id);
    let mut seats = Vec::new();
    for seat in &new.seats {
        seats.push(match (seat.bot_id, &seat.name[..]) {
            (Some(id), _) => Occupant::Bot(access::bot(app, Some(host), id).await?.into()),
            (None, ME) => Occupant::Person(Person::new(host, new.competition_id)),
            (None, FRIEND) => Occupant::Vacant,
            (None, name) => Occupant::HouseBot(name.to_owned()),
        });
    }
    let table = Table::new(new.game, host, new.competition_id, is_competition_game, seats)?;
    access::require_may_sit(app, host, &table).await?;
    crate::quota::check_match_bytes(app, host).await?;
    let settings = match &new.settings {
        MatchSettings::Own(changes) => changes.clone(),
        MatchSettings::Terms(id) => app.store.settings(*id).await?,
    };
    let table = tables::open(app, host, table, Plan { new, settings, past })?;
    Ok(created(&format!("tables/{}", table.id), TableView::of(&table, Some(host))))
}

/// A table whose game has not ended.
#[utoipa::path(get, path = "/tables/{id}", responses((status = OK, body = TableView)))]
pub(super) async fn show_table(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<String>,
) -> Result<Json<TableView>> {
    let table = access::table(&app, user.as_ref(), &id).await?;
    Ok(Json(TableView::of(&table, user.as_ref())))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SeatRequest {
    /// From the invitation.
    key: String,
}

/// Takes the first open seat, unless the caller has one.
#[utoipa::path(post, path = "/tables/{id}/seats", security(("token" = [])), request_body = SeatRequest, responses((status = OK, body = TableView)))]
pub(super) async fn take_seat(
    State(app): State<App>,
    user: User,
    Path(id): Path<String>,
    JsonBody(SeatRequest { key }): JsonBody<SeatRequest>,
) -> Result<Json<TableView>> {
    let table = access::table(&app, Some(&user), &id).await?;
    if !table.has_key(&key) {
        return Err(forbidden("that is not this game's invitation; ask for the whole link again"));
    }
    access::require_may_sit(&app, &user, &table).await?;
    table.seat(&user)?;
    Ok(Json(TableView::of(&table, Some(&user))))
}

/// The WebSocket of a table's page. It is no part of the public API.
pub(super) async fn connect(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<String>,
    upgrade: Upgrade,
) -> Result<Response> {
    let table = access::table(&app, user.as_ref(), &id).await;
    let admission =
        table.map(|table| (table.room.clone(), table.seat_of(user.as_ref()).map_or(Wish::Watch, Wish::Seat)));
    socket::open(upgrade, admission)
}
