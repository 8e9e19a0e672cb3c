//! Joins a WebSocket to a guest of a room. The arena and the gateway's page share it.
//!
//! `forgery` has already refused any other site's page.

use std::num::NonZeroU32;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::http::StatusCode;
use axum::response::Response;
use fuelpit_live::{Guest, News, Room, Wish, error_frame};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tokio::time::{Instant, interval, timeout};

use crate::problem::{Problem, Result};

const FRAME_BYTES: usize = 16 << 10;
const FRAMES_PER_SECOND: NonZeroU32 = NonZeroU32::new(120).unwrap();
/// What a page may have saved up while its network stalled.
const BURST: NonZeroU32 = NonZeroU32::new(240).unwrap();

/// A page that has this many frames yet to receive skips positions, so that no backlog forms in the network's buffers
/// either. Pings carry the count of frames sent, and so pongs tell how many have arrived.
const IN_FLIGHT: u64 = 32;
const FRAMES_PER_PING: u64 = 8;
const HEARTBEAT: Duration = Duration::from_secs(5);
/// A connection that answers no ping for this long is dead.
const SILENCE: Duration = Duration::from_secs(20);

pub(crate) type Upgrade = Result<WebSocketUpgrade, WebSocketUpgradeRejection>;

/// A page cannot read the status of a failed handshake, so a refusal comes to it as a frame.
pub(crate) fn open(upgrade: Upgrade, admission: Result<(Room, Wish)>) -> Result<Response> {
    let Ok(upgrade) = upgrade else {
        return admission.and(Err(Problem::new(StatusCode::UPGRADE_REQUIRED, "this address takes only a WebSocket")));
    };
    let upgrade = upgrade.read_buffer_size(4096).max_frame_size(FRAME_BYTES).max_message_size(FRAME_BYTES);
    Ok(upgrade.on_upgrade(|socket| async {
        let mut connection = Connection::new(socket);
        let guest = admission.map_err(|problem| problem.detail);
        let parting = match guest.and_then(|(room, wish)| room.enter(wish).map_err(|full| full.to_string())) {
            Ok(guest) => connection.serve(guest).await,
            Err(reason) => Parting::Refusal(reason),
        };
        _ = timeout(HEARTBEAT, connection.close(parting)).await;
    }))
}

enum Parting {
    GameOver,
    Refusal(String),
    Lost,
}

struct Connection {
    socket: WebSocket,
    allowance: DefaultDirectRateLimiter,
    sent: u64,
    received_by_page: u64,
    last_heard: Instant,
}

impl Connection {
    fn new(socket: WebSocket) -> Self {
        let allowance = RateLimiter::direct(Quota::per_second(FRAMES_PER_SECOND).allow_burst(BURST));
        Self { socket, allowance, sent: 0, received_by_page: 0, last_heard: Instant::now() }
    }

    async fn serve(&mut self, mut guest: Guest) -> Parting {
        let mut heartbeat = interval(HEARTBEAT);
        loop {
            let outcome = tokio::select! {
                // What the page has sent comes first, so that a pause of our own is not taken for its silence.
                biased;
                message = self.socket.recv() => self.hear(message, &guest).await,
                _ = heartbeat.tick() => {
                    if self.last_heard.elapsed() > SILENCE { Err(Parting::Lost) } else { self.ping().await }
                }
                news = guest.news(), if self.sent - self.received_by_page < IN_FLIGHT => self.tell(news).await,
            };
            if let Err(parting) = outcome {
                return parting;
            }
        }
    }

    async fn hear(&mut self, message: Option<Result<Message, axum::Error>>, guest: &Guest) -> Result<(), Parting> {
        let unreadable = |_| Parting::Refusal(format!("a frame must be valid, and at most {} KiB", FRAME_BYTES >> 10));
        let message = message.ok_or(Parting::Lost)?.map_err(unreadable)?;
        let too_many = |_| Parting::Refusal(format!("a page may send at most {FRAMES_PER_SECOND} frames a second"));
        self.allowance.check().map_err(too_many)?;
        self.last_heard = Instant::now();
        let mistake = match message {
            Message::Text(frame) => guest.hear(&frame).err().map(|mistake| mistake.to_string()),
            Message::Binary(_) => Some("a frame must be text, not binary".to_owned()),
            Message::Pong(count) => {
                let count = <[u8; 8]>::try_from(&count[..]).map_or(0, u64::from_le_bytes);
                self.received_by_page = count.clamp(self.received_by_page, self.sent);
                None
            }
            Message::Ping(_) => None,
            Message::Close(_) => return Err(Parting::Lost),
        };
        self.tell(mistake.map(|mistake| News::Text(error_frame(&mistake)))).await
    }

    async fn tell(&mut self, news: impl IntoIterator<Item = News>) -> Result<(), Parting> {
        for item in news {
            let message = match item {
                News::Text(frame) => Message::text(frame),
                News::Binary(frame) => Message::Binary(Bytes::from_owner(frame)),
                News::Refusal(reason) => return Err(Parting::Refusal(reason.to_owned())),
                News::Farewell => return Err(Parting::GameOver),
            };
            self.send(message).await?;
            self.sent += 1;
            if self.sent.is_multiple_of(FRAMES_PER_PING) {
                self.ping().await?;
            }
        }
        Ok(())
    }

    async fn ping(&mut self) -> Result<(), Parting> {
        self.send(Message::Ping(Bytes::copy_from_slice(&self.sent.to_le_bytes()))).await
    }

    async fn send(&mut self, message: Message) -> Result<(), Parting> {
        timeout(SILENCE, self.socket.send(message)).await.ok().and_then(Result::ok).ok_or(Parting::Lost)
    }

    async fn close(&mut self, parting: Parting) -> Result<(), Parting> {
        let code = match parting {
            Parting::GameOver => Some(close_code::NORMAL),
            Parting::Refusal(reason) => {
                self.send(Message::text(error_frame(&reason))).await?;
                Some(close_code::POLICY)
            }
            Parting::Lost => None,
        };
        if let Some(code) = code {
            self.send(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await?;
        }
        // Closing with frames unread would reset the connection, and the page could lose our last words.
        while let Some(Ok(_)) = self.socket.recv().await {}
        Ok(())
    }
}
