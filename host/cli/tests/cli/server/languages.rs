//! The whole loop in each language, outside the checkout: `new`, `build`, `check`, `run` and `upload`.

use super::*;

fn the_server_plays_what_was_played_here(desk: &Desk, language: &str) {
    // A project must keep out of any workspace that it finds itself in.
    desk.write("Cargo.toml", "[workspace]\nresolver = \"3\"\n");
    desk.write("package.json", r#"{"workspaces": ["*"]}"#);
    let server = Server::start(desk, "--no-house-matches");
    let ada = server.logged_in(desk, "Ada");

    let folder = "Zoë's";
    desk.output(&format!("new mages {folder} --lang {language}"), 0);
    let built = desk.json(&format!("build {folder}"));
    let checked = desk.json(&format!("check {folder}"));
    let here = desk.json(&format!("run mages {folder} @random --seed 7"));
    let uploaded = desk.json(&format!("upload {folder}"));
    assert_eq!(built["language"], language);
    assert_eq!([&checked["hash"], &uploaded["hash"]], [&built["hash"]; 2]);
    assert_eq!(fields(&here["seats"][0], ["name", "rank", "faults"]), json!([folder, 1, []]));

    let queued = ada.post("/matches", &json!({"game": "mages", "bots": [uploaded["id"], "@random"], "seed": 7}));
    assert_eq!(ada.wait_for(&queued.json(201)["id"], "finished")["result"], here);
    assert!(!desk.path("node_modules").exists() && !desk.path("target").exists());
}

#[test]
fn rust() {
    the_server_plays_what_was_played_here(&Desk::new(), "rust");
}

#[test]
fn python() {
    the_server_plays_what_was_played_here(&Desk::with_python(), "python");
}

#[test]
fn c() {
    the_server_plays_what_was_played_here(&Desk::new(), "c");
}

#[test]
fn assemblyscript() {
    the_server_plays_what_was_played_here(&Desk::new(), "assemblyscript");
}
