//! Measures a server with 1,000 followers and 200 frames viewers on loopback. Linux only.
//!
//! `cargo run -p weald-net --example crowd [WORLD [SECONDS]]`

use serde_json::Value;
use std::error::Error;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::sleep;
use std::time::{Duration, Instant};
use tungstenite::protocol::WebSocketConfig;
use weald_net::client::Watcher;
use weald_net::server::{Config, Server};
use weald_net::{Mode, Order, Session};
use weald_sim::{Settings, Tempo, World};

const FOLLOWERS: u64 = 1000;
/// Only so many followers run the world and check its hashes, or they would need a machine of their own.
const CHECKING: u64 = 4;
/// Each looks at the whole map, and decodes every frame.
const FRAMES_VIEWERS: u64 = 200;
/// Long enough for the founders to have bred and spread.
const AGE: u64 = 3 * Tempo::USUAL.ticks_per_year();
const ARRIVING: Duration = Duration::from_secs(10);
const MONTH_SECONDS: f64 = 30.0 * 86_400.0;
/// What `/proc` counts processor time in.
const CLOCK_TICKS_PER_SECOND: f64 = 100.0;

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// Sums over the viewers of one mode.
struct Totals {
    join_bytes: AtomicU64,
    stream_bytes: AtomicU64,
    frames: AtomicU64,
    animals: AtomicU64,
}

static TOTALS: [Totals; 2] = [const {
    Totals {
        join_bytes: AtomicU64::new(0),
        stream_bytes: AtomicU64::new(0),
        frames: AtomicU64::new(0),
        animals: AtomicU64::new(0),
    }
}; 2];
/// Desyncs, fallbacks and lost connections.
static MISHAPS: AtomicU64 = AtomicU64::new(0);

fn main() -> Outcome<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["serve", world] => serve(world),
        [] => measure("forest", 60),
        [world] => measure(world, 60),
        [world, seconds] => measure(world, seconds.parse()?),
        _ => Err("expected a built-in world and a number of seconds".into()),
    }
}

/// In a process of its own, so that its memory can be told apart. It ends when its input does.
fn serve(world: &str) -> Outcome<()> {
    let mut world = World::new(Settings::built_in(world)?, 7)?;
    (0..AGE).for_each(|_| _ = world.step());
    let folder = tempfile::tempdir()?;
    let server =
        Server::start(world, &Config::new(([127, 0, 0, 1], 0).into(), folder.path().join("world.db")))?;
    println!("{}", server.address());
    std::io::stdin().read_to_end(&mut Vec::new())?;
    Ok(())
}

fn measure(world: &str, seconds: u64) -> Outcome<()> {
    let mut server = Command::new(std::env::current_exe()?);
    let mut server = server.args(["serve", world]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let address =
        server.stdout.take().and_then(|out| BufReader::new(out).lines().next()).ok_or("no server")??;
    for nth in 0..FOLLOWERS + FRAMES_VIEWERS {
        let address = address.clone();
        std::thread::spawn(move || {
            _ = match nth {
                ..CHECKING => watch(&address, Mode::Follow),
                CHECKING..FOLLOWERS => only_listen(&address),
                _ => watch(&address, Mode::Frames),
            };
            MISHAPS.fetch_add(1, Relaxed);
        });
        sleep(ARRIVING / (FOLLOWERS + FRAMES_VIEWERS) as u32);
    }
    sleep(Duration::from_secs(3));

    let (before, cpu_before, began) = (health(&address)?, cpu_seconds(server.id())?, Instant::now());
    for total in TOTALS.iter().flat_map(|totals| [&totals.stream_bytes, &totals.frames, &totals.animals]) {
        total.store(0, Relaxed);
    }
    sleep(Duration::from_secs(seconds));
    let (after, seconds) = (health(&address)?, began.elapsed().as_secs_f64());
    let gained = |key: &str| after[key].as_u64().unwrap_or(0) - before[key].as_u64().unwrap_or(0);
    println!("{world} for {seconds:.0} s: viewers {}, mishaps {}", after["viewers"], MISHAPS.load(Relaxed));
    println!("ticks {}, late {}", gained("watched_ticks"), gained("late_ticks"));
    println!("with the arrivals: late {}, worst delay {} ms", after["late_ticks"], after["worst_delay_ms"]);
    let load = (cpu_seconds(server.id())? - cpu_before) / seconds;
    println!("server: peak {:.0} MB, {:.0}% of a core", peak_megabytes(server.id())?, 100.0 * load);
    for (mode, viewers) in [(Mode::Follow, FOLLOWERS), (Mode::Frames, FRAMES_VIEWERS)] {
        let Totals { join_bytes, stream_bytes, frames, animals } = &TOTALS[mode as usize];
        let [join, bytes, frames, animals] = [join_bytes, stream_bytes, frames, animals]
            .map(|total| total.load(Relaxed) as f64 / viewers as f64);
        let (rate, month) = (bytes / seconds, bytes / seconds * MONTH_SECONDS / 1e6);
        print!(
            "{}: join {join:.0} B, {rate:.1} B/s, {month:.0} MB a month, {:.2} a second",
            mode.name(),
            frames / seconds
        );
        match mode {
            Mode::Follow => println!(),
            Mode::Frames => {
                println!(", {:.0} animals, {:.2} B each a frame", animals / frames, bytes / animals)
            }
        }
    }
    let mishaps = MISHAPS.load(Relaxed);
    server.wait()?;
    if mishaps == 0 { Ok(()) } else { Err("some viewers were lost or out of step".into()) }
}

/// It returns only on a mishap.
fn watch(address: &str, mode: Mode) -> Outcome<()> {
    let (mut watcher, totals) = (Watcher::new(address, mode)?, &TOTALS[mode as usize]);
    loop {
        let before = watcher.session.status().clone();
        watcher.poll();
        let now = watcher.session.status();
        if now.desyncs > 0 || now.mode != mode || !now.problem.is_empty() {
            return Ok(());
        }
        let frames = now.frames - before.frames;
        totals.join_bytes.fetch_add(now.join_bytes - before.join_bytes, Relaxed);
        totals.stream_bytes.fetch_add(now.stream_bytes - before.stream_bytes, Relaxed);
        totals.frames.fetch_add(frames, Relaxed);
        totals.animals.fetch_add(
            frames * watcher.frame.as_ref().map_or(0, |frame| frame.animals.len() as u64),
            Relaxed,
        );
    }
}

/// A follower as the server sees one: it takes the snapshot and the hashes, and pings.
fn only_listen(address: &str) -> Outcome<()> {
    const SNAPSHOT: u8 = 3;
    const HASH: u8 = 4;
    let small = Some(WebSocketConfig::default().read_buffer_size(1 << 12));
    let connected = tungstenite::client::client_with_config(
        format!("ws://{address}/ws"),
        TcpStream::connect(address)?,
        small,
    );
    let (mut socket, totals) =
        (connected.map_err(|error| error.to_string())?.0, &TOTALS[Mode::Follow as usize]);
    let (mut session, began, mut has_joined) = (Session::new(Mode::Follow), Instant::now(), false);
    loop {
        while let Some(order) = session.next_order(began.elapsed()) {
            match order {
                Order::Connect => {}
                Order::Send(bytes) => socket.send(bytes.into())?,
                Order::Close => return Ok(()),
            }
        }
        let bytes = socket.read()?.into_data();
        let total = if has_joined { &totals.stream_bytes } else { &totals.join_bytes };
        total.fetch_add(bytes.len() as u64 + if bytes.len() < 126 { 2 } else { 4 }, Relaxed);
        totals.frames.fetch_add((bytes.first() == Some(&HASH)).into(), Relaxed);
        // A session that is still waiting for its snapshot asks nothing of a world.
        match bytes[..] {
            [SNAPSHOT, ..] => has_joined = bytes[1..5] == [0; 4],
            _ => _ = session.receive(began.elapsed(), &bytes),
        }
    }
}

fn health(address: &str) -> Outcome<Value> {
    let mut stream = TcpStream::connect(address)?;
    stream.write_all(b"GET /health HTTP/1.0\r\n\r\n")?;
    Ok(serde_json::from_str(std::io::read_to_string(stream)?.lines().last().unwrap_or_default())?)
}

fn cpu_seconds(process: u32) -> Outcome<f64> {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat"))?;
    let user_and_system = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(2);
    Ok(user_and_system.map(str::parse::<f64>).sum::<Result<f64, _>>()? / CLOCK_TICKS_PER_SECOND)
}

fn peak_megabytes(process: u32) -> Outcome<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no peak memory in /proc")?;
    Ok(peak.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6)
}
