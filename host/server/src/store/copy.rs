//! Copies every row of an arena from either kind of database to either, and lists the files that they name.

use std::collections::BTreeSet;

use futures_util::TryStreamExt;

use super::Shelf;
use super::sql::{Database, Row, Transaction, query};

/// Each comes after those that it refers to.
const TABLES: [&str; 31] = [
    "arena",
    "users",
    "credentials",
    "invitations",
    "policy",
    "announcements",
    "audit",
    "workers",
    "quarantines",
    "terms",
    "competitions",
    "entrants",
    "members",
    "bots",
    "bot_parts",
    "players",
    "submissions",
    "rating_history",
    "epochs",
    "bouts",
    "bout_players",
    "tournaments",
    "entries",
    "matches",
    "seats",
    "unscrubbed_seats",
    "flags",
    "discards",
    "drafts",
    "strikes",
    "suspensions",
];

const ROWS_AT_A_TIME: usize = 200;

/// Whether nobody has used it for anything but the house matches.
pub(super) async fn is_unused(transaction: &mut Transaction) -> sqlx::Result<bool> {
    query("SELECT NOT EXISTS (SELECT 1 FROM users)").one(transaction).await
}

/// Replaces all that `to` has with what `from` has now. Returns how many rows that is.
pub(super) async fn copy_rows(from: &Database, to: &mut Transaction) -> sqlx::Result<usize> {
    let mut from = from.snapshot().await?;
    for table in TABLES.iter().rev() {
        query(format!("DELETE FROM {table}")).execute(&mut *to).await?;
    }
    let mut count = 0;
    for table in TABLES {
        let mut chunks = from.stream(&query(format!("SELECT * FROM {table}"))).try_chunks(ROWS_AT_A_TIME);
        while let Some(rows) = chunks.try_next().await.map_err(|error| error.1)? {
            count += rows.len();
            insert(to, table, rows).await?;
        }
    }
    copy_last_ids(&mut from, to).await?;
    Ok(count)
}

async fn insert(to: &mut Transaction, table: &str, rows: Vec<Row>) -> sqlx::Result<()> {
    let mut insert = query(format!("INSERT INTO {table} ({}) VALUES ", rows[0].columns.join(", ")));
    for (index, row) in rows.into_iter().enumerate() {
        insert.push(if index == 0 { "(" } else { ", (" });
        for (index, value) in row.values.into_iter().enumerate() {
            insert.push(if index == 0 { "" } else { ", " }).push_value(value);
        }
        insert.push(")");
    }
    insert.execute(to).await.map(drop)
}

/// So that the id of a row which has been deleted never comes again.
async fn copy_last_ids(from: &mut Transaction, to: &mut Transaction) -> sqlx::Result<()> {
    let select = if from.is_postgres() {
        "SELECT replace(sequencename, '_id_seq', ''), last_value FROM pg_sequences
         WHERE schemaname = current_schema() AND last_value IS NOT NULL"
    } else {
        "SELECT name, seq FROM sqlite_sequence WHERE seq > 0"
    };
    let statements: &[&str] = if to.is_postgres() {
        &["SELECT setval(pg_get_serial_sequence($1, 'id'), $2)"]
    } else {
        &["DELETE FROM sqlite_sequence WHERE name = $1 AND seq <= $2", "INSERT INTO sqlite_sequence VALUES ($1, $2)"]
    };
    for (table, last_id) in query(select).all::<(String, i64)>(from).await? {
        for &statement in statements.iter().filter(|_| TABLES.contains(&table.as_str())) {
            query(statement).bind(&table).bind(last_id).execute(&mut *to).await?;
        }
    }
    Ok(())
}

pub(super) async fn named_files(database: &Database) -> sqlx::Result<BTreeSet<(Shelf, String)>> {
    let select = query(
        "SELECT 'bots' AS shelf, file_hash AS hash FROM bots
         UNION SELECT 'bots', draft_hash FROM seats WHERE draft_hash IS NOT NULL
         UNION SELECT 'replays', replay_hash FROM matches WHERE replay_hash IS NOT NULL",
    );
    let is_hash = |hash: &str| hash.len() == 64 && hash.bytes().all(|digit| digit.is_ascii_hexdigit());
    let mut files = BTreeSet::new();
    let mut snapshot = database.snapshot().await?;
    let mut rows = snapshot.stream(&select);
    while let Some(row) = rows.try_next().await? {
        if is_hash(row.get("hash")?) {
            files.insert((row.word("shelf")?, row.get("hash")?));
        }
    }
    Ok(files)
}
