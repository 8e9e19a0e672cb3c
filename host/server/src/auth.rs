//! Who is calling: the holder of an API token, or of a session cookie.

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum_extra::extract::CookieJar;

use crate::access::forbidden;
use crate::app::App;
use crate::client::Client;
use crate::problem::{Problem, Result};
use crate::store::{AccountFilter, CredentialKind, Role, User, Window};

/// As an extractor, `Option<User>` lets strangers in and `User` does not.
impl OptionalFromRequestParts<App> for User {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Option<Self>> {
        if let Some(token) = bearer_token(&request.headers) {
            return match holder_of(app, token).await? {
                User { role: Role::Worker, .. } => Err(forbidden("a worker's token is only for `fuelpit worker`")),
                user => Ok(Some(user)),
            };
        }
        let client = Client::from_request_parts(request, app).await?;
        match session(&request.headers, &client) {
            Some(secret) => Ok(app.store.holder_of(CredentialKind::Session, &secret).await?),
            None => Ok(None),
        }
    }
}

impl FromRequestParts<App> for User {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self> {
        let user = <Self as OptionalFromRequestParts<App>>::from_request_parts(request, app).await?;
        user.ok_or_else(|| unauthorized("log in first, or send an API token as `Authorization: Bearer TOKEN`"))
    }
}

/// An extractor that lets only admins in.
pub(crate) struct Admin(pub(crate) User);

impl FromRequestParts<App> for Admin {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self> {
        let user = <User as FromRequestParts<App>>::from_request_parts(request, app).await?;
        if user.admin { Ok(Self(user)) } else { Err(forbidden("only an admin can do that")) }
    }
}

/// An extractor that lets only workers in, and none that is in quarantine.
pub(crate) struct WorkerAccount(pub(crate) User);

impl FromRequestParts<App> for WorkerAccount {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self> {
        let token = bearer_token(&request.headers).ok_or_else(|| unauthorized("a worker needs its token"))?;
        let account = holder_of(app, token).await?;
        if account.role != Role::Worker {
            return Err(forbidden(
                "that is not a worker's token; make one with `fuelpit admin add-user NAME --worker`",
            ));
        }
        app.store.quarantine_of(account.id).await?.map_or(Ok(Self(account)), |cause| Err(in_quarantine(&cause)))
    }
}

pub(crate) fn in_quarantine(cause: &str) -> Problem {
    forbidden(format!("this worker is in quarantine, because {cause}; an admin can lift that on /admin/health"))
}

async fn holder_of(app: &App, token: &str) -> Result<User> {
    let user = app.store.holder_of(CredentialKind::Token, token).await?;
    user.ok_or_else(|| unauthorized("this API token is not valid, or has been revoked"))
}

pub(crate) fn unauthorized(detail: &str) -> Problem {
    Problem::new(StatusCode::UNAUTHORIZED, detail)
}

/// Other schemes are left alone: a proxy in front may use them for its own log-in.
fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// The cookie's name, and its last attribute. A classroom's server speaks plain HTTP, where a browser refuses `Secure`.
/// The prefix keeps other hosts of the same domain from setting it.
fn cookie_for(client: &Client) -> (&'static str, &'static str) {
    if client.uses_https { ("__Host-fuelpit_session", "; Secure") } else { ("fuelpit_session", "") }
}

pub(crate) fn session(headers: &HeaderMap, client: &Client) -> Option<String> {
    CookieJar::from_headers(headers).get(cookie_for(client).0).map(|cookie| cookie.value().to_owned())
}

/// Returns the header that sets its cookie.
pub(crate) async fn start_session(
    app: &App,
    user: &User,
    client: &Client,
) -> Result<[(header::HeaderName, String); 1]> {
    let account = AccountFilter { id: Some(user.id), ..AccountFilter::default() };
    if app.store.accounts(account, Window::newest(1)).await?.iter().any(|account| account.banned) {
        return Err(forbidden("an admin has banned this account"));
    }
    let (_, secret) = app.store.add_credential(user, CredentialKind::Session, "").await?;
    Ok(set_session(Some(&secret), client))
}

/// `None` clears the cookie.
pub(crate) fn set_session(secret: Option<&str>, client: &Client) -> [(header::HeaderName, String); 1] {
    let (secret, seconds) = secret.map_or(("", 0), |secret| (secret, CredentialKind::SESSION_SECONDS));
    let (name, secure) = cookie_for(client);
    [(header::SET_COOKIE, format!("{name}={secret}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Lax{secure}"))]
}
