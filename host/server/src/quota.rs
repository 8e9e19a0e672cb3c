//! What one account may use. Admins have no quotas.

use std::time::Duration;

use axum::http::StatusCode;

use crate::access::forbidden;
use crate::app::App;
use crate::problem::{Problem, Result};
use crate::store::{User, Window};

const MOST_TOKENS: u32 = 100;

pub(crate) async fn check_upload(app: &App, user: &User, bytes: usize) -> Result<()> {
    let (policy, usage) = (app.store.policy().await?, app.store.usage(user).await?);
    let limit = match (usage.bots, usage.bot_bytes + bytes as i64) {
        _ if user.admin => return Ok(()),
        (bots, _) if bots >= policy.max_bots.into() => format!("{} uploads", policy.max_bots),
        (_, bytes) if bytes > i64::from(policy.max_bot_mib) << 20 => format!("{} MiB of uploads", policy.max_bot_mib),
        _ => return Ok(()),
    };
    Err(forbidden(format!("an account may have at most {limit}; ask an admin for more")))
}

pub(crate) async fn check_match(app: &App, user: &User) -> Result<()> {
    let policy = app.store.policy().await?;
    let limit = policy.max_waiting_matches;
    if user.admin {
        Ok(())
    } else if app.store.match_bytes(user.id).await? >= policy.max_match_bytes() {
        Err(forbidden(policy.too_many_match_bytes()))
    } else if app.store.usage(user).await?.waiting_matches >= limit.into() {
        let detail = format!("an account may have at most {limit} matches waiting; try again when one has finished");
        Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, detail).retry_after(Duration::from_secs(10)))
    } else {
        Ok(())
    }
}

pub(crate) async fn check_token(app: &App, user: &User) -> Result<()> {
    if user.admin || app.store.tokens(user, Window::newest(MOST_TOKENS)).await?.len() < MOST_TOKENS as usize {
        return Ok(());
    }
    Err(forbidden(format!("an account may have at most {MOST_TOKENS} tokens; revoke one first")))
}
