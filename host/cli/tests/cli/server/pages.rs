use std::collections::BTreeMap;

use super::*;

/// The values of an attribute in a page.
fn attributes<'a>(html: &'a str, name: &str) -> Vec<&'a str> {
    html.split(&format!(" {name}=\"")).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn every_link_and_anchor_leads_somewhere_and_names_stay_text() {
    let (desk, server, _) = arena("");
    let user = server.user(&desk, "<i>Eve</i>");
    let bot = user.upload("%3Cscript%3E%22x", &bot_that_in_turn(1, "(call $fail TEXT)", "<marquee>")).json(201);
    user.wait_for(&user.queue(&json!([bot["id"], "@idle"])), "finished");
    let house_matches = user.get("/matches").json(200)["items"].as_array().unwrap().clone();
    house_matches.iter().for_each(|found| drop(user.wait_for(&found["id"], "finished")));

    let mut pages = BTreeMap::new();
    let mut links = vec!["/".to_owned()];
    while let Some(link) = links.pop() {
        let (path, anchor) = link.split_once('#').unwrap_or((&link, ""));
        let html: &String = pages.entry(path.to_owned()).or_insert_with(|| {
            let answer = user.page(path);
            let is_page = answer.headers["content-type"].to_str().unwrap().starts_with("text/html");
            let html = Some(answer.text(200)).filter(|_| is_page).unwrap_or_default();
            let found = ["href", "src"].into_iter().flat_map(|name| attributes(&html, name));
            let local = found.filter(|target| !target.contains("://"));
            links.extend(
                local.map(|target| if target.starts_with('/') { target.to_owned() } else { format!("{path}{target}") }),
            );
            html
        });
        assert!(anchor.is_empty() || anchor.starts_with("turn=") || attributes(html, "id").contains(&anchor), "{link}");
        assert!(["<i>Eve", "<script>", "<marquee>"].iter().all(|markup| !html.contains(markup)), "{path}");
    }
    for path in ["/games/miners", "/upload", "/bots/1", "/matches/1", "/account", "/docs/abi.md", "/static/watch.js"] {
        assert!(pages.contains_key(path), "nothing links to {path}");
    }
}

#[test]
fn an_error_is_a_page_for_people_and_json_for_programs() {
    let (_desk, _server, ada) = arena("--workers 0");
    let page = ada.page("/matches/999");
    assert!(page.text(404).contains(">there is no match 999</p>"));
    assert!(page.headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'self'"));
    assert_eq!(ada.get("/matches/999").problem(404), "there is no match 999");
    assert_eq!(ada.get("/nothing").problem(404), "there is nothing at this address");
    assert_eq!(ada.send("DELETE", "/api/v1/bots", b"").problem(405), "this address does not take that HTTP method");
    assert_eq!(ada.get("/matches/first").problem(404), "there is nothing at this address");
}

#[test]
fn the_openapi_document_is_whole_and_has_the_routes_that_the_docs_list() {
    let (_desk, _server, ada) = arena("--workers 0");
    let document = ada.get("/openapi.json").json(200);
    let text = document.to_string();
    for reference in text.split(r##""$ref":"#"##).skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(document.pointer(reference).is_some(), "{reference}");
    }
    let paths = document["paths"].as_object().unwrap();
    assert!(paths.contains_key("/api/v1/matches/{id}/replay"));
    for (path, methods) in paths {
        for method in methods.as_object().unwrap().keys() {
            let route = format!("`{} {}", method.to_uppercase(), path.trim_start_matches("/api/v1"));
            assert!(["api.md", "hosting.md"].iter().any(|page| doc(page).contains(&route)), "{route}");
        }
    }
}

#[test]
fn an_unchanged_static_file_is_not_sent_again() {
    let (_desk, _server, ada) = arena("--workers 0");
    let first = ada.page("/static/viewer_bg.wasm");
    assert!(first.body.starts_with(b"\0asm") && first.headers["content-type"] == "application/wasm");
    assert_eq!(
        ada.with("if-none-match", first.headers["etag"].to_str().unwrap()).page("/static/viewer_bg.wasm").status,
        304
    );
}
