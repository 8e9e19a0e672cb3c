//! Every route, tried by every kind of caller, in a public and in a private competition.

use std::collections::BTreeSet;

use super::*;

/// A row's letters say who gets past the access rules. Whoever does may still be refused for the request's content.
const CALLERS: [(char, &str); 8] = [
    ('s', "a stranger"),
    ('u', "a user who has not entered"),
    ('x', "another competition's organiser"),
    ('r', "a rival entrant"),
    ('t', "the entrant's teammate"),
    ('e', "the entrant"),
    ('o', "the organiser"),
    ('a', "an admin"),
];
const ALL: &str = "suxrteoa";
const USERS: &str = "uxrteoa";
/// All, if the competition is public, and otherwise those in it.
const VISITORS: &str = "visitors";
/// The visitors who are logged in.
const VISITING_USERS: &str = "visiting users";

/// Method, path, body and callers. `{spare}`, `{invitation}`, `{announcement}` and `{token}` are new for each caller.
const API: &[(&str, &str, &str, &str)] = &[
    ("GET", "/games", "", ALL),
    ("GET", "/arena", "", ALL),
    ("GET", "/qr?url=x", "", USERS),
    ("GET", "/me", "", USERS),
    ("POST", "/users", r#"{"name": "", "password": ""}"#, ALL),
    ("POST", "/session", r#"{"name": "Known", "password": "long enough"}"#, ALL),
    ("POST", "/session", r#"{"name": "Known", "password": "not the one"}"#, ""),
    ("POST", "/session/code", r#"{"code": "0000-0000-0000"}"#, ""),
    ("DELETE", "/session", "", ALL),
    ("POST", "/password", r#"{"password": "long enough", "current": "not the one"}"#, ""),
    ("GET", "/tokens", "", USERS),
    ("POST", "/tokens", r#"{"label": "x"}"#, USERS),
    ("DELETE", "/tokens/{token}", "", "e"),
    ("GET", "/announcements", "", ALL),
    ("POST", "/announcements", r#"{"text": "x"}"#, "a"),
    ("DELETE", "/announcements/{announcement}", "", "a"),
    ("GET", "/admin/audit", "", "a"),
    ("GET", "/admin/policy", "", "a"),
    ("PATCH", "/admin/policy", "{}", "a"),
    ("GET", "/admin/invitations", "", "a"),
    ("POST", "/admin/invitations", "{}", "a"),
    ("DELETE", "/admin/invitations/{invitation}", "", "a"),
    ("GET", "/admin/suspensions", "", "a"),
    // There is none to lift; `faults` has the admin succeed.
    ("DELETE", "/admin/suspensions/1", "", ""),
    ("GET", "/admin/workers", "", "a"),
    ("GET", "/admin/quarantines", "", "a"),
    // There is none to lift; `cluster` has the admin succeed.
    ("DELETE", "/admin/quarantines/1", "", ""),
    ("GET", "/admin/users", "", "a"),
    ("PATCH", "/admin/users/{user}", "{}", "a"),
    ("POST", "/admin/users/{user}/reset", "", "a"),
    ("DELETE", "/admin/users/{spare}", "", "a"),
    ("GET", "/bots", "", ALL),
    ("POST", "/bots?game=miners&name=x", "", USERS),
    ("POST", "/bots?game=miners&name=x&competition_id={competition}", "", "rteoa"),
    ("GET", "/bots/{bot}", "", VISITORS),
    ("PATCH", "/bots/{bot}", r#"{"published": false}"#, "e"),
    ("GET", "/bots/{bot}/file", "", "teoa"),
    ("GET", "/matches", "", ALL),
    ("POST", "/matches", r#"{"game": "miners", "bots": []}"#, USERS),
    ("POST", "/matches?competition_id={competition}", r#"{"game": "miners", "bots": []}"#, "rteoa"),
    ("POST", "/runs", r#"{"game": "miners", "source": "", "bots": []}"#, USERS),
    ("POST", "/runs?competition_id={competition}", r#"{"game": "miners", "source": "", "bots": []}"#, "rteoa"),
    ("GET", "/users/{user}/drafts/{game}", "", "e"),
    ("PUT", "/users/{user}/drafts/{game}", r#"{"source": "", "revision": 0}"#, "e"),
    ("GET", "/matches/{match}", "", VISITORS),
    ("GET", "/matches/{match}/replay", "", VISITORS),
    ("POST", "/matches/{match}/takeover", r#"{"turn": 0, "seat": 9}"#, VISITING_USERS),
    ("POST", "/tables", r#"{"game": "miners", "seats": []}"#, USERS),
    ("POST", "/tables?competition_id={competition}", r#"{"game": "miners", "seats": []}"#, "rteoa"),
    ("GET", "/tables/{table}", "", VISITORS),
    ("POST", "/tables/{table}/seats", r#"{"key": "0000"}"#, ""),
    ("GET", "/events", "", ALL),
    ("GET", "/events?competition_id={competition}", "", VISITORS),
    ("GET", "/competitions", "", ALL),
    ("POST", "/competitions", r#"{"name": "x", "game": "chess"}"#, "xoa"),
    ("POST", "/join", r#"{"code": "0000-0000", "nickname": "x"}"#, ""),
    ("GET", "/competitions/{competition}", "", VISITORS),
    ("PATCH", "/competitions/{competition}", "{}", "oa"),
    ("GET", "/competitions/{competition}/entrants", "", VISITORS),
    ("GET", "/competitions/{competition}/leaderboard", "", VISITORS),
    ("GET", "/competitions/{competition}/standings.csv", "", VISITORS),
    ("GET", "/competitions/{competition}/submissions.zip", "", "oa"),
    ("GET", "/competitions/{competition}/flags", "", "oa"),
    ("GET", "/competitions/{competition}/tournaments", "", VISITORS),
    ("POST", "/competitions/{competition}/tournaments", r#"{"seeds": 0}"#, "oa"),
    ("PATCH", "/competitions/{competition}/members/{user}", r#"{"nickname": "x"}"#, "oa"),
    ("POST", "/competitions/{competition}/members/{user}/code", "", "oa"),
    ("PUT", "/competitions/{competition}/members/{user}/team", r#"{"team_code": "{team_code}"}"#, "eoa"),
    ("DELETE", "/competitions/{competition}/members/{spare}", "", "oa"),
    ("GET", "/entrants/{entrant}", "", VISITORS),
    ("PATCH", "/entrants/{entrant}", "{}", "teoa"),
    ("GET", "/entrants/{entrant}/history", "", VISITORS),
    ("GET", "/entrants/{entrant}/opponents", "", VISITORS),
    ("GET", "/entrants/{entrant}/submissions", "", VISITORS),
    ("POST", "/entrants/{entrant}/submissions", r#"{"bot": {bot}}"#, "teoa"),
    ("POST", "/entrants/{entrant}/combinations", r#"{"bots": [{bot}]}"#, "teoa"),
    ("GET", "/tournaments/{tournament}", "", VISITORS),
    ("GET", "/tournaments/{tournament}/standings.csv", "", VISITORS),
    ("GET", "/tournaments/{tournament}/bundle", "", VISITORS),
    ("POST", "/tournaments/{tournament}/cancel", "", "oa"),
];

const PAGES: &[(&str, &str)] = &[
    ("/", ALL),
    ("/account", ALL),
    ("/upload", ALL),
    ("/vgdl", ALL),
    ("/workbench", ALL),
    ("/workbench?competition={competition}", VISITORS),
    ("/matches", ALL),
    ("/welcome", ALL),
    ("/reset", ALL),
    ("/admin", "a"),
    ("/admin/users", "a"),
    ("/admin/health", "a"),
    ("/admin/audit", "a"),
    ("/bots/{bot}", VISITORS),
    ("/matches/{match}", VISITORS),
    ("/play", ALL),
    ("/play?competition_id={competition}", VISITORS),
    ("/play?bot={bot}", VISITORS),
    ("/tables/{table}", VISITORS),
    ("/api/v1/tables/{table}/socket", VISITORS),
    ("/join", ALL),
    ("/competitions", ALL),
    ("/competitions/new", "xoa"),
    ("/competitions/{competition}", VISITORS),
    ("/competitions/{competition}/matches", VISITORS),
    ("/competitions/{competition}/edit", "oa"),
    ("/competitions/{competition}/invite", "oa"),
    ("/competitions/{competition}/manage", "oa"),
    ("/entrants/{entrant}", VISITORS),
    ("/tournaments/{tournament}", VISITORS),
    ("/tournaments/{tournament}/projector", VISITORS),
];

/// These change what the caller is, so they come last. A private competition is entered only by its code.
const LAST: [(&str, &str, &str); 2] =
    [("POST", "/competitions/{competition}/entrants", USERS), ("DELETE", "/me", USERS)];

struct Cast {
    contest: Contest,
    /// In the order of `CALLERS`.
    callers: [Client; 8],
    ids: Vec<(&'static str, Value)>,
    spares: std::cell::Cell<u32>,
}

impl Cast {
    fn new(private: bool) -> Self {
        let mut contest = Contest::new("", &json!({}));
        let admin = contest.organiser.clone();
        let [organiser, other] = ["Own", "Other"].map(|name| {
            let user = contest.server.user(&contest.desk, name);
            admin
                .patch(&format!("/admin/users/{}", user.get("/me").json(200)["id"]), &json!({"role": "organiser"}))
                .json(200);
            user
        });
        let settings = &contest.created["settings"];
        let form =
            json!({"name": "Cup", "game": "miners", "private": private, "settings": settings, "ladder_bouts": 0});
        contest.created = organiser.post("/competitions", &form).json(201);
        contest.path = format!("/competitions/{}", contest.created["id"]);
        contest.server.stranger().post("/users", &json!({"name": "Known", "password": "long enough"})).json(201);

        let [rival, teammate, entrant] = ["Rival", "Mate", "Entrant"].map(|name| Self::enter(&contest, name));
        let team_code = entrant.view()["team_code"].take();
        teammate.choose_team(&contest, &team_code).json(200);
        rival.submit(&crashing_in(2));
        let bot = entrant.submit(&crashing_in(4))["id"].take();
        let tournament = contest.finished(&contest.begin(&json!({})))["id"].take();
        let form = json!({"game": "miners", "seats": ["me", "friend"]});
        let table = entrant.client.post(&format!("/tables?competition_id={}", contest.created["id"]), &form).json(201);
        let ids = vec![
            ("{table}", table["id"].clone()),
            ("{competition}", contest.created["id"].clone()),
            ("{entrant}", entrant.id),
            ("{user}", entrant.user_id),
            ("{team_code}", team_code),
            ("{bot}", bot),
            ("{game}", json!("miners")),
            ("{tournament}", tournament),
            ("{match}", contest.matches()[0]["id"].clone()),
        ];
        let (stranger, user) = (contest.server.stranger(), contest.server.user(&contest.desk, "User"));
        let callers = [stranger, user, other, rival.client, teammate.client, entrant.client, organiser, admin];
        Self { contest, callers, ids, spares: 0.into() }
    }

    fn enter(contest: &Contest, name: &str) -> Entrant {
        if contest.created["join_code"].is_null() {
            return contest.enter(name);
        }
        let client = contest.server.user(&contest.desk, name);
        let joined = client.post("/join", &json!({"code": contest.created["join_code"]})).json(201);
        contest.entrant(client, &joined["entrant_id"], &joined["user"]["id"], Value::Null)
    }

    fn fill(&self, template: &str) -> String {
        let [.., entrant, _, admin] = &self.callers;
        let new = |client: &Client, path, body| client.post(path, &body).json(201)["id"].take();
        let made = match template.rsplit('/').next().unwrap_or_default() {
            "{token}" => Some(("{token}", new(entrant, "/tokens", json!({"label": "x"})))),
            "{invitation}" => Some(("{invitation}", new(admin, "/admin/invitations", json!({})))),
            "{announcement}" => Some(("{announcement}", new(admin, "/announcements", json!({"text": "x"})))),
            "{spare}" => {
                let number = self.spares.replace(self.spares.get() + 1);
                Some(("{spare}", Self::enter(&self.contest, &format!("Spare{number}")).user_id))
            }
            _ => None,
        };
        let ids = self.ids.iter().chain(&made);
        ids.fold(template.to_owned(), |text, (key, id)| text.replace(key, id.to_string().trim_matches('"')))
    }

    /// A line for each caller who is treated otherwise than `allowed` says.
    fn surprises(&self, method: &str, path: &str, body: &str, allowed: &str) -> Vec<String> {
        let is_private = !self.contest.created["join_code"].is_null();
        let allowed = match allowed {
            VISITORS | VISITING_USERS if is_private => "rteoa",
            VISITORS => ALL,
            VISITING_USERS => USERS,
            letters => letters,
        };
        let surprise = |((letter, who), caller): (&(char, &str), &Client)| {
            let status = caller.call(method, &self.fill(path), self.fill(body).as_bytes()).status().as_u16();
            let is_let_in = ![401, 403, 404].contains(&status);
            let is_wrong = is_let_in != allowed.contains(*letter) || [400, 405].contains(&status) || status >= 500;
            is_wrong.then(|| format!("{method} {path} as {who}: {status}"))
        };
        CALLERS.iter().zip(&self.callers).filter_map(surprise).collect()
    }
}

fn check_every_route(private: bool) {
    let cast = Cast::new(private);
    let mut surprises = Vec::new();
    for (method, path, body, allowed) in API {
        surprises.extend(cast.surprises(method, &format!("/api/v1{path}"), body, allowed));
    }
    for (path, allowed) in PAGES {
        surprises.extend(cast.surprises("GET", path, "", allowed));
    }
    for (method, path, allowed) in LAST {
        let allowed = if private && method == "POST" { VISITORS } else { allowed };
        surprises.extend(cast.surprises(method, &format!("/api/v1{path}"), "", allowed));
    }
    assert!(surprises.is_empty(), "{surprises:#?}");
}

#[test]
fn in_a_public_competition_each_route_lets_in_whom_it_should() {
    check_every_route(false);
}

#[test]
fn in_a_private_competition_each_route_lets_in_whom_it_should() {
    check_every_route(true);
}

#[test]
fn every_route_of_the_api_has_a_row() {
    let shape = |method: &str, path: &str| {
        let parts = path
            .split('?')
            .next()
            .unwrap()
            .split('/')
            .map(|part| if part.starts_with(['{', '1']) { "*" } else { part });
        format!("{} {}", method.to_uppercase(), parts.collect::<Vec<_>>().join("/").trim_start_matches("/api/v1"))
    };
    let (_desk, _server, ada) = arena("--workers 0");
    let document = ada.get("/openapi.json").json(200);
    let routes = document["paths"].as_object().unwrap().iter();
    let routes =
        routes.flat_map(|(path, methods)| methods.as_object().unwrap().keys().map(move |method| shape(method, path)));
    let rows = API.iter().map(|row| (row.0, row.1)).chain(LAST.map(|row| (row.0, row.1)));
    assert_eq!(routes.collect::<BTreeSet<_>>(), rows.map(|(method, path)| shape(method, path)).collect());
}
