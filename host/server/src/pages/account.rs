use askama::Template;
use axum::extract::State;

use super::{Rendered, parts, render};
use crate::app::App;
use crate::store::{Bot, SignUp, Token, User, Window};

#[derive(Template)]
#[template(path = "account.html")]
struct AccountPage {
    user: Option<User>,
    bots: Vec<Bot>,
    tokens: Vec<Token>,
}

#[derive(Template)]
#[template(path = "log_in.html")]
struct LogInPage {
    user: Option<User>,
    may_sign_up: bool,
}

/// To a stranger, it is the log-in page.
pub(crate) async fn account(State(app): State<App>, user: Option<User>) -> Rendered {
    let Some(user) = user else {
        return render(&LogInPage { user, may_sign_up: app.store.policy().await?.sign_up == SignUp::Open });
    };
    let bots = parts::newest_bots(&app, Some(&user), None, Some(&user)).await?;
    let tokens = app.store.tokens(&user, Window::newest(200)).await?;
    render(&AccountPage { user: Some(user), bots, tokens })
}

/// Where an invitation or a reset link leads. Its script reads the secret from the address.
#[derive(Template)]
#[template(path = "welcome.html")]
struct WelcomePage {
    user: Option<User>,
    is_reset: bool,
}

pub(crate) async fn welcome(user: Option<User>) -> Rendered {
    render(&WelcomePage { user, is_reset: false })
}

pub(crate) async fn reset(user: Option<User>) -> Rendered {
    render(&WelcomePage { user, is_reset: true })
}
