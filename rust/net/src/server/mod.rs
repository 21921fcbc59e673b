//! One world on the wall clock, kept in a store and shown to whoever connects.
//!
//! The `engine` steps the world on a thread of its own and never waits for a viewer: it publishes the
//! latest hash and picture, and each `viewer` task sends them on when its socket is ready.

mod camera;
mod clock;
mod engine;
mod http;
mod saver;
mod site;
mod store;
mod viewer;

use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::Duration;
use weald_sim::World;

/// How to serve.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    pub listen: SocketAddr,
    /// An SQLite file. It is made if it is missing.
    pub store: PathBuf,
    /// The folder of a web export.
    pub web: Option<PathBuf>,
    pub most_viewers: usize,
    /// A viewer that says nothing or reads nothing for this long is dropped.
    pub patience: Duration,
    /// Takes each line that an operator should see.
    pub log: fn(&str),
}

impl Config {
    pub const MOST_VIEWERS: usize = 2000;

    pub fn new(listen: SocketAddr, store: PathBuf) -> Self {
        let patience = Duration::from_secs(30);
        Self { listen, store, web: None, most_viewers: Self::MOST_VIEWERS, patience, log: |_| {} }
    }
}

/// Why a server did not start, or stopped.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ServeError(String);

/// It serves from [`Self::start`] until it is dropped.
pub struct Server {
    address: SocketAddr,
    runtime: Option<tokio::runtime::Runtime>,
    engine: Option<JoinHandle<()>>,
}

impl Server {
    /// Carries on the world in the store, which must have begun as `founded`; or else begins with that.
    pub fn start(founded: World, config: &Config) -> Result<Self, ServeError> {
        let site = config.web.as_deref().map(site::Site::read).transpose()?;
        let lock = store::Lock::take(&config.store)?;
        let unheard = |error| ServeError(format!("cannot listen on {}: {error}", config.listen));
        let listener = TcpListener::bind(config.listen).map_err(unheard)?;
        let address = listener.local_addr().map_err(unheard)?;
        let (store, world, clock) = store::Store::open(lock, founded, config.log)?;

        let failed = |error| ServeError(format!("cannot start the server: {error}"));
        let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build().map_err(failed)?;
        listener.set_nonblocking(true).map_err(failed)?;
        let listener =
            runtime.block_on(async { tokio::net::TcpListener::from_std(listener) }).map_err(failed)?;
        let saver = saver::Saver::start(store, config.log).map_err(failed)?;
        let (handle, engine) = engine::start(world, clock, saver).map_err(failed)?;
        runtime.spawn(http::serve(listener, handle, site, config.clone()));
        Ok(Self { address, runtime: Some(runtime), engine: Some(engine) })
    }

    /// With the port that the system chose, if 0 was asked for.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves for ever, unless the world fails.
    pub fn run(mut self) -> ServeError {
        self.engine.take().map(JoinHandle::join);
        ServeError("the world has stopped; the store holds its last snapshot".to_owned())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // The engine ends when no task is left to ask it anything, and the store is then free.
        self.runtime.take();
        self.engine.take().map(JoinHandle::join);
    }
}
