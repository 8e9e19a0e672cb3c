//! Who is calling: the holder of an API token, or of a session cookie.

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum_extra::extract::CookieJar;

use crate::access::forbidden;
use crate::app::App;
use crate::problem::{Problem, Result};
use crate::store::{AccountFilter, CredentialKind, User, Window};

const COOKIE: &str = "fuelpit_session";

/// As an extractor, `Option<User>` lets strangers in and `User` does not.
impl OptionalFromRequestParts<App> for User {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Option<Self>> {
        if let Some(token) = bearer_token(&request.headers) {
            let user = app.store.holder_of(CredentialKind::Token, token).await?;
            return user.map(Some).ok_or_else(|| unauthorized("this API token is not valid, or has been revoked"));
        }
        match session(&request.headers) {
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

pub(crate) fn unauthorized(detail: &str) -> Problem {
    Problem::new(StatusCode::UNAUTHORIZED, detail)
}

/// Other schemes are left alone: a proxy in front may use them for its own log-in.
fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

pub(crate) fn session(headers: &HeaderMap) -> Option<String> {
    CookieJar::from_headers(headers).get(COOKIE).map(|cookie| cookie.value().to_owned())
}

/// Returns the header that sets its cookie.
pub(crate) async fn start_session(app: &App, user: &User) -> Result<[(header::HeaderName, String); 1]> {
    let account = AccountFilter { id: Some(user.id), ..AccountFilter::default() };
    if app.store.accounts(account, Window::newest(1)).await?.iter().any(|account| account.banned) {
        return Err(forbidden("an admin has banned this account"));
    }
    let (_, secret) = app.store.add_credential(user, CredentialKind::Session, "").await?;
    Ok(set_session(Some(&secret)))
}

/// `None` clears the cookie. It is not `Secure`, because a classroom's server speaks plain HTTP.
pub(crate) fn set_session(secret: Option<&str>) -> [(header::HeaderName, String); 1] {
    let (secret, seconds) = secret.map_or(("", 0), |secret| (secret, CredentialKind::SESSION_SECONDS));
    [(header::SET_COOKIE, format!("{COOKIE}={secret}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Lax"))]
}
