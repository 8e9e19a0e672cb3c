use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use fuelpit_core::replay::MAX_FILE_BYTES;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use ureq::http::{HeaderMap, StatusCode, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, RequestBuilder};

use super::Address;
use crate::output;

const CONNECTING: Duration = Duration::from_secs(15);
/// A server may have to set up Python, and compile other people's bots, before it answers an upload.
const SILENCE: Duration = Duration::from_secs(360);

/// A server that is busy gets this many tries at one request, if it asks for no longer a pause than this.
const TRIES: u32 = 10;
const LONGEST_PAUSE: Duration = Duration::from_secs(120);
const LONGEST_REASON: usize = 4000;

pub(crate) struct Client {
    pub(crate) server: Address,
    agent: Agent,
    token: String,
    /// What to do if the server does not know the token.
    token_advice: String,
}

/// The server has understood, and said no.
#[derive(Debug, thiserror::Error)]
#[error("{server} says: {reason}")]
pub(crate) struct Refusal {
    server: Address,
    pub(crate) status: StatusCode,
    reason: String,
}

#[derive(Deserialize)]
struct Problem {
    detail: String,
}

type Query<'a> = &'a [(&'a str, String)];

impl Client {
    pub(crate) fn new(server: Address, token: &str, token_advice: String) -> Result<Self> {
        let Some(token) = token_in(token) else { bail!("that is not an API token; {token_advice}") };
        fuelpit_server::install_tls();
        let config = Agent::config_builder()
            .user_agent(concat!("fuelpit/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            // A school may have a certificate authority of its own.
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            // The API never redirects, so the token and the bot go to this server alone.
            .max_redirects(0)
            .timeout_connect(Some(CONNECTING))
            .timeout_per_read(Some(SILENCE))
            .timeout_per_write(Some(SILENCE));
        let config = if server.is_nearby() { config.proxy(None) } else { config };
        Ok(Self { server, agent: config.build().new_agent(), token: token.to_owned(), token_advice })
    }

    pub(crate) fn token(&self) -> &str {
        &self.token
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, path: &str, query: Query) -> Result<T> {
        self.parse(&self.get_file(path, query)?)
    }

    pub(crate) fn get_file(&self, path: &str, query: Query) -> Result<Vec<u8>> {
        self.send(|| self.prepare(self.agent.get(self.url(path)), query).call())
    }

    pub(crate) fn post<T: DeserializeOwned>(&self, path: &str, body: &serde_json::Value) -> Result<T> {
        self.post_as("application/json", path, &[], body.to_string().as_bytes())
    }

    pub(crate) fn post_file<T: DeserializeOwned>(&self, path: &str, query: Query, file: &[u8]) -> Result<T> {
        self.post_as("application/octet-stream", path, query, file)
    }

    fn post_as<T: DeserializeOwned>(&self, kind: &str, path: &str, query: Query, body: &[u8]) -> Result<T> {
        self.parse(&self.send(|| self.prepare(self.agent.post(self.url(path)), query).content_type(kind).send(body))?)
    }

    fn url(&self, path: &str) -> String {
        format!("{}/api/v1{path}", self.server)
    }

    fn prepare<Method>(&self, request: RequestBuilder<Method>, query: Query) -> RequestBuilder<Method> {
        let pairs = query.iter().map(|(key, value)| (*key, value.as_str()));
        request.header(header::AUTHORIZATION, format!("Bearer {}", self.token)).query_pairs(pairs)
    }

    fn send(&self, request: impl Fn() -> Result<ureq::http::Response<ureq::Body>, ureq::Error>) -> Result<Vec<u8>> {
        let mut tries = 1;
        loop {
            let (head, mut body) = request().map_err(|error| self.unreachable(&error))?.into_parts();
            let body = body.with_config().limit(MAX_FILE_BYTES as u64).read_to_vec();
            let body = body.map_err(|error| self.unreachable(&error))?;
            match pause_before_retry(head.status, &head.headers, tries) {
                _ if head.status.is_success() => return Ok(body),
                Some(pause) => {
                    output::tell(format_args!("{} is busy; trying again in {} s", self.server, pause.as_secs()));
                    std::thread::sleep(pause);
                    tries += 1;
                }
                None => return Err(self.refusal(head.status, &head.headers, &body)),
            }
        }
    }

    fn parse<T: DeserializeOwned>(&self, body: &[u8]) -> Result<T> {
        serde_json::from_slice(body).map_err(|_| self.not_an_arena())
    }

    pub(super) fn not_an_arena(&self) -> anyhow::Error {
        anyhow!("{} does not answer as a fuelpit server does; check the address", self.server)
    }

    fn refusal(&self, status: StatusCode, headers: &HeaderMap, body: &[u8]) -> anyhow::Error {
        let server = &self.server;
        let location = headers.get(header::LOCATION).and_then(|location| location.to_str().ok());
        let elsewhere = location.filter(|it| it.contains("://")).and_then(|it| Address::parse(it).ok());
        match (serde_json::from_slice(body), elsewhere.filter(|other| other != server)) {
            (_, Some(other)) if status.is_redirection() => {
                anyhow!("{server} redirects to {other}; if you trust that server, run `fuelpit login {other}`")
            }
            (Ok(Problem { .. }), _) if status == StatusCode::UNAUTHORIZED => {
                anyhow!("{server} does not know that token; {}", self.token_advice)
            }
            (Ok(Problem { detail }), _) => {
                Refusal { server: server.clone(), status, reason: detail.chars().take(LONGEST_REASON).collect() }.into()
            }
            _ if status == StatusCode::PAYLOAD_TOO_LARGE => {
                anyhow!("{server} takes no file that large; make it smaller")
            }
            _ if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS => {
                anyhow!("{server} answers {status}; try again later")
            }
            _ => self.not_an_arena(),
        }
    }

    fn unreachable(&self, error: &ureq::Error) -> anyhow::Error {
        let server = &self.server;
        let is_tls = |error: &std::io::Error| error.get_ref().is_some_and(|cause| cause.is::<rustls::Error>());
        match error {
            ureq::Error::Protocol(_) | ureq::Error::BodyExceedsLimit(_) => self.not_an_arena(),
            ureq::Error::Io(cause) if is_tls(cause) => {
                anyhow!("cannot connect securely to {server} ({cause}); check the address, and whether it has http://")
            }
            ureq::Error::Io(cause) => {
                anyhow!("cannot reach {server} ({cause}); check the address, and that the server is running")
            }
            other => anyhow!("cannot reach {server} ({other}); check the address, and that the server is running"),
        }
    }
}

/// `None` if it is no use trying again. If the server names a date in place of seconds, the pauses just grow.
fn pause_before_retry(status: StatusCode, headers: &HeaderMap, tries: u32) -> Option<Duration> {
    let asked = headers.get(header::RETRY_AFTER).map(|value| value.to_str().ok()?.trim().parse::<u64>().ok());
    let is_busy = [StatusCode::TOO_MANY_REQUESTS, StatusCode::SERVICE_UNAVAILABLE].contains(&status);
    // A refusal that names no time, such as a full quota, will not pass by itself.
    let pause = Duration::from_secs(asked?.unwrap_or(1 << tries).max(1));
    (is_busy && tries < TRIES && pause <= LONGEST_PAUSE).then_some(pause)
}

/// Without what an editor or a shell has put around it. `None` if no token could look like that.
pub(crate) fn token_in(text: &str) -> Option<&str> {
    let token = text.trim_start_matches('\u{feff}').trim();
    (!token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic())).then_some(token)
}
