//! The data folders that each release has left in `tests/released`.

use super::*;
use crate::released::{folder, releases};
use crate::server::storage::copy;

const PASSWORD: &str = "long enough";

/// A later release may add fields.
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().for_each(|(key, value)| assert_holds(&now[key], value, &format!("{place}/{key}")));
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then, place));
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn each_releases_data_folder_opens_whole_and_its_tournament_goes_on() {
    for release in releases() {
        let desk = Desk::new();
        copy(&release.join("data"), &desk.path("data"));
        let noted: Value = serde_json::from_slice(&fs::read(release.join("answers.json")).unwrap()).unwrap();
        let server = Server::start(&desk, "--workers 0 --no-house-matches");
        let admin = server.holder_of(text(&noted["token"]));
        for (path, answer) in noted["answers"].as_object().unwrap() {
            assert_holds(&admin.get(path).json(200), answer, path);
        }
        for bot in items(&admin.get("/bots")) {
            assert_eq!(fuelpit_sandbox::hash_of(&admin.get(&format!("/bots/{}/file", bot["id"])).body), bot["hash"]);
        }
        server.stranger().post("/session", &json!({"name": "Known", "password": PASSWORD})).json(201);
        server.stranger().post("/session/code", &json!({"code": noted["personal_code"]})).json(201);

        let contest = Contest { desk, server, organiser: admin, created: Value::Null, path: String::new() }.restart("");
        for tournament in ["/tournaments/1", "/tournaments/2"] {
            assert_eq!(ranking(&contest.finished(tournament)), ["Cy", "Bo", "Ada"]);
            contest.desk.write("bundle.zip", contest.organiser.get(&format!("{tournament}/bundle")).body);
            contest.desk.output("verify bundle.zip", 0);
        }
    }
}

/// A class with a rested ladder, one tournament that is over and one that has not begun.
#[test]
#[ignore = "it writes this release's fixture"]
fn record_this_releases_data_folder() {
    let contest = Contest::new("", &json!({"private": true, "ladder_bouts": 2}));
    let students = ["Ada", "Bo", "Cy"].map(|name| contest.join(name));
    for (turn, student) in [2, 4, 6].into_iter().zip(&students) {
        student.submit(&crashing_in(turn));
    }
    contest.server.stranger().post("/users", &json!({"name": "Known", "password": PASSWORD})).json(201);
    contest.organiser.post("/announcements", &json!({"text": "The final is on Friday."})).json(201);
    contest.rested(2);
    contest.finished(&contest.begin(&json!({})));
    let contest = contest.restart("--workers 0");
    let before = contest.matches().len();
    contest.begin(&json!({"format": "round-robin"}));
    until(|| (contest.matches().len() == before + 6).then_some(()));

    let paths = [
        "/me",
        "/admin/users",
        "/announcements",
        "/bots",
        "/competitions/1",
        "/competitions/1/entrants",
        "/competitions/1/leaderboard",
        "/matches/1",
        "/tournaments/1",
    ];
    let answers =
        serde_json::Map::from_iter(paths.map(|path| (path.to_owned(), contest.organiser.get(path).json(200))));
    let token = contest.organiser.headers[0].1.trim_start_matches("Bearer ");
    let noted = json!({"token": token, "personal_code": students[0].personal_code, "answers": answers});

    let release = folder().join(env!("CARGO_PKG_VERSION"));
    assert!(!release.join("data").exists(), "a release's fixture never changes");
    contest.desk.output("admin backup arena.zip", 0);
    contest.desk.output("admin restore arena.zip --data still", 0);
    fs::remove_file(contest.desk.path("still/migrate.lock")).unwrap();
    copy(&contest.desk.path("still"), &release.join("data"));
    fs::write(release.join("answers.json"), format!("{noted:#}\n")).unwrap();
}
