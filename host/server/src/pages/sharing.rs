//! Replays away from their match's page.

use askama::Template;
use axum::extract::Path;
use axum::http::header;
use axum::response::IntoResponse;

use super::{Rendered, render};
use crate::problem::Result;
use crate::router::CONTENT_SECURITY_POLICY;
use crate::store::User;

#[derive(Template)]
#[template(path = "open.html")]
struct OpenPage {
    user: Option<User>,
}

pub(crate) async fn open_replay(user: Option<User>) -> Rendered {
    render(&OpenPage { user })
}

#[derive(Template)]
#[template(path = "embed.html")]
struct EmbedPage {
    id: i64,
}

/// The one page that any site may frame. It is the same for everybody, has nothing to act on, and its script asks for
/// the match without cookies.
pub(crate) async fn embed(Path(id): Path<i64>) -> Result<impl IntoResponse> {
    let policy = CONTENT_SECURITY_POLICY.replace("frame-ancestors 'none'", "frame-ancestors *");
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], render(&EmbedPage { id })?))
}
