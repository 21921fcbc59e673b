//! Accepts connections, and turns newcomers away when the process may open few more files.

use super::Config;
use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::io::{ErrorKind, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

const LARGEST_HEAD: usize = 1 << 15;
/// Near the limit on open files, this many newcomers at once may make one request, within this time.
const BRIEF_VISITS: usize = 8;
const BRIEF_VISIT: Duration = Duration::from_secs(2);
/// For any further ones, who are not listened to.
const REFUSAL: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-length: 0\r\n\r\n";
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);
const WARNINGS_APART: Duration = Duration::from_secs(60);

/// In place of `axum::serve`, which would wait for ever on a request that is never finished.
pub async fn accept(listener: TcpListener, usual_routes: Router, routes_when_full: Router, config: Config) {
    let [usual, when_full] = [usual_routes, routes_when_full].map(TowerToHyperService::new);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(config.patience).max_buf_size(LARGEST_HEAD);
    let mut one_request = http.clone();
    one_request.keep_alive(false);
    let (brief_visits, mut warned) = (Arc::new(Semaphore::new(BRIEF_VISITS)), None);
    let mut warn = |warning: &str| {
        if warned.is_none_or(|then: Instant| then.elapsed() > WARNINGS_APART) {
            warned = Some(Instant::now());
            (config.log)(warning);
        }
    };
    loop {
        match listener.accept().await {
            Ok((stream, _)) if is_near_file_limit(&stream) => {
                warn(
                    "turning newcomers away at the limit on open files; `ulimit -n` or LimitNOFILE raises it",
                );
                if let Ok(visit) = brief_visits.clone().try_acquire_owned() {
                    let connection = one_request.serve_connection(TokioIo::new(stream), when_full.clone());
                    tokio::spawn(async move { drop((timeout(BRIEF_VISIT, connection).await, visit)) });
                } else {
                    _ = stream.into_std().and_then(|mut stream| stream.write_all(REFUSAL));
                }
            }
            Ok((stream, _)) => {
                _ = stream.set_nodelay(true);
                tokio::spawn(http.serve_connection(TokioIo::new(stream), usual.clone()).with_upgrades());
            }
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            Err(error) => {
                warn(&format!("cannot accept a connection: {error}"));
                sleep(PAUSE_AFTER_FAILURE).await;
            }
        }
    }
}

/// A new file gets the lowest free number, so a high number means that all below it are taken.
#[cfg(unix)]
fn is_near_file_limit(stream: &TcpStream) -> bool {
    use rustix::process::{Resource, getrlimit};
    use std::os::fd::AsRawFd;
    /// For the brief visits, one refusal, and the store's journal.
    const KEPT_FREE: u64 = BRIEF_VISITS as u64 + 4;
    getrlimit(Resource::Nofile).current.is_some_and(|limit| stream.as_raw_fd() as u64 + KEPT_FREE >= limit)
}

/// Windows sets no such limit on sockets.
#[cfg(not(unix))]
fn is_near_file_limit(_: &TcpStream) -> bool {
    false
}
