use super::*;

#[test]
fn every_format_is_played_to_its_end_and_its_bundle_holds_up() {
    let contest = Contest::new("", &json!({}));
    contest.field(["Ada", "Bo", "Cy"]);
    for format in ["round-robin", "swiss", "single-elimination", "double-elimination", "ring"] {
        let path = contest.begin(&json!({"format": format}));
        let view = contest.finished(&path);
        assert_eq!(ranking(&view)[0], "Cy", "{format}");
        contest.desk.write("bundle.zip", contest.server.stranger().get(&format!("{path}/bundle")).body);
        contest.desk.output("verify bundle.zip", 0);
        if format == "round-robin" {
            assert_eq!(view["cross_table"], json!([[null, 2.0, 2.0], [0.0, null, 2.0], [0.0, 0.0, null]]));
        }
    }
    assert!(contest.matches().iter().all(|found| found["sealed"] == false && found["kind"] == "tournament"));
}

#[test]
fn a_tournament_plays_its_snapshot_through_a_restart_while_submissions_stay_open() {
    let contest = Contest::new("--workers 0", &json!({}));
    let [ada, _] = contest.field(["Ada", "Bo"]);
    let path = contest.begin(&json!({}));
    let running = ada.client.get(&path).json(200);
    assert!(running["secret"].is_null() && running["commitment"] != contest.created["final_commitment"]);
    ada.client.get(&format!("{path}/bundle")).problem(409);
    ada.submit(&crashing_in(8));

    let contest = contest.restart("");
    assert_eq!(ranking(&contest.finished(&path)), ["Bo", "Ada"]);
    assert_eq!(ranking(&contest.finished(&contest.begin(&json!({})))), ["Ada", "Bo"]);
}

#[test]
fn a_disqualified_entrant_forfeits_and_its_matches_leave_the_queue() {
    let contest = Contest::new("--workers 0", &json!({}));
    let [_, _, cheat] = contest.field(["Ada", "Bo", "Cheat"]);
    let path = contest.begin(&json!({"format": "round-robin"}));
    until(|| (contest.matches().len() == 6).then_some(()));
    contest.organiser.send_json("PATCH", &cheat.path, &json!({"status": "disqualified"})).json(200);
    until(|| (contest.matches().len() == 2).then_some(()));

    let contest = contest.restart("");
    assert_eq!(ranking(&contest.finished(&path)), ["Bo", "Ada", "Cheat"]);
    contest.desk.write("bundle.zip", contest.organiser.get(&format!("{path}/bundle")).body);
    contest.desk.output("verify bundle.zip", 0);
}

#[test]
fn a_match_that_fails_counts_as_level_and_hangs_nothing() {
    let contest = Contest::new("", &json!({}));
    contest.enter("Ada").submit(&crashing_in(2));
    let lost = contest.enter("Bo").submit(&crashing_in(4));
    contest.desk.write(&format!("data/bots/{}", text(&lost["hash"])), "damaged on disk");
    // A cell that has the bot ready would not read its file.
    let contest = contest.restart("");
    contest.change(&json!({"ladder_bouts": 1}));
    let path = contest.begin(&json!({}));

    let view = contest.finished(&path);
    assert_eq!(each(view["standings"].as_array().unwrap(), "/rank"), json!([1, 1]));
    contest.desk.write("bundle.zip", contest.organiser.get(&format!("{path}/bundle")).body);
    contest.desk.output("verify bundle.zip", 0);
    let matches = until(|| Some(contest.matches()).filter(|all| all.iter().all(|found| found["sealed"] == false)));
    assert_eq!(each(&matches, "/status"), json!(["failed", "failed", "failed", "failed"]));
    assert_eq!(each(&contest.list(&contest.at("/leaderboard")), "/rating"), json!([null, null]));
}

#[test]
fn a_cancelled_tournament_leaves_the_queue() {
    let contest = Contest::new("--workers 0", &json!({}));
    contest.field(["Ada", "Bo"]);
    let cancel = format!("{}/cancel", contest.begin(&json!({"seeds": 1000})));
    until(|| contest.matches().pop());
    assert_eq!(contest.organiser.post(&cancel, &Value::Null).json(200)["status"], "cancelled");
    assert!(contest.matches().is_empty());
    assert_eq!(contest.organiser.post(&cancel, &Value::Null).problem(409), "tournament 1 is already over");
}
