//! A real server on loopback, with good viewers and bad.

mod land;
mod playing;
mod site;
mod unruly;
mod watching;

use serde_json::Value;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};
use weald_net::client::Watcher;
use weald_net::server::{Config, Server};
use weald_net::{Frame, Mode, State};
use weald_sim::{Settings, World};

/// Only a test that is about to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

fn world(name: &str, size: u32) -> World {
    let mut settings = Settings::built_in(name).unwrap();
    settings.map.size = size;
    World::new(settings, 7).unwrap()
}

struct Host {
    server: Server,
    founded: World,
    _folder: tempfile::TempDir,
}

impl Host {
    fn new(founded: World, configure: impl FnOnce(&mut Config)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut config = Config::new(([127, 0, 0, 1], 0).into(), folder.path().join("world.db"));
        configure(&mut config);
        Self { server: Server::start(founded.clone(), &config).unwrap(), founded, _folder: folder }
    }

    fn join(&self, mode: Mode) -> Watcher {
        let mut watcher = Watcher::new(&self.server.address().to_string(), mode).unwrap();
        watch_until(&mut watcher, |watcher| watcher.session.status().state == State::Live);
        watcher
    }

    /// The head, in lower case, and the body.
    fn get(&self, path: &str, headers: &str) -> (String, Vec<u8>) {
        let mut stream = TcpStream::connect(self.server.address()).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: weald\r\nConnection: close\r\n{headers}\r\n").unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        let body = reply.split_off(reply.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4);
        (String::from_utf8(reply).unwrap().to_lowercase(), body)
    }

    fn health(&self) -> Value {
        serde_json::from_slice(&self.get("/health", "").1).unwrap()
    }

    /// The same world, run here with no server.
    fn world_at(&self, tick: u64) -> World {
        let mut world = self.founded.clone();
        (world.tick()..tick).for_each(|_| _ = world.step());
        world
    }

    fn assert_true(&self, frame: &Frame) {
        let world = self.world_at(frame.tick);
        let animals: Vec<_> =
            world.animals().filter(|animal| frame.region.contains(animal.position)).collect();
        assert!(!animals.is_empty() && animals.len() == frame.animals.len(), "tick {}", frame.tick);
        for (seen, real) in frame.animals.iter().zip(animals) {
            assert!(
                seen.id == real.id && seen.position.distance(real.position) < 0.01,
                "tick {}",
                frame.tick
            );
        }
    }
}

fn watch_until(watcher: &mut Watcher, mut is_done: impl FnMut(&Watcher) -> bool) {
    let began = Instant::now();
    while !is_done(watcher) {
        assert!(began.elapsed() < PATIENCE, "it never happened: {:?}", watcher.session.status());
        watcher.poll();
    }
}

fn until(what: &str, mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() {
        assert!(began.elapsed() < PATIENCE, "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
