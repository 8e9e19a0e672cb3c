use std::io::{Cursor, Read};

use super::*;

fn classroom(options: &str) -> Contest {
    Contest::new(options, &json!({"private": true}))
}

#[test]
fn a_student_joins_with_a_code_and_resumes_on_another_computer() {
    let class = classroom("--workers 0");
    let (stranger, ada) = (class.server.stranger(), class.join("Ada"));
    let code = text(&class.created["join_code"]).to_lowercase().replace('-', " ");
    assert_eq!(
        stranger.post("/join", &json!({"code": code, "nickname": "ADA"})).problem(409),
        "the nickname ADA is taken; if it is yours, use your personal code"
    );
    assert_eq!(stranger.post("/join", &json!({"code": code})).problem(422), "choose a nickname, or log in first");

    let resumed = class.browser_after(&stranger.post("/session/code", &json!({"code": ada.personal_code})));
    let seen = resumed.get(&class.path).json(200);
    assert_eq!([&seen["entrant_id"], &seen["join_code"]], [&ada.id, &Value::Null]);

    let new_code = &class.change(&json!({"new_join_code": true}))["join_code"];
    let join = |code: &Value| stranger.post("/join", &json!({"code": code, "nickname": "Bo"}));
    assert_eq!(join(&json!(code)).problem(404), "no competition has that join code");
    join(new_code).json(201);
}

#[test]
fn the_teacher_renames_resets_and_removes_a_student() {
    let class = classroom("--workers 0");
    let (rude, _bo) = (class.join("Rude"), class.join("Bo"));
    let member = class.at(&format!("/members/{}", rude.user_id));
    let rename = |client: &Client, nickname: &str| client.send_json("PATCH", &member, &json!({"nickname": nickname}));
    assert_eq!(rename(&class.organiser, "bo").problem(409), "the nickname bo is taken");
    let renamed = rename(&class.organiser, "Polite").json(200);
    assert_eq!([&renamed["name"], &renamed["members"][0]["name"]], ["Polite"; 2]);
    rename(&rude.client, "Rude").problem(403);
    rude.client.send_json("PATCH", &rude.path, &json!({"name": "Rude"})).problem(403);

    let resume = |code: &Value| class.server.stranger().post("/session/code", &json!({"code": code})).status;
    let new_code = &class.organiser.post(&format!("{member}/code"), &Value::Null).json(201)["personal_code"];
    assert_eq!([rude.client.get("/me").status, resume(&rude.personal_code), resume(new_code)], [401, 401, 201]);

    class.organiser.send_json("DELETE", &member, &Value::Null).text(204);
    assert_eq!(resume(new_code), 401);
    assert_eq!(each(&class.list(&class.at("/entrants")), "/name"), json!(["Bo"]));
}

#[test]
fn the_teacher_alone_sees_copies_flagged_however_they_were_saved() {
    Desk::with_python();
    let class = classroom("--workers 0");
    let [ada, bo, cy] = ["Ada", "Bo", "Cy"].map(|nickname| class.join(nickname));
    ada.submit(b"def turn(message):\n    print(1)\n");
    bo.submit(b"\xef\xbb\xbfdef turn(message):\r\n\tprint(1)");
    cy.submit(b"def turn(message):\n    print(2)\n");
    let flagged = |client: &Client| each(&items(&client.get(&class.at("/entrants"))), "/identical_to/0/name");
    assert_eq!(flagged(&class.organiser), json!([null, "Ada", "Bo"]));
    assert_eq!(flagged(&cy.client), json!([null, null, null]));
}

#[test]
fn hostile_names_stay_text_in_pages_spreadsheets_and_zips() {
    let class = classroom("");
    let students = ["=cmd|' /C calc'!A0", "../<b>\"Zoë\", 李"].map(|nickname| class.join(nickname));
    students[1].submit(&crashing_in(1));
    students[0].submit(&crashing_in(2));
    students[1].submit(&crashing_in(4));
    let tournament = class.begin(&json!({}));
    class.finished(&tournament);

    let page = class.organiser.page(&format!("/matches/{}", class.matches()[0]["id"])).text(200);
    assert!(page.contains("Zoë") && !page.contains("<b>\"Zoë"));
    let (formula, quoted) = ("\"'=cmd|' /C calc'!A0\"", "\"../<b>\"\"Zoë\"\", 李\"");
    let standings = class.organiser.get(&format!("{tournament}/standings.csv")).text(200);
    let rows: Vec<&str> = standings.split("\r\n").collect();
    assert!(rows[0].starts_with("\u{feff}\"Rank\",\"Entrant\",\"Members\""), "{standings}");
    assert!(rows[1].starts_with(&format!("1,{quoted},{quoted},\"no\",2,2,0,0,")), "{standings}");
    assert!(rows[2].starts_with(&format!("2,{formula},{formula},\"no\",0,0,0,2,")), "{standings}");
    let leaderboard = class.organiser.get(&class.at("/standings.csv")).text(200);
    assert!(leaderboard.ends_with(&format!("\r\n,{quoted},{quoted},\"bot\",2,,,,0,0,0\r\n")), "{leaderboard}");

    let mut zip = zip::ZipArchive::new(Cursor::new(class.organiser.get(&class.at("/submissions.zip")).body)).unwrap();
    let files = [
        ("=cmd_' _C calc'!A0 (1)/bot v1 (2).wasm", 2),
        ("____b__Zoë_, 李 (2)/earlier/bot v1 (1).wasm", 1),
        ("____b__Zoë_, 李 (2)/bot v2 (3).wasm", 4),
    ];
    assert_eq!(zip.len(), files.len());
    for (path, turn) in files {
        let mut file = Vec::new();
        zip.by_name(path).unwrap().read_to_end(&mut file).unwrap();
        assert_eq!(file, crashing_in(turn));
    }
}
