//! A worker's requests. Each can be repeated without harm, and goes on to the next server if one fails.

use std::error::Error;
use std::iter;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::body::Bytes;
use fuelpit_core::text::inert;
use reqwest::{Method, StatusCode, redirect};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::cluster::{Assignment, Greeting, Report, SESSIONS, Welcome};
use crate::store::PULSE;

/// For a small request. Another server has to get its turn before a lease runs out.
const QUICK: Duration = PULSE.saturating_mul(2);
/// For a bot's file, or for replays that the server then has to check.
const SLOW: Duration = Duration::from_secs(300);

#[derive(Debug, thiserror::Error)]
pub(super) enum Setback {
    /// Asking again would not help.
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Outage(String),
    #[error("a proxy in front of {0} refuses replays of this size; see docs/hosting.md")]
    TooLarge(String),
}

pub(super) struct Client {
    http: reqwest::Client,
    servers: Vec<String>,
    /// The one that answered last.
    current: AtomicUsize,
    token: String,
    /// The path of this worker's session.
    session: String,
}

#[derive(Deserialize)]
struct Problem {
    detail: String,
}

impl Client {
    /// Also returns the arena's id.
    pub(super) async fn greet(
        servers: Vec<String>,
        token: String,
        greeting: &Greeting,
    ) -> Result<(Self, String), Setback> {
        crate::tls::install();
        // The API never redirects, so the token goes to these servers alone.
        let http = reqwest::Client::builder().redirect(redirect::Policy::none()).connect_timeout(QUICK);
        // A proxy is for the way out, which a worker's own network is not.
        let http = if servers.iter().all(|server| server.starts_with("http://")) { http.no_proxy() } else { http };
        let http = http.build().map_err(|error| Setback::Refused(root_cause(&error)))?;
        let mut client = Self { http, servers, current: AtomicUsize::new(0), token, session: SESSIONS.to_owned() };
        let greeting = serde_json::json!(greeting).to_string();
        let Welcome { id, arena_id } = parse(&client.call(Method::POST, "", greeting.into(), 4 * QUICK).await?)?;
        client.session = format!("{SESSIONS}/{}", id.0);
        Ok((client, arena_id))
    }

    pub(super) async fn pulse(&self, held: &[i64]) -> Result<(), Setback> {
        self.call(Method::POST, "/pulse", pack(&held), QUICK).await.map(drop)
    }

    pub(super) async fn claim(&self, batch: i64) -> Result<Vec<Assignment>, Setback> {
        parse(&self.call(Method::POST, &format!("/batches/{batch}"), Bytes::new(), 4 * QUICK).await?)
    }

    pub(super) async fn bot(&self, hash: &str) -> Result<Bytes, Setback> {
        self.call(Method::GET, &format!("/bots/{hash}"), Bytes::new(), SLOW).await
    }

    pub(super) async fn report(&self, reports: &[Report]) -> Result<(), Setback> {
        self.call(Method::POST, "/reports", pack(&reports), SLOW).await.map(drop)
    }

    /// If this fails, the server finds out when the pulse stops.
    pub(super) async fn take_leave(&self) {
        drop(self.call(Method::DELETE, "", Bytes::new(), QUICK).await);
    }

    async fn call(&self, method: Method, path: &str, body: Bytes, patience: Duration) -> Result<Bytes, Setback> {
        let (first, mut outages) = (self.current.load(Ordering::Relaxed), Vec::new());
        for index in (first..first + self.servers.len()).map(|index| index % self.servers.len()) {
            let server = &self.servers[index];
            let request = self.http.request(method.clone(), format!("{server}{}{path}", self.session));
            let answer = async {
                let response = request.bearer_auth(&self.token).body(body.clone()).timeout(patience).send().await?;
                Ok::<_, reqwest::Error>((response.status(), response.bytes().await?))
            };
            match answer.await {
                Ok((status, body)) if status.is_success() => {
                    self.current.store(index, Ordering::Relaxed);
                    return Ok(body);
                }
                Ok((status, body)) => match serde_json::from_slice(&body) {
                    Ok(Problem { detail }) if is_final(status) => {
                        return Err(Setback::Refused(format!("{server} says: {}", inert(&detail))));
                    }
                    Ok(Problem { detail }) => outages.push(format!("{server} says: {}", inert(&detail))),
                    Err(_) if status == StatusCode::PAYLOAD_TOO_LARGE => return Err(Setback::TooLarge(server.clone())),
                    // It must come from a proxy, or from no arena at all.
                    Err(_) => outages.push(format!("{server} answers {status}, and not as an arena would")),
                },
                Err(error) => outages.push(format!("cannot reach {server}: {}", root_cause(&error.without_url()))),
            }
        }
        Err(Setback::Outage(outages.join("; ")))
    }
}

fn is_final(status: StatusCode) -> bool {
    status.is_client_error() && ![StatusCode::REQUEST_TIMEOUT, StatusCode::TOO_MANY_REQUESTS].contains(&status)
}

fn pack(body: &impl Serialize) -> Bytes {
    postcard::to_allocvec(body).expect("a request is plain data of known length").into()
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Setback> {
    serde_json::from_slice(body).map_err(|_| Setback::Outage("the server does not answer as an arena would".to_owned()))
}

/// reqwest's own message says no more than that sending failed.
fn root_cause(error: &reqwest::Error) -> String {
    iter::successors(Some(error as &dyn Error), |&error| error.source()).last().unwrap_or(error).to_string()
}
