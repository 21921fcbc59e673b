//! `weald serve` and `weald watch`, as processes that can be killed.

use crate::Desk;
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

const WORLD: &str = "--seed 7 --size 32";

/// Dropping it is `kill -9`.
struct Served {
    process: Child,
    address: String,
}

impl Served {
    fn start(desk: &Desk, listen: &str, world: &str) -> Self {
        let mut command = desk.command(&format!("serve --store world.db --listen {listen} {world}"));
        let mut served =
            Self { process: command.stdout(Stdio::piped()).spawn().unwrap(), address: String::new() };
        let line = BufReader::new(served.process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        served.address = line.trim_start_matches("serving http://").trim_end_matches('/').to_owned();
        served
    }

    fn health(&self) -> Value {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(b"GET /health HTTP/1.0\r\n\r\n").unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        serde_json::from_str(reply.lines().last().unwrap()).unwrap()
    }

    fn until(&self, is_done: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            let health = self.health();
            if is_done(&health) {
                return health;
            }
            assert!(began.elapsed() < Duration::from_secs(120), "it never happened: {health}");
            sleep(Duration::from_millis(50));
        }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn in_store(desk: &Desk, query: &str) -> u64 {
    let store = rusqlite::Connection::open(desk.path("world.db")).unwrap();
    store.query_row(query, [], |row| row.get(0)).unwrap()
}

/// As if the server had been down for so long.
fn set_back(desk: &Desk, seconds: u64) {
    in_store(desk, &format!("UPDATE world SET origin_unix_ms = origin_unix_ms - {seconds}000 RETURNING 1"));
}

fn assert_as_if_never_stopped(desk: &Desk, report: &Value) {
    assert_eq!(
        report["hash"],
        desk.json(&format!("run {WORLD} --ticks {}", report["tick"]))["hash"],
        "{report}"
    );
}

#[test]
fn killed_at_any_moment_it_resumes_and_catches_up_bit_for_bit() {
    let desk = Desk::new();
    for milliseconds in [0, 5, 10, 15, 20, 30] {
        let mut founding = desk.command(&format!("serve --store world.db --listen 0 {WORLD}"));
        let process = founding.stdout(Stdio::null()).spawn().unwrap();
        let _killed = Served { process, address: String::new() };
        sleep(Duration::from_millis(milliseconds));
    }
    drop(Served::start(&desk, "0", WORLD));

    // With a year to make up it writes as often as it ever does. Each life ends when a write is seen to begin.
    set_back(&desk, 365 * 86_400);
    let mut saved = 0;
    for _ in 0..3 {
        let served = Served::start(&desk, "0", WORLD);
        assert!(served.health()["tick"].as_u64() >= Some(saved), "it began again from further back");
        served.until(|_| in_store(&desk, "SELECT max(tick) FROM snapshots") > saved);
        let began = Instant::now();
        while !desk.path("world.db-journal").exists() && began.elapsed() < Duration::from_secs(1) {
            sleep(Duration::from_micros(100));
        }
        drop(served);
        saved = in_store(&desk, "SELECT max(tick) FROM snapshots");
    }
    let century =
        format!("SELECT count(*) FROM census WHERE species = 'deer' AND tick > {saved} - 1200 * 900");
    assert_eq!(in_store(&desk, &century), (saved / 900 + 1).min(1200), "the census has a gap");

    // The clock is now put ten minutes past the last snapshot.
    let origin = format!("unixepoch() * 1000 - {}", (saved / 15 + 600) * 1000);
    in_store(&desk, &format!("UPDATE world SET origin_unix_ms = {origin} RETURNING 1"));
    let health = Served::start(&desk, "0", WORLD).until(|health| health["ticks_behind"] == 0);
    assert!(health["tick"].as_u64() >= Some(saved + 8_900), "{health}");
    assert_as_if_never_stopped(&desk, &health);
}

#[test]
fn viewers_of_both_modes_outlast_a_restart_in_mid_stream() {
    let desk = Desk::new();
    let first = Served::start(&desk, "0", WORLD);
    let address = first.address.clone();
    assert!(address.starts_with("127.0.0.1:"));
    let viewers = ["follow", "frames"].map(|mode| {
        let mut watch = desk.command(&format!("watch ws://{address}/ws --mode {mode} --seconds 9 --json"));
        watch.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    });
    let both = |health: &Value| health["viewers"]["follow"] == 1 && health["viewers"]["frames"] == 1;
    let joined = first.until(both)["tick"].as_u64().unwrap();
    first.until(|health| health["tick"].as_u64() > Some(joined + 15));
    drop(first);
    set_back(&desk, 600);
    let _second = Served::start(&desk, &address, WORLD);

    let [follow, frames] = viewers
        .map(|viewer| serde_json::from_slice::<Value>(&viewer.wait_with_output().unwrap().stdout).unwrap());
    for report in [&follow, &frames] {
        assert_eq!((&report["joins"], &report["desyncs"]), (&2.into(), &0.into()), "{report}");
        assert!(report["tick"].as_u64() > Some(9_000) && report["frames"].as_u64() > Some(1), "{report}");
        let alive = desk.json(&format!("run {WORLD} --ticks {}", report["tick"]))["population"].take();
        assert_eq!(
            report["animals"],
            alive.as_object().unwrap().values().filter_map(Value::as_u64).sum::<u64>()
        );
    }
    assert_as_if_never_stopped(&desk, &follow);
    assert!(follow["stream_bytes"].as_u64() <= Some(9 * 30) && frames.get("hash").is_none());
}

#[test]
fn a_store_of_another_world_or_in_use_is_refused_by_name_and_left_intact() {
    let desk = Desk::new();
    let served = Served::start(&desk, "0", WORLD);
    let before = std::fs::read(desk.path("world.db")).unwrap();
    let refuses =
        |world: &str, cause| desk.refuses(&format!("serve --store ./world.db --listen 0 {world}"), cause);
    refuses(WORLD, "world.db: this store is in use by another server");
    desk.refuses(&format!("serve --store other.db --listen {}", served.address), "cannot listen on");
    assert!(!desk.path("other.db").exists());
    drop(served);
    refuses("--seed 8 --size 32", "world.db: this store was made for seed 7, not 8");
    refuses("--seed 7 --size 48", "size 32, not 48");
    refuses("--seed 7 --size 32 --world planet", "the world forest, not planet");
    refuses("--seed 7 --size 32 --set climate.seasons=0.1", "`climate.seasons` is 0.6, not 0.1");
    assert!(std::fs::read(desk.path("world.db")).unwrap() == before);

    desk.refuses("serve --store missing/world.db --listen 0", "missing/world.db");
    desk.refuses("serve --store new.db --listen 0 --web .", "no index.html");
    desk.refuses("watch ftp://127.0.0.1/", "no server's address");
    desk.refuses("watch 127.0.0.1:1 --mode video", "`follow` or `frames`");
}

#[test]
fn the_committed_store_opens_and_runs() {
    const CURE: &str = "if the change is meant, run `cargo xtask golden`";
    let desk = Desk::new();
    let sample = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/saves/store-1.sqlite");
    std::fs::copy(sample, desk.path("world.db")).unwrap();
    let saved = in_store(&desk, "SELECT max(tick) FROM snapshots");
    let store = rusqlite::Connection::open(desk.path("world.db")).unwrap();
    let read = "UPDATE world SET origin_unix_ms = unixepoch() * 1000 - ? RETURNING settings";
    desk.write(
        "world.toml",
        store.query_row(read, [(saved / 15 + 60) * 1000], |row| row.get::<_, String>(0)).unwrap(),
    );

    let world = weald_sim::Settings::from_toml(&desk.read("world.toml")).expect(CURE);
    let config = weald_net::server::Config::new(([127, 0, 0, 1], 0).into(), desk.path("world.db"));
    drop(weald_net::server::Server::start(weald_sim::World::new(world, 7).unwrap(), &config).expect(CURE));
    let health =
        Served::start(&desk, "0", "--world world.toml --seed 7").until(|health| health["ticks_behind"] == 0);
    assert!(saved > 0 && health["tick"].as_u64() > Some(saved + 800), "{health}");
    assert!(in_store(&desk, "SELECT count FROM census WHERE tick = 900 AND species = 'deer'") > 0);
}
