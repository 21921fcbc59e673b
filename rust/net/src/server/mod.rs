//! One world on the wall clock, kept in a store and shown to whoever connects.
//!
//! The `engine` steps the world on a thread of its own and never waits for a viewer: it publishes the
//! latest hash and picture, and each `viewer` task sends them on when its socket is ready.

mod clock;
mod connections;
mod engine;
mod frame_maker;
mod http;
mod saver;
mod site;
mod store;
mod viewer;

use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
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
    /// What a store must agree on even if the value asked for is the usual one: `seed`, or keys of settings.
    /// At first it holds `seed` and `name`.
    pub chosen: Vec<String>,
    /// Takes each line that an operator should see.
    pub log: fn(&str),
}

impl Config {
    pub const MOST_VIEWERS: usize = 2000;

    pub fn new(listen: SocketAddr, store: PathBuf) -> Self {
        let patience = Duration::from_secs(30);
        let chosen = vec!["seed".to_owned(), "name".to_owned()];
        Self { listen, store, web: None, most_viewers: Self::MOST_VIEWERS, patience, chosen, log: |_| {} }
    }
}

/// Why a server did not start, or stopped.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct ServeError {
    message: String,
    is_over_limit: bool,
}

impl ServeError {
    fn new(message: String) -> Self {
        Self { message, is_over_limit: false }
    }

    /// Whether the world stopped because it passed a limit on its animals.
    pub fn is_over_limit(&self) -> bool {
        self.is_over_limit
    }
}

/// It serves from [`Self::start`] until it is dropped, and then writes its last tick to the store.
pub struct Server {
    address: SocketAddr,
    runtime: Option<tokio::runtime::Runtime>,
    engine: Option<engine::Thread>,
}

impl Server {
    /// Carries on the world in the store, or else begins with `founded`. A store keeps its own settings. It is
    /// refused if they contradict [`Config::chosen`], or what `founded` changes in its built-in world.
    pub fn start(founded: World, config: &Config) -> Result<Self, ServeError> {
        let site = config.web.as_deref().map(|folder| site::Site::read(folder, config.log)).transpose()?;
        let lock = store::Lock::take(&config.store)?;
        let unheard = |error| ServeError::new(format!("cannot listen on {}: {error}", config.listen));
        let listener = TcpListener::bind(config.listen).map_err(unheard)?;
        let address = listener.local_addr().map_err(unheard)?;
        let (store, world, clock) = store::Store::open(lock, founded, config)?;

        let failed = |error| ServeError::new(format!("cannot start the server: {error}"));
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

    /// Serves for ever, unless the world fails or passes a limit on its animals.
    pub fn run(mut self) -> ServeError {
        self.wait_for_engine().err().unwrap_or_else(stopped)
    }

    /// The same until `should_stop`, which is asked several times a second. Gives the tick that the store
    /// then holds.
    pub fn run_until(mut self, should_stop: impl Fn() -> bool) -> Result<u64, ServeError> {
        while !should_stop() && self.engine.as_ref().is_some_and(|engine| !engine.is_finished()) {
            std::thread::sleep(Duration::from_millis(200));
        }
        self.stop()
    }

    fn stop(&mut self) -> Result<u64, ServeError> {
        // The engine ends when no task is left to ask it anything, and the store is then free.
        self.runtime.take();
        self.wait_for_engine()
    }

    fn wait_for_engine(&mut self) -> Result<u64, ServeError> {
        self.engine.take().and_then(|engine| engine.join().ok()).ok_or_else(stopped)?
    }
}

fn stopped() -> ServeError {
    ServeError::new("the world has stopped; the store holds its last snapshot".to_owned())
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.stop();
    }
}
