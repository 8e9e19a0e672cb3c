//! The routes that workers use. They are no part of the public API.

use axum::extract::{FromRequestParts, Path, Request, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use fuelpit_core::text::quoted;
use serde::Deserialize;

use super::body::{self, JsonBody};
use crate::app::App;
use crate::auth::WorkerAccount;
use crate::cluster::{Assignment, Greeting, MOST_MATCHES, REPORTS_BYTES, SESSIONS, Welcome};
use crate::live::Topic;
use crate::news::News;
use crate::problem::{Problem, Result};
use crate::store::{Shelf, Worker, WorkerId};

const MOST_THREADS: u16 = 1024;

pub(super) fn routes() -> Router<App> {
    let of_a_session = Router::new()
        .route("/", delete(take_leave))
        .route("/pulse", post(pulse))
        .route("/batches/{batch}", post(claim_batch))
        .route("/bots/{hash}", get(download_bot))
        .route("/reports", post(report));
    Router::new().route(SESSIONS, post(greet)).nest(&format!("{SESSIONS}/{{session}}"), of_a_session)
}

/// An extractor for the worker whose id is in the path, if it is the caller's.
struct Session {
    id: WorkerId,
    account_id: i64,
    worker: Worker,
}

#[derive(Deserialize)]
struct SessionPath {
    session: i64,
}

impl FromRequestParts<App> for Session {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self> {
        let WorkerAccount(account) = WorkerAccount::from_request_parts(request, app).await?;
        let ended = || Problem::not_found("this worker's session has ended; start it again");
        let Path(SessionPath { session }) = Path::from_request_parts(request, app).await.map_err(|_| ended())?;
        let worker = app.store.worker(WorkerId(session)).await?;
        let worker = worker.filter(|worker| worker.account_id == Some(account.id)).ok_or_else(ended)?;
        // The servers may have been upgraded since its greeting.
        require_engine(app, &worker.engine)?;
        Ok(Self { id: WorkerId(session), account_id: account.id, worker })
    }
}

fn require_engine(app: &App, engine: &str) -> Result<()> {
    if engine == app.engine {
        return Ok(());
    }
    let (theirs, ours) = (quoted(engine), &app.engine);
    Err(Problem::conflict(format!(
        "this worker's engine is {theirs}, but the server's is {ours}; run one build on both"
    )))
}

async fn greet(
    State(app): State<App>,
    WorkerAccount(account): WorkerAccount,
    JsonBody(Greeting { engine, threads }): JsonBody<Greeting>,
) -> Result<Json<Welcome>> {
    require_engine(&app, &engine)?;
    if app.broker.is_none() {
        return Err(Problem::conflict("this server takes no workers; start it with --queue"));
    }
    if !(1..=MOST_THREADS).contains(&threads) {
        return Err(Problem::invalid(format!("a worker has 1 to {MOST_THREADS} threads, not {threads}")));
    }
    let id = app.store.enlist_worker(&account, &engine, threads).await?;
    app.tell(News::Demand);
    Ok(Json(Welcome { id, arena_id: app.arena_id.clone() }))
}

/// The body lists the matches that it holds.
async fn pulse(State(app): State<App>, session: Session, request: Request) -> Result<StatusCode> {
    // Each thread plays one batch while it reports another.
    let most = 2 * session.worker.threads as usize * MOST_MATCHES;
    app.store.pulse(session.id, list(request, most, 2 << 20).await?).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn take_leave(State(app): State<App>, session: Session) -> Result<StatusCode> {
    app.store.take_leave(session.id).await?;
    app.queued(None);
    Ok(StatusCode::NO_CONTENT)
}

async fn claim_batch(
    State(app): State<App>,
    session: Session,
    Path((_, batch)): Path<(i64, i64)>,
) -> Result<Json<Vec<Assignment>>> {
    let ids = app.store.claim_batch(session.id, batch).await?;
    app.tell(News::Demand);
    app.tell_pages(None, &[Topic::Queue]);
    let matches = app.store.find_matches(ids).await?;
    Ok(Json(matches.iter().map(|found| Assignment { match_id: found.id, order: found.order() }).collect()))
}

async fn download_bot(
    State(app): State<App>,
    session: Session,
    Path((_, hash)): Path<(i64, String)>,
) -> Result<Vec<u8>> {
    if !app.store.needs_file(session.id, &hash).await? {
        return Err(Problem::not_found("none of this worker's matches has that bot"));
    }
    let bots = app.store.files.reader(Shelf::Bots);
    app.downloads.run(move || bots(&hash).map_err(Problem::internal)).await
}

async fn report(State(app): State<App>, session: Session, request: Request) -> Result<StatusCode> {
    let reports = list(request, MOST_MATCHES, REPORTS_BYTES).await?;
    crate::playing::take_in(&app, &session.worker, session.account_id, reports).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// In postcard, where an item can take far more memory than it does bytes.
async fn list<T: serde::de::DeserializeOwned>(request: Request, most: usize, limit: usize) -> Result<Vec<T>> {
    let bytes =
        body::read(request, limit, || format!("the body is larger than the limit of {} MiB", limit >> 20)).await?;
    if postcard::take_from_bytes::<usize>(&bytes).is_ok_and(|(count, _)| count > most) {
        return Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, format!("the body lists more than {most} matches")));
    }
    postcard::from_bytes(&bytes)
        .map_err(|error| Problem::new(StatusCode::BAD_REQUEST, format!("the body is garbled: {error}")))
}
