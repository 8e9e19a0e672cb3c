use super::*;

#[test]
fn a_team_shares_its_code_and_stops_at_its_size() {
    let contest = Contest::new("--workers 0", &json!({"max_members": 2}));
    let [ada, bo, cy] = ["Ada", "Bo", "Cy"].map(|name| contest.enter(name));
    let (bot, code) = (ada.submit(&crashing_in(2)), ada.view()["team_code"].take());
    let elsewhere = ada.client.upload("other", &crashing_in(3)).json(201);
    let reads = |bot: &Value| bo.client.get(&format!("/bots/{}/file", bot["id"])).status;
    assert_eq!(bo.client.get(&ada.path).json(200)["team_code"], Value::Null);
    assert_eq!(reads(&bot), 403);
    bo.enter_bot(&bot["id"]).problem(403);

    assert_eq!(
        each(bo.choose_team(&contest, &code).json(200)["members"].as_array().unwrap(), "/name"),
        json!(["Ada", "Bo"])
    );
    assert_eq!([reads(&bot), reads(&elsewhere)], [200, 403]);
    assert_eq!(cy.choose_team(&contest, &code).problem(409), "that team is full, since the limit is 2");
    bo.client.send_json("PATCH", &ada.path, &json!({"name": "The Diggers"})).json(200);
    assert_eq!(each(&contest.list(&contest.at("/entrants")), "/name"), json!(["Cy", "The Diggers"]));

    assert_eq!(bo.choose_team(&contest, &Value::Null).json(200)["name"], "Bo");
    assert_eq!(reads(&bot), 403);
    assert_eq!(bo.choose_team(&contest, &code).problem(404), "no team in this competition has that code");
}

#[test]
fn students_single_mages_are_combined_into_one_team() {
    Desk::with_python();
    let class = Contest::new("", &json!({"game": "mages", "private": true, "settings": {"team_size": 2}}));
    let [ada, bo, cy] = ["Ada", "Bo", "Cy"].map(|nickname| class.join(nickname));
    let (_, _, ember) = code_blocks(doc("games/mages.md"))
        .into_iter()
        .find(|block| block.1 == "python" && block.2.contains("Ember"))
        .unwrap();
    let mage = |student: &Entrant, name: &str| {
        let source = format!("print('{name} is here')\n{}", ember.replace("Ember", name));
        student.upload(source.as_bytes()).json(201)["id"].take()
    };
    let [of_ada, of_bo, of_cy] = [mage(&ada, "Ash"), mage(&bo, "Birch"), mage(&cy, "Cedar")];
    bo.choose_team(&class, &ada.view()["team_code"]).json(200);

    let combine = |bots: Value| bo.client.post(&format!("{}/combinations", ada.path), &json!({"bots": bots}));
    combine(json!([of_ada, of_cy])).problem(403);
    assert_eq!(combine(json!([of_ada, of_bo, of_bo])).problem(422), "a team takes 1 to 2 files, not 3");
    let team = combine(json!([of_ada, of_bo])).json(201)["bot"]["id"].take();
    assert_eq!(combine(json!([team])).problem(422), format!("bot {team} is not a single Python file"));

    let publish =
        |owner: &Entrant, id: &Value| owner.client.patch(&format!("/bots/{id}"), &json!({"published": true})).status;
    assert_eq!([publish(&bo, &team), publish(&ada, &of_ada), publish(&bo, &team)], [403, 200, 200]);

    let practice = json!({"game": "mages", "bots": [team, "@idle"]});
    let id = &ada.client.post(&format!("/matches?competition_id={}", class.created["id"]), &practice).json(201)["id"];
    assert_eq!(ada.client.wait_for(id, "finished")["settings"], json!({"team_size": 2}));
    let replay = ada.client.get(&format!("/matches/{id}/replay?logs=true")).body;
    let log = format!("{:?}", fuelpit_core::replay::Replay::from_bytes(&replay).unwrap().journals);
    assert!(log.contains("Ash is here") && log.contains("Birch is here"), "{log}");
}

#[test]
fn a_game_without_teams_of_files_combines_nothing() {
    let contest = Contest::new("--workers 0", &json!({}));
    let ada = contest.enter("Ada");
    let answer = ada.client.post(&format!("{}/combinations", ada.path), &json!({"bots": [1]}));
    assert_eq!(answer.problem(422), "a bot for Miners cannot be combined from several");
}

#[test]
fn whoever_leaves_a_team_takes_their_bot_along_and_the_organiser_can_mend_that_while_frozen() {
    let contest = Contest::new("--workers 0", &json!({}));
    let [ada, bo] = ["Ada", "Bo"].map(|name| contest.enter(name));
    let own = ada.submit(&crashing_in(2))["id"].take();
    bo.choose_team(&contest, &ada.view()["team_code"]).json(200);
    let weak = bo.upload(&crashing_in(1)).json(201)["id"].take();
    let submit =
        |client: &Client, bot: &Value| client.post(&format!("{}/submissions", ada.path), &json!({"bot": bot})).status;
    assert_eq!(submit(&bo.client, &weak), 201);
    bo.choose_team(&contest, &Value::Null).json(200);
    assert_eq!(ada.view()["bot"], Value::Null);

    contest.change(&json!({"phase": "frozen"}));
    let outsiders = contest.server.user(&contest.desk, "Out").upload("x", &crashing_in(3)).json(201)["id"].take();
    let organiser = &contest.organiser;
    assert_eq!([submit(&ada.client, &own), submit(organiser, &outsiders), submit(organiser, &own)], [409, 403, 201]);
}

#[test]
fn a_deleted_account_forfeits_a_running_tournament_and_leaves_no_name_on_an_old_entrant() {
    let contest = Contest::new("--workers 0", &json!({}));
    let [ada, bo, cy, dee] = contest.field(["Ada", "Bo", "Cy", "Dee"]);
    dee.client.patch(&dee.path, &json!({"name": "Dee Smith"})).json(200);
    dee.choose_team(&contest, &ada.view()["team_code"]).json(200);
    let tournament = contest.begin(&json!({}));
    until(|| (!contest.matches().is_empty()).then_some(()));
    assert_eq!([cy.client.delete("/me").status, dee.client.delete("/me").status], [204; 2]);
    assert_eq!(bo.client.get(&dee.path).json(200)["name"], "(deleted)");

    let contest = contest.restart("");
    assert_eq!(ranking(&contest.finished(&tournament)), ["Bo", "Ada", "(deleted)"]);
    assert!(contest.matches().iter().all(|found| found["status"] == "finished"));
}

#[test]
fn a_final_is_played_even_if_its_deadline_and_the_next_pass_together() {
    let contest = Contest::new("", &json!({}));
    contest.field(["Ada", "Bo"]);
    let soon = std::time::SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() + 3;
    contest.change(&json!({"deadlines": {"final": soon, "archived": soon}}));
    let id = until(|| contest.organiser.get(&contest.path).json(200)["final_id"].as_i64());
    assert_eq!(ranking(&contest.finished(&format!("/tournaments/{id}"))), ["Bo", "Ada"]);
}
