//! Accepts connections, and bounds how many there are, how slow they are and what they hold in memory.

mod bodies;
mod gate;
mod memory;
mod patience;
mod socket;

use std::io::ErrorKind;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::time::timeout;

pub(crate) use self::bodies::receive;
pub(crate) use self::gate::admit;
use self::gate::{Connection, Gate};
use self::socket::Socket;
use crate::hosting::Hosting;

/// How long requests in flight may take to finish once the server is told to stop.
const LAST_REQUESTS: Duration = Duration::from_secs(5);
/// How long a connection that is past a limit stays open, to be told so.
const REFUSAL: Duration = Duration::from_secs(2);
const HEADER_BYTES: usize = 32 << 10;
const BUFFER_BYTES: usize = 64 << 10;

/// Serves these routes, inside the layers of `router::finish`, until `stop` resolves.
pub(crate) async fn serve_until(
    listener: TcpListener,
    routes: Router,
    hosting: &Hosting,
    stop: impl Future<Output = ()>,
) {
    let router = crate::router::finish(routes, hosting);
    let gate = Gate::new(hosting.clone());
    // Each connection holds a receiver until it ends.
    let stopping = watch::Sender::new(());
    let accept = async {
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    if let Some(connection) = gate.open(peer.ip().to_canonical()) {
                        tokio::spawn(converse(stream, connection, router.clone(), stopping.subscribe()));
                    }
                }
                Err(error) if matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) => {}
                Err(error) => {
                    tracing::error!("cannot accept a connection: {error}");
                    tokio::time::sleep(Duration::from_secs(1)).await;
                }
            }
        }
    };
    tokio::select! {
        () = stop => {}
        () = accept => {}
    }
    drop(listener);
    stopping.send_replace(());
    _ = timeout(LAST_REQUESTS, stopping.closed()).await;
}

async fn converse(stream: TcpStream, connection: Arc<Connection>, router: Router, mut stopping: watch::Receiver<()>) {
    let (is_refused, patience) = (connection.is_refused(), connection.hosting().client_timeout);
    let socket = TokioIo::new(Socket::new(stream, Arc::clone(&connection)));
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request| {
        request.extensions_mut().insert(Arc::clone(&connection));
        router.call(request)
    });
    let mut http = http1::Builder::new();
    // The timeout also runs between requests, so it closes idle connections.
    http.timer(TokioTimer::new()).header_read_timeout(patience);
    http.max_header_size(HEADER_BYTES).max_buf_size(BUFFER_BYTES).keep_alive(!is_refused);
    let mut conversation = pin!(http.serve_connection(socket, service).with_upgrades());

    // An error here is the client's doing, and there is nobody left to tell.
    if is_refused {
        _ = timeout(REFUSAL, conversation).await;
        return;
    }
    tokio::select! {
        _ = conversation.as_mut() => return,
        _ = stopping.changed() => conversation.as_mut().graceful_shutdown(),
    }
    _ = conversation.await;
}
