//! `weald serve` and `weald watch`, as processes that can be killed.

use crate::Desk;
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

const WORLD: &str = "--seed 7 --size 32";
/// Only a test that is about to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// Dropping it is `kill -9`.
struct Served {
    process: Child,
    address: String,
}

impl Served {
    fn start(desk: &Desk, listen: &str, world: &str) -> Self {
        Self::spawn(desk.command(&format!("serve --store world.db --listen {listen} {world}")))
    }

    fn spawn(mut command: Command) -> Self {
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
            assert!(began.elapsed() < PATIENCE, "it never happened: {health}");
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
    // Each of these is what would be used if it were left out.
    refuses("--seed 1", "seed 7, not 1");
    refuses("--size 96", "size 32, not 96");
    assert!(std::fs::read(desk.path("world.db")).unwrap() == before);

    desk.refuses("serve --store missing/world.db --listen 0", "missing/world.db");
    desk.refuses("serve --store new.db --listen 0 --web .", "no index.html");
    desk.refuses("watch ftp://127.0.0.1/", "no server's address");
    desk.refuses("watch 127.0.0.1:1 --mode video", "`follow` or `frames`");
}

fn copy_store(desk: &Desk, sample: &str, seconds_behind: u64) -> u64 {
    let samples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/saves");
    std::fs::copy(samples.join(sample), desk.path("world.db")).unwrap();
    let saved = in_store(desk, "SELECT max(tick) FROM snapshots");
    let origin = format!("(unixepoch() - {}) * 1000", saved / 15 + seconds_behind);
    in_store(desk, &format!("UPDATE world SET origin_unix_ms = {origin} RETURNING 1"));
    saved
}

#[test]
fn the_committed_store_opens_and_runs() {
    let desk = Desk::new();
    let saved = copy_store(&desk, "store-1.sqlite", 60);
    let store = rusqlite::Connection::open(desk.path("world.db")).unwrap();
    let settings: String = store.query_row("SELECT settings FROM world", [], |row| row.get(0)).unwrap();
    desk.write("world.toml", settings);
    let health =
        Served::start(&desk, "0", "--world world.toml --seed 7").until(|health| health["ticks_behind"] == 0);
    assert!(saved > 0 && health["tick"].as_u64() > Some(saved + 800), "{health}");
    assert!(in_store(&desk, "SELECT count FROM census WHERE tick = 900 AND species = 'deer'") > 0);
}

#[test]
fn a_released_store_keeps_its_own_world_unless_an_option_contradicts_it() {
    const AS_FOUNDED: &str = "--world planet --size 20 --seed 9 --set grass.growth=17";
    let desk = Desk::new();
    let saved = copy_store(&desk, "release-1/stores/founded.sqlite", 2);
    let store = rusqlite::Connection::open(desk.path("world.db")).unwrap();
    let newest = "SELECT save FROM snapshots ORDER BY tick DESC";
    desk.write("stored.weald", store.query_row(newest, [], |row| row.get::<_, Vec<u8>>(0)).unwrap());
    for options in [AS_FOUNDED, "--world planet --seed 9", ""] {
        let health = Served::start(&desk, "0", options).until(|health| health["tick"].as_u64() > Some(saved));
        let ticks = health["tick"].as_u64().unwrap() - saved;
        assert_eq!(health["hash"], desk.json(&format!("run --load stored.weald --ticks {ticks}"))["hash"]);
    }
    let usual = weald_sim::Settings::built_in("planet").unwrap().grass.growth;
    let serve = "serve --store world.db --listen 0";
    desk.refuses(
        &format!("{serve} --world planet --set grass.growth={usual}"),
        "`grass.growth` is 17.0, not",
    );
    desk.refuses(&format!("{serve} --world forest"), "the world planet, not forest");
}

#[cfg(unix)]
#[test]
fn a_signal_stops_it_with_its_last_tick_and_every_month_in_the_store() {
    for signal in ["INT", "TERM"] {
        let desk = Desk::new();
        drop(Served::start(&desk, "0", WORLD));
        set_back(&desk, 190);
        let mut command = desk.command(&format!("serve --store world.db --listen 0 {WORLD}"));
        command.stderr(Stdio::piped());
        let mut served = Served::spawn(command);
        let seen = served.until(|health| health["tick"].as_u64() > Some(2_800))["tick"].as_u64().unwrap();
        let kill = format!("kill -s {signal} {}", served.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let said = std::io::read_to_string(served.process.stderr.take().unwrap()).unwrap();

        let stored = in_store(&desk, "SELECT max(tick) FROM snapshots");
        assert!(stored >= seen && said.contains(&format!("stopped at tick {stored},")), "{seen}: {said}");
        assert_eq!(in_store(&desk, "SELECT count(DISTINCT tick) FROM census"), 1 + stored / 900);
        let health = Served::start(&desk, "0", WORLD).until(|health| health["tick"].as_u64() > Some(stored));
        assert_as_if_never_stopped(&desk, &health);
    }
}

#[cfg(unix)]
#[test]
fn at_the_limit_on_open_files_it_turns_newcomers_away_keeps_its_store_and_recovers() {
    let desk = Desk::new();
    drop(Served::start(&desk, "0", WORLD));
    // With a year to make up, it writes to its store all the time.
    set_back(&desk, 365 * 86_400);
    let mut limited = Command::new("sh");
    let serve = format!("ulimit -n 48 && exec \"$0\" serve --store world.db --listen 0 {WORLD}");
    limited.current_dir(desk.path("")).args(["-c", &serve, env!("CARGO_BIN_EXE_weald")]);
    let served = Served::spawn(limited);
    let join = || {
        let mut stream = TcpStream::connect(&served.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let request = "GET /ws HTTP/1.1\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\
                       Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
        let mut start = [0; 12];
        stream.write_all(request.as_bytes()).and_then(|()| stream.read_exact(&mut start)).unwrap();
        (String::from_utf8_lossy(&start[9..]).into_owned(), stream)
    };

    let (mut viewers, mut turned_away) = (Vec::new(), 0);
    for _ in 0..80 {
        match join() {
            (status, stream) if status == "101" => viewers.push(stream),
            (status, _) => turned_away += usize::from(status == "503"),
        }
    }
    assert!((10..48).contains(&viewers.len()) && viewers.len() + turned_away == 80, "{turned_away}");
    let saved = in_store(&desk, "SELECT max(tick) FROM snapshots");
    served.until(|_| in_store(&desk, "SELECT max(tick) FROM snapshots") > saved);

    drop(viewers);
    served.until(|_| join().0 == "101");
}

#[test]
fn past_a_limit_it_stops_with_a_whole_store_and_goes_on_once_the_limit_is_raised() {
    let desk = Desk::new();
    let founders = desk.json(&format!("run {WORLD} --ticks 0"))["population"].take();
    let founders: u64 = founders.as_object().unwrap().values().filter_map(Value::as_u64).sum();
    let world = format!("{WORLD} --set species.wolf.founders=0");
    let serve =
        |limit: u64| format!("serve --store world.db --listen 0 {world} --set limits.animals={limit}");
    desk.refuses(&serve(1), "limits.animals");

    // With no wolves the deer multiply, and it has years to make up.
    drop(Served::start(&desk, "0", &format!("{world} --set limits.animals={founders}")));
    set_back(&desk, 86_400);
    let stopped = desk.attempt(&serve(founders)).code(3);
    let (said, tick) = (&stopped.get_output().stderr, in_store(&desk, "SELECT max(tick) FROM snapshots"));
    let said = String::from_utf8_lossy(said);
    assert!(said.contains(&format!("stopped at tick {tick},")) && said.contains("limits.animals"), "{said}");
    assert_eq!(in_store(&desk, "SELECT count(DISTINCT tick) FROM census"), 1 + tick / 900);
    let before = std::fs::read(desk.path("world.db")).unwrap();
    desk.refuses(&serve(founders), "limits.animals");
    assert!(std::fs::read(desk.path("world.db")).unwrap() == before);

    // The raised limit is stored too, so the last start need not name it.
    for options in [format!("{world} --set limits.animals=100000"), world.clone()] {
        let saved = in_store(&desk, "SELECT max(tick) FROM snapshots");
        Served::start(&desk, "0", &options)
            .until(|_| in_store(&desk, "SELECT max(tick) FROM snapshots") > saved);
    }
}
