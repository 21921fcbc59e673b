//! The routes.

use super::engine::{Engine, Handle};
use super::site::Site;
use super::{Config, connections, viewer};
use axum::Router;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

/// The most that the protocol allows in a ping, a pong or a close, whatever the limit on messages.
const LARGEST_CONTROL_FRAME: usize = 125;
const FULL: (StatusCode, &str) =
    (StatusCode::SERVICE_UNAVAILABLE, "this world has as many viewers as it takes\n");

struct Shared {
    engine: Handle,
    site: Option<Site>,
    patience: Duration,
    viewer_slots: Arc<Semaphore>,
    viewers_seen: AtomicU64,
}

pub async fn serve(listener: TcpListener, engine: Handle, site: Option<Site>, config: Config) {
    let viewer_slots = Arc::new(Semaphore::new(config.most_viewers.min(Semaphore::MAX_PERMITS)));
    let shared =
        Shared { engine, site, patience: config.patience, viewer_slots, viewers_seen: AtomicU64::new(0) };
    let (shared, always) = (Arc::new(shared), Router::new().route("/health", get(health)));
    let usual = always.clone().route("/ws", get(watch)).fallback(get(file)).with_state(shared.clone());
    let when_full = always.fallback(async || FULL).with_state(shared);
    connections::accept(listener, usual, when_full, config).await;
}

async fn watch(State(shared): State<Arc<Shared>>, upgrade: WebSocketUpgrade) -> Response {
    let Ok(slot) = shared.viewer_slots.clone().try_acquire_owned() else { return FULL.into_response() };
    let id = shared.viewers_seen.fetch_add(1, Ordering::Relaxed);
    // The usual buffers would take a quarter of a megabyte for each viewer.
    let upgrade = upgrade.read_buffer_size(4 * viewer::LARGEST_REQUEST).write_buffer_size(0);
    let upgrade = upgrade.max_message_size(viewer::LARGEST_REQUEST).max_frame_size(LARGEST_CONTROL_FRAME);
    upgrade.on_upgrade(move |socket| async move {
        viewer::serve(socket, id, shared.engine.clone(), shared.patience).await;
        drop(slot);
    })
}

async fn health(State(shared): State<Arc<Shared>>) -> Response {
    let headers = [(CONTENT_TYPE, "application/json"), (CACHE_CONTROL, "no-store")];
    match shared.engine.ask(Engine::health).await {
        Some(health) => (headers, format!("{health}\n")).into_response(),
        None => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}

async fn file(State(shared): State<Arc<Shared>>, request: Request) -> Response {
    match &shared.site {
        Some(site) => site.answer(request).await,
        None => (StatusCode::NOT_FOUND, "this Weald serves only /ws and /health\n").into_response(),
    }
}
