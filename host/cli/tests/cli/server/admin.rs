//! Running the arena: sign-up, roles, quotas, deletion and backups.

use super::accounts::with_cookie;
use super::*;

/// An arena with the user Ada, who has the id 1, and the admin Root.
fn run_by_root(options: &str) -> (Desk, Server, Client, Client) {
    let (desk, server, ada) = arena(options);
    let root = server.user(&desk, "Root --admin");
    (desk, server, ada, root)
}

fn sign_up(server: &Server, name: &str, link: Option<&str>) -> Answer {
    let invitation = link.map(|link| link.split_once('#').unwrap().1);
    server.stranger().post("/users", &json!({"name": name, "password": "long enough", "invitation": invitation}))
}

fn link(answer: &Answer) -> String {
    answer.json(201)["link"].as_str().unwrap().to_owned()
}

#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    until(|| holds().then_some(()));
}

fn shelf(desk: &Desk, folder: &str) -> Vec<Vec<u8>> {
    let mut paths: Vec<_> = fs::read_dir(desk.path(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().filter_map(|path| fs::read(path).ok()).collect()
}

#[test]
fn the_printed_link_makes_one_admin_and_no_other_account_is_special() {
    let desk = Desk::new();
    let stale = Server::start(&desk, "--workers 0").first_admin_link().unwrap();
    let server = Server::start(&desk, "--workers 0");
    let fresh = server.first_admin_link().unwrap();
    assert!(fresh.starts_with(&format!("{}/welcome#", server.url)));
    assert_eq!(sign_up(&server, "Early", None).json(201)["role"], "user");
    assert_eq!(sign_up(&server, "Late", Some(&stale)).status, 403);
    assert_eq!(sign_up(&server, "Early", Some(&fresh)).status, 409);
    assert_eq!(sign_up(&server, "Teacher", Some(&fresh)).json(201)["role"], "admin");
    assert_eq!(sign_up(&server, "Pupil", Some(&fresh)).status, 403);
    drop(server);
    assert_eq!(Server::start(&desk, "--workers 0").first_admin_link(), None);
}

#[test]
fn the_printed_link_dies_once_there_is_an_admin_by_other_means() {
    let (_desk, server, ..) = run_by_root("--workers 0");
    assert_eq!(sign_up(&server, "Eve", server.first_admin_link().as_deref()).status, 403);
}

#[test]
fn sign_up_is_open_by_invitation_or_closed() {
    let (_desk, server, _, root) = run_by_root("--workers 0");
    let set = |mode| root.patch("/admin/policy", &json!({"sign_up": mode})).json(200);
    let invite = || root.post("/admin/invitations", &json!({"role": "organiser", "uses": 2}));
    set("invitation");
    assert_eq!(sign_up(&server, "A", None).problem(403), "a new account here needs an invitation from an admin");
    let twice = link(&invite());
    assert_eq!(sign_up(&server, "A", Some(&twice)).json(201)["role"], "organiser");
    assert_eq!(root.get("/admin/invitations").json(200)["items"][0]["uses_left"], 1);
    assert_eq!(["B", "C"].map(|name| sign_up(&server, name, Some(&twice)).status), [201, 403]);

    let withdrawn = invite();
    assert_eq!(root.delete(&format!("/admin/invitations/{}", withdrawn.json(201)["id"])).status, 204);
    assert_eq!(sign_up(&server, "C", Some(&link(&withdrawn))).status, 403);
    set("closed");
    assert_eq!(sign_up(&server, "C", None).problem(403), "this arena takes no new accounts");
    assert_eq!(sign_up(&server, "C", Some(&link(&invite()))).status, 403);
    assert!(root.patch("/admin/policy", &json!({"signup": "open"})).problem(400).contains("unknown field `signup`"));
}

#[test]
fn a_reset_link_works_once_and_ends_what_the_old_password_made() {
    let (_desk, server, ada, root) = run_by_root("--workers 0");
    let secret = link(&root.post("/admin/users/1/reset", &json!({}))).replace("/reset#", "");
    assert_eq!(server.holder_of(&secret).get("/me").status, 401);
    let reset = |password| server.stranger().post("/password", &json!({"reset": secret, "password": password}));
    assert_eq!(reset("short").status, 422);
    let session = with_cookie(&server, &reset("the new one"));
    assert_eq!([reset("yet another").status, ada.get("/me").status, session.get("/me").status], [403, 401, 200]);

    let change = |current| session.post("/password", &json!({"current": current, "password": "the newest"})).status;
    assert_eq!([change("a wrong one"), change("the new one"), session.get("/me").status], [403, 201, 401]);
    assert_eq!(server.stranger().post("/session", &json!({"name": "Ada", "password": "the newest"})).status, 201);
}

#[test]
fn a_ban_stops_every_way_in_until_it_is_lifted() {
    let (_desk, server, _, root) = run_by_root("--workers 0");
    let bo = with_cookie(&server, &sign_up(&server, "Bo", None));
    let token = server.holder_of(bo.post("/tokens", &json!({"label": "x"})).json(201)["token"].as_str().unwrap());
    let log_in = || server.stranger().post("/session", &json!({"name": "Bo", "password": "long enough"}));
    for (banned, expected) in [(true, [401, 401, 403]), (false, [200, 200, 201])] {
        assert_eq!(root.patch("/admin/users/3", &json!({"banned": banned})).json(200)["banned"], banned);
        assert_eq!([bo.get("/me").status, token.get("/me").status, log_in().status], expected);
    }
    let log = root.get("/admin/audit").json(200);
    let entries =
        log["items"].as_array().unwrap().iter().map(|entry| json!([entry["actor"], entry["action"], entry["subject"]]));
    assert_eq!(Value::from_iter(entries), json!([["Root", "user.unban", "user 3"], ["Root", "user.ban", "user 3"]]));
    assert_eq!(root.get("/admin/users?name=O").json(200)["items"].as_array().unwrap().len(), 2);
    assert_eq!(root.get("/admin/users?name=%25").json(200)["items"], json!([]));
}

#[test]
fn the_last_admin_cannot_be_lost() {
    let (_desk, _server, ada, root) = run_by_root("--workers 0");
    let step_down = || root.patch("/admin/users/2", &json!({"role": "user"}));
    let attempts = [step_down(), root.patch("/admin/users/2", &json!({"banned": true})), root.delete("/me")];
    assert_eq!(attempts.map(|answer| answer.status), [409; 3]);
    root.patch("/admin/users/1", &json!({"role": "admin"})).json(200);
    assert_eq!([step_down().status, root.get("/admin/users").status, ada.get("/admin/users").status], [200, 403, 200]);
}

#[test]
fn quotas_hold_users_but_not_admins() {
    let (_desk, _server, ada, root) = run_by_root("--workers 0");
    let (small, limits) =
        (bot_that_in_turn(1, "", ""), json!({"max_bots": 2, "max_bot_mib": 1, "max_waiting_matches": 1}));
    root.patch("/admin/policy", &limits).json(200);
    assert_eq!(
        ada.upload("a", &vec![0; (1 << 20) + 1]).problem(403),
        "an account may have at most 1 MiB of uploads; ask an admin for more"
    );
    for (user, expected) in [(&ada, [201, 201, 403, 201, 429]), (&root, [201; 5])] {
        let upload = || user.upload("a", &small).status;
        let play = || user.post("/matches", &json!({"game": "miners", "bots": ["@idle", "@idle"]})).status;
        assert_eq!([upload(), upload(), upload(), play(), play()], expected);
    }
}

#[test]
fn a_deleted_accounts_waiting_matches_fail_and_say_why() {
    let (_desk, _server, ada, root) = run_by_root("--workers 0");
    let bot = ada.upload("mine", house_bot("@idle")).json(201)["id"].take();
    let [hers, other] = [json!([bot, "@idle"]), json!(["@idle", "@idle"])].map(|bots| root.queue(&bots));
    assert_eq!(ada.delete("/me").status, 204);
    assert_eq!(root.wait_for(&hers, "failed")["error"], "one of its bots was deleted with its author's account");
    root.wait_for(&other, "queued");
}

#[test]
fn a_deleted_account_leaves_its_results_but_no_name_code_or_log() {
    let (desk, server, ada, root) = run_by_root("");
    let (secret, shared) = (bot_that_in_turn(1, "(call $log TEXT)", "a secret plan"), bot_that_in_turn(1, "", ""));
    let [mine, _, theirs] = [(&ada, &secret), (&ada, &shared), (&root, &shared)]
        .map(|(user, file)| user.upload("Lovelace", file).json(201)["id"].take());
    let id = ada.queue(&json!([mine, "@idle"]));
    let before = ada.wait_for(&id, "finished");
    assert_eq!(ada.delete("/me").status, 204);

    let after = root.get(&format!("/matches/{id}")).json(200);
    assert_eq!(after["result"]["hash"], before["result"]["hash"]);
    for shown in [
        after.to_string(),
        root.get(&format!("/bots/{mine}")).text(200),
        root.page(&format!("/matches/{id}")).text(200),
    ] {
        assert!(!shown.contains("Ada") && !shown.contains("Lovelace") && shown.contains("deleted bot"), "{shown}");
    }
    assert_eq!([ada.get("/me").status, root.get(&format!("/bots/{mine}/file")).status], [401, 410]);
    assert_eq!(root.post("/matches", &json!({"game": "miners", "bots": [mine, "@idle"]})).status, 410);

    eventually(|| shelf(&desk, "data/bots") == [shared.clone()]);
    eventually(|| {
        let replays = shelf(&desk, "data/replays")
            .into_iter()
            .filter_map(|file| fuelpit_core::replay::Replay::from_bytes(&file).ok());
        let stored = format!("{:?}", replays.map(|replay| (replay.header, replay.journals)).collect::<Vec<_>>());
        stored.contains("deleted bot") && !stored.contains("Lovelace") && !stored.contains("a secret plan")
    });
    desk.write("m.fpr", root.get(&format!("/matches/{id}/replay")).body);
    assert_eq!(desk.json("verify m.fpr")["hash"], before["result"]["hash"]);
    assert_eq!(root.get(&format!("/bots/{theirs}/file")).body, shared);
    assert_eq!(sign_up(&server, "Ada", None).status, 201);
}

#[test]
fn old_replays_go_and_their_results_stay() {
    let (desk, _server, ada, root) = run_by_root("");
    let [old, new] = ["@idle", "@random"].map(|bot| ada.queue(&json!([bot, "@idle"])));
    let results = [&old, &new].map(|id| ada.wait_for(id, "finished")["result"].take());
    desk.execute(&format!(
        "UPDATE matches SET created_at = created_at - 86400 * CASE WHEN id = {new} THEN 29 ELSE 31 END"
    ));
    root.patch("/admin/policy", &json!({"replay_days": 30})).json(200);

    let replay = |id: &Value| ada.get(&format!("/matches/{id}/replay")).status;
    eventually(|| replay(&old) == 410);
    ada.wait_for(&json!(1), "finished");
    assert_eq!([replay(&new), replay(&json!(1))], [200, 200]);
    assert_eq!(ada.get(&format!("/matches/{old}")).json(200)["result"], results[0]);
    assert_eq!(ada.page(&format!("/matches/{old}")).status, 200);
}

#[test]
fn a_backup_taken_while_serving_restores_to_the_same_arena() {
    let (desk, _server, ada) = arena("");
    let bot = ada.upload("mine", house_bot("@starter")).json(201)["id"].take();
    let id = ada.queue(&json!([bot, "@idle"]));
    ada.wait_for(&id, "finished");
    desk.output("admin backup arena.zip", 0);
    desk.assert_error("admin backup arena.zip", 1, "arena.zip exists already, and a backup overwrites nothing");
    assert!(desk.output("admin restore arena.zip", 1).1.contains("the data folder is not empty"));
    assert!(
        desk.output("admin backup other.zip --data nowhere", 1).1.contains("there is no arena in that data folder")
    );

    desk.output("admin restore arena.zip --data copy", 0);
    let copy = Server::start(&desk, "--data copy --workers 0");
    for path in [
        "/me".to_owned(),
        format!("/bots/{bot}/file"),
        format!("/matches/{id}"),
        format!("/matches/{id}/replay?logs=true"),
    ] {
        let (original, restored) = (ada.get(&path), ada.at(&copy).get(&path));
        assert!(restored.status == 200 && restored.body == original.body, "{path}");
    }

    let whole = fs::read(desk.path("arena.zip")).unwrap();
    let mut flipped = whole.clone();
    flipped[1000] ^= 1;
    for damaged in [
        flipped,
        whole[..whole.len() - 30].to_vec(),
        bundles::zipped(&[("arena.sqlite", b"text")]),
        bundles::zipped(&[]),
    ] {
        desk.write("damaged.zip", damaged);
        assert!(
            desk.output("admin restore damaged.zip --data third", 1).1.contains("it is not a whole fuelpit backup")
        );
        assert!(!desk.path("third").exists() && !desk.path("nowhere").exists());
    }
}
