use fuelpit_core::{Encoding, Game, Message, Outcome, Seat, Seed, Shape};
use serde_json::{Value, json};

use super::decimal::Decimal;
use super::*;
use crate::*;

fn body(x: i32, y: i32, size: Vec2) -> Body {
    Body { pos: Vec2::new(x, y) * UNIT, speed: Vec2::ZERO, moved: Vec2::ZERO, size }
}

fn entity(id: Id, kind: Kind) -> Entity {
    Entity {
        id,
        kind,
        variant: Placement::new(kind, Vec2::ZERO).variant,
        body: body(100, 50, kind.size()),
        state: State::Idle,
        timer: 0,
        facing: -1,
        hits: 5,
        immune: 0,
        count: 0,
        player: Some(2),
        parent: None,
        route: Some(Route { from: Vec2::new(100, 50), to: Vec2::new(130, 60) }),
    }
}

fn arrow(id: Id, state: ArrowState) -> Arrow {
    Arrow {
        id,
        arrow_type: ArrowType::SuperBomb,
        state,
        body: body(10, 20, Arrow::SIZE),
        player: None,
        shooter: 0,
        heading: Vec2::new(1, 0),
        age: 0,
        timer: 0,
        fuse: 45,
        turns: 0,
        host: None,
    }
}

fn game() -> Archers {
    let changes = json!({"mode": "sandbox", "teams": "red,blue", "entities": "archer 160 200, archer 60 200"});
    let settings = fuelpit_core::settings::resolve::<Archers>(changes.as_object().unwrap()).unwrap();
    let solids = Solids(Some(Grid::from_fn(|column, row| (column, row) == (1, 0))));
    Archers::new(&Settings { solids, ..settings.game }, 2, Seed(0)).unwrap()
}

fn documents(message: &Message<Briefing, View>) -> Vec<String> {
    Encoding::Json.encode::<Archers>(message).into_iter().map(|json| String::from_utf8(json).unwrap()).collect()
}

fn listed(view: &View) -> Vec<Value> {
    let mut update: Value = serde_json::from_slice(&update(view, 0, &[])).unwrap();
    serde_json::from_value(update["entities"].take()).unwrap()
}

fn shown(entity: Entity) -> Value {
    listed(&View { entities: vec![entity], ..View::default() }).remove(0)
}

#[test]
fn a_float_has_a_point_and_up_to_three_decimals_with_halves_away_from_zero() {
    let text = |units| serde_json::to_string(&Decimal::of_units(units)).unwrap();
    assert_eq!(
        [0, 1, 16, -16, 400, -181, 256].map(text),
        ["0.0", "0.004", "0.063", "-0.063", "1.563", "-0.707", "1.0"]
    );
    for units in 0..=WIDTH * UNIT {
        let thousandths = (units * 2000 / UNIT + 1) / 2;
        let decimals = format!("{:03}", thousandths % 1000);
        assert_eq!(text(units), format!("{}.{:0<1}", thousandths / 1000, decimals.trim_end_matches('0')));
    }
}

#[test]
fn a_briefing_is_init_and_scenario_and_the_end_is_nothing() {
    let [init, scenario] = documents(&Message::Briefing(game().briefing(Seat(1), &Archers::FUEL))).try_into().unwrap();
    assert_eq!(init, r#"{"type":"init","version":"0.1.1","index":1}"#);
    let mut grid = [[0; 24]; 32];
    grid[1][0] = 1;
    assert_eq!(scenario, format!(r#"{{"type":"scenario","grid":{},"cellSize":10.0}}"#, json!(grid)));
    assert_eq!(documents(&Message::End(Outcome { ranks: vec![1], scores: vec![0] })), [""; 0]);
}

#[test]
fn an_update_lists_archers_arrows_and_the_rest_by_id() {
    let mut view = game().view(Seat(0));
    view.tick = 12;
    view.archers.truncate(1);
    let archer = &mut view.archers[0];
    (archer.id, archer.aim, archer.wings) = (1, Vec2::new(-1, 1), true);
    (archer.body.pos.x, archer.body.moved.y) = (160 * UNIT + 64, -400);
    view.arrows = vec![arrow(0, ArrowState::Stuck)];
    view.entities = vec![Entity { state: State::Hidden, ..entity(2, Kind::Portal) }];
    view.deaths = vec![Death { player: 1, killer: None, cause: Cause::SpikeBall, at: Vec2::ZERO }];
    let expected = r#"{"type":"update","entities":[
        {"type":"arrow","id":0,"pos":{"x":10.0,"y":20.0},"vel":{"x":0.0,"y":0.0},"size":{"x":4.0,"y":4.0},
         "state":"stuck","isEnemy":false,"canHurt":false,"canBounceOn":false,"isDead":false,"facing":0,
         "arrowType":"superBomb","timeLeft":45,"playerIndex":-1,"dangerous":false},
        {"type":"archer","id":1,"pos":{"x":160.25,"y":200.0},"vel":{"x":0.0,"y":-1.563},"size":{"x":8.0,"y":14.0},
         "state":"normal","isEnemy":false,"canHurt":true,"canBounceOn":false,"isDead":false,"facing":1,
         "playerIndex":0,"team":"red","arrows":["normal","normal","normal"],"aimDirection":{"x":-0.707,"y":0.707},
         "aiming":false,"onGround":false,"onWall":false,"dodgeCooldown":false,"shield":false,"wing":true,"wings":true,
         "dead":false}],
        "dt":1.0,"id":12,"events":[{"type":"death","playerIndex":1,"killerIndex":-1,"cause":"spikeBall"}]}"#;
    assert_eq!(documents(&Message::Turn(view)), [expected.split_whitespace().collect::<String>()]);
}

#[test]
fn each_type_has_its_own_fields_and_no_others() {
    let common = ["type", "id", "pos", "vel", "size", "state", "isEnemy", "canHurt", "canBounceOn", "isDead", "facing"];
    let own = json!({
        "playerCorpse": {"playerIndex": 2},
        "hat": {"playerIndex": 2},
        "item": {"itemType": "arrowNormal"},
        "chest": {"chestType": "normal"},
        "miasma": {"left": 0.0, "right": 320.0, "bottom": 0.0, "top": 0.0},
        "lava": {"height": 240.0, "bottom": 0.0},
        "floorMiasma": {"bottom": 47.0},
        "spikeBall": {"center": {"x": 100.0, "y": 190.0}, "radius": 31.623},
        "switchBlock": {"collidable": true, "warning": false},
        "proximityBlock": {"collidable": true},
        "moonGlassBlock": {"collidable": true},
        "ghostPlatform": {"collidable": true},
        "crackedWall": {"count": 5.0},
        "shiftBlock": {"startPosition": {"x": 95.0, "y": 185.0}, "endPosition": {"x": 125.0, "y": 175.0}},
        "icicle": {"falling": false},
        "orb": {"falling": false},
        "lantern": {"falling": false},
        "slime": {"subType": "green"},
        "cultist": {"subType": "normal"},
        "evilCrystal": {"subType": "red"},
        "ghost": {"subType": "blue"},
        "kingReaper": {"shield": false, "hasShield": false},
        "kingReaperBeam": {"dir": {"x": 1.0, "y": 0.0}, "width": 8.0},
    });
    for &kind in Kind::ALL {
        let mut fields = shown(entity(0, kind));
        assert!(common.iter().all(|key| fields.as_object_mut().unwrap().remove(*key).is_some()), "{kind}");
        assert_eq!(&fields, own.get(kind.name()).unwrap_or(&json!({})), "{kind}");
    }
}

#[test]
fn the_rules_own_terms_are_put_in_the_protocols() {
    let in_state = |kind, state| shown(Entity { state, ..entity(0, kind) });
    let reaper = in_state(Kind::KingReaper, State::Active);
    assert_eq!([&reaper["state"], &reaper["hasShield"], &reaper["facing"]], [&json!("idle"), &json!(true), &json!(-1)]);
    let icicle = in_state(Kind::Icicle, State::Falling);
    assert_eq!([&icicle["state"], &icicle["falling"], &icicle["facing"]], [&Value::Null, &json!(true), &json!(0)]);
    assert_eq!(in_state(Kind::Birdman, State::Resting)["state"], "resting");
    assert_eq!(in_state(Kind::ShiftBlock, State::Shaking)["state"], "shaking");
    assert_eq!(in_state(Kind::CasterShot, State::Active)["type"], "enemyAttack");

    let upward_beam = shown(Entity { count: 256, ..entity(0, Kind::KingReaperBeam) });
    assert_eq!(upward_beam["dir"], json!({"x": 0.0, "y": -1.0}));
    let lava = shown(Entity { body: body(160, 15, Vec2::new(320, 30)), ..entity(0, Kind::Lava) });
    assert_eq!([&lava["bottom"], &lava["height"]], [30.0, 210.0]);
}

#[test]
fn a_round_end_scores_blue_and_red_unless_a_player_is_neutral() {
    let event = |teams: [Team; 3], winner| {
        let player = |(team, score)| Player { team, score, kills: 0, lives: 0, respawn_in: 0 };
        let players = teams.into_iter().zip([5, 5, 2]).map(player).collect();
        let phase = Phase::Ended(RoundEnd { scorer: Some(0), winner, last: winner.is_some() });
        let json = update(&View { players, phase, ..View::default() }, 0, &[]);
        serde_json::from_slice::<Value>(&json).unwrap()["events"].take()
    };
    let expected = |scores: &[u32], winner: i32| json!([{"type": "roundEnd", "scores": scores, "winner": winner}]);
    assert_eq!(event([Team::Red, Team::Red, Team::Blue], None), expected(&[2, 5], -1));
    assert_eq!(event([Team::Red, Team::Red, Team::Blue], Some(0)), expected(&[2, 5], 1));
    assert_eq!(event([Team::Red, Team::Red, Team::Neutral], Some(0)), expected(&[5, 5, 2], 0));
}

#[test]
fn a_long_update_drops_hats_then_corpses_then_resting_arrows_then_the_newest() {
    // In the order in which they go.
    let expendable = [1, 0, 3, 2, 6, 4];
    let mut view = game().view(Seat(0));
    view.archers.iter_mut().for_each(|archer| archer.id += 1000);
    view.entities = (0..)
        .zip([Kind::Hat, Kind::Hat, Kind::PlayerCorpse, Kind::PlayerCorpse])
        .map(|(id, kind)| entity(id, kind))
        .collect();
    view.arrows =
        vec![arrow(4, ArrowState::Stuck), arrow(5, ArrowState::Shooting), arrow(6, ArrowState::LayingOnGround)];
    let mut most_dropped = 0;
    for newest in 7..400 {
        view.entities.push(entity(newest, Kind::Ice));
        let kept: Vec<Id> = listed(&view).iter().map(|entity| entity["id"].as_u64().unwrap() as Id).collect();
        let order: Vec<Id> = expendable.into_iter().chain((7..=newest).rev()).chain([5, 1001, 1000]).collect();
        most_dropped = order.len() - kept.len();
        let mut expected = order[most_dropped..].to_vec();
        expected.sort_unstable();
        assert_eq!(kept, expected);

        let length = update(&view, 0, &[]).len();
        assert!(length <= 65535 && (most_dropped == 0 || length > 65535 - 300), "{length}");
    }
    assert!(most_dropped > expendable.len());
}

#[test]
fn a_reply_holds_its_letters_and_anything_unusable_is_an_error() {
    let read = |json: &str| Archers::action_from_json(json.as_bytes()).map_err(|error| error.to_string());
    assert_eq!(read(r#"{"type":"whatever","ACTIONS":"j r?rJ","id":3,"frames":"x"}"#), Ok(Action::JUMP | Action::RIGHT));
    assert_eq!(["null", "{}", r#"{"actions":null}"#].map(read), [const { Ok(Action::NONE) }; 3]);
    assert_eq!(read(r#"{"actions":["j"]}"#).unwrap_err(), r#"actions: must be a string, not '["j"]'"#);
    assert_eq!(read("42").unwrap_err(), "must be a JSON object, not '42'");
}

#[test]
fn the_first_64_sound_lines_are_drawn() {
    let reply = r#"{"actions":"\"NaN","draws":[
        {"type":"line","start":{"x":0,"y":0.5},"End":{"X":9,"y":9},"color":[1,0.5,-3],"thick":1},
        {"type":"circle","start":{"x":0,"y":0},"end":{"x":9,"y":9}},
        {"start":{"x":NaN,"y":-Infinity},"end":{"x":9,"y":9}},
        {"start":{"x":1e300,"y":0},"end":{"x":9,"y":9}},
        {"start":{"x":0,"y":0},"end":{"x":9,"y":9},"color":[1]},
        {"start":{"x":0,"y":0}}, 7, PLAIN]}"#;
    let reply = reply.replace("PLAIN", &[r#"{"start":{"x":1,"y":2},"end":{"x":3,"y":4}}"#; 70].join(","));
    let mut expected = vec![Shape::Line { from: [1.0, 2.0], to: [3.0, 4.0], color: None }; 64];
    expected[0] = Shape::Line { from: [0.0, 0.5], to: [9.0, 9.0], color: Some("#ff8000".into()) };
    let drawings = |reply: &[u8]| Archers::reply_from_json(reply).1;
    assert_eq!(drawings(reply.as_bytes()), expected);
    assert_eq!(Reply::read(reply.as_bytes(), 0), Ok(Reply { action: Action::ROTATE, frames: 1, drawings: expected }));
    assert!([r#"{"draws":7}"#, "{", "null"].iter().all(|reply| drawings(reply.as_bytes()).is_empty()));
}

#[test]
fn the_schemas_describe_the_protocol_and_not_the_packed_types() {
    let message = Archers::message_schema().to_value();
    let types: Vec<_> =
        message["oneOf"].as_array().unwrap().iter().map(|it| &it["properties"]["type"]["const"]).collect();
    assert_eq!(types, ["init", "scenario", "update"]);
    assert_eq!(message["$defs"]["Vector"]["properties"]["x"]["type"], "number");
    assert_eq!(Archers::action_schema().to_value()["properties"]["actions"]["type"], "string");
}
