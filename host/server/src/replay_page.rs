//! The small server behind `fuelpit view` and `fuelpit run --watch`: one replay, and no store.

use askama::Template;
use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::routing::get;
use futures_util::stream;
use serde::Serialize;
use tokio::net::TcpListener;
use tokio::sync::watch;

#[derive(Template)]
#[template(path = "replay.html")]
struct ReplayPage {
    title: String,
    /// Of the replay, if the page is to follow its changes.
    version: Option<u64>,
}

/// Serves the viewer with this replay file until `stop` resolves.
pub async fn serve_replay(listener: TcpListener, title: String, replay: Vec<u8>, stop: impl Future<Output = ()>) {
    crate::statics::prepare_viewer();
    let page = crate::pages::render(&ReplayPage { title, version: None });
    let routes = Router::new().route("/", get(page)).route("/replay.fpr", get(Bytes::from(replay)));
    crate::net::serve_until(listener, routes, &crate::Hosting::default(), stop).await;
}

/// The latest of a series of replays.
#[derive(Default, Serialize)]
pub struct Showing {
    version: u64,
    /// Why there is no newer one.
    pub problem: Option<String>,
    #[serde(skip)]
    title: String,
    #[serde(skip)]
    replay: Bytes,
}

impl Showing {
    pub fn show(&mut self, title: String, replay: Vec<u8>) {
        *self = Self { version: self.version + 1, problem: None, title, replay: replay.into() };
    }
}

/// Serves the viewer for as long as it is polled, and tells its pages of each change.
pub async fn serve_changing_replay(listener: TcpListener, showing: watch::Receiver<Showing>) {
    let routes = Router::new()
        .route("/", get(latest_page))
        .route("/replay.fpr", get(latest_replay))
        .route("/changes", get(changes));
    crate::net::serve_until(listener, routes.with_state(showing), &crate::Hosting::default(), std::future::pending())
        .await;
}

async fn latest_page(State(showing): State<watch::Receiver<Showing>>) -> impl IntoResponse {
    let Showing { version, title, .. } = &*showing.borrow();
    let title = if *version == 0 { "No match yet".to_owned() } else { title.clone() };
    crate::pages::render(&ReplayPage { title, version: Some(*version) }).into_response()
}

async fn latest_replay(State(showing): State<watch::Receiver<Showing>>) -> Bytes {
    showing.borrow().replay.clone()
}

async fn changes(State(mut showing): State<watch::Receiver<Showing>>) -> impl IntoResponse {
    showing.mark_changed();
    let events = stream::unfold(showing, |mut showing| async move {
        showing.changed().await.ok()?;
        let event = Event::default().json_data(&*showing.borrow_and_update());
        Some((event, showing))
    });
    Sse::new(events).keep_alive(KeepAlive::default())
}
