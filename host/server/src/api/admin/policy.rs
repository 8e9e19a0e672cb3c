use axum::Json;
use axum::extract::State;
use serde_json::{Map, Value, json};

use crate::api::body::JsonBody;
use crate::app::App;
use crate::auth::Admin;
use crate::news::News;
use crate::problem::{Problem, Result};
use crate::store::Policy;

/// Who may sign up, the quotas, and how long replays are kept.
#[utoipa::path(get, path = "/admin/policy", security(("token" = [])), responses((status = OK, body = Policy)))]
pub(in crate::api) async fn show_policy(State(app): State<App>, _: Admin) -> Result<Json<Policy>> {
    Ok(Json(app.store.policy().await?))
}

/// Changes the keys that are given.
#[utoipa::path(patch, path = "/admin/policy", security(("token" = [])), request_body = Policy, responses((status = OK, body = Policy)))]
pub(in crate::api) async fn change_policy(
    State(app): State<App>,
    Admin(admin): Admin,
    JsonBody(changes): JsonBody<Map<String, Value>>,
) -> Result<Json<Policy>> {
    let mut merged = json!(app.store.policy().await?);
    let changes: Map<_, _> = changes.into_iter().filter(|(key, value)| merged.get(key) != Some(value)).collect();
    changes.iter().for_each(|(key, value)| merged[key] = value.clone());
    let policy: Policy = crate::api::body::from_value(merged)?;
    if policy.replay_days == Some(0) {
        return Err(Problem::invalid("replay_days must be at least 1, or null to keep every replay"));
    }
    app.store.set_policy(&policy).await?;
    app.store.audit(&admin, "policy.change", &Value::from(changes).to_string()).await?;
    app.tell(News::Housekeeping);
    Ok(Json(policy))
}
