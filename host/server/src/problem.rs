//! The one error policy. A handler returns a [`Problem`] whose sentence names the cause; anything that is our own
//! fault is logged and becomes a 500. [`present`] then gives every error, the framework's too, its one shape.

use std::fmt::Display;
use std::time::Duration;

use axum::Json;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::store::StoreError;

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;

const NOWHERE: &str = "there is nothing at this address";

/// An error, as in RFC 9457.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Problem {
    /// Always `about:blank`.
    r#type: &'static str,
    /// The name of the HTTP status.
    pub(crate) title: &'static str,
    #[schema(value_type = u16)]
    #[serde(serialize_with = "as_number")]
    pub(crate) status: StatusCode,
    /// One sentence that names the cause.
    pub(crate) detail: String,
    #[serde(skip)]
    retry_after: Option<Duration>,
}

fn as_number<S: serde::Serializer>(status: &StatusCode, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u16(status.as_u16())
}

impl Problem {
    pub(crate) fn new(status: StatusCode, detail: impl Display) -> Self {
        Self {
            r#type: "about:blank",
            title: status.canonical_reason().unwrap_or("Error"),
            status,
            detail: detail.to_string(),
            retry_after: None,
        }
    }

    pub(crate) fn retry_after(self, wait: Duration) -> Self {
        Self { retry_after: Some(wait), ..self }
    }

    /// The request was understood, but what it asks for is wrong.
    pub(crate) fn invalid(detail: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, detail)
    }

    pub(crate) fn not_found(detail: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, detail)
    }

    /// The request would be right at another time.
    pub(crate) fn conflict(detail: impl Display) -> Self {
        Self::new(StatusCode::CONFLICT, detail)
    }

    /// The cause may name the server's files, so it goes only to the server's log.
    pub(crate) fn internal(cause: impl Display) -> Self {
        tracing::error!("{cause}");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "the server could not do that; its log has the cause")
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        if error.is_outage() {
            tracing::error!("the database is out of reach: {error}");
            let detail = "the server cannot reach its database; try again in a moment";
            return Self::new(StatusCode::SERVICE_UNAVAILABLE, detail).retry_after(Duration::from_secs(5));
        }
        if !error.is_disk_full() {
            return Self::internal(error);
        }
        tracing::error!("the arena's disk is full: {error}");
        Self::new(StatusCode::INSUFFICIENT_STORAGE, "the server's disk is full, so nothing was saved; tell its admin")
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self)).into_response()
    }
}

/// Writes the body of an error: JSON under `/api/`, and a page elsewhere.
pub(crate) async fn present(uri: Uri, response: Response) -> Response {
    let status = response.status();
    if !status.is_client_error() && !status.is_server_error() {
        return response;
    }
    let (mut parts, body) = response.into_parts();
    let problem = match parts.extensions.remove::<Problem>() {
        Some(problem) => problem,
        None if parts.extensions.get::<tower_http::csrf::ProtectionError>().is_some() => crate::forgery::refusal(),
        None => match (status, axum::body::to_bytes(body, 4096).await.unwrap_or_default()) {
            (StatusCode::NOT_FOUND, _) => Problem::not_found(NOWHERE),
            (StatusCode::METHOD_NOT_ALLOWED, _) => Problem::new(status, "this address does not take that HTTP method"),
            (_, text) if text.starts_with(b"Invalid URL") => Problem::not_found(NOWHERE),
            (_, text) => {
                let text = String::from_utf8_lossy(&text);
                Problem::new(status, text.replace("Failed to deserialize query string", "the query string is wrong"))
            }
        },
    };

    parts.status = problem.status;
    parts.headers.remove(header::CONTENT_LENGTH);
    parts.headers.remove(header::CONTENT_TYPE);
    if status == StatusCode::UNAUTHORIZED {
        parts.headers.insert(header::WWW_AUTHENTICATE, header::HeaderValue::from_static("Bearer"));
    }
    if let Some(wait) = problem.retry_after {
        parts.headers.insert(header::RETRY_AFTER, wait.as_secs().into());
    }
    if uri.path().starts_with("/api/") {
        (parts, [(header::CONTENT_TYPE, "application/problem+json")], Json(problem)).into_response()
    } else {
        (parts, crate::pages::error(&problem)).into_response()
    }
}
