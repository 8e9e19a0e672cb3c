//! The small server behind `fuelpit gateway --page`: one room, and no store or accounts.

use askama::Template;
use axum::Router;
use axum::extract::{Query, State};
use axum::response::Response;
use axum::routing::get;
use fuelpit_live::{Room, Wish};
use serde::Deserialize;
use tokio::net::TcpListener;

use crate::pages::{Rendered, render};
use crate::problem::Result;
use crate::tables::socket::{self, Upgrade};

#[derive(Template)]
#[template(path = "live/gateway.html")]
struct RoomPage {
    only_watches: bool,
}

#[derive(Deserialize)]
struct Visit {
    /// Any value, even an empty one, keeps the visitor out of the seats.
    watch: Option<String>,
}

/// Serves a page that shows this room until `stop` resolves. Its visitors take people's seats in order of arrival.
pub async fn serve_room(listener: TcpListener, room: Room, stop: impl Future<Output = ()>) {
    let routes = Router::new().route("/", get(show_page)).route("/socket", get(connect)).with_state(room);
    crate::net::serve_until(listener, routes, &crate::Hosting::default(), stop).await;
}

async fn show_page(Query(visit): Query<Visit>) -> Rendered {
    render(&RoomPage { only_watches: visit.watch.is_some() })
}

async fn connect(State(room): State<Room>, Query(visit): Query<Visit>, upgrade: Upgrade) -> Result<Response> {
    socket::open(upgrade, Ok((room, if visit.watch.is_some() { Wish::Watch } else { Wish::AnySeat })))
}
