//! A server's store: the program that made it starts it again, and a viewer follows it.

use crate::*;
use rusqlite::Connection;
use std::time::{Duration, Instant};
use weald_net::Mode;
use weald_net::client::Watcher;
use weald_net::server::{Config, Server};
use weald_sim::{Settings, TICKS_PER_SECOND};

/// Only a test that is about to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

fn census_rows(store: &Connection, until: u64) -> Vec<String> {
    let columns = "tick, species, count, births, deaths, kills, mean_hunger, mean_age_months, grass";
    let query = format!("SELECT json_array({columns}) FROM census WHERE tick <= ? ORDER BY tick, species");
    store.prepare(&query).unwrap().query_map([until], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

fn newest_world(store: &Connection) -> World {
    let query = "SELECT save FROM snapshots ORDER BY tick DESC";
    World::load(&store.query_row(query, [], |row| row.get::<_, Vec<u8>>(0)).unwrap()).unwrap()
}

fn assert_carries_on(name: &str, founded: World) {
    let folder = tempfile::tempdir().unwrap();
    let config = Config::new(([127, 0, 0, 1], 0).into(), folder.path().join("world.db"));
    fs::copy(sample(&format!("stores/{name}.sqlite")), &config.store).unwrap();
    let store = Connection::open(&config.store).unwrap();
    let mut world = newest_world(&store);
    Reading::of(&world).assert_as_released(&sample(&format!("stores/{name}.txt")));
    let (stored, rows) = (world.tick(), census_rows(&store, world.tick()));
    assert!(rows.len() > 4);

    // As if it had been stopped a little over a month ago.
    let seconds = (stored + TICKS_PER_MONTH) / TICKS_PER_SECOND + 2;
    store.execute("UPDATE world SET origin_unix_ms = (unixepoch() - ?) * 1000", [seconds]).unwrap();
    let server = Server::start(founded.clone(), &config).unwrap_or_else(|error| panic!("{error}"));
    let (mut viewer, began) =
        (Watcher::new(&server.address().to_string(), Mode::Follow).unwrap(), Instant::now());
    while viewer.session.status().frames < 2 || viewer.session.status().tick <= stored + TICKS_PER_MONTH {
        assert!(began.elapsed() < PATIENCE, "{:?}", viewer.session.status());
        viewer.poll();
    }
    assert_eq!((viewer.session.status().mode, viewer.session.status().desyncs), (Mode::Follow, 0));
    let followed = viewer.world.take().unwrap();
    (stored..followed.tick()).for_each(|_| _ = world.step());
    assert_eq!(followed.hash(), world.hash(), "the server did not carry on from its snapshot");
    drop((viewer, server));

    assert_eq!(census_rows(&store, stored), rows);
    drop(Server::start(founded, &config).expect("it starts a second time"));
}

#[test]
fn a_store_that_was_founded_by_its_server_carries_on() {
    let mut settings = Settings::built_in("planet").unwrap();
    settings.set("map.size", "20").and(settings.set("grass.growth", "17")).unwrap();
    assert_carries_on("founded", World::new(settings, 9).unwrap());
}

#[test]
fn a_store_that_began_with_a_save_and_its_commands_carries_on() {
    assert_carries_on("loaded", World::load(&fs::read(sample("saves/exported.weald")).unwrap()).unwrap());
}
