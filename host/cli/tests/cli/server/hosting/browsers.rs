//! Forged requests, cookies and headers, with and without a proxy.

use super::*;

const FORGED: &str = "this request came from another site's page, so it was refused";

fn sign_up(client: &Client, name: &str) -> Answer {
    client.post("/users", &credentials(name, "correct horse"))
}

fn cookie(answer: &Answer) -> &str {
    answer.headers["set-cookie"].to_str().unwrap()
}

#[test]
fn only_the_arenas_own_pages_can_change_things_or_open_sockets() {
    let (_desk, server, _) = arena("--workers 0 --public-url http://arena.test");
    let other_port = "http://127.0.0.1:1";
    // Over plain HTTP, a browser sends no Sec-Fetch-Site.
    for (origin, site, is_own) in [
        (&server.url[..], None, true),
        ("http://arena.test", None, true),
        (&server.url, Some("same-origin"), true),
        (other_port, None, false),
        (other_port, Some("same-site"), false),
        ("http://arena.test.example", None, false),
        ("https://elsewhere.test", Some("cross-site"), false),
        ("null", None, false),
    ] {
        let page = site.into_iter().fold(server.stranger(), |page, site| page.with("sec-fetch-site", site));
        let page = page.with("origin", origin);
        let (change, socket) = (page.delete("/session"), page.with("upgrade", "websocket").get("/games"));
        if is_own {
            assert_eq!([change.status, socket.status], [204, 200], "{origin}");
        } else {
            assert_eq!([change.problem(403), socket.problem(403)], [FORGED; 2], "{origin}");
        }
    }
}

#[test]
fn through_https_the_cookie_is_secure_and_bound_to_the_host() {
    let (_desk, server, _) = arena(PROXIED);
    let secure = server.stranger().with("x-forwarded-proto", "https");
    let answer = sign_up(&secure, "Bo");
    let (pair, attributes) = cookie(&answer).split_once("; ").unwrap();
    assert_eq!(attributes, "Max-Age=2592000; Path=/; HttpOnly; SameSite=Lax; Secure");
    assert_eq!(answer.headers["strict-transport-security"], "max-age=31536000");
    assert_eq!(secure.clone().with("cookie", pair).get("/me").json(200)["name"], "Bo");
    // Any host of the same domain could have set this one.
    assert_eq!(secure.with("cookie", pair.strip_prefix("__Host-").unwrap()).get("/me").status, 401);
}

#[test]
fn a_public_url_stands_for_the_server_in_links_and_makes_its_host_secure() {
    let (_desk, server, _) = arena("--workers 0 --public-url https://Arena.test/");
    assert!(server.first_admin_link().unwrap().starts_with("https://arena.test/welcome#"));
    assert_eq!(server.stranger().get("/arena").json(200)["lan_address"], "https://arena.test");
    assert!(cookie(&sign_up(&server.stranger().with("host", "arena.test"), "Bo")).ends_with("; Secure"));
    assert!(cookie(&sign_up(&server.stranger(), "Cy")).ends_with("; SameSite=Lax"));
    assert_eq!(server.stranger().page("/metrics").status, 401);
}

#[test]
fn forwarded_headers_count_for_nothing_unless_their_sender_is_trusted() {
    let (_desk, server, _) = arena("--workers 0 --people-per-address 1 --trusted-proxy 192.0.2.0/24,::1");
    let answer = sign_up(&server.stranger().with("x-forwarded-proto", "https"), "Bo");
    assert!(cookie(&answer).ends_with("; SameSite=Lax") && !answer.headers.contains_key("strict-transport-security"));
    let guess = |number| server.stranger().from(&format!("198.51.100.{number}")).post("/join", &json!({"code": "A"}));
    assert!((0..100).any(|number| guess(number).status == 429));
}

#[test]
fn metrics_are_for_admins_and_for_the_servers_own_machine() {
    let (desk, server, ada) = arena("--workers 0");
    let status = |client: &Client| client.from("198.51.100.1").page("/metrics").status;
    assert_eq!([&server.stranger(), &ada, &server.user(&desk, "Root --admin")].map(status), [401, 403, 200]);
    assert_eq!(server.stranger().page("/metrics").status, 200);
}

#[test]
fn every_kind_of_answer_has_the_security_headers() {
    let (_desk, server, _) = arena("--workers 0");
    for path in ["/", "/nowhere", "/static/site.css", "/api/v1/games", "/api/v1/me"] {
        let headers = server.stranger().page(path).headers;
        assert!(headers["content-security-policy"].to_str().unwrap().contains("frame-ancestors 'none'"), "{path}");
        assert_eq!([&headers["x-content-type-options"], &headers["referrer-policy"]], ["nosniff", "same-origin"]);
        assert!(!headers.contains_key("access-control-allow-origin"));
    }
}

#[test]
fn a_wrong_hosting_option_says_what_to_give() {
    for (option, advice) in [
        ("--trusted-proxy nginx", "give an IP address such as 127.0.0.1"),
        ("--public-url arena.test", "give an address such as https://"),
        ("--public-url https://example.test/arena", "leave out the path"),
    ] {
        assert!(Desk::new().output(&format!("serve {option}"), 2).1.contains(advice), "{option}");
    }
}
