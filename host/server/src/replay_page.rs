//! The small server behind `fuelpit view`: one replay, and no store.

use askama::Template;
use axum::Router;
use axum::body::Bytes;
use axum::routing::get;
use tokio::net::TcpListener;

#[derive(Template)]
#[template(path = "replay.html")]
struct ReplayPage {
    title: String,
}

/// Serves the viewer with this replay file until `stop` resolves.
pub async fn serve_replay(listener: TcpListener, title: String, replay: Vec<u8>, stop: impl Future<Output = ()>) {
    let page = crate::pages::render(&ReplayPage { title });
    let routes = Router::new().route("/", get(page)).route("/replay.fpr", get(Bytes::from(replay)));
    crate::net::serve_until(listener, routes, &crate::Hosting::default(), stop).await;
}
