//! A server that is open to strangers. The figures are those of `docs/limits.md`.

mod browsers;
mod connections;
mod rates;
mod sizes;

use std::io::Write;
use std::net::TcpStream;

use super::*;

/// With these, a test can be at any address.
const PROXIED: &str = "--workers 0 --trusted-proxy 127.0.0.1";

impl Client {
    fn from(&self, address: &str) -> Self {
        self.clone().with("x-forwarded-for", address)
    }
}

impl Answer {
    #[track_caller]
    fn seconds_to_wait(&self) -> u64 {
        self.headers["retry-after"].to_str().unwrap().parse().unwrap()
    }
}

/// A connection on which this much has been sent.
fn connect(server: &Server, sent: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(180))).unwrap();
    stream.write_all(sent.as_bytes()).unwrap();
    stream
}

/// Reads no further than the end of `end`.
fn read_through(stream: &mut TcpStream, end: &str) -> String {
    let mut text = Vec::new();
    while !text.ends_with(end.as_bytes()) {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap_or_else(|error| panic!("{error}: {}", String::from_utf8_lossy(&text)));
        text.extend(byte);
    }
    String::from_utf8(text).unwrap()
}

fn credentials(name: &str, password: &str) -> Value {
    json!({"name": name, "password": password})
}
