use super::*;

/// Repeats a request until it is refused, which must be after `burst` times and may be later on a slow machine.
#[track_caller]
fn assert_limited(burst: usize, what: &str, mut request: impl FnMut(usize) -> Answer) {
    let mut answers = (0..10 * burst).map(|number| (number, request(number)));
    let (allowed, refusal) = answers.find(|(_, answer)| answer.status == 429).expect("it is never refused");
    assert!(allowed >= burst, "only {allowed} were allowed");
    let sentence = format!("there have been too many {what}; try again in {} second", refusal.seconds_to_wait());
    assert_eq!(refusal.problem(429).trim_end_matches('s'), sentence);
}

#[test]
fn a_class_of_forty_behind_one_address_is_never_held_up() {
    let (desk, server, _) = arena("--workers 0");
    let form = json!({"name": "Class", "game": "miners", "private": true, "ladder_bouts": 0});
    let code = server.user(&desk, "Teacher --admin").post("/competitions", &form).json(201)["join_code"].take();
    let stranger = server.stranger();
    for name in (0..40).map(|number| format!("Pupil {number}")) {
        stranger.post("/users", &credentials(&name, "correct horse")).json(201);
        for _ in 0..5 {
            assert_eq!(stranger.post("/session", &credentials(&name, "horse")).status, 401);
            assert_eq!(stranger.post("/join", &json!({"code": "WRONG", "nickname": name})).status, 404);
        }
        let joined = stranger.post("/join", &json!({"code": code, "nickname": name})).json(201);
        let session = stranger.post("/session/code", &json!({"code": joined["personal_code"]}));
        let pupil = accounts::with_cookie(&server, &session);
        for _ in 0..5 {
            assert_eq!(pupil.send("POST", "/api/v1/bots?game=miners&name=", b"").status, 422);
            pupil.queue(&json!(["@idle", "@idle"]));
        }
    }
}

#[test]
fn guessing_a_password_locks_out_only_the_guesser() {
    let (_desk, server, ada) = arena(PROXIED);
    let token = ada.post("/tokens", &json!({"label": "log-in"})).json(201)["token"].take();
    let log_in = |address: &str, name: &str, password: &str| {
        server.stranger().from(address).post("/session", &credentials(name, password))
    };
    let right = token.as_str().unwrap();
    // A /64 is one address, however it is written, and a name is one name in any case.
    let guess =
        |number: usize| log_in(&format!("10.9.8.{number}, 2001:db8::{number}"), ["Ada", "ADA"][number % 2], "guess");
    assert_limited(20, "wrong passwords for Ada from your network's address", |number| guess(2 * number));
    assert!((0..5).any(|number| guess(2 * number + 1).status == 429));
    assert_eq!(log_in("2001:db8::1", "Bo", "guess").status, 401);
    assert_eq!(ada.from("2001:db8::1").get("/me").status, 200);
    // Right passwords do not add up.
    assert!((0..30).all(|_| log_in("2001:db8:0:1::1", "Ada", right).status == 201));
}

#[test]
fn each_thing_that_a_stranger_can_try_has_its_own_limit_for_each_address() {
    let (_desk, server, _) = arena(&format!("{PROXIED} --people-per-address 1"));
    let stranger = server.stranger().from("198.51.100.1");
    let limited = |burst, what: &str, path: &str, body: &dyn Fn(usize) -> Value| {
        assert_limited(burst, &format!("{what} from your network's address"), |number| {
            stranger.post(path, &body(number))
        });
        assert_ne!(server.stranger().from("198.51.100.2").post(path, &body(999)).status, 429);
    };
    limited(12, "attempts to log in", "/session", &|number| credentials(&format!("User {number}"), "guess"));
    limited(8, "sign-ups", "/users", &|number| credentials(&format!("User {number}"), "correct horse"));
    limited(12, "codes tried", "/join", &|_| json!({"code": "WRONG"}));
    limited(6, "changes of password", "/password", &|_| json!({"password": "correct horse", "reset": "guess"}));
    assert!((0..12).any(|_| stranger.post("/session/code", &json!({"code": "WRONG"})).status == 429));
}

#[test]
fn uploads_and_matches_are_limited_for_each_account_but_an_admins() {
    let (desk, server, ada) = arena("--workers 0");
    let upload = |user: &Client| user.send("POST", "/api/v1/bots?game=chess&name=a", b"");
    let play = |user: &Client| user.post("/matches", &json!({"game": "chess", "bots": []}));
    assert_limited(60, "uploads from this account", |_| upload(&ada));
    assert_limited(120, "matches from this account", |_| play(&ada));
    let (bo, root) = (server.user(&desk, "Bo"), server.user(&desk, "Root --admin"));
    assert_eq!([upload(&bo).status, play(&bo).status], [422; 2]);
    assert!((0..200).all(|_| [upload(&root).status, play(&root).status] == [422; 2]));

    let wait = until(|| Some(play(&ada)).filter(|answer| answer.status == 429)).seconds_to_wait();
    std::thread::sleep(Duration::from_secs(wait));
    assert_eq!(play(&ada).status, 422);
}

#[test]
fn many_accounts_at_one_address_share_its_limit() {
    let (desk, server, ada) = arena("--workers 0 --people-per-address 1");
    let users = [ada, server.user(&desk, "Bo")];
    let upload = |number: usize| users[number % 2].send("POST", "/api/v1/bots?game=chess&name=a", b"");
    assert_limited(20, "uploads from your network's address", upload);
}
