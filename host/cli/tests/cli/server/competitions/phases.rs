use super::*;

fn now() -> u64 {
    std::time::SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs()
}

#[test]
fn a_wrong_competition_gets_one_sentence() {
    let contest = Contest::new("--workers 0", &json!({}));
    let cases = [
        (json!({"name": null}), "a competition needs a name"),
        (json!({"game": "minors"}), "there is no game 'minors'; did you mean miners?"),
        (json!({"seats": 3}), "Miners takes 2 bots, not 3"),
        (json!({"settings": {"hols": 1}}), "miners has no setting 'hols'; did you mean hold?"),
        (
            json!({"game": "mages", "settings": {"spells": "<magic>\n<oops/></magic>"}}),
            "line 2 of the setting spells: ",
        ),
        (json!({"languages": []}), "a competition must allow at least one language"),
        (json!({"max_members": 0}), "max_members must be from 1 to 50, not 0"),
        (json!({"deadlines": {"frozen": 9, "final": 8}}), "the deadlines must come in order: frozen, final, archived"),
        (json!({"deadlines": {"frozen": now() * 1000}}), "a deadline is a number of seconds since 1970"),
        (
            json!({"game": "conquer", "final_plan": {"format": "ring"}}),
            "the ring format sets two players against each other",
        ),
    ];
    for (change, sentence) in cases {
        let mut form = json!({"name": "Cup", "game": "miners"});
        form.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        let problem = contest.organiser.post("/competitions", &form).problem(422);
        assert!(problem.starts_with(sentence), "{problem}");
    }
    assert_eq!(contest.list("/competitions").len(), 1);
}

#[test]
fn a_competition_takes_only_its_languages() {
    let contest = Contest::new("--workers 0", &json!({"languages": ["python"]}));
    let ada = contest.enter("Ada");
    let sentence = "this competition takes only python bots, and this one is wasm";
    assert_eq!(ada.upload(&crashing_in(1)).problem(422), sentence);
    assert_eq!(ada.enter_bot(&ada.client.upload("bot", &crashing_in(1)).json(201)["id"]).problem(422), sentence);
}

#[test]
fn a_deadline_freezes_the_entries_but_not_uploads_or_practice() {
    let contest = Contest::new("--workers 0", &json!({}));
    let ada = contest.enter("Ada");
    assert_eq!(contest.change(&json!({"deadlines": {"frozen": now() + 3600}}))["phase"], "open");
    assert_eq!(contest.change(&json!({"deadlines": {"frozen": now() - 1}}))["phase"], "frozen");

    let bot = ada.upload(&crashing_in(2)).json(201);
    let sentence = "this competition is frozen, so it is too late to submit; you can still upload and practise";
    assert_eq!(ada.enter_bot(&bot["id"]).problem(409), sentence);
    contest.server.user(&contest.desk, "Late").post(&contest.at("/entrants"), &Value::Null).problem(409);
    let practice = json!({"game": "miners", "bots": [bot["id"], "@starter"]});
    ada.client.post(&format!("/matches?competition_id={}", contest.created["id"]), &practice).json(201);

    assert_eq!(contest.change(&json!({"phase": "open"}))["deadlines"]["frozen"], Value::Null);
    ada.enter_bot(&bot["id"]).json(201);
    contest.change(&json!({"deadlines": {"frozen": now() - 1}}));
    assert_eq!(contest.change(&json!({"deadlines": {"frozen": now() + 3600}}))["phase"], "open");
}

#[test]
fn the_final_begins_at_its_deadline_on_the_secret_that_was_promised_and_anyone_can_verify_it() {
    let contest = Contest::new("", &json!({"final_plan": {"format": "double-elimination"}}));
    let too_few = contest.change(&json!({"phase": "final"}));
    assert_eq!(too_few["final_problem"], "a tournament needs 2 entrants that have submitted a bot, and there are 0");
    contest.change(&json!({"phase": "open"}));
    contest.field(["Ada", "Bo", "Cy"]);
    contest.change(&json!({"deadlines": {"final": now() + 2}}));

    let stranger = contest.server.stranger();
    let path = format!("/tournaments/{}", until(|| stranger.get(&contest.path).json(200)["final_id"].as_i64()));
    let view = contest.finished(&path);
    assert_eq!(ranking(&view), ["Cy", "Bo", "Ada"]);
    assert_eq!(contest.created["final_commitment"], fuelpit_sandbox::hash_of(text(&view["secret"]).as_bytes()));

    contest.desk.write("final.zip", stranger.get(&format!("{path}/bundle")).body);
    assert!(contest.desk.output("verify final.zip", 0).0.contains(text(&contest.created["final_commitment"])));
    contest.organiser.post(&format!("{path}/cancel"), &Value::Null).problem(409);
    contest.organiser.send_json("PATCH", &contest.path, &json!({"phase": "open"})).problem(409);
}
