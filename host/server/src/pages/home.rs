use askama::Template;
use axum::extract::State;

use super::parts::{self, GameChoice};
use super::{Rendered, render};
use crate::app::App;
use crate::store::{Match, MatchFilter, User, Window};

#[derive(Template)]
#[template(path = "home.html")]
struct HomePage {
    user: Option<User>,
    games: Vec<GameChoice>,
    /// Oldest first; the first one plays at the top of the page.
    showcase: Vec<Match>,
    latest: Vec<Match>,
}

impl HomePage {
    /// The first match of each game. The game's own page has the rest.
    fn billed(&self) -> Vec<&Match> {
        self.showcase.chunk_by(|a, b| a.game == b.game).filter_map(<[Match]>::first).collect()
    }
}

pub(crate) async fn home(State(app): State<App>, user: Option<User>) -> Rendered {
    let filter =
        |is_showcase| MatchFilter { viewer: user.as_ref(), is_showcase: Some(is_showcase), ..MatchFilter::default() };
    let mut showcase = app.store.matches(filter(true), Window::newest(40)).await?;
    showcase.reverse();
    let latest = app.store.matches(filter(false), Window::newest(6)).await?;
    render(&HomePage { user, games: GameChoice::all(), showcase, latest })
}
