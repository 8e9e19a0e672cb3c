//! Puts matches into the queue, and takes them back.
//!
//! The queue is served in turns, and a lane has at most one match in each. So a newcomer waits for at most two matches
//! of every other lane, however many those hold.

use fuelpit_catalog::Entry;
use fuelpit_core::Seed;
use fuelpit_core::settings::Changes;
use fuelpit_league::{MatchId, Player};

use super::sql::{Transaction, query, to_json};
use super::{Bot, Store, StoreError, now};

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
        let lane = self.lane();
        let last_turn = query(
            "SELECT coalesce((SELECT max(turn) FROM matches WHERE status = 'queued' AND lane = $1),
                 (SELECT min(turn) FROM matches WHERE status = 'queued'), 0)",
        );
        let last_turn: i64 = last_turn.bind(&lane).one(&mut *transaction).await?;
        let (creator_id, bout_id, tournament_id, fixture) = match self.origin {
            Origin::House => (None, None, None, None),
            Origin::User { id, .. } | Origin::Run { user_id: id } => (Some(id), None, None, None),
            Origin::Ladder { bout_id } => (None, Some(bout_id), None, None),
            Origin::Tournament { id, fixture, .. } => (None, None, Some(id), Some(fixture.to_string())),
        };
        let lineup = if let Origin::Tournament { lineup, .. } = &self.origin { Some(to_json(lineup)) } else { None };
        let run_by = creator_id.filter(|_| matches!(self.origin, Origin::Run { .. }));
        let (settings, terms_id) = match self.settings {
            MatchSettings::Own(changes) => (to_json(&changes), None),
            MatchSettings::Terms(id) => (to_json(&Changes::new()), Some(id)),
        };

        let insert = query(
            "INSERT INTO matches (game, rules, seed, settings, terms_id, lane, turn, competition_id, creator_id, bout_id,
                 tournament_id, fixture, sealed, created_at, settings_bytes, run_by, lineup, status)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, 'queued')",
        );
        let insert = insert.bind(self.game.name()).bind(self.game.rules.as_str()).bind(self.seed.to_string());
        let insert = insert.bind(&settings).bind(terms_id).bind(lane).bind(last_turn + 1);
        let insert = insert.bind(self.competition_id).bind(creator_id).bind(bout_id).bind(tournament_id).bind(fixture);
        let insert = insert.bind(bout_id.or(tournament_id).is_some()).bind(now()).bind(settings.len() as i64);
        let id = insert.bind(run_by).bind(lineup).insert(&mut *transaction).await?;

        let mut seats = query("INSERT INTO seats (match_id, seat, bot_id, name, entrant_id, draft_hash) VALUES ");
        for (index, seat) in (0_i64..).zip(self.seats) {
            seats.push(if index == 0 { "(" } else { ", (" }).push_bind(id).push(", ").push_bind(index);
            seats.push(", ").push_bind(seat.bot_id).push(", ").push_bind(seat.name);
            seats.push(", ").push_bind(seat.entrant_id).push(", ").push_bind(seat.draft_hash).push(")");
        }
        seats.execute(transaction).await?;
        Ok(id)
    }
}

impl Store {
    /// Queues all of them or none, and returns their ids.
    pub(crate) async fn add_matches(&self, matches: Vec<NewMatch>) -> Result<Vec<i64>, StoreError> {
        let mut transaction = self.database.write().await?;
        let mut ids = Vec::new();
        for new in matches {
            ids.push(new.insert(&mut transaction).await?);
        }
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
            for new in matches {
                new.insert(&mut transaction).await?;
            }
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
