//! Frames on a socket: a length in two big-endian bytes, then that many bytes.

use std::io::{self, ErrorKind};

use futures_util::FutureExt;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::agents::Agent;

const HEADER: usize = 2;
/// Enough for the usual message in one read.
const READ_AHEAD: usize = 1024;

pub(crate) struct Wire {
    stream: TcpStream,
    /// Filled only while it lacks a whole frame, which bounds it.
    received: Vec<u8>,
}

impl Wire {
    pub(crate) fn new(stream: TcpStream) -> Self {
        // This fails only on a connection that is already lost, which the first read reports.
        _ = stream.set_nodelay(true);
        Self { stream, received: Vec::new() }
    }

    /// Writes header and body together, because the mod's client takes a body from a single `recv`.
    pub(crate) async fn send(&mut self, body: &[u8]) -> io::Result<()> {
        let length = u16::try_from(body.len()).map_err(|_| io::Error::other("the message does not fit in a frame"))?;
        self.stream.write_all(&[&length.to_be_bytes(), body].concat()).await
    }

    pub(crate) async fn receive(&mut self) -> io::Result<Vec<u8>> {
        loop {
            if let Some((body, _)) = split_frame(&self.received) {
                let body = body.to_vec();
                self.received.drain(..HEADER + body.len());
                return Ok(body);
            }
            self.read_more().await?;
        }
    }

    async fn read_more(&mut self) -> io::Result<()> {
        // The mod's client writes the header first, and Nagle's algorithm holds back the body until we acknowledge it.
        // A delayed acknowledgement would cost 40 ms a message, and the option does not last.
        #[cfg(target_os = "linux")]
        let _ = self.stream.set_quickack(true);

        self.received.reserve(READ_AHEAD);
        match self.stream.read_buf(&mut self.received).await? {
            0 => Err(ErrorKind::UnexpectedEof.into()),
            _ => Ok(()),
        }
    }
}

/// The body of the first frame and all that follows it, if that frame is whole.
pub(crate) fn split_frame(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (header, rest) = bytes.split_first_chunk::<HEADER>()?;
    rest.split_at_checked(u16::from_be_bytes(*header).into())
}

impl Agent for Wire {
    async fn ask(&mut self, message: &[u8]) -> io::Result<Vec<u8>> {
        self.send(message).await?;
        self.receive().await
    }

    async fn departure(&mut self) {
        if !self.received.is_empty() || self.read_more().await.is_ok() {
            // It spoke out of turn. That is kept for `ask`, which also finds out whether it is still there.
            std::future::pending().await
        }
    }
}

impl Drop for Wire {
    /// Closing a socket with unread input resets it. This way the peer sees an orderly end first.
    fn drop(&mut self) {
        self.stream.shutdown().now_or_never();
    }
}
