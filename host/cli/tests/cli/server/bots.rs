use std::io::{Read, Write};

use super::*;

#[test]
fn a_file_is_stored_once_and_only_its_owner_and_admins_get_it_back() {
    let (desk, server, ada) = arena("--workers 0");
    let file = bot_that_in_turn(1, "", "");
    let [first, second] = ["one", "two"].map(|name| ada.upload(name, &file).json(201));
    assert!(first["id"] != second["id"] && first["hash"] == second["hash"] && first["size"] == file.len());
    let stored: Vec<_> =
        fs::read_dir(desk.path("data/bots")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(stored, [first["hash"].as_str().unwrap()]);

    let path = format!("/bots/{}/file", first["id"]);
    assert_eq!([ada.get(&path).body, server.user(&desk, "Root --admin").get(&path).body], [file.clone(), file]);
    assert_eq!(
        server.user(&desk, "Eve").get(&path).problem(403),
        "only a bot's owner, team and organiser can download it"
    );
    assert_eq!(server.stranger().get(&path).status, 401);
    assert_eq!(server.stranger().get(&format!("/bots/{}", first["id"])).json(200), first);
}

#[test]
fn a_refused_upload_gets_one_sentence_and_stores_nothing() {
    let (desk, server, ada) = arena("--workers 0");
    let bot = bot_that_in_turn(1, "", "");
    let upload_to = |query: &str| ada.send("POST", &format!("/api/v1/bots?{query}"), &bot);
    assert!(ada.upload("a", b"").problem(422).starts_with("the file is empty, but a bot is"));
    assert!(ada.upload("a", &bot[..40]).problem(422).starts_with("the file is cut short or damaged"));
    assert_eq!(ada.upload("%20", &bot).problem(422), "a name cannot be empty");
    assert_eq!(upload_to("game=minors&name=a").problem(422), "there is no game 'minors'; did you mean miners?");
    assert_eq!(upload_to("name=a").problem(400), "the query string is wrong: missing field `game`");
    assert!(
        ada.clone()
            .with("content-type", "multipart/form-data")
            .upload("a", &bot)
            .problem(422)
            .contains("--data-binary")
    );
    assert!(server.stranger().upload("a", &bot).problem(401).starts_with("log in first"));
    assert_eq!(ada.get("/bots").json(200), json!({"items": [], "next": null}));
    assert!(!desk.path("data/bots").exists());
}

#[test]
fn an_upload_past_the_limit_is_refused_before_it_is_sent() {
    let (_desk, server, ada) = arena("--workers 0");
    let mut socket = std::net::TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    let (_, token) = &ada.headers[0];
    let length = (16 << 20) + 1;
    let head = format!(
        "POST /api/v1/bots?game=miners&name=a HTTP/1.1\r\nhost: a\r\nauthorization: {token}\r\ncontent-length: {length}\r\n\r\n"
    );
    socket.write_all(head.as_bytes()).unwrap();
    let mut answer = String::new();
    socket.read_to_string(&mut answer).unwrap();
    assert!(
        answer.starts_with("HTTP/1.1 413") && answer.contains("the file is larger than the limit of 16 MiB"),
        "{answer}"
    );
}

#[test]
fn a_list_comes_in_pages_newest_first() {
    let (desk, server, ada) = arena("--workers 0");
    let bo = server.user(&desk, "Bo");
    for (owner, name) in [(&ada, "a"), (&bo, "b"), (&ada, "c"), (&ada, "d")] {
        owner.upload(name, &bot_that_in_turn(1, "", "")).json(201);
    }
    let page = |query: &str| {
        let page = ada.get(&format!("/bots?{query}")).json(200);
        (
            page["items"].as_array().unwrap().iter().map(|bot| bot["name"].as_str().unwrap()).collect::<String>(),
            page["next"].as_i64(),
        )
    };
    assert_eq!([page("limit=2"), page("limit=2&before=3")], [("dc".into(), Some(3)), ("ba".into(), None)]);
    assert_eq!(page("game=miners&owner_id=1"), ("dca".into(), None));
    assert_eq!(ada.get("/bots?limit=0").problem(422), "limit must be from 1 to 200, not 0");
}

#[test]
fn python_is_uploaded_as_a_file_or_a_zip_and_plays_as_it_does_locally() {
    let local = Desk::with_python();
    let (_desk, _server, ada) = arena("");
    let source = b"import random\ndef turn(message): random.random()\n";
    for (name, file) in [("mine.py", source.to_vec()), ("mine.zip", bundles::zipped(&[("x/main.py", source)]))] {
        local.write(name, &file);
        let id = ada.upload("mine", &file).json(201)["id"].take();
        let settings = json!({"length.min": 5, "length.max": 5});
        let order = json!({"game": "miners", "bots": [id, "@idle"], "seed": 3, "settings": settings});
        let played = ada.wait_for(&ada.post("/matches", &order).json(201)["id"], "finished");
        assert_eq!(
            played["result"],
            local.json(&format!("run miners {name} @idle --seed 3 --set length.min=5 --set length.max=5"))
        );
        assert_eq!(ada.get(&format!("/bots/{id}/file")).body, file);
    }

    let refusal = ada.upload("typo", b"def turn(message)\n  pass").problem(422);
    assert!(refusal.starts_with("the file does not compile:\n  File \"bot.py\", line 1\n") && refusal.contains('^'));
    let command = ada.post("/matches", &json!({"game": "miners", "bots": ["cmd:true", "@idle"]})).problem(422);
    assert_eq!(command, "'cmd:true' is neither a bot's id nor a house bot such as @idle");
}
