//! Games that people play, through real WebSockets.

mod games;
mod limits;
mod people;
mod takeover;

use super::*;
use crate::page::{Page, actions_in};

impl Client {
    /// Returns the table.
    #[track_caller]
    pub(super) fn open_table(&self, game: &str, seats: &Value, settings: &Value) -> Value {
        self.post("/tables", &json!({"game": game, "seats": seats, "settings": settings})).json(201)
    }

    pub(super) fn visit(&self, table: &Value) -> Page {
        Page::open(&self.socket_of(table), &self.headers).unwrap()
    }

    fn socket_of(&self, table: &Value) -> String {
        format!("{}/api/v1{}/socket", self.url, table["url"].as_str().unwrap())
    }

    pub(super) fn accept_invitation(&self, table: &Value) -> Answer {
        let (path, key) = table["invitation"].as_str().unwrap().split_once("?key=").unwrap();
        self.post(&format!("{path}/seats"), &json!({"key": key}))
    }

    /// The match that an `end` frame names. Its replay is saved as `live.fpr`, and must verify with the same result.
    #[track_caller]
    pub(super) fn stored(&self, desk: &Desk, end: &Value) -> Value {
        let path = end["replay"].as_str().unwrap_or_else(|| panic!("{end}"));
        let found = self.get(path).json(200);
        desk.write("live.fpr", self.get(&format!("{path}/replay?logs=true")).body);
        assert_eq!(desk.json("verify live.fpr")["hash"], found["result"]["hash"]);
        assert_eq!((&found["kind"], &found["status"]), (&json!("unrated"), &json!("finished")));
        assert_eq!(found["stopped"], end["finished"] == false);
        found
    }
}

fn miners_for(turns: u32) -> Value {
    json!({"length.min": turns, "length.max": turns})
}

fn names(found: &Value) -> Vec<&str> {
    found["bots"].as_array().unwrap().iter().map(|seat| seat["name"].as_str().unwrap()).collect()
}
