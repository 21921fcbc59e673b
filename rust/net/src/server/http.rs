//! The routes, and the limits on connections.

use super::engine::{Engine, Handle};
use super::site::Site;
use super::{Config, viewer};
use axum::Router;
use axum::extract::{State, WebSocketUpgrade};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

const LARGEST_HEAD: usize = 1 << 15;
/// After failing to accept a connection, as when no file can be opened.
const PAUSE: Duration = Duration::from_secs(1);

struct Shared {
    engine: Handle,
    site: Option<Site>,
    patience: Duration,
    seats: Arc<Semaphore>,
    viewers_seen: AtomicU64,
}

/// In place of `axum::serve`, which would wait for ever on a request that is never finished.
pub async fn serve(listener: TcpListener, engine: Handle, site: Option<Site>, config: Config) {
    let seats = Arc::new(Semaphore::new(config.most_viewers.min(Semaphore::MAX_PERMITS)));
    let shared = Shared { engine, site, patience: config.patience, seats, viewers_seen: AtomicU64::new(0) };
    let routes = Router::new().route("/ws", get(watch)).route("/health", get(health)).fallback(get(file));
    let service = TowerToHyperService::new(routes.with_state(Arc::new(shared)));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(config.patience).max_buf_size(LARGEST_HEAD);
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                _ = stream.set_nodelay(true);
                tokio::spawn(http.serve_connection(TokioIo::new(stream), service.clone()).with_upgrades());
            }
            Err(error) if error.kind() == std::io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                (config.log)(&format!("cannot accept a connection: {error}"));
                tokio::time::sleep(PAUSE).await;
            }
        }
    }
}

async fn watch(State(shared): State<Arc<Shared>>, upgrade: WebSocketUpgrade) -> Response {
    let Ok(seat) = shared.seats.clone().try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "this world has as many viewers as it takes\n")
            .into_response();
    };
    let id = shared.viewers_seen.fetch_add(1, Ordering::Relaxed);
    // The usual buffers would take a quarter of a megabyte for each viewer.
    let upgrade = upgrade.read_buffer_size(4 * viewer::LARGEST_REQUEST).write_buffer_size(0);
    let upgrade = upgrade.max_message_size(viewer::LARGEST_REQUEST).max_frame_size(viewer::LARGEST_REQUEST);
    upgrade.on_upgrade(move |socket| async move {
        viewer::attend(socket, id, shared.engine.clone(), shared.patience).await;
        drop(seat);
    })
}

async fn health(State(shared): State<Arc<Shared>>) -> Response {
    let headers = [(CONTENT_TYPE, "application/json"), (CACHE_CONTROL, "no-store")];
    match shared.engine.ask(Engine::health).await {
        Some(health) => (headers, format!("{health}\n")).into_response(),
        None => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}

async fn file(State(shared): State<Arc<Shared>>, uri: Uri, headers: HeaderMap) -> Response {
    match &shared.site {
        Some(site) => site.answer(&uri, &headers).await,
        None => (StatusCode::NOT_FOUND, "this Weald serves only /ws and /health\n").into_response(),
    }
}
