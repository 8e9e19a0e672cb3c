use askama::Template;
use axum::extract::State;

use super::{Rendered, parts, render};
use crate::app::App;
use crate::store::{Bot, Token, User, Window};

/// To a stranger, it is the log-in page.
#[derive(Default, Template)]
#[template(path = "account.html")]
struct AccountPage {
    user: Option<User>,
    bots: Vec<Bot>,
    tokens: Vec<Token>,
}

pub(crate) async fn account(State(app): State<App>, user: Option<User>) -> Rendered {
    let Some(user) = user else { return render(&AccountPage::default()) };
    let bots = parts::newest_bots(&app, Some(&user), None, Some(&user)).await?;
    let tokens = app.store.tokens(&user, Window::newest(200)).await?;
    render(&AccountPage { user: Some(user), bots, tokens })
}
