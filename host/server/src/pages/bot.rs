use askama::Template;
use axum::extract::{Path, Query, State};

use super::parts::{self, GameChoice};
use super::{Rendered, render};
use crate::access;
use crate::api::{Page, Paging};
use crate::app::App;
use crate::problem::Problem;
use crate::store::{Bot, BotFilter, Match, MatchFilter, User, Window};

#[derive(Template)]
#[template(path = "upload.html")]
struct UploadPage {
    user: Option<User>,
    games: Vec<GameChoice>,
    /// The user's own.
    bots: Vec<Bot>,
}

pub(crate) async fn upload(State(app): State<App>, user: Option<User>) -> Rendered {
    let bots =
        if user.is_some() { parts::newest_bots(&app, user.as_ref(), None, user.as_ref()).await? } else { Vec::new() };
    render(&UploadPage { user, games: GameChoice::all(), bots })
}

#[derive(Template)]
#[template(path = "bot.html")]
struct BotPage {
    may_download: bool,
    may_publish: bool,
    user: Option<User>,
    bot: Bot,
    /// Newest first, with this one.
    versions: Vec<Bot>,
    game: GameChoice,
    /// Its possible opponents.
    bots: Vec<Bot>,
    page: Page<Match>,
}

pub(crate) async fn bot(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
    Query(paging): Query<Paging>,
) -> Rendered {
    let bot = access::bot(&app, user.as_ref(), id).await?;
    let filter = MatchFilter { viewer: user.as_ref(), bot_id: Some(id), ..MatchFilter::default() };
    let namesakes = BotFilter {
        viewer: user.as_ref(),
        game: Some(&bot.game),
        name: Some(&bot.name),
        owner_id: Some(bot.owner_id),
        ..BotFilter::default()
    };
    let versions = app.store.bots(namesakes, Window::newest(parts::BOTS_LISTED)).await?;
    render(&BotPage {
        versions,
        may_publish: user.as_ref().is_some_and(|user| access::may_publish(user, &bot)),
        may_download: access::may_read(&app, user.as_ref(), &bot).await?,
        game: GameChoice::of(fuelpit_catalog::find(&bot.game).map_err(Problem::internal)?),
        bots: parts::newest_bots(&app, user.as_ref(), Some(&bot.game), None).await?,
        page: paging.page(app.store.matches(filter, paging.window()?).await?, |found| found.id),
        user,
        bot,
    })
}
