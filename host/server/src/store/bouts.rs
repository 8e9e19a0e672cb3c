//! The ladder's bouts, and the epochs that their seeds come from. A player here is the id of a row of `players`.

use fuelpit_core::Seed;
use fuelpit_league::{BoutResult, Played, Player, Seating, derive_seed};
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row, SqliteConnection};

use super::columns::Columns;
use super::{Competition, MatchSettings, NewMatch, NewSeat, Origin, Store, StoreError, now};

const EPOCH_SECONDS: i64 = 60;

/// The bot that an active entrant has entered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fielded {
    pub(crate) player_id: i64,
    pub(crate) entrant_id: i64,
    pub(crate) bot_id: i64,
    pub(crate) elo: Option<f64>,
    pub(crate) bouts_drawn: u32,
}

pub(crate) struct OpenBout {
    pub(crate) id: i64,
    pub(crate) seating: Seating,
    pub(crate) players: Vec<Player>,
    pub(crate) entrants: Vec<i64>,
    /// Whether none of its matches is queued or running.
    pub(crate) is_over: bool,
    /// In the order of its lineups; `None` if one of them has no result.
    pub(crate) matches: Option<Vec<Played>>,
}

impl FromRow<'_, SqliteRow> for Fielded {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        Ok(Self {
            player_id: row.try_get("player_id")?,
            entrant_id: row.try_get("entrant_id")?,
            bot_id: row.try_get("bot_id")?,
            elo: row.try_get("elo")?,
            bouts_drawn: row.try_get("bouts_drawn")?,
        })
    }
}

impl Store {
    /// The best first. Suspended bots are left out.
    pub(crate) async fn field(&self, competition_id: i64) -> Result<Vec<Fielded>, StoreError> {
        let select = sqlx::query_as(
            "SELECT player_id, entrant_id, bot_id, elo, bouts_drawn FROM entrants JOIN players ON players.id = player_id
             WHERE competition_id = $1 AND status = 'active'
                 AND bot_id NOT IN (SELECT bots.id FROM suspensions JOIN bots USING (file_hash))
             ORDER BY elo DESC NULLS LAST, entrant_id",
        );
        Ok(select.bind(competition_id).fetch_all(&self.pool).await?)
    }

    /// Queues the bouts' matches. `secret` is used only if it is time for a new epoch.
    pub(crate) async fn add_bouts(
        &self,
        competition: &Competition,
        bouts: &[Vec<Fielded>],
        secret: Seed,
    ) -> Result<(), StoreError> {
        let mut transaction = self.write().await?;
        let (epoch_id, secret) = present_epoch(&mut transaction, competition.id, secret).await?;
        for players in bouts {
            let insert = sqlx::query("INSERT INTO bouts (terms_id, epoch_id, is_open) VALUES ($1, $2, 1)");
            let insert = insert.bind(competition.terms_id).bind(epoch_id);
            let bout_id = insert.execute(&mut *transaction).await?.last_insert_rowid();
            for (place, player) in (0_i64..).zip(players) {
                let insert = sqlx::query("INSERT INTO bout_players (bout_id, place, player_id) VALUES ($1, $2, $3)");
                insert.bind(bout_id).bind(place).bind(player.player_id).execute(&mut *transaction).await?;
                let count = sqlx::query("UPDATE players SET bouts_drawn = bouts_drawn + 1 WHERE id = $1");
                count.bind(player.player_id).execute(&mut *transaction).await?;
            }
            let seat = |place: usize| NewSeat::rated(players[place].entrant_id, players[place].bot_id);
            for lineup in competition.terms.seating().lineups(&Vec::from_iter(0..players.len())) {
                let new = NewMatch {
                    origin: Origin::Ladder { bout_id },
                    competition_id: Some(competition.id),
                    game: competition.terms.entry,
                    seed: derive_seed(secret, bout_id),
                    settings: MatchSettings::Terms(competition.terms_id),
                    seats: lineup.into_iter().map(seat).collect(),
                };
                new.insert(&mut transaction).await?;
            }
        }
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn open_bouts(&self, competition_id: i64) -> Result<Vec<OpenBout>, StoreError> {
        let select = sqlx::query(
            "SELECT bouts.id, seating FROM bouts JOIN terms ON terms.id = terms_id
             WHERE epoch_id IN (SELECT id FROM epochs WHERE competition_id = $1) AND is_open = 1",
        );
        let mut bouts = Vec::new();
        for row in select.bind(competition_id).fetch_all(&self.pool).await? {
            let id: i64 = row.try_get("id")?;
            let players = sqlx::query_as::<_, (i64, i64)>(
                "SELECT player_id, entrant_id FROM bout_players JOIN players ON players.id = player_id
                 WHERE bout_id = $1 ORDER BY place",
            );
            let players = players.bind(id).fetch_all(&self.pool).await?;
            let (players, entrants) = players.into_iter().map(|(player, entrant)| (player as Player, entrant)).unzip();
            let matches = sqlx::query(
                "SELECT status IN ('finished', 'failed') AS is_over, played FROM matches WHERE bout_id = $1 ORDER BY id",
            );
            let matches = matches.bind(id).fetch_all(&self.pool).await?;
            let is_over = matches.iter().all(|row| row.get("is_over"));
            let matches = matches.iter().map(|row| row.json::<Option<Played>>("played")).collect::<Result<_, _>>()?;
            bouts.push(OpenBout { id, seating: row.json("seating")?, players, entrants, is_over, matches });
        }
        Ok(bouts)
    }

    /// Closes bouts, by id. One without a result counts for nobody.
    pub(crate) async fn close_bouts(&self, bouts: Vec<(i64, Option<BoutResult>)>) -> Result<(), StoreError> {
        let mut transaction = self.write().await?;
        for (id, result) in bouts {
            let update = sqlx::query("UPDATE bouts SET is_open = 0, result = $2 WHERE id = $1");
            update.bind(id).bind(result.map(pack)).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Ends the epochs that have no open bout, which opens their replays. Returns whether there were any.
    pub(crate) async fn end_idle_epochs(&self, competition_id: i64) -> Result<bool, StoreError> {
        let idle = sqlx::query_scalar(
            "SELECT id FROM epochs WHERE competition_id = $1
                 AND NOT EXISTS (SELECT 1 FROM bouts WHERE epoch_id = epochs.id AND is_open = 1)",
        );
        let idle: Vec<i64> = idle.bind(competition_id).fetch_all(&self.pool).await?;
        for &id in &idle {
            let mut transaction = self.write().await?;
            for statement in [
                "UPDATE matches SET sealed = 0 WHERE bout_id IN (SELECT id FROM bouts WHERE epoch_id = $1)",
                "DELETE FROM epochs WHERE id = $1",
            ] {
                sqlx::query(statement).bind(id).execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
        }
        Ok(!idle.is_empty())
    }

    pub(crate) async fn bout_results(&self, terms_id: i64) -> Result<Vec<BoutResult>, StoreError> {
        let select = sqlx::query("SELECT result FROM bouts WHERE terms_id = $1 AND result IS NOT NULL");
        Ok(select.bind(terms_id).try_map(|row| unpack(&row)).fetch_all(&self.pool).await?)
    }

    /// Those of all an entrant's versions.
    pub(crate) async fn bout_results_of(&self, terms_id: i64, entrant_id: i64) -> Result<Vec<BoutResult>, StoreError> {
        let select = sqlx::query(
            "SELECT result FROM players CROSS JOIN bout_players CROSS JOIN bouts
             WHERE entrant_id = $2 AND player_id = players.id AND bouts.id = bout_id
                 AND terms_id = $1 AND result IS NOT NULL",
        );
        Ok(select.bind(terms_id).bind(entrant_id).try_map(|row| unpack(&row)).fetch_all(&self.pool).await?)
    }
}

/// Bouts with a disqualified entrant do not count as drawn, so that the ladder makes them up to its opponents.
pub(super) async fn recount_opponents(connection: &mut SqliteConnection, entrant_id: i64) -> sqlx::Result<()> {
    let update = sqlx::query(
        "UPDATE players SET bouts_drawn = (
             SELECT count(*) FROM bout_players AS own CROSS JOIN bouts
             WHERE own.player_id = players.id AND bouts.id = own.bout_id
                 AND terms_id = (SELECT terms_id FROM competitions
                     WHERE id = (SELECT competition_id FROM entrants WHERE id = $1))
                 AND NOT EXISTS (
                     SELECT 1 FROM bout_players AS other JOIN players AS rival ON rival.id = other.player_id
                     JOIN entrants ON entrants.id = rival.entrant_id
                     WHERE other.bout_id = own.bout_id AND status = 'disqualified'))
         WHERE id IN (SELECT player_id FROM bout_players WHERE bout_id IN (
             SELECT bout_id FROM bout_players WHERE player_id IN (SELECT id FROM players WHERE entrant_id = $1)))",
    );
    update.bind(entrant_id).execute(connection).await.map(drop)
}

/// Its id and its secret.
async fn present_epoch(connection: &mut SqliteConnection, competition_id: i64, new: Seed) -> sqlx::Result<(i64, Seed)> {
    let select = sqlx::query("SELECT id, secret FROM epochs WHERE competition_id = $1 AND ends_at > $2");
    if let Some(row) = select.bind(competition_id).bind(now()).fetch_optional(&mut *connection).await? {
        return Ok((row.try_get("id")?, row.parsed("secret")?));
    }
    let insert = sqlx::query("INSERT INTO epochs (competition_id, secret, ends_at) VALUES ($1, $2, $3)");
    let insert = insert.bind(competition_id).bind(new.to_string()).bind(now() + EPOCH_SECONDS);
    Ok((insert.execute(connection).await?.last_insert_rowid(), new))
}

/// The layout is spelled out here because stored rows depend on it.
fn pack(BoutResult { players, ranks, fingerprints }: BoutResult) -> Vec<u8> {
    postcard::to_allocvec(&(players, ranks, fingerprints)).expect("lists of numbers pack")
}

fn unpack(row: &SqliteRow) -> sqlx::Result<BoutResult> {
    let (players, ranks, fingerprints) = postcard::from_bytes(row.try_get(0)?).map_err(sqlx::Error::decode)?;
    Ok(BoutResult { players, ranks, fingerprints })
}
