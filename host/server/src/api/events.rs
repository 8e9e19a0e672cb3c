use std::convert::Infallible;

use axum::extract::{Query, State};
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::access;
use crate::app::App;
use crate::live::Topic;
use crate::problem::Result;
use crate::store::User;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Scope {
    /// Only the changes in this competition, and those to the queue.
    competition_id: Option<i64>,
}

/// Server-sent events that say what kinds of thing have changed, at most twice a second. The data is a list of words,
/// out of `competition entrants leaderboard matches queue tournaments`. The first event has them all.
#[utoipa::path(get, path = "/events", params(Scope), responses((status = OK, content_type = "text/event-stream")))]
pub(super) async fn stream_events(
    State(app): State<App>,
    user: Option<User>,
    Query(scope): Query<Scope>,
) -> Result<impl IntoResponse> {
    if let Some(id) = scope.competition_id {
        access::competition(&app, user.as_ref(), id).await?;
    }
    let news = stream::unfold(app.live.listen(scope.competition_id), |mut listener| async {
        let topics = listener.next().await?;
        Some((event(topics), listener))
    });
    // Anything may have changed between loading a page and listening.
    let events = stream::iter([event(Topic::ALL)]).chain(news).map(Ok::<_, Infallible>);
    // The header keeps nginx from holding events back.
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default())))
}

fn event(topics: impl IntoIterator<Item = Topic>) -> Event {
    Event::default().data(topics.into_iter().map(Topic::as_str).collect::<Vec<_>>().join(" "))
}
