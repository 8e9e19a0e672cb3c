use super::*;

pub(super) fn with_cookie(server: &Server, answer: &Answer) -> Client {
    let cookie = answer.headers["set-cookie"].to_str().unwrap();
    assert!(cookie.contains("; HttpOnly; SameSite=Lax"));
    server.stranger().with("cookie", cookie.split(';').next().unwrap())
}

#[test]
fn a_user_signs_up_logs_out_and_logs_in_again() {
    let (_desk, server, _) = arena("--workers 0");
    let log_in =
        |name: &str, password: &str| server.stranger().post("/session", &json!({"name": name, "password": password}));
    let zoe =
        with_cookie(&server, &server.stranger().post("/users", &json!({"name": " Zoë ", "password": "correct horse"})));
    assert_eq!(
        zoe.get("/me").json(200),
        json!({"id": 2, "name": "Zoë", "role": "user", "admin": false, "classroom_id": null})
    );
    assert_eq!(zoe.send("DELETE", "/api/v1/session", b"").status, 204);
    assert!(zoe.get("/me").problem(401).starts_with("log in first"));

    for (name, password) in [("Zoë", "wrong horse"), ("Nobody", "correct horse"), ("Ada", "")] {
        assert_eq!(log_in(name, password).problem(401), "that name and password do not match an account");
    }
    assert_eq!(with_cookie(&server, &log_in("ZOË", "correct horse")).get("/me").json(200)["name"], "Zoë");
}

#[test]
fn a_taken_name_or_a_short_password_is_refused() {
    let (desk, server, _) = arena("--workers 0");
    let sign_up =
        |name: &str, password: &str| server.stranger().post("/users", &json!({"name": name, "password": password}));
    assert_eq!(sign_up("ADA", "long enough").problem(409), "the name ADA is taken");
    assert_eq!(sign_up("Bo", "short").problem(422), "a password must have from 8 to 256 characters");
    assert_eq!(
        sign_up("@champion", "long enough").problem(422),
        "a name cannot start with @, which marks the house bots"
    );
    desk.assert_error("admin add-user ada", 1, "the name ada is taken");
}

#[test]
fn a_token_works_until_its_owner_revokes_it() {
    let (desk, server, ada) = arena("--workers 0");
    let created = ada.post("/tokens", &json!({"label": "laptop"})).json(201);
    let laptop = server.holder_of(created["token"].as_str().unwrap());
    let listed = &laptop.get("/tokens").json(200)["items"];
    assert_eq!([&listed[0]["label"], &listed[0]["token"]], [&json!("laptop"), &Value::Null]);

    let path = format!("/api/v1/tokens/{}", created["id"]);
    assert_eq!(server.user(&desk, "Eve").send("DELETE", &path, b"").status, 404);
    assert_eq!(ada.send("DELETE", &path, b"").status, 204);
    assert_eq!(laptop.get("/me").problem(401), "this API token is not valid, or has been revoked");
}

#[test]
fn the_data_folder_holds_no_password_or_token() {
    let (desk, server, ada) = arena("--workers 0");
    server.stranger().post("/users", &json!({"name": "Bo", "password": "correct horse"})).json(201);
    let token = ada.post("/tokens", &json!({"label": "laptop"})).json(201)["token"].take();
    let files = fs::read_dir(desk.path("data")).unwrap().filter_map(|entry| fs::read(entry.unwrap().path()).ok());
    let stored = String::from_utf8_lossy(&files.collect::<Vec<_>>().concat()).into_owned();
    assert!(stored.contains("$argon2id$") && stored.contains("laptop"));
    assert!(!stored.contains("correct horse") && !stored.contains(token.as_str().unwrap()));
}

#[test]
fn another_sites_page_cannot_act_with_a_users_cookie() {
    let (_desk, server, _) = arena("--workers 0");
    let bo =
        with_cookie(&server, &server.stranger().post("/users", &json!({"name": "Bo", "password": "correct horse"})));
    let create_token = |origin: &str| bo.clone().with("origin", origin).post("/tokens", &json!({"label": "x"}));
    assert_eq!(
        create_token("http://other.example").problem(403),
        "this request came from another site's page, so it was refused"
    );
    assert_eq!(create_token(&server.url).status, 201);
}

#[test]
fn an_account_without_a_password_logs_in_with_its_token() {
    let (desk, server, _) = arena("--workers 0");
    let token = desk.json("admin add-user Teacher --admin")["token"].take();
    let log_in = |name: &str| server.stranger().post("/session", &json!({"name": name, "password": token}));
    assert_eq!(log_in("Ada").status, 401);
    assert_eq!(with_cookie(&server, &log_in("teacher")).get("/me").json(200)["admin"], true);
}
