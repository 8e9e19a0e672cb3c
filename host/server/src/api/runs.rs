//! The workbench's Run button: a match of source that is no upload.

use axum::extract::{Query, State};
use axum::response::IntoResponse;
use fuelpit_core::Seed;
use fuelpit_core::settings::Changes;
use fuelpit_loader::Kind;
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::body::JsonBody;
use super::matches::{MatchRequest, Practice, arrange};
use super::{bots, created, drafts, match_for};
use crate::app::App;
use crate::client::Client;
use crate::news::News;
use crate::problem::{Problem, Result};
use crate::rate::Action;
use crate::store::{Match, NewMatch, NewSeat, Origin, User};

/// Stands for the source among a run's bots.
const DRAFT: &str = "draft";
/// What the source is called in the match.
const NAME: &str = "my bot";

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RunRequest {
    game: String,
    /// Python, up to 256 KiB.
    source: String,
    /// By seat: `"draft"` for the source, the id of anyone's bot, or a house bot such as `"@champion"`.
    bots: Vec<Value>,
    /// A whole number below 2^128, best sent as a string. Random if absent.
    #[schema(value_type = Option<String>)]
    seed: Option<Seed>,
    /// Changes to the game's defaults, with dotted or nested keys.
    #[schema(value_type = Option<Object>)]
    settings: Option<Changes>,
}

/// Queues a match of Python source, without an upload. Only you can see it. It replaces a run of yours that is still
/// waiting, and only your last five are kept.
#[utoipa::path(post, path = "/runs", security(("token" = [])), params(Practice), request_body = RunRequest, responses((status = CREATED, body = Match)))]
pub(super) async fn create_run(
    State(app): State<App>,
    user: User,
    client: Client,
    Query(practice): Query<Practice>,
    JsonBody(RunRequest { game, source, bots, seed, settings }): JsonBody<RunRequest>,
) -> Result<impl IntoResponse> {
    app.rates.charge_account(Action::Run, &user, &client)?;
    let request = MatchRequest { game, bots, seed, settings };
    let own_seat = |reference: &Value| (reference == DRAFT).then(|| NewSeat::house(NAME));
    let arranged = arrange(&app, &user, &practice, &request, own_seat).await?;
    if !request.bots.iter().any(|reference| reference == DRAFT) {
        return Err(Problem::invalid(format!("one of a run's bots must be \"{DRAFT}\", which stands for its source")));
    }
    drafts::check_size(&source)?;
    require_python(&source)?;

    let turn = app.turns.to_compile(&user, &client).await;
    let file = bots::admit(&app, source.into(), arranged.game, None).await?;
    // It has its competition's settings, but is no news to anybody there.
    let mut run = NewMatch { origin: Origin::Run { user_id: user.id }, competition_id: None, ..arranged };
    for (seat, _) in run.seats.iter_mut().zip(&request.bots).filter(|(_, reference)| *reference == DRAFT) {
        seat.draft_hash = Some(file.shelved.hash.clone());
    }
    let id = app.store.add_run(&user, run, &file.shelved).await?;
    drop(turn);
    app.tell(News::Queued);
    // It has replaced an older run, whose files would otherwise pile up until the next housekeeping.
    app.store.delete_some_discards().await?;
    Ok(created(&format!("matches/{id}"), match_for(&app, Some(&user), id).await?))
}

/// Admission would take the text for another kind of file, and give advice about WebAssembly.
fn require_python(source: &str) -> Result<()> {
    let Some(first) = source.lines().position(|line| !line.trim().is_empty()) else {
        return Err(Problem::invalid("the file is empty"));
    };
    if Kind::of(source.as_bytes()) == Kind::Python {
        return Ok(());
    }
    Err(Problem::invalid(format!(
        "the file does not compile:\n  File \"bot.py\", line {}\nThis is not Python. A comment begins with #.",
        first + 1
    )))
}
