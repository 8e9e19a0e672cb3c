//! A tournament's matches, and the steps that take it forward.

use std::collections::BTreeMap;

use fuelpit_league::{MatchId, Played, Results};
use sqlx::{QueryBuilder, Row, SqliteConnection};

use super::columns::{Columns, push_in, to_json};
use super::{NewMatch, Status, Store, StoreError, TournamentStatus};

/// The matches of a tournament that have been queued so far.
pub(crate) struct Fixtures {
    pub(crate) matches: BTreeMap<MatchId, StoredFixture>,
    /// A match that failed counts as level, so that the tournament can go on.
    pub(crate) results: Results,
}

pub(crate) struct StoredFixture {
    pub(crate) id: i64,
    pub(crate) status: Status,
    pub(crate) sealed: bool,
    pub(crate) replay_hash: Option<String>,
}

/// All that one step changes.
#[derive(Default)]
pub(crate) struct TournamentStep {
    /// With new withdrawals.
    pub(crate) draw: Option<fuelpit_league::Tournament>,
    pub(crate) queue: Vec<NewMatch>,
    /// The ids of queued matches that are no longer needed.
    pub(crate) unqueue: Vec<i64>,
    pub(crate) unseal: Vec<i64>,
    pub(crate) end: Option<TournamentStatus>,
}

impl TournamentStep {
    pub(crate) fn is_empty(&self) -> bool {
        let Self { draw, queue, unqueue, unseal, end } = self;
        draw.is_none() && queue.is_empty() && unqueue.is_empty() && unseal.is_empty() && end.is_none()
    }
}

impl Store {
    pub(crate) async fn fixtures(&self, tournament_id: i64) -> Result<Fixtures, StoreError> {
        let select = sqlx::query(
            "SELECT id, fixture, status, sealed, replay_hash, played,
                 CASE WHEN status = 'failed' THEN (SELECT count(*) FROM seats WHERE match_id = id) END AS void_seats
             FROM matches WHERE tournament_id = $1",
        );
        let mut fixtures = Fixtures { matches: BTreeMap::new(), results: Results::new() };
        for row in select.bind(tournament_id).fetch_all(&self.pool).await? {
            let name: MatchId = row.parsed("fixture")?;
            let void = row.try_get::<Option<u32>, _>("void_seats")?.map(|seats| Played::void(seats as usize));
            if let Some(played) = row.json::<Option<Played>>("played")?.or(void) {
                fixtures.results.insert(name, played);
            }
            let stored = StoredFixture {
                id: row.try_get("id")?,
                status: row.word("status")?,
                sealed: row.try_get("sealed")?,
                replay_hash: row.try_get("replay_hash")?,
            };
            fixtures.matches.insert(name, stored);
        }
        Ok(fixtures)
    }

    /// False, with nothing changed, if the tournament is no longer running.
    pub(crate) async fn step_tournament(&self, id: i64, step: TournamentStep) -> Result<bool, StoreError> {
        let mut transaction = self.write().await?;
        let update = sqlx::query(
            "UPDATE tournaments SET draw = coalesce($2, draw), status = coalesce($3, status)
             WHERE id = $1 AND status = 'running'",
        );
        let update = update.bind(id).bind(step.draw.as_ref().map(to_json)).bind(step.end.map(TournamentStatus::as_str));
        if update.execute(&mut *transaction).await?.rows_affected() == 0 {
            return Ok(false);
        }
        // The end of a tournament concerns all its matches.
        let only = |ids| step.end.is_none().then_some(ids);
        let unqueue = "DELETE FROM seats WHERE match_id IN (SELECT id FROM matches WHERE status = 'queued' AND ";
        apply(&mut transaction, [unqueue, ")"], id, only(&step.unqueue[..])).await?;
        apply(&mut transaction, ["DELETE FROM matches WHERE status = 'queued' AND ", ""], id, only(&step.unqueue))
            .await?;
        apply(&mut transaction, ["UPDATE matches SET sealed = 0 WHERE ", ""], id, only(&step.unseal)).await?;
        for new in step.queue {
            new.insert(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(true)
    }
}

/// Runs a statement, given in two halves, on some or all of a tournament's matches.
async fn apply(
    connection: &mut SqliteConnection,
    [start, end]: [&'static str; 2],
    tournament_id: i64,
    only: Option<&[i64]>,
) -> sqlx::Result<()> {
    let mut query = QueryBuilder::new(start);
    match only {
        Some([]) => return Ok(()),
        Some(ids) => push_in(query.push("id"), ids.iter().copied()),
        None => _ = query.push("tournament_id = ").push_bind(tournament_id),
    }
    query.push(end).build().persistent(false).execute(connection).await.map(drop)
}
