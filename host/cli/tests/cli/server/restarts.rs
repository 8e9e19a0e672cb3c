use std::io::{BufRead, BufReader};

use super::*;

#[test]
fn queued_matches_and_uploads_survive_a_kill() {
    let (desk, server, ada) = arena("--workers 0");
    let bot = ada.upload("mine", house_bot("@starter")).json(201);
    let id = ada.queue(&json!([bot["id"], "@idle"]));
    drop(server);

    let server = Server::start(&desk, "");
    let finished = ada.at(&server).wait_for(&id, "finished");
    assert_eq!(finished["result"]["seats"][0]["rank"], 1);
    // No second round of house matches was queued behind it.
    assert_eq!(ada.at(&server).get("/matches").json(200)["items"][0]["id"], id);
}

#[test]
fn a_running_match_is_played_again_after_a_kill_and_blocks_no_request() {
    let (desk, server, ada) = arena("--workers 1 --no-house-matches");
    let bot = ada.upload("spinner", &bot_that_in_turn(9, "(loop (br 0))", "")).json(201);
    let id = ada.queue(&json!([bot["id"], "@idle"]));
    ada.wait_for(&id, "running");
    assert_eq!(ada.page("/healthz").text(200), "ok\n");
    drop(server);

    let server = Server::start(&desk, "--workers 0");
    assert_eq!(ada.at(&server).get(&format!("/matches/{id}")).json(200)["status"], "queued");
    drop(server);
    let server = Server::start(&desk, "");
    let fault = &ada.at(&server).wait_for(&id, "finished")["result"]["seats"][0]["faults"][0];
    assert_eq!([&fault["turn"], &fault["kind"]], [&json!(9), &json!("out_of_fuel")]);
}

#[test]
fn a_second_server_cannot_take_the_folder_or_the_port() {
    let (desk, server, _) = arena("--workers 0");
    desk.assert_error(
        "serve --listen 127.0.0.1:0",
        1,
        "cannot open data: another fuelpit server is using this data folder",
    );
    desk.assert_error(
        "serve --listen 0 --data data/serve.lock",
        1,
        "cannot open data/serve.lock: it is a file, not a folder",
    );
    let address = server.url.trim_start_matches("http://");
    let (_, error) = desk.output(&format!("serve --data other --listen {address}"), 1);
    assert!(error.starts_with(&format!("error: cannot listen on {address}: ")) && error.ends_with("with --listen\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn sigterm_lets_the_running_match_finish_starts_no_other_and_stops_cleanly() {
    use rustix::process::Signal;

    use crate::processes::{children_of, signal};

    let (desk, mut server, ada) = arena("--workers 1 --no-house-matches");
    let bots = json!(["@idle", "@idle"]);
    ada.wait_for(&ada.queue(&bots), "finished");
    let cells = children_of(server.process.id(), "cell-for-parent");
    cells.iter().for_each(|&cell| signal(cell, Signal::STOP));
    let ids = [(); 2].map(|()| ada.queue(&bots));
    ada.wait_for(&ids[0], "running");
    signal(server.process.id(), Signal::TERM);
    // It closes its port once it is stopping.
    until(|| std::net::TcpStream::connect(server.url.trim_start_matches("http://")).err());
    cells.iter().for_each(|&cell| signal(cell, Signal::CONT));
    assert!(server.process.wait().unwrap().success());
    assert!(desk.path("data/arena.sqlite").exists() && !desk.path("data/arena.sqlite-wal").exists());

    let server = Server::start(&desk, "--workers 0");
    let statuses = ids.map(|id| ada.at(&server).get(&format!("/matches/{id}")).json(200)["status"].take());
    assert_eq!(statuses, ["finished", "queued"]);
}

#[test]
fn a_match_waits_for_storage_that_is_away_and_is_not_failed() {
    let (desk, server, ada) = arena("--workers 0 --no-house-matches");
    let bot = ada.upload("mine", house_bot("@idle")).json(201);
    let id = ada.queue(&json!([bot["id"], "@idle"]));
    drop(server);
    // A path through a file is neither there nor missing.
    fs::rename(desk.path("data/bots"), desk.path("away")).unwrap();
    desk.write("data/bots", "");

    let mut serve = desk.command("serve --listen 0 --workers 1 --no-house-matches");
    let mut server = Server::spawn_with_log(&mut serve, Stdio::piped());
    let mut log = BufReader::new(server.process.stderr.take().unwrap()).lines().map(Result::unwrap);
    // As often as would fail it.
    let is_attempt = |line: &String| line.contains(&format!("match {id} "));
    assert!(log.by_ref().filter(is_attempt).take(3).all(|line| line.contains("is waiting for the storage")));
    fs::remove_file(desk.path("data/bots")).unwrap();
    fs::rename(desk.path("away"), desk.path("data/bots")).unwrap();
    ada.at(&server).wait_for(&id, "finished");
}
