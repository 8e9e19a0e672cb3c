//! Stands in for the page of a live game, on a real WebSocket.

use std::net::TcpStream;
use std::time::Duration;

use tungstenite::client::IntoClientRequest;
use tungstenite::{HandshakeError, Message, WebSocket};

use super::*;

/// Dropping it is a lost connection.
pub(crate) struct Page {
    socket: WebSocket<TcpStream>,
    /// The last `table` frame.
    pub(crate) table: Value,
    /// Every frame so far, end to end.
    pub(crate) heard: Vec<u8>,
}

impl Page {
    /// An error is the status of the refused handshake.
    pub(crate) fn open(url: &str, headers: &[(&'static str, String)]) -> Result<Self, u16> {
        let mut request = url.replacen("http", "ws", 1).into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(request.uri().authority().unwrap().as_str()).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(180))).unwrap();
        stream.set_nodelay(true).unwrap();
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Self { socket, table: Value::Null, heard: Vec::new() }),
            Err(HandshakeError::Failure(tungstenite::Error::Http(refusal))) => Err(refusal.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    pub(crate) fn send(&mut self, frame: impl Into<Message>) {
        self.socket.send(frame.into()).unwrap();
    }

    pub(crate) fn answer(&mut self, turn: &Value, action: &Value) {
        self.send(json!({"type": "act", "turn": turn["number"], "action": action}).to_string());
    }

    pub(crate) fn hold(&mut self, action: &Value) {
        self.send(json!({"type": "act", "action": action}).to_string());
    }

    pub(crate) fn leave(&mut self) {
        self.send(r#"{"type": "leave"}"#);
    }

    /// Binary frames come as `{type: "briefing"}` and `{type: "turn", number, to_move}`, and the end of the connection
    /// as `{type: "close", code}`.
    pub(crate) fn next(&mut self) -> Value {
        let frame = loop {
            let message = self.socket.read().unwrap();
            self.heard.extend(message.clone().into_data());
            match message {
                Message::Text(text) => break serde_json::from_str(&text).unwrap(),
                Message::Binary(bytes) if bytes[0] == 0 => break json!({"type": "briefing"}),
                Message::Binary(bytes) => {
                    let ((number, to_move), _) = postcard::take_from_bytes::<(u32, Vec<u8>)>(&bytes[1..]).unwrap();
                    break json!({"type": "turn", "number": number, "to_move": to_move});
                }
                Message::Close(close) => break json!({"type": "close", "code": close.map(|it| u16::from(it.code))}),
                _ => {}
            }
        };
        if frame["type"] == "table" {
            self.table = frame.clone();
        }
        frame
    }

    /// Skips to a frame. It is a failure to meet an error or the end instead.
    #[track_caller]
    pub(crate) fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let frame = self.next();
            if is_wanted(&frame) {
                return frame;
            }
            assert!(["table", "briefing", "turn"].iter().any(|usual| frame["type"] == *usual), "{frame}");
        }
    }

    #[track_caller]
    pub(crate) fn expect(&mut self, kind: &str) -> Value {
        self.until(|frame| frame["type"] == kind)
    }

    /// The first position that comes with at least this many turns played.
    #[track_caller]
    pub(crate) fn turn(&mut self, number: u64) -> Value {
        self.until(|frame| frame["number"].as_u64() >= Some(number))
    }

    /// The sentence with which the server closes the connection for good.
    #[track_caller]
    pub(crate) fn refusal(&mut self) -> Value {
        let error = self.expect("error");
        assert_eq!(self.next(), json!({"type": "close", "code": 1008}));
        error["message"].clone()
    }

    /// Answers each of its turns in a turn-based game, and returns the `end` frame.
    #[track_caller]
    pub(crate) fn play_out(&mut self, action: impl Fn(&Value) -> Value) -> Value {
        loop {
            let frame = self.until(|frame| frame["type"] == "turn" || frame["type"] == "end");
            match frame["to_move"].as_array() {
                None => return frame,
                Some(seats) if seats.contains(&self.table["you"]) => self.answer(&frame, &action(&frame)),
                Some(_) => {}
            }
        }
    }
}

/// What a seat played in a replay file, in order.
pub(crate) fn actions_in(desk: &Desk, file: &str, seat: u8) -> Vec<Value> {
    let (lines, _) = desk.output(&format!("dump {file}"), 0);
    let turns = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["actions"].take());
    let actions = turns.flat_map(|turn| turn.as_array().unwrap().clone());
    actions.filter(|played| played["seat"] == seat).map(|mut played| played["action"].take()).collect()
}
