//! How the arena is doing. It all comes from the database, so every server tells the same.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::registry::Registry;

use crate::access::forbidden;
use crate::app::App;
use crate::auth::unauthorized;
use crate::client::Client;
use crate::problem::{Problem, Result};
use crate::store::{Status, Store, StoreError, User, Window, Worker};

pub(crate) struct Vitals {
    pub(crate) matches: Vec<(Status, i64)>,
    pub(crate) matches_a_second: f64,
    pub(crate) faults: i64,
    pub(crate) rechecks: i64,
    pub(crate) workers: Vec<Worker>,
}

impl Vitals {
    pub(crate) async fn read(store: &Store) -> Result<Self, StoreError> {
        let mut matches = Vec::new();
        for status in Status::ALL {
            matches.push((status, store.count_matches(status).await?));
        }
        Ok(Self {
            matches,
            matches_a_second: store.matches_a_second().await?,
            faults: store.count_faults().await?,
            rechecks: store.count_rechecks().await?,
            workers: store.workers(Window::newest(u32::MAX)).await?,
        })
    }
}

pub(crate) async fn show_metrics(
    State(app): State<App>,
    client: Client,
    user: Option<User>,
) -> Result<impl IntoResponse> {
    const REFUSAL: &str = "the metrics are for admins, and for programs on the server's own machine";
    match user {
        _ if client.is_local => {}
        Some(user) if user.admin => {}
        Some(_) => return Err(forbidden(REFUSAL)),
        None => return Err(unauthorized(REFUSAL)),
    }
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &measure(&app.store).await?).map_err(Problem::internal)?;
    Ok(([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text))
}

async fn measure(store: &Store) -> Result<Registry, StoreError> {
    let Vitals { matches, matches_a_second, faults, rechecks, workers } = Vitals::read(store).await?;
    let by_status = Family::<[(&str, &str); 1], Gauge>::default();
    for &(status, count) in &matches {
        by_status.get_or_create(&[("status", status.as_str())]).set(count);
    }
    let queued = matches.iter().filter(|(status, _)| *status == Status::Queued).map(|(_, count)| count).sum();
    let servers = workers.iter().filter(|worker| worker.account.is_none()).count() as i64;

    let mut registry = Registry::with_prefix("fuelpit");
    registry.register("matches", "Stored matches, by status", by_status);
    registry.register(
        "matches_per_second",
        "Matches finished, over the last minute",
        ConstGauge::new(matches_a_second),
    );
    registry.register("host_faults", "Attempts at a match that gave no result", ConstCounter::new(faults as u64));
    for (name, help, count) in [
        ("queue_depth", "Matches that wait to be played", queued),
        ("rechecks", "Workers' results that a server has yet to play again", rechecks),
        ("servers", "Servers that are running", servers),
        ("workers", "Workers that are running", workers.len() as i64 - servers),
        ("threads", "Matches that they all can play at a time", workers.iter().map(|it| i64::from(it.threads)).sum()),
        ("quarantined_workers", "Workers' accounts that have sent a false result", store.count_quarantines().await?),
        ("suspended_bots", "Bots that may not play", store.count_suspensions().await?),
    ] {
        registry.register(name, help, ConstGauge::new(count));
    }
    Ok(registry)
}

pub(crate) async fn check_health(State(app): State<App>) -> Result<&'static str> {
    app.store.ping().await?;
    Ok("ok\n")
}
