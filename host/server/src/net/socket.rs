use std::io::{self, ErrorKind, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use super::gate::Connection;
use super::patience::Patience;

/// How long a closing connection waits for more of a body that nobody has read, and how much of it it takes.
const LINGER: Duration = Duration::from_millis(250);
const LINGER_BYTES: usize = 64 << 20;

/// A stream that fails when its peer reads too slowly. It outlives HTTP in a WebSocket, and so it is this that keeps
/// the connection counted.
pub(super) struct Socket {
    stream: TcpStream,
    writing: Patience,
    /// Once our side is closed, with the bytes that have been discarded since.
    lingering: Option<(Patience, usize)>,
    _connection: Arc<Connection>,
}

impl Socket {
    pub(super) fn new(stream: TcpStream, connection: Arc<Connection>) -> Self {
        // This fails only on a connection that is already lost, which the first read reports.
        _ = stream.set_nodelay(true);
        let writing = Patience::new(connection.hosting().client_timeout);
        Self { stream, writing, lingering: None, _connection: connection }
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for Socket {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let attempt = Pin::new(&mut self.stream).poll_write_vectored(context, slices);
        let written = ready!(self.writing.watch(context, attempt, |written| *written.as_ref().unwrap_or(&0)));
        Poll::Ready(written.unwrap_or_else(|| Err(ErrorKind::TimedOut.into())))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    /// Closing with unread input would reset the connection, and a client that is still sending would lose the answer
    /// that says why its request was refused.
    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let Self { stream, lingering, .. } = self.get_mut();
        if lingering.is_none() {
            ready!(Pin::new(&mut *stream).poll_shutdown(context))?;
        }
        let (patience, discarded) = lingering.get_or_insert_with(|| (Patience::new(LINGER), 0));
        let mut scrap = [0; 16 << 10];
        while *discarded < LINGER_BYTES {
            let mut buffer = ReadBuf::new(&mut scrap);
            let attempt = Pin::new(&mut *stream).poll_read(context, &mut buffer).map(|_| buffer.filled().len());
            match ready!(patience.watch(context, attempt, |&read| read)) {
                None | Some(0) => break,
                Some(read) => *discarded += read,
            }
        }
        Poll::Ready(Ok(()))
    }
}
