//! A tournament's matches, and the steps that take it forward.

use std::collections::BTreeMap;

use fuelpit_league::{MatchId, Played, Player, Results};

use super::rechecks::IN_DOUBT;
use super::sql::{Query, Transaction, query, to_json};
use super::{NewMatch, Status, Store, StoreError, Tournament, TournamentStatus, WorkerId, new_match};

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
    pub(crate) lineup: Option<Vec<Player>>,
    /// Its worker is in quarantine, and it has yet to be played again.
    pub(crate) is_in_doubt: bool,
}

/// All that one step changes.
pub(crate) struct TournamentStep {
    /// With new withdrawals.
    pub(crate) draw: Option<fuelpit_league::Tournament>,
    pub(crate) queue: Vec<NewMatch>,
    /// The ids of queued matches that are no longer needed.
    pub(crate) unqueue: Vec<i64>,
    /// The ids of matches that were drawn from a result which has since been corrected.
    pub(crate) annul: Vec<i64>,
    pub(crate) unseal: Vec<i64>,
    pub(crate) finishes: bool,
}

impl TournamentStep {
    pub(crate) fn is_empty(&self) -> bool {
        let Self { draw, queue, unqueue, annul, unseal, finishes } = self;
        draw.is_none() && queue.is_empty() && [unqueue, annul, unseal].iter().all(|ids| ids.is_empty()) && !finishes
    }
}

impl Store {
    pub(crate) async fn fixtures(&self, tournament_id: i64) -> Result<Fixtures, StoreError> {
        let select = query(
            "SELECT id, fixture, status, sealed, replay_hash, played, lineup, recheck,
                 CASE WHEN status = 'failed' THEN (SELECT count(*) FROM seats WHERE match_id = id) END AS void_seats
             FROM matches WHERE tournament_id = $1",
        );
        let mut fixtures = Fixtures { matches: BTreeMap::new(), results: Results::new() };
        for row in select.bind(tournament_id).rows(&self.database).await? {
            let name: MatchId = row.parsed("fixture")?;
            let void = row.get::<Option<u32>>("void_seats")?.map(|seats| Played::void(seats as usize));
            if let Some(played) = row.json::<Option<Played>>("played")?.or(void) {
                fixtures.results.insert(name, played);
            }
            let stored = StoredFixture {
                id: row.get("id")?,
                status: row.word("status")?,
                sealed: row.get("sealed")?,
                replay_hash: row.get("replay_hash")?,
                lineup: row.json("lineup")?,
                is_in_doubt: row.get::<i64>("recheck")? == IN_DOUBT,
            };
            fixtures.matches.insert(name, stored);
        }
        Ok(fixtures)
    }

    /// False, with nothing changed, if the tournament has ended or had a result corrected since it was read.
    pub(crate) async fn step_tournament(
        &self,
        scheduler: WorkerId,
        tournament: &Tournament,
        step: TournamentStep,
    ) -> Result<bool, StoreError> {
        let mut transaction = self.write_as(scheduler).await?;
        let update = query(
            "UPDATE tournaments SET draw = coalesce($3, draw) WHERE id = $1 AND corrections = $2 AND status = 'running'",
        );
        let update = update.bind(tournament.id).bind(tournament.corrections).bind(step.draw.as_ref().map(to_json));
        if update.execute(&mut transaction).await? == 0 {
            return Ok(false);
        }
        for id in step.annul {
            new_match::delete(&mut transaction, id).await?;
        }
        let among = |ids: Vec<i64>| {
            (!ids.is_empty()).then(|| move |query: &mut Query| _ = query.push("id").push_in(ids.clone()))
        };
        if let Some(these) = among(step.unqueue) {
            unqueue(&mut transaction, these).await?;
        }
        if let Some(these) = among(step.unseal) {
            unseal(&mut transaction, these).await?;
        }
        new_match::insert_all(&mut transaction, &step.queue).await?;
        if step.finishes {
            end(&mut transaction, tournament.id, TournamentStatus::Finished).await?;
        }
        transaction.commit().await?;
        Ok(true)
    }

    /// False if it is no longer running.
    pub(crate) async fn cancel_tournament(&self, id: i64) -> Result<bool, StoreError> {
        let mut transaction = self.database.write().await?;
        let was_running = end(&mut transaction, id, TournamentStatus::Cancelled).await?;
        transaction.commit().await?;
        Ok(was_running)
    }
}

async fn end(transaction: &mut Transaction, id: i64, status: TournamentStatus) -> sqlx::Result<bool> {
    let update = query("UPDATE tournaments SET status = $2 WHERE id = $1 AND status = 'running'");
    let was_running = update.bind(id).bind(status.as_str()).execute(&mut *transaction).await? > 0;
    if was_running {
        let all = |query: &mut Query| _ = query.push("tournament_id = ").push_bind(id);
        unqueue(transaction, all).await?;
        unseal(transaction, all).await?;
    }
    Ok(was_running)
}

/// `these` appends a condition on a row of `matches`.
async fn unqueue(transaction: &mut Transaction, these: impl Fn(&mut Query)) -> sqlx::Result<()> {
    for (start, end) in [
        ("DELETE FROM seats WHERE match_id IN (SELECT id FROM matches WHERE status = 'queued' AND ", ")"),
        ("DELETE FROM matches WHERE status = 'queued' AND ", ""),
    ] {
        let mut delete = query(start);
        these(&mut delete);
        delete.push(end).execute(&mut *transaction).await?;
    }
    Ok(())
}

async fn unseal(transaction: &mut Transaction, these: impl Fn(&mut Query)) -> sqlx::Result<()> {
    let mut update = query("UPDATE matches SET sealed = 0 WHERE sealed = 1 AND ");
    these(&mut update);
    update.execute(transaction).await.map(drop)
}
