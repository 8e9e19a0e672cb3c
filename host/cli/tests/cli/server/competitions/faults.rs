//! A bot that keeps its matches from having a result.

use super::*;

#[test]
fn a_bot_that_keeps_stalling_is_suspended_and_forfeits_and_its_opponents_lose_nothing() {
    let endless = 1_000_000_000_000_u64;
    let settings = json!({"length.min": 10, "length.max": 10, "fuel.bank": endless, "fuel.max_turn": endless});
    let contest = Contest::new("--workers 1 --match-seconds 1", &json!({"settings": settings}));
    let [ada, bo] = ["Ada", "Bo"].map(|name| contest.enter(name));
    let honest = ada.submit(&crashing_in(4));
    // It would win, if it were ever done.
    let staller = bot_that_in_turn(2, "(loop (br 0))", "");
    let bot = bo.submit(&staller);
    let (admin, tournament) = (&contest.organiser, contest.begin(&json!({})));
    assert_eq!(ranking(&contest.finished(&tournament)), ["Ada", "Bo"]);

    let [suspension] = &contest.list("/admin/suspensions")[..] else { panic!("one bot is to blame") };
    assert_eq!([&suspension["bot_id"], &suspension["owner"]], [&bot["id"], &json!("Bo")]);
    assert!(admin.page("/admin/health").text(200).contains(text(&suspension["cause"])));
    assert!(contest.matches().is_empty());
    assert_eq!(each(&contest.list(&contest.at("/leaderboard")), "/rating"), json!([null, null]));

    let again = bo.upload(&staller).json(201);
    assert!(again["suspended"] == true && honest["suspended"] == false);
    assert!(bo.enter_bot(&again["id"]).problem(409).contains("has been suspended"));
    let practice = |bot: &Value| {
        let path = format!("/matches?competition_id={}", contest.created["id"]);
        bo.client.post(&path, &json!({"game": "miners", "bots": [bot["id"], "@idle"]}))
    };
    practice(&bot).problem(409);

    admin.delete(&format!("/admin/suspensions/{}", suspension["id"])).text(204);
    // Whoever asks for an unrated match may have made it slow, so it fails at once and counts against nobody.
    let failed = bo.client.wait_for(&practice(&bot).json(201)["id"], "failed");
    assert_eq!(failed["error"], "it took more than the 1 s of CPU time that one match may have");
    assert!(contest.list("/admin/suspensions").is_empty());
}
