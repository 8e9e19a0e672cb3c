//! Reads request bodies, within limits.

use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use fuelpit_core::Census;
use fuelpit_core::text::{grouped, inert};
use serde::de::DeserializeOwned;

pub(super) use crate::net::receive as read;
use crate::problem::{Problem, Result};

const JSON_BYTES: usize = 1 << 20;
const JSON_DEPTH: usize = 32;
const JSON_VALUES: usize = 20_000;

/// Unlike axum's `Json`, it asks for no content type, which `curl -d` gets wrong, and allows a byte-order mark.
pub(super) struct JsonBody<T>(pub(super) T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for JsonBody<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = read(request, JSON_BYTES, || "the body is larger than the limit of 1 MiB".to_owned()).await?;
        let text = str::from_utf8(&bytes).map_err(|_| bad_request("the body is not UTF-8 text; save it as UTF-8"))?;
        let text = text.trim_start_matches('\u{feff}');
        let not_json = |error| bad_request(&format!("the body is not valid JSON: {error}"));
        let too_deep = || bad_request(&format!("the body is nested deeper than the limit of {JSON_DEPTH} levels"));
        match serde_json::from_str(text) {
            Ok(Census { depth, .. }) if depth > JSON_DEPTH => return Err(too_deep()),
            Ok(Census { values, .. }) if values > JSON_VALUES => {
                let detail = format!("the body holds more than the limit of {} values", grouped(JSON_VALUES as u64));
                return Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, detail));
            }
            Ok(_) => {}
            // serde_json has a limit of its own, and no other way to tell that error.
            Err(error) if error.to_string().starts_with("recursion limit") => return Err(too_deep()),
            Err(error) => return Err(not_json(error)),
        }
        let value = serde_json::from_str(text).map_err(not_json)?;
        from_value(value).map(Self)
    }
}

pub(super) fn from_value<T: DeserializeOwned>(body: serde_json::Value) -> Result<T> {
    serde_path_to_error::deserialize(body).map_err(|error| bad_request(&format!("the body is wrong: {error}")))
}

fn bad_request(detail: &str) -> Problem {
    Problem::new(StatusCode::BAD_REQUEST, inert(&detail[..detail.floor_char_boundary(400)]))
}
