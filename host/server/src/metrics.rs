use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

use crate::access::forbidden;
use crate::app::App;
use crate::auth::unauthorized;
use crate::client::Client;
use crate::problem::{Problem, Result};
use crate::store::{Status, User};

#[derive(Default)]
pub(crate) struct Metrics {
    registry: Registry,
    matches: Family<[(&'static str, &'static str); 1], Gauge>,
    suspended_bots: Gauge,
    pub(crate) host_faults: Counter,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let mut metrics = Self::default();
        metrics.registry.register("fuelpit_matches", "Stored matches, by status", metrics.matches.clone());
        metrics.registry.register(
            "fuelpit_host_faults",
            "Attempts at a match that gave no result",
            metrics.host_faults.clone(),
        );
        metrics.registry.register("fuelpit_suspended_bots", "Bots that may not play", metrics.suspended_bots.clone());
        metrics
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
    for status in Status::ALL {
        let count = app.store.count_matches(status).await?;
        app.metrics.matches.get_or_create(&[("status", status.as_str())]).set(count);
    }
    app.metrics.suspended_bots.set(app.store.count_suspensions().await?);
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &app.metrics.registry).map_err(Problem::internal)?;
    Ok(([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text))
}

pub(crate) async fn check_health(State(app): State<App>) -> Result<&'static str> {
    app.store.ping().await?;
    Ok("ok\n")
}
