//! Large bodies in memory, on their way in and out.

use std::future::poll_fn;
use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::Response;
use futures_util::StreamExt;

use super::gate::{Connection, busy};
use super::memory::SMALL_BYTES;
use super::patience::Patience;
use crate::client::Client;
use crate::problem::{Problem, Result};

/// Reads a request's body, once there is room for it. One whose stated length is past the limit is not read at all.
pub(crate) async fn receive(request: Request, limit: usize, too_large: impl Fn() -> String) -> Result<Bytes> {
    let refusal = || Problem::new(StatusCode::PAYLOAD_TOO_LARGE, too_large());
    let (parts, body) = request.into_parts();
    let known = parts.extensions.get::<Arc<Connection>>().zip(parts.extensions.get::<Client>());
    let (connection, client) = known.ok_or_else(|| Problem::internal("a request has not passed the gate"))?;
    let expected = body.size_hint().exact().unwrap_or(limit as u64);
    let expected = usize::try_from(expected).ok().filter(|&expected| expected <= limit).ok_or_else(refusal)?;
    let room = match expected {
        ..=SMALL_BYTES => None,
        _ => Some(connection.gate.incoming.reserve(client.address, expected).await),
    };

    let mut patience = Patience::new(connection.hosting().client_timeout);
    let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::with_capacity(expected));
    loop {
        let next = poll_fn(|context| {
            let attempt = chunks.poll_next_unpin(context);
            patience.watch(context, attempt, |chunk| chunk.iter().flatten().map(Bytes::len).sum())
        });
        match next.await {
            Some(Some(Ok(chunk))) if bytes.len() + chunk.len() > limit => return Err(refusal()),
            Some(Some(Ok(chunk))) => bytes.extend_from_slice(&chunk),
            Some(Some(Err(_))) => {
                return Err(Problem::new(StatusCode::BAD_REQUEST, "the body is cut short or garbled"));
            }
            Some(None) => break,
            None => return Err(Problem::new(StatusCode::REQUEST_TIMEOUT, "the body came too slowly; send it again")),
        }
    }
    Ok(match room {
        Some(room) => room.fill(bytes.into()),
        None => bytes.into(),
    })
}

/// Refuses a large answer if its client, or everyone together, has yet to read too much of the earlier ones.
pub(super) async fn send(connection: &Connection, client: &Client, response: Response) -> Result<Response> {
    let length = response.body().size_hint().exact().map(|length| length as usize);
    let Some(length) = length.filter(|&length| length > SMALL_BYTES) else { return Ok(response) };
    let refusal = || busy(StatusCode::TOO_MANY_REQUESTS, "too many large downloads are under way");
    let room = connection.gate.outgoing.try_reserve(client.address, length).ok_or_else(refusal)?;
    let (parts, body) = response.into_parts();
    let bytes = axum::body::to_bytes(body, length).await.map_err(Problem::internal)?;
    Ok(Response::from_parts(parts, Body::from(room.fill(bytes))))
}
