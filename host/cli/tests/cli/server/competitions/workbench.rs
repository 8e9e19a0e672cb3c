//! Drafts, and the runs that try them out.

use fuelpit_core::replay::Replay;

use super::*;

const CHATTY: &str = "def turn(message):\n    print('my secret plan')\n";

/// Miners, for ten turns, with Python at hand.
fn contest(options: &str) -> (Contest, Entrant) {
    Desk::with_python();
    let contest = Contest::new(options, &json!({}));
    let ada = contest.enter("Ada");
    (contest, ada)
}

impl Entrant {
    fn run(&self, contest: &Contest, source: &str) -> Answer {
        let order = json!({"game": "miners", "source": source, "bots": ["@idle", "draft"], "seed": "7"});
        self.client.post(&format!("/runs?competition_id={}", contest.created["id"]), &order)
    }

    #[track_caller]
    fn run_to_the_end(&self, contest: &Contest, source: &str) -> Value {
        self.client.wait_for(&self.run(contest, source).json(201)["id"], "finished")
    }

    fn draft(&self, game: &str) -> String {
        format!("/users/{}/drafts/{game}", self.user_id)
    }

    fn save(&self, source: &str, revision: u32) -> Answer {
        self.client.send_json("PUT", &self.draft("miners"), &json!({"source": source, "revision": revision}))
    }
}

fn stored_sources(contest: &Contest) -> Vec<String> {
    let files = fs::read_dir(contest.desk.path("data/bots")).unwrap();
    let mut sources: Vec<_> = files.filter_map(|file| fs::read_to_string(file.unwrap().path()).ok()).collect();
    sources.sort();
    sources
}

/// How many of the stored replays have a draft in them.
fn stored_runs(contest: &Contest) -> usize {
    let files = fs::read_dir(contest.desk.path("data/replays")).unwrap();
    let replays = files.filter_map(|file| Replay::from_bytes(&fs::read(file.unwrap().path()).ok()?).ok());
    replays.filter(|replay| replay.result().seats.iter().any(|seat| seat.name == "my bot")).count()
}

#[test]
fn a_draft_is_the_starter_until_it_is_saved_and_a_stale_save_changes_nothing() {
    let contest = Contest::new("--workers 0", &json!({}));
    let ada = contest.enter("Ada");
    let starter = |game| ada.client.page(&format!("/games/{game}/house/starter.py")).text(200);
    assert_eq!(ada.client.get(&ada.draft("miners")).json(200), json!({"source": starter("miners"), "revision": 0}));

    assert_eq!(ada.save("first", 0).json(200), json!({"revision": 1}));
    assert_eq!(ada.save("\n# </textarea> é\n", 1).json(200), json!({"revision": 2}));
    for stale in [0, 1, 3, u32::MAX] {
        ada.save("from another tab", stale).problem(409);
    }
    assert!(ada.save(&"#".repeat((256 << 10) + 1), 2).problem(413).contains("256 KiB"));
    assert_eq!(ada.client.get(&ada.draft("miners")).json(200), json!({"source": "\n# </textarea> é\n", "revision": 2}));
    assert_eq!(ada.client.get(&ada.draft("mages")).json(200)["source"], starter("mages"));
    assert!(ada.client.get(&ada.draft("chess")).problem(404).contains("no game 'chess'"));
}

#[test]
fn a_run_is_no_upload_and_exists_only_for_its_author() {
    let (contest, ada) = contest("");
    contest.organiser.patch("/admin/policy", &json!({"max_bots": 0})).json(200);
    let run = ada.run_to_the_end(&contest, CHATTY);
    assert_eq!([&run["result"]["turns"], &run["result"]["seed"]], [&json!(10), &json!("7")]);
    ada.client.post(&format!("/matches/{}/takeover", run["id"]), &json!({"turn": 1, "seat": 1})).problem(403);

    let replay = ada.client.get(&format!("/matches/{}/replay?logs=true", run["id"])).body;
    let journals = Replay::from_bytes(&replay).unwrap().journals;
    assert_eq!(journals.iter().map(Option::is_some).collect::<Vec<_>>(), [false, true]);
    for other in [&contest.organiser, &contest.enter("Bo").client, &contest.server.stranger()] {
        other.get(&format!("/matches/{}", run["id"])).problem(404);
        other.get(&format!("/matches/{}/replay", run["id"])).problem(404);
    }
    for client in [&ada.client, &contest.organiser] {
        assert!(items(&client.get("/bots")).is_empty());
        assert!(items(&client.get("/matches")).iter().all(|found| found["id"] != run["id"]));
    }
}

#[test]
fn source_that_cannot_play_is_refused_with_its_line_and_is_not_kept() {
    let (contest, ada) = contest("--workers 0");
    for (source, line) in [("\n\ndef turn(message)\n", 3), ("x = 1\nimport nothing\n", 2), ("\n// a comment\n", 2)] {
        let refusal = ada.run(&contest, source).problem(422);
        assert!(refusal.contains(&format!("\n  File \"bot.py\", line {line}")), "{refusal}");
    }
    assert_eq!(ada.run(&contest, " \n").problem(422), "the file is empty");
    let unseated = json!({"game": "miners", "source": CHATTY, "bots": ["@idle", "@idle"]});
    assert!(ada.client.post("/runs", &unseated).problem(422).contains("must be \"draft\""));
    assert!(!contest.desk.path("data/bots").exists());
}

#[test]
fn a_run_replaces_one_that_waits_and_passes_a_long_queue() {
    let (contest, ada) = contest("--workers 0");
    contest.field(["Bo", "Cy"]);
    contest.begin(&json!({"seeds": 50}));
    until(|| contest.matches().pop());
    for _ in 0..10 {
        ada.client.queue(&json!(["@idle", "@idle"]));
    }
    let [first, second] = [(); 2].map(|()| ada.run(&contest, CHATTY).json(201));
    ada.client.get(&format!("/matches/{}", first["id"])).problem(404);
    // Ahead of it are two of the tournament's matches, and one of Ada's ten.
    assert_eq!(second["queue_position"], 4);
}

#[test]
fn only_the_last_five_runs_are_kept_and_they_go_with_the_account() {
    let (contest, ada) = contest("");
    let source = |number: usize| format!("{CHATTY}# {number}\n");
    // The first shares its files with the sixth, which takes its place.
    let runs = [0, 1, 2, 3, 4, 0, 6].map(|number| ada.run_to_the_end(&contest, &source(number))["id"].take());
    let statuses: Vec<_> = runs.iter().map(|id| ada.client.get(&format!("/matches/{id}/replay")).status).collect();
    assert_eq!(statuses, [404, 404, 200, 200, 200, 200, 200]);
    ada.save("a draft to forget", 0).json(200);
    assert_eq!(stored_sources(&contest), [0, 2, 3, 4, 6].map(source));
    assert_eq!(stored_runs(&contest), 5);
    contest.desk.output("admin backup arena.zip", 0);

    assert_eq!(ada.client.delete("/me").status, 204);
    until(|| (stored_sources(&contest).is_empty() && stored_runs(&contest) == 0).then_some(()));
    let has_draft = |backup: &str| {
        contest.desk.output(&format!("admin restore {backup}.zip --data {backup}"), 0);
        let database = fs::read(contest.desk.path(&format!("{backup}/arena.sqlite"))).unwrap();
        String::from_utf8_lossy(&database).contains("a draft to forget")
    };
    contest.desk.output("admin backup later.zip", 0);
    assert_eq!(["arena", "later"].map(has_draft), [true, false]);
    assert_eq!(fs::read_dir(contest.desk.path("arena/bots")).unwrap().count(), 5);
}
