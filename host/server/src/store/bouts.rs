//! The ladder's bouts, and the epochs that their seeds come from. A player here is the id of a row of `players`.

use fuelpit_core::Seed;
use fuelpit_league::{BoutResult, Played, Player, Seating, derive_seed};

use super::sql::{FromRow, Row, Transaction, query};
use super::{Competition, MatchSettings, NewMatch, NewSeat, Origin, Store, StoreError, WorkerId, now};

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
    pub(crate) entrants: Vec<i64>,
    /// Whether none of its matches is queued or running.
    pub(crate) is_over: bool,
}

impl FromRow for Fielded {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        Ok(Self {
            player_id: row.get("player_id")?,
            entrant_id: row.get("entrant_id")?,
            bot_id: row.get("bot_id")?,
            elo: row.get("elo")?,
            bouts_drawn: row.get("bouts_drawn")?,
        })
    }
}

impl Store {
    /// The best first. Suspended bots are left out.
    pub(crate) async fn field(&self, competition_id: i64) -> Result<Vec<Fielded>, StoreError> {
        let select = query(
            "SELECT player_id, entrant_id, bot_id, elo, bouts_drawn FROM entrants JOIN players ON players.id = player_id
             WHERE competition_id = $1 AND status = 'active'
                 AND bot_id NOT IN (SELECT bots.id FROM suspensions JOIN bots USING (file_hash))
             ORDER BY elo DESC NULLS LAST, entrant_id",
        );
        Ok(select.bind(competition_id).all(&self.database).await?)
    }

    /// Queues the bouts' matches. `secret` is used only if it is time for a new epoch.
    pub(crate) async fn add_bouts(
        &self,
        scheduler: WorkerId,
        competition: &Competition,
        bouts: &[Vec<Fielded>],
        secret: Seed,
    ) -> Result<(), StoreError> {
        let mut transaction = self.write_as(scheduler).await?;
        let (epoch_id, secret) = present_epoch(&mut transaction, competition.id, secret).await?;
        for players in bouts {
            let insert = query("INSERT INTO bouts (terms_id, epoch_id, is_open) VALUES ($1, $2, 1)");
            let insert = insert.bind(competition.terms_id).bind(epoch_id);
            let bout_id = insert.insert(&mut transaction).await?;
            for (place, player) in (0_i64..).zip(players) {
                let insert = query("INSERT INTO bout_players (bout_id, place, player_id) VALUES ($1, $2, $3)");
                insert.bind(bout_id).bind(place).bind(player.player_id).execute(&mut transaction).await?;
                let count = query("UPDATE players SET bouts_drawn = bouts_drawn + 1 WHERE id = $1");
                count.bind(player.player_id).execute(&mut transaction).await?;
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
        let select = query(
            "SELECT bouts.id, entrant_id,
                 NOT EXISTS (SELECT 1 FROM matches WHERE bout_id = bouts.id AND status NOT IN ('finished', 'failed'))
             FROM bouts JOIN bout_players ON bout_players.bout_id = bouts.id JOIN players ON players.id = player_id
             WHERE epoch_id IN (SELECT id FROM epochs WHERE competition_id = $1) AND is_open = 1
             ORDER BY bouts.id, place",
        );
        let mut bouts: Vec<OpenBout> = Vec::new();
        for (id, entrant_id, is_over) in select.bind(competition_id).all(&self.database).await? {
            match bouts.last_mut().filter(|bout| bout.id == id) {
                Some(bout) => bout.entrants.push(entrant_id),
                None => bouts.push(OpenBout { id, entrants: vec![entrant_id], is_over }),
            }
        }
        Ok(bouts)
    }

    pub(crate) async fn close_bouts(&self, scheduler: WorkerId, ids: Vec<i64>) -> Result<(), StoreError> {
        let mut transaction = self.write_as(scheduler).await?;
        for id in ids {
            close(&mut transaction, id).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Ends the epochs that have no open bout, which opens their replays. Returns whether there were any.
    pub(crate) async fn end_idle_epochs(&self, competition_id: i64) -> Result<bool, StoreError> {
        let idle = query(
            "SELECT id FROM epochs WHERE competition_id = $1
                 AND NOT EXISTS (SELECT 1 FROM bouts WHERE epoch_id = epochs.id AND is_open = 1)",
        );
        let idle: Vec<i64> = idle.bind(competition_id).all(&self.database).await?;
        for &id in &idle {
            let mut transaction = self.database.write().await?;
            for statement in [
                "UPDATE matches SET sealed = 0 WHERE bout_id IN (SELECT id FROM bouts WHERE epoch_id = $1)",
                "DELETE FROM epochs WHERE id = $1",
            ] {
                query(statement).bind(id).execute(&mut transaction).await?;
            }
            transaction.commit().await?;
        }
        Ok(!idle.is_empty())
    }

    pub(crate) async fn bout_results(&self, terms_id: i64) -> Result<Vec<BoutResult>, StoreError> {
        let select = query("SELECT result FROM bouts WHERE terms_id = $1 AND result IS NOT NULL");
        Ok(select.bind(terms_id).all(&self.database).await?)
    }

    /// Those of all an entrant's versions.
    pub(crate) async fn bout_results_of(&self, terms_id: i64, entrant_id: i64) -> Result<Vec<BoutResult>, StoreError> {
        let select = query(
            "SELECT result FROM players CROSS JOIN bout_players CROSS JOIN bouts
             WHERE entrant_id = $2 AND player_id = players.id AND bouts.id = bout_id
                 AND terms_id = $1 AND result IS NOT NULL",
        );
        Ok(select.bind(terms_id).bind(entrant_id).all(&self.database).await?)
    }
}

/// Works out a bout's result from its matches, afresh if it has one. One without a result counts for nobody.
pub(super) async fn close(transaction: &mut Transaction, id: i64) -> sqlx::Result<()> {
    let terms = query("SELECT seating FROM bouts JOIN terms ON terms.id = terms_id WHERE bouts.id = $1").bind(id);
    let seating: Seating = terms.one::<Row>(&mut *transaction).await?.json("seating")?;
    let players = query("SELECT player_id FROM bout_players WHERE bout_id = $1 ORDER BY place").bind(id);
    let players: Vec<_> = players.all::<i64>(&mut *transaction).await?.into_iter().map(|id| id as Player).collect();
    let matches = query("SELECT played FROM matches WHERE bout_id = $1 ORDER BY id").bind(id);
    let matches = matches.rows(&mut *transaction).await?;
    let matches: Option<Vec<Played>> =
        matches.iter().map(|row| row.json::<Option<Played>>("played")).collect::<Result<_, _>>()?;
    let result = matches.map(|matches| pack(seating.result(&players, &matches)));
    let update = query("UPDATE bouts SET is_open = 0, result = $2 WHERE id = $1");
    update.bind(id).bind(result).execute(transaction).await.map(drop)
}

/// Bouts with a disqualified entrant do not count as drawn, so that the ladder makes them up to its opponents.
pub(super) async fn recount_opponents(transaction: &mut Transaction, entrant_id: i64) -> sqlx::Result<()> {
    let update = query(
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
    update.bind(entrant_id).execute(transaction).await.map(drop)
}

/// Its id and its secret.
async fn present_epoch(transaction: &mut Transaction, competition_id: i64, new: Seed) -> sqlx::Result<(i64, Seed)> {
    let select = query("SELECT id, secret FROM epochs WHERE competition_id = $1 AND ends_at > $2");
    if let Some(row) = select.bind(competition_id).bind(now()).optional::<Row>(&mut *transaction).await? {
        return Ok((row.get("id")?, row.parsed("secret")?));
    }
    let insert = query("INSERT INTO epochs (competition_id, secret, ends_at) VALUES ($1, $2, $3)");
    let insert = insert.bind(competition_id).bind(new.to_string()).bind(now() + EPOCH_SECONDS);
    Ok((insert.insert(transaction).await?, new))
}

/// The layout is spelled out here because stored rows depend on it.
fn pack(BoutResult { players, ranks, fingerprints }: BoutResult) -> Vec<u8> {
    postcard::to_allocvec(&(players, ranks, fingerprints)).expect("lists of numbers pack")
}

impl FromRow for BoutResult {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        let (players, ranks, fingerprints) = postcard::from_bytes(row.get("result")?).map_err(sqlx::Error::decode)?;
        Ok(Self { players, ranks, fingerprints })
    }
}
