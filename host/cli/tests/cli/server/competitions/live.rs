//! Games by hand within a competition.

use super::*;

fn open(contest: &Contest, host: &Client, seats: &Value) -> Answer {
    let path = format!("/tables?competition_id={}", contest.created["id"]);
    host.post(&path, &json!({"game": contest.created["game"], "seats": seats}))
}

#[test]
fn in_conquer_no_author_sits_at_a_competition_game_that_their_own_bot_plays_in() {
    let contest = Contest::new("", &json!({"game": "conquer", "settings": {"rounds": 2, "map": "small"}}));
    let [author, teammate, rival] = ["Author", "Mate", "Rival"].map(|name| contest.enter(name));
    teammate.choose_team(&contest, &author.view()["team_code"]).json(200);
    let bot = author.submit(&bot_that_in_turn(1, "", ""))["id"].take();
    let barred = "in Conquer, you cannot take a seat in a competition game that your own bot plays in";

    let table = open(&contest, &rival.client, &json!(["me", bot, "friend"])).json(201);
    for client in [&author.client, &teammate.client] {
        assert_eq!(open(&contest, client, &json!(["me", bot])).problem(403), barred);
        assert_eq!(client.accept_invitation(&table).problem(403), barred);
    }
    author.client.open_table("conquer", &json!(["me", bot]), &json!({}));

    let practice = format!("/matches?competition_id={}", contest.created["id"]);
    let id = rival.client.post(&practice, &json!({"game": "conquer", "bots": [bot, "@idle"]})).json(201)["id"].take();
    rival.client.wait_for(&id, "finished");
    let take = |seat: u8| author.client.post(&format!("/matches/{id}/takeover"), &json!({"turn": 1, "seat": seat}));
    assert_eq!(take(1).problem(403), barred);
    assert_eq!(take(0).json(201)["competition_id"], contest.created["id"]);
}

#[test]
fn a_students_game_stays_within_the_class_and_may_be_against_their_own_bot() {
    let contest = Contest::new("--workers 0", &json!({"private": true}));
    let (student, outsider) = (contest.join("Robin"), contest.server.user(&contest.desk, "Outsider"));
    let bot = student.submit(&bot_that_in_turn(1, "", ""))["id"].take();
    outsider.post("/tables", &json!({"game": "miners", "seats": ["me", bot]})).problem(404);

    let table = open(&contest, &student.client, &json!(["me", bot])).json(201);
    let other = student.client.open_table("mages", &json!(["me", "friend"]), &json!({}));
    assert!(text(&outsider.visit(&table).refusal()).starts_with("there is no live game"));
    outsider.accept_invitation(&other).problem(404);
    assert_eq!([&outsider, &contest.organiser].map(|it| it.page("/play").text(200).contains("Robin")), [false, true]);

    let end = student.client.visit(&table).play_out(|_| json!([]));
    let found = contest.organiser.stored(&contest.desk, &end);
    assert_eq!((&found["result"]["turns"], &found["bots"][0]["name"]), (&json!(10), &json!("Robin")));
    outsider.get(text(&end["replay"])).problem(404);

    let public = outsider.open_table("miners", &json!(["me", "friend"]), &json!({}));
    assert_eq!(student.client.accept_invitation(&public).json(200)["seats"], json!(["Outsider", "a student"]));
}

#[test]
fn not_even_the_organiser_takes_over_a_sealed_match() {
    let contest = Contest::new("", &json!({}));
    contest.field(["Ada", "Bob"]);
    let contest = contest.restart("--workers 0");
    contest.begin(&json!({}));
    let id = until(|| contest.matches().first().map(|found| found["id"].clone()));
    let refusal = contest.organiser.post(&format!("/matches/{id}/takeover"), &json!({"turn": 0, "seat": 0}));
    assert_eq!(refusal.problem(403), format!("match {id} can be taken over once its seed is out of use"));
}

#[test]
fn a_student_resumes_a_stopped_game_of_conquer_against_their_own_bot() {
    let settings = json!({"rounds": 2, "map": "small"});
    let contest = Contest::new("--workers 0", &json!({"private": true, "game": "conquer", "settings": settings}));
    let student = contest.join("Robin");
    let bot = student.submit(&bot_that_in_turn(1, "", ""))["id"].take();
    let mut page = student.client.visit(&student.client.open_table("conquer", &json!(["me", bot]), &settings));
    let opening = page.turn(0);
    page.answer(&opening, &json!("nothing"));
    page.turn(1);
    page.leave();
    let stopped = student.client.stored(&contest.desk, &page.expect("end"));
    let resumed = student.client.post(&format!("/matches/{}/takeover", stopped["id"]), &json!({"turn": 1, "seat": 0}));
    assert_eq!(resumed.json(201)["competition_id"], contest.created["id"]);
}

#[test]
fn an_entrant_takes_over_on_more_fuel_than_they_could_ask_for_and_an_outsider_does_not() {
    let fuel = 1_000_000_000_000_u64;
    let settings = json!({"length.min": 10, "length.max": 10, "fuel.turn": fuel, "fuel.max_turn": fuel});
    let contest = Contest::new("", &json!({"settings": settings}));
    let (ada, outsider) = (contest.enter("Ada").client, contest.server.user(&contest.desk, "Outsider"));
    let practice = format!("/matches?competition_id={}", contest.created["id"]);
    let id = ada.post(&practice, &json!({"game": "miners", "bots": ["@idle", "@idle"]})).json(201)["id"].take();
    ada.wait_for(&id, "finished");
    let take = |client: &Client| client.post(&format!("/matches/{id}/takeover"), &json!({"turn": 8, "seat": 0}));
    assert!(take(&outsider).problem(422).contains("fuel"));
    let end = ada.visit(&take(&ada).json(201)).play_out(|_| json!([]));
    assert_eq!(ada.stored(&contest.desk, &end)["result"]["turns"], 10);
}
