//! Reads request bodies, within limits.

use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use fuelpit_core::text::inert;
use serde::de::DeserializeOwned;

pub(super) use crate::net::receive as read;
use crate::problem::{Problem, Result};

const JSON_BYTES: usize = 1 << 20;

/// Unlike axum's `Json`, it asks for no content type, which `curl -d` gets wrong, and allows a byte-order mark.
pub(super) struct JsonBody<T>(pub(super) T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for JsonBody<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = read(request, JSON_BYTES, || "the body is larger than the limit of 1 MiB".to_owned()).await?;
        let text = str::from_utf8(&bytes).map_err(|_| bad_request("the body is not UTF-8 text; save it as UTF-8"))?;
        let value: serde_json::Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| bad_request(&format!("the body is not valid JSON: {error}")))?;
        from_value(value).map(Self)
    }
}

pub(super) fn from_value<T: DeserializeOwned>(body: serde_json::Value) -> Result<T> {
    serde_path_to_error::deserialize(body).map_err(|error| bad_request(&format!("the body is wrong: {error}")))
}

fn bad_request(detail: &str) -> Problem {
    Problem::new(StatusCode::BAD_REQUEST, inert(&detail[..detail.floor_char_boundary(400)]))
}
