//! Makes the committed sample of a server's store again, if it no longer opens. `cargo xtask golden` runs this.

use anyhow::{Context, Result, ensure};
use rusqlite::Connection;
use std::path::Path;
use std::time::Duration;
use weald_net::server::{Config, Server};
use weald_sim::{Settings, World};

fn main() -> Result<()> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests");
    let sample = tests.join("saves/store-1.sqlite");
    if sample.exists() {
        let Err(error) = open(&sample) else { return Ok(()) };
        ensure!(!tests.join("golden/released.txt").exists(), "the released store no longer opens: {error:#}");
    }
    make(&sample)
}

fn serve(store: &Path, settings: &str) -> Result<Server> {
    let world = World::new(Settings::from_toml(settings)?, 7)?;
    Ok(Server::start(world, &Config::new(([127, 0, 0, 1], 0).into(), store.into()))?)
}

fn open(sample: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let copy = folder.path().join("world.db");
    std::fs::copy(sample, &copy)?;
    let settings: String =
        Connection::open(&copy)?.query_row("SELECT settings FROM world", [], |row| row.get(0))?;
    serve(&copy, &settings).map(drop)
}

/// A small world that has lived through a few months.
fn make(sample: &Path) -> Result<()> {
    const SETTINGS: &str = "map.size = 24";
    let folder = tempfile::tempdir()?;
    let store = folder.path().join("world.db");
    drop(serve(&store, SETTINGS)?);
    let database = Connection::open(&store)?;
    database.execute("UPDATE world SET origin_unix_ms = origin_unix_ms - 178000", [])?;
    let server = serve(&store, SETTINGS)?;
    while !database.query_row("SELECT max(tick) >= 2700 FROM snapshots", [], |row| row.get(0))? {
        std::thread::sleep(Duration::from_millis(100));
    }
    drop(server);
    std::fs::copy(store, sample).map(drop).context("cannot write the sample")
}
