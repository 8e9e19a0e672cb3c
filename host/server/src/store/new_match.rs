//! Puts matches into the queue, and takes them back.
//!
//! The queue is served in turns, and a lane has at most one match in each. So a newcomer waits for at most two matches
//! of every other lane, however many those hold.

use fuelpit_catalog::Entry;
use fuelpit_core::Seed;
use fuelpit_core::settings::Changes;
use fuelpit_league::{MatchId, Player};

use super::sql::{Query, Transaction, query, to_json};
use super::{Bot, Store, StoreError, now};

const ROWS_AT_A_TIME: usize = 50;

pub(crate) struct NewMatch {
    pub(crate) origin: Origin,
    pub(crate) competition_id: Option<i64>,
    pub(crate) game: &'static Entry,
    pub(crate) seed: Seed,
    pub(crate) settings: MatchSettings,
    pub(crate) seats: Vec<NewSeat>,
}

pub(crate) enum Origin {
    House,
    /// A team's members share one lane.
    User {
        id: i64,
        entrant_id: Option<i64>,
    },
    /// It has a lane of its own, so it waits for none of the account's other matches.
    Run {
        user_id: i64,
    },
    Ladder {
        bout_id: i64,
    },
    Tournament {
        id: i64,
        fixture: MatchId,
        lineup: Vec<Player>,
    },
}

pub(crate) enum MatchSettings {
    Own(Changes),
    /// Those of the `Terms` with this id.
    Terms(i64),
}

#[derive(Clone, Debug)]
pub(crate) struct NewSeat {
    pub(crate) bot_id: Option<i64>,
    pub(crate) name: String,
    pub(crate) entrant_id: Option<i64>,
    /// The shelved source of a draft, which has no `bot_id`.
    pub(crate) draft_hash: Option<String>,
}

impl NewSeat {
    pub(crate) fn house(name: &str) -> Self {
        Self { bot_id: None, name: name.to_owned(), entrant_id: None, draft_hash: None }
    }

    /// It has no name of its own, since it is shown under the entrant's.
    pub(crate) fn rated(entrant_id: i64, bot_id: i64) -> Self {
        Self { bot_id: Some(bot_id), name: String::new(), entrant_id: Some(entrant_id), draft_hash: None }
    }
}

impl From<Bot> for NewSeat {
    fn from(bot: Bot) -> Self {
        Self { bot_id: Some(bot.id), name: bot.name, entrant_id: None, draft_hash: None }
    }
}

pub(super) fn lane_of(entrant_id: i64) -> String {
    format!("entrant {entrant_id}")
}

impl NewMatch {
    fn lane(&self) -> String {
        match self.origin {
            Origin::House => "house".to_owned(),
            Origin::User { entrant_id: Some(id), .. } => lane_of(id),
            Origin::User { id, .. } => format!("user {id}"),
            Origin::Run { user_id } => format!("runs {user_id}"),
            Origin::Ladder { .. } => format!("ladder {}", self.competition_id.unwrap_or_default()),
            Origin::Tournament { id, .. } => format!("tournament {id}"),
        }
    }

    pub(super) async fn insert(self, transaction: &mut Transaction) -> sqlx::Result<i64> {
        insert_all(transaction, &[self]).await?.pop().ok_or(sqlx::Error::RowNotFound)
    }

    fn push_row(&self, insert: &mut Query, lane: &str, turn: i64) {
        let (creator_id, bout_id, tournament_id, fixture) = match self.origin {
            Origin::House => (None, None, None, None),
            Origin::User { id, .. } | Origin::Run { user_id: id } => (Some(id), None, None, None),
            Origin::Ladder { bout_id } => (None, Some(bout_id), None, None),
            Origin::Tournament { id, fixture, .. } => (None, None, Some(id), Some(fixture.to_string())),
        };
        let lineup = if let Origin::Tournament { lineup, .. } = &self.origin { Some(to_json(lineup)) } else { None };
        let run_by = creator_id.filter(|_| matches!(self.origin, Origin::Run { .. }));
        let (settings, terms_id) = match &self.settings {
            MatchSettings::Own(changes) => (to_json(changes), None),
            &MatchSettings::Terms(id) => (to_json(&Changes::new()), Some(id)),
        };
        insert.push_row(&[
            &self.game.name(),
            &self.game.rules.as_str(),
            &self.seed.to_string(),
            &settings,
            &(settings.len() as i64),
            &terms_id,
            &lane,
            &turn,
            &self.competition_id,
            &creator_id,
            &run_by,
            &bout_id,
            &tournament_id,
            &fixture,
            &lineup,
            &bout_id.or(tournament_id).is_some(),
            &now(),
            &"queued",
        ]);
    }
}

/// Returns their ids, in order.
pub(super) async fn insert_all(transaction: &mut Transaction, matches: &[NewMatch]) -> sqlx::Result<Vec<i64>> {
    let mut ids = Vec::new();
    let runs = matches.chunk_by(|first, second| first.lane() == second.lane());
    for some in Vec::from_iter(runs.flat_map(|run| run.chunks(ROWS_AT_A_TIME))) {
        ids.extend(insert_in_lane(transaction, &some[0].lane(), some).await?);
    }
    Ok(ids)
}

async fn insert_in_lane(transaction: &mut Transaction, lane: &str, matches: &[NewMatch]) -> sqlx::Result<Vec<i64>> {
    let last_turn = query(
        "SELECT coalesce((SELECT max(turn) FROM matches WHERE status = 'queued' AND lane = $1),
             (SELECT min(turn) FROM matches WHERE status = 'queued'), 0)",
    );
    let last_turn: i64 = last_turn.bind(lane).one(&mut *transaction).await?;
    let mut insert = query(
        "INSERT INTO matches (game, rules, seed, settings, settings_bytes, terms_id, lane, turn, competition_id, creator_id,
             run_by, bout_id, tournament_id, fixture, lineup, sealed, created_at, status) VALUES",
    );
    (last_turn + 1..).zip(matches).for_each(|(turn, new)| new.push_row(&mut insert, lane, turn));
    let mut rows: Vec<(i64, i64)> = insert.push(" RETURNING turn, id").all(&mut *transaction).await?;
    // SQLite returns them in any order.
    rows.sort_unstable();

    let mut seats = query("INSERT INTO seats (match_id, seat, bot_id, name, entrant_id, draft_hash) VALUES");
    for ((_, id), new) in rows.iter().zip(matches) {
        for (index, seat) in (0_i64..).zip(&new.seats) {
            seats.push_row(&[id, &index, &seat.bot_id, &seat.name, &seat.entrant_id, &seat.draft_hash]);
        }
    }
    seats.execute(transaction).await?;
    Ok(rows.into_iter().map(|(_, id)| id).collect())
}

impl Store {
    /// Queues all of them or none, and returns their ids.
    pub(crate) async fn add_matches(&self, matches: Vec<NewMatch>) -> Result<Vec<i64>, StoreError> {
        let mut transaction = self.database.write().await?;
        let ids = insert_all(&mut transaction, &matches).await?;
        transaction.commit().await?;
        Ok(ids)
    }

    /// Queues the house matches of a game, unless it has some.
    pub(crate) async fn add_showcase(&self, game: &Entry, matches: Vec<NewMatch>) -> Result<(), StoreError> {
        let mut transaction = self.database.write().await?;
        let select = query(
            "SELECT EXISTS (SELECT 1 FROM matches WHERE competition_id IS NULL AND creator_id IS NULL AND game = $1)",
        );
        if !select.bind(game.name()).one::<bool>(&mut transaction).await? {
            insert_all(&mut transaction, &matches).await?;
        }
        Ok(transaction.commit().await?)
    }
}

/// For a match that should never have been played, or that is of no more use. Its files become discards.
pub(super) async fn delete(transaction: &mut Transaction, id: i64) -> sqlx::Result<()> {
    for statement in [
        "INSERT INTO discards (shelf, hash) SELECT DISTINCT 'bots', draft_hash FROM seats
         WHERE draft_hash IS NOT NULL AND match_id = $1 ON CONFLICT DO NOTHING",
        "INSERT INTO discards (shelf, hash) SELECT 'replays', replay_hash FROM matches
         WHERE replay_hash IS NOT NULL AND id = $1 ON CONFLICT DO NOTHING",
        "DELETE FROM flags WHERE match_id = $1",
        "DELETE FROM seats WHERE match_id = $1",
        "DELETE FROM matches WHERE id = $1",
    ] {
        query(statement).bind(id).execute(&mut *transaction).await?;
    }
    Ok(())
}
