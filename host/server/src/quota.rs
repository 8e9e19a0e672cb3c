//! What one account may use. Admins have no quotas.

use axum::http::StatusCode;

use crate::access::forbidden;
use crate::app::App;
use crate::problem::{Problem, Result};
use crate::store::User;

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
    let limit = app.store.policy().await?.max_waiting_matches;
    if user.admin || app.store.usage(user).await?.waiting_matches < limit.into() {
        return Ok(());
    }
    let detail = format!("an account may have at most {limit} matches waiting; try again when one has finished");
    Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, detail))
}
