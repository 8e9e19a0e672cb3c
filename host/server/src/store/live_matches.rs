//! Matches that people have played in. They never pass through the queue.

use fuelpit_core::replay::MatchResult;
use fuelpit_league::Played;

use super::sql::{query, to_json};
use super::{DELETED_BOT, Match, NewMatch, Shelved, Store, StoreError, User, match_bytes};

/// A student's nickname stays within their competition.
const ANY_STUDENT: &str = "a student";

/// A person in a seat.
#[derive(Clone)]
pub(crate) struct Person {
    pub(crate) user_id: i64,
    pub(crate) name: String,
    is_anonymous: bool,
}

impl Person {
    /// `competition_id` is the match's.
    pub(crate) fn new(user: &User, competition_id: Option<i64>) -> Self {
        let is_anonymous = user.classroom_id.is_some() && user.classroom_id != competition_id;
        Self { user_id: user.id, name: if is_anonymous { ANY_STUDENT } else { &user.name }.to_owned(), is_anonymous }
    }
}

pub(crate) struct LiveMatch<'a> {
    pub(crate) new: NewMatch,
    pub(crate) table_id: &'a str,
    /// By seat.
    pub(crate) people: Vec<Option<Person>>,
    pub(crate) result: &'a MatchResult,
    pub(crate) stopped: bool,
    pub(crate) replay: Shelved,
}

impl Store {
    pub(crate) async fn add_live_match(&self, live: LiveMatch<'_>) -> Result<i64, StoreError> {
        let policy = self.policy().await?;
        let mut transaction = self.database.write().await?;
        self.keep_files(&mut transaction, [&live.replay]).await?;
        let id = live.new.insert(&mut transaction).await?;
        let update = query(
            "UPDATE matches SET status = 'finished', result = $2, played = $3, replay_hash = $4, table_id = $5,
                 stopped = $6, replay_bytes = $7 WHERE id = $1",
        );
        let update = update.bind(id).bind(Match::result_for_row(live.result)).bind(to_json(&Played::from(live.result)));
        let update = update.bind(&live.replay.hash).bind(live.table_id).bind(live.stopped);
        update.bind(live.replay.size()).execute(&mut transaction).await?;
        match_bytes::enforce_quotas(&mut transaction, &[id], &policy).await?;

        for (seat, person) in (0_i64..).zip(&live.people).filter_map(|(seat, person)| Some((seat, person.as_ref()?))) {
            // Without a name of its own, a seat is shown under its account's present one.
            let name = if person.is_anonymous { ANY_STUDENT } else { "" };
            let update = query("UPDATE seats SET user_id = $3, name = $4 WHERE match_id = $1 AND seat = $2");
            update.bind(id).bind(seat).bind(person.user_id).bind(name).execute(&mut transaction).await?;
        }
        // An account may have been deleted while the game went on.
        for statement in [
            format!(
                "UPDATE seats SET name = '{DELETED_BOT}'
                 WHERE match_id = $1 AND EXISTS (SELECT 1 FROM bots WHERE id = bot_id AND file_hash = '')"
            )
            .as_str(),
            "INSERT INTO unscrubbed_seats SELECT match_id, seat FROM seats
             LEFT JOIN bots ON bots.id = bot_id LEFT JOIN users ON users.id = user_id
             WHERE match_id = $1 AND (bots.file_hash = '' OR users.status = 'deleted')",
        ] {
            query(statement).bind(id).execute(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(id)
    }

    /// The match that the game at a table has become.
    pub(crate) async fn match_of_table(&self, table_id: &str) -> Result<Option<i64>, StoreError> {
        let select = query("SELECT id FROM matches WHERE table_id = $1");
        Ok(select.bind(table_id).optional(&self.database).await?)
    }
}
