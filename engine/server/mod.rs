//! The browser table: carries requests between HTTP and a [`Service`], and lends it threads, a clock and webhooks.
//!
//! The service has everything on disk before it replies, so a page can always be reloaded.

mod assets;
mod games;
mod guard;
mod routes;
mod webhooks;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

use crate::protocol::{Refusal, Reply};
use crate::session::{Service, Setup};
use games::Games;
use guard::Hosts;

/// The threads that run rules. Bots may have only some of them, so the rest are always there for people.
const THREADS: usize = 64;
const BOT_THREADS: usize = 48;
/// Rules nest, and the code that reads them recurses. Untouched stack costs no memory.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 64 << 20 } else { 16 << 20 };
/// A client that takes longer than this over a request's head, or over its body, is dropped.
const SLOWEST: Duration = Duration::from_secs(10);

/// Serves until the process is stopped. `hosts` are further names that it answers to. Once it listens, `ready` is
/// told where, and of any games that cannot be listed.
pub fn serve(
    setup: Setup,
    address: SocketAddr,
    hosts: &[String],
    ready: &mut dyn FnMut(SocketAddr, Vec<String>),
) -> Result<(), String> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(THREADS)
        .thread_stack_size(STACK_BYTES)
        .build();
    runtime.map_err(|error| format!("cannot start: {error}"))?.block_on(async {
        let cannot = |error| {
            let (ip, port) = (address.ip(), address.port());
            format!("cannot listen on port {port} of {ip}: {error}; try another --port or --listen")
        };
        let listener = TcpListener::bind(address).await.map_err(cannot)?;
        let (games, warnings) = Games::start(|surroundings| Service::new(setup, surroundings)).map_err(|it| it.0)?;
        ready(listener.local_addr().map_err(cannot)?, warnings);
        let hosts = Hosts::new(hosts, address.ip().is_loopback());
        accept(listener, routes::router(games, Arc::new(hosts))).await
    })
}

async fn accept(listener: TcpListener, router: axum::Router) -> Result<(), String> {
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely no more files can be opened, which passes when a connection closes.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(SLOWEST);
        tokio::spawn(http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone())));
    }
}

/// Milliseconds since 1970.
fn now() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}

/// Runs rules or touches files, away from the thread that carries requests.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Reply<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Refusal::broken("Something went wrong in the server."))
}
