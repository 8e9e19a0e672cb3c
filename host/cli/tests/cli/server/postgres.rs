//! An arena whose rows are in PostgreSQL.

use super::storage::{contents, copy};
use super::*;
use crate::services::Postgres;

/// While this names a PostgreSQL server, each desk has a database there.
const SERVER: &str = "FUELPIT_TEST_POSTGRES";

/// Those that use the store through the API alone.
const STORE_TESTS: [&str; 13] = [
    "server::accounts::",
    "server::admin::",
    "server::bots::",
    "server::matches::",
    "server::live::takeover::",
    "competitions::access::",
    "competitions::classroom::",
    "competitions::faults::",
    "competitions::ladder::",
    "competitions::live::",
    "competitions::p",
    "competitions::queue::",
    "competitions::t",
];

/// These read SQLite's file, or rely on its having one server.
const SQLITE_ONLY: [&str; 3] = ["the_data_folder_holds_no", "a_backup_taken_while_serving", "the_printed_link_makes"];

impl Desk {
    /// The URL of its own database, if the tests are running on PostgreSQL.
    pub(crate) fn database(&self) -> Option<String> {
        let server = std::env::var(SERVER).ok()?;
        if !self.path("database").exists() {
            let name = self.path("").file_name().unwrap().to_str().unwrap().replace('.', "");
            self.write("database", Postgres::create(&server, &name));
        }
        Some(self.read("database"))
    }
}

#[test]
fn the_stores_tests_pass_on_postgresql_too() {
    let Some(postgres) = Postgres::start(false) else { return };
    let mut tests = Command::new(std::env::current_exe().unwrap());
    tests.args(SQLITE_ONLY.iter().flat_map(|name| ["--skip", name]));
    let output = tests.args(STORE_TESTS).env(SERVER, postgres.url()).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{report}");
    assert!(STORE_TESTS.iter().all(|name| report.contains(name)), "{report}");
}

#[test]
fn an_arena_that_has_moved_there_and_back_has_every_row_and_file() {
    let Some(postgres) = Postgres::start(false) else { return };
    let (desk, url) = (Desk::new(), Postgres::create(&postgres.url(), "arena"));
    copy(&crate::released::folder().join("0.1.0/data"), &desk.path("data"));
    desk.output("admin backup before.zip", 0);
    // The id of a deleted row must not come again.
    storage::query(&desk.path("data"), "DELETE FROM announcements RETURNING text");
    let before = contents(&desk.path("data"));

    let (said, _) = desk.output(&format!("admin move --database {url}"), 0);
    assert!(said.contains("rows to postgres://arena@127.0.0.1:") && !said.contains("word"), "{said}");
    assert!(contents(&desk.path("data")) == before);
    Postgres::execute(&url, &fs::read_to_string(crate::released::folder().join("0.1.0/postgres.sql")).unwrap());
    // The fixture's server was killed, and in PostgreSQL nobody should wait for it.
    storage::query(&desk.path("data"), "UPDATE workers SET seen_at = 0");
    let before = contents(&desk.path("data"));
    desk.output(&format!("admin backup after.zip --database {url}"), 0);
    desk.output("admin restore after.zip --data back", 0);
    assert_eq!(contents(&desk.path("back")).0, before.0);
    assert!(contents(&desk.path("back")) == before);

    let server = Server::start(&desk, &format!("--database {url} --workers 0 --no-house-matches"));
    let admin = server.user(&desk, &format!("Later --admin --database {url}"));
    assert_eq!(admin.post("/announcements", &json!({"text": "Moved"})).json(201)["id"], 2);
    assert!(desk.output("serve --listen 0", 1).1.contains("this arena has moved to PostgreSQL"));
    fs::remove_file(desk.path("data/moved-to-postgresql")).unwrap();
    let (_, error) = desk.output(&format!("admin move --database {url}"), 1);
    assert!(error.ends_with("that database already holds an arena with accounts; create an empty one\n"), "{error}");
}

#[test]
fn what_would_lose_files_or_rows_is_refused_in_plain_words() {
    let Some(mut postgres) = Postgres::start(false) else { return };
    let (desk, url) = (Desk::new(), Postgres::create(&postgres.url(), "arena"));
    let refused = |arguments: &str, code: i32, cause: &str| {
        let (_, error) = desk.output(arguments, code);
        assert!(error.contains(cause) && !error.contains("ss%2Fword") && error.lines().count() == 1, "{error}");
    };
    let laptop = Server::start(&desk, "--workers 0");
    refused(&format!("admin move --database {url}"), 1, "another fuelpit server is using this data folder");
    drop(laptop);
    refused(&format!("serve --listen 0 --database {url}"), 1, "belong to another arena");
    let server = Server::start(&desk, &format!("--workers 0 --data shared --database {url}"));
    refused(&format!("serve --listen 0 --data own --database {url}"), 1, "bots and replays are somewhere else");

    refused(&format!("admin add-user Ada --database {url}x"), 1, "database \"arenax\" does not exist");
    refused(&format!("admin add-user Ada --database {}", url.replace("word@", "words@")), 1, "password authentication");
    refused(&format!("admin add-user Ada --database {}", url.replace("postgres:", "mysql:")), 2, "postgres://USER");
    Postgres::execute(&url, "INSERT INTO _sqlx_migrations VALUES (9999, 'later', now(), TRUE, '', 0)");
    refused(&format!("admin add-user Ada --database {url}"), 1, "written by a newer release of fuelpit");

    // PostgreSQL's text has no U+0000.
    server.stranger().get("/bots?name=a%00b").json(200);
    postgres.kill();
    refused(&format!("admin add-user Ada --database {url}"), 1, "onnection refused");
}
