//! The data folder: full, from a later release, and restored.

use std::collections::BTreeMap;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection};

use super::*;

/// The first column of each row, as text.
pub(super) fn query(folder: &Path, sql: &str) -> Vec<String> {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let mut connection = SqliteConnectOptions::new().filename(folder.join("arena.sqlite")).connect().await.unwrap();
        let rows = sqlx::query_scalar(AssertSqlSafe(sql)).fetch_all(&mut connection).await.unwrap();
        connection.close().await.unwrap();
        rows
    })
}

impl Desk {
    /// Changes its arena's rows, wherever they are.
    pub(super) fn execute(&self, sql: &str) {
        #[cfg(target_os = "linux")]
        if let Some(database) = self.database() {
            return crate::services::Postgres::execute(&database, sql);
        }
        query(&self.path("data"), sql);
    }
}

fn tables(folder: &Path) -> BTreeMap<String, Vec<String>> {
    let rows = |table: String| {
        let columns = query(folder, &format!("SELECT 'quote(' || name || ')' FROM pragma_table_info('{table}')"));
        let rows = query(folder, &format!("SELECT {} FROM {table} ORDER BY 1", columns.join(" || ',' || ")));
        (table, rows)
    };
    query(folder, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> '_sqlx_migrations'")
        .into_iter()
        .map(rows)
        .collect()
}

type Files = BTreeMap<PathBuf, Vec<u8>>;

/// An arena's rows by table, its bots and its replays.
pub(super) fn contents(folder: &Path) -> (BTreeMap<String, Vec<String>>, Files, Files) {
    (tables(folder), files(&folder.join("bots")), files(&folder.join("replays")))
}

/// By their paths in the folder.
fn files(folder: &Path) -> Files {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            files.extend(self::files(&entry.path()).into_iter().map(|(path, bytes)| (name.join(path), bytes)));
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

pub(super) fn copy(from: &Path, to: &Path) {
    for (path, bytes) in files(from) {
        fs::create_dir_all(to.join(&path).parent().unwrap()).unwrap();
        fs::write(to.join(path), bytes).unwrap();
    }
}

#[test]
fn a_folder_from_a_newer_release_is_refused_and_not_a_byte_of_it_changes() {
    let desk = Desk::new();
    desk.output("admin add-user Ada", 0);
    let from_the_future = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
        VALUES (9999, 'later', 1, x'00', 0) RETURNING description";
    assert_eq!(query(&desk.path("data"), from_the_future), ["later"]);

    let before = files(&desk.path("data"));
    for command in ["serve --listen 0", "admin add-user Bo", "admin backup arena.zip"] {
        let (_, error) = desk.output(command, 1);
        assert!(error.contains("written by a newer release of fuelpit, and has been left as it is"), "{error}");
        assert!(files(&desk.path("data")) == before, "{command}");
    }
}

#[test]
fn a_restored_backup_has_every_row_and_file_of_the_original() {
    let desk = Desk::new();
    copy(&crate::released::folder().join("0.1.0/data"), &desk.path("data"));
    desk.output("admin backup arena.zip", 0);
    desk.output("admin restore arena.zip --data copy", 0);

    let [original, restored] = ["data", "copy"].map(|folder| contents(&desk.path(folder)));
    assert!(["users", "bots", "matches", "tournaments", "bouts"].iter().all(|table| !original.0[*table].is_empty()));
    assert!(restored == original);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_refuses_writes_in_plain_words_and_nothing_acknowledged_is_lost() {
    let desk = Desk::new();
    fs::create_dir(desk.path("data")).unwrap();
    let on_a_small_disk = |program: &str| {
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--mount", "sh", "-c"]).current_dir(desk.path(""));
        command.arg(format!("mount -t tmpfs -o size=16m tmpfs data && exec {program}"));
        command.envs(desk.command("").get_envs().filter_map(|(name, value)| Some((name, value?))));
        command
    };
    if !on_a_small_disk("true").output().is_ok_and(|output| output.status.success()) {
        return eprintln!("skipped: this user may not mount a small disk");
    }
    let server =
        Server::spawn(&mut on_a_small_disk(&format!("'{FUELPIT}' serve --listen 0 --workers 1 --no-house-matches")));
    let disk = PathBuf::from(format!("/proc/{}/root{}", server.process.id(), desk.path("data").display()));
    let signed_up = server.stranger().post("/users", &json!({"name": "Ada", "password": "long enough"}));
    let ada =
        server.stranger().with("cookie", signed_up.headers["set-cookie"].to_str().unwrap().split(';').next().unwrap());
    let bot = ada.upload("early", house_bot("@starter")).json(201)["id"].take();
    let order = json!({"game": "miners", "bots": [bot, "@idle"]});
    let mut queued = vec![ada.post("/matches", &order).json(201)["id"].take()];

    let filled = fs::write(disk.join("filler"), vec![0; 16 << 20]);
    assert_eq!(filled.unwrap_err().kind(), std::io::ErrorKind::StorageFull);
    let sentence = "the server's disk is full, so nothing was saved; tell its admin";
    assert_eq!(ada.upload("late", house_bot("@champion")).problem(507), sentence);
    // The database may have some room left in its own files.
    let refusal = until(|| match ada.post("/matches", &order) {
        answer if answer.status == 201 => {
            queued.push(answer.json(201)["id"].take());
            None
        }
        answer => Some(answer.problem(507)),
    });
    assert_eq!(refusal, sentence);
    ada.page("/matches").text(200);
    assert_eq!(ada.get(&format!("/bots/{bot}/file")).body, house_bot("@starter"));

    fs::remove_file(disk.join("filler")).unwrap();
    assert_eq!(ada.upload("late", house_bot("@champion")).json(201)["version"], 1);
    for id in queued {
        ada.wait_for(&id, "finished");
        desk.write("match.fpr", ada.get(&format!("/matches/{id}/replay")).body);
        desk.output("verify match.fpr", 0);
    }
}
