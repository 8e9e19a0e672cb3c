use super::*;

#[test]
fn nobodys_batch_of_matches_keeps_anothers_one_waiting() {
    let contest = Contest::new("--workers 0", &json!({}));
    let [ada, bo] = contest.field(["Ada", "Bo"]);
    let idle = json!(["@idle", "@idle"]);
    let batch: Vec<_> = (0..10).map(|_| ada.client.queue(&idle)).collect();
    contest.begin(&json!({"seeds": 50}));
    until(|| contest.matches().pop());
    let single = bo.client.queue(&idle);

    // Ada's first match has the first turn. The second has one from each of Ada, the tournament and Bo.
    let position = |id: &Value| bo.client.get(&format!("/matches/{id}")).json(200)["queue_position"].take();
    assert_eq!([position(&batch[0]), position(&single), position(&batch[1])], [1, 4, 2]);
    assert_eq!(bo.view()["next_match"]["queue_position"], 3);

    let contest = contest.restart("--workers 1");
    contest.organiser.wait_for(&single, "finished");
    assert!(contest.matches().iter().any(|found| found["status"] == "queued"));
}

#[test]
fn a_page_hears_what_has_changed() {
    let contest = Contest::new("--workers 0", &json!({}));
    let mut events = contest.events_on(&contest.server);
    contest.enter("Ada");
    let news = events.find(|event| event.contains("entrants")).unwrap();
    assert!(news.contains("leaderboard") && !news.contains("tournaments"), "{news}");
}
