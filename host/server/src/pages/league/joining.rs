use askama::Template;
use axum::extract::{Path, State};

use crate::access;
use crate::app::App;
use crate::pages::{Rendered, render};
use crate::store::{Competition, User};

#[derive(Template)]
#[template(path = "league/join.html")]
struct JoinPage {
    user: Option<User>,
    /// Whether the visitor can enter under their own name. Anyone else chooses a nickname.
    has_account: bool,
}

pub(crate) async fn join(user: Option<User>) -> Rendered {
    render(&JoinPage { has_account: user.as_ref().is_some_and(|user| user.classroom_id.is_none()), user })
}

/// The way in, large enough for the back of the room.
#[derive(Template)]
#[template(path = "league/invite.html")]
struct InvitePage {
    user: Option<User>,
    competition: Competition,
}

pub(crate) async fn invite(State(app): State<App>, user: Option<User>, Path(id): Path<i64>) -> Rendered {
    let visit = access::competition(&app, user.as_ref(), id).await?;
    visit.organiser()?;
    render(&InvitePage { user, competition: visit.competition })
}
