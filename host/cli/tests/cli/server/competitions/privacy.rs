use fuelpit_core::replay::Replay;

use super::*;

#[test]
fn anyone_can_watch_a_rated_match_but_code_and_logs_stay_closed_until_they_are_published() {
    let contest = Contest::new("", &json!({}));
    let [ada, bo] = contest.field(["Ada", "Bo"]);
    contest.finished(&contest.begin(&json!({})));
    let bot = format!("/bots/{}", ada.view()["bot"]["id"]);
    let replay = format!("/matches/{}/replay?logs=true", contest.matches()[0]["id"]);
    let reads = |client: &Client| {
        let replay = Replay::from_bytes(&client.get(&replay).body).unwrap();
        [client.get(&format!("{bot}/file")).status == 200, format!("{replay:?}").contains("secret plan")]
    };
    let stranger = contest.server.stranger();
    assert_eq!([&ada.client, &bo.client, &stranger].map(reads), [[true; 2], [false; 2], [false; 2]]);

    let publish = |client: &Client, published: bool| client.send_json("PATCH", &bot, &json!({"published": published}));
    publish(&contest.organiser, true).problem(403);
    publish(&ada.client, true).json(200);
    assert_eq!(reads(&stranger), [true; 2]);
    publish(&ada.client, false).json(200);
    assert_eq!(reads(&stranger), [false; 2]);
}

#[test]
fn a_classroom_does_not_exist_for_outsiders() {
    let class = Contest::new("", &json!({"private": true, "name": "Zqclass"}));
    let (ada, bo) = (class.join("Zqada"), class.join("Zqbo"));
    let bot = ada.submit(&crashing_in(2))["id"].take();
    bo.submit(&crashing_in(4));
    let unsubmitted = ada.client.upload("Zqbot", &crashing_in(3)).json(201)["id"].take();
    let challenge = bo.client.queue(&json!([unsubmitted, "@idle"]));
    let tournament = class.begin(&json!({}));
    class.finished(&tournament);

    let eve = class.server.user(&class.desk, "Eve");
    let both = [format!("/bots/{bot}"), format!("/bots/{unsubmitted}"), format!("/matches/{challenge}")];
    let api_only = [class.path.clone(), ada.path.clone(), tournament, format!("/matches/{}", class.matches()[0]["id"])];
    for outsider in [&eve, &class.server.stranger()] {
        for path in both.iter().chain(&api_only) {
            assert_eq!([outsider.get(path).status, bo.client.get(path).status], [404, 200], "{path}");
        }
        assert!(both.iter().all(|path| outsider.page(path).status == 404));
        for list in ["/", "/matches", "/games/miners", "/api/v1/bots", "/api/v1/matches", "/api/v1/competitions"] {
            assert!(!outsider.page(list).text(200).contains("Zq"), "{list}");
            assert!(bo.client.page(list).text(200).contains("Zq"), "{list}");
        }
        outsider.get(&format!("/events?competition_id={}", class.created["id"])).problem(404);
    }
    let request = json!({"game": "miners", "bots": [bot, "@idle"]});
    assert_eq!(eve.post("/matches", &request).problem(404), format!("there is no bot {bot}"));

    eve.post("/join", &json!({"code": class.created["join_code"]})).json(201);
    eve.post("/matches", &request).json(201);
}

#[test]
fn a_new_name_replaces_the_old_one_in_results_and_replays() {
    let contest = Contest::new("", &json!({}));
    let [rude, _] = contest.field(["Rude", "Bo"]);
    contest.finished(&contest.begin(&json!({})));
    contest.organiser.send_json("PATCH", &rude.path, &json!({"name": "Polite"})).json(200);
    let path = format!("/matches/{}", contest.matches()[0]["id"]);
    let result = contest.server.stranger().get(&path).json(200)["result"].take();
    assert!(result.to_string().contains("Polite") && !result.to_string().contains("Rude"));
    contest.desk.write("match.fpr", rude.client.get(&format!("{path}/replay")).body);
    assert_eq!(contest.desk.json("verify match.fpr"), result);
}
