use super::*;

const EVENTS: &str = "GET /api/v1/events HTTP/1.1\r\nHost: arena.test\r\n";
const CROWDED: &str = "your network's address has too many connections open; try again in a moment";

fn listen(server: &Server, address: &str) -> TcpStream {
    let mut stream = connect(server, &format!("{EVENTS}X-Forwarded-For: {address}\r\n\r\n"));
    assert!(read_through(&mut stream, "\r\n\r\n").starts_with("HTTP/1.1 200"));
    read_through(&mut stream, "\n\n");
    stream
}

/// All that comes until the server hangs up.
fn rest(mut stream: TcpStream) -> Vec<u8> {
    let mut bytes = Vec::new();
    let ending = stream.read_to_end(&mut bytes).map_err(|error| error.kind());
    assert!(matches!(ending, Ok(_) | Err(std::io::ErrorKind::ConnectionReset)), "{ending:?}");
    bytes
}

/// The server refuses while these connections are open, and no longer once one has closed.
#[track_caller]
fn assert_full(mut open: Vec<TcpStream>, client: &Client, status: u16, sentence: &str) {
    let refusal = client.get("/games");
    assert_eq!((&refusal.problem(status)[..], refusal.seconds_to_wait()), (sentence, 5));
    open.pop();
    until(|| (client.get("/games").status == 200).then_some(()));
}

#[test]
fn an_address_has_so_many_connections_even_if_they_say_nothing() {
    let (_desk, server, _) = arena("--workers 0 --people-per-address 1 --client-timeout 3600");
    assert_full((0..12).map(|_| connect(&server, "")).collect(), &server.stranger(), 429, CROWDED);
}

#[test]
fn behind_a_proxy_streams_count_against_their_own_clients() {
    let (_desk, server, _) = arena(&format!("{PROXIED} --people-per-address 1"));
    let streams = (0..12).map(|_| listen(&server, "198.51.100.1")).collect();
    assert_eq!(server.stranger().from("198.51.100.2").get("/games").status, 200);
    assert_full(streams, &server.stranger().from("198.51.100.1"), 429, CROWDED);
}

#[test]
fn a_full_server_says_so() {
    let (_desk, server, _) = arena(&format!("{PROXIED} --max-connections 3"));
    let streams = (0..3).map(|number| listen(&server, &format!("198.51.100.{number}"))).collect();
    let sentence = "the server has as many connections as it allows; try again in a moment";
    assert_full(streams, &server.stranger(), 503, sentence);
}

#[test]
fn slow_senders_are_cut_off_but_a_quiet_stream_of_events_is_not() {
    let (_desk, server, ada) = arena("--workers 0 --client-timeout 2");
    let mut events = listen(&server, "198.51.100.1");
    let silent = connect(&server, "");
    let idle = connect(&server, "GET /healthz HTTP/1.1\r\nHost: arena.test\r\n\r\n");
    let headers = connect(&server, "GET / HTTP/1.1\r\nHost: arena.test\r\nX-Slow: ");
    let body = connect(&server, "POST /api/v1/session HTTP/1.1\r\nHost: arena.test\r\nContent-Length: 99999\r\n\r\n");
    std::thread::scope(|scope| {
        // A byte now and then must not be enough. Each ends when its connection does.
        for mut stream in [&headers, &body].map(|stream| stream.try_clone().unwrap()) {
            scope.spawn(move || {
                until(|| stream.write_all(b" ").err());
            });
        }
        assert_eq!([rest(silent), rest(headers)], [b""; 2]);
        assert!(rest(idle).ends_with(b"ok\n"));
        let answer = String::from_utf8(rest(body)).unwrap();
        assert!(answer.starts_with("HTTP/1.1 408") && answer.contains("the body came too slowly"), "{answer}");
    });
    ada.queue(&json!(["@idle", "@idle"]));
    read_through(&mut events, "data: matches queue\n\n");
}

#[test]
fn a_client_that_does_not_read_holds_only_its_own_share_and_not_for_long() {
    let options = format!("{PROXIED} --people-per-address 1");
    let (desk, server, ada) = arena(&options);
    // A custom section, of more than any socket's buffers hold.
    let mut file = [&bot_that_in_turn(1, "", "")[..], &[0, 0x80, 0x80, 0xc0, 0x07]].concat();
    file.resize(file.len() + (15 << 20), 0);
    let id = ada.upload("large", &file).json(201)["id"].take();
    ada.patch(&format!("/bots/{id}"), &json!({"published": true})).json(200);
    let path = format!("/api/v1/bots/{id}/file");
    let stall = |server: &Server| {
        let mut stream = connect(server, &format!("GET {path} HTTP/1.1\r\nHost: arena.test\r\n\r\n"));
        assert!(read_through(&mut stream, "\r\n\r\n").starts_with("HTTP/1.1 200"));
        stream
    };

    let _stalled = stall(&server);
    let refusal = server.stranger().page(&path).problem(429);
    assert_eq!(refusal, "too many large downloads are under way; try again in a moment");
    assert_eq!(server.stranger().from("198.51.100.1").call("GET", &path, b"").status(), 200);

    drop(server);
    let server = Server::start(&desk, &format!("{options} --client-timeout 2"));
    let stalled = stall(&server);
    until(|| (server.stranger().call("GET", &path, b"").status() == 200).then_some(()));
    assert!(rest(stalled).len() < file.len());
}
