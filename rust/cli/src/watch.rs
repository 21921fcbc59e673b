//! `weald watch`.

use crate::failure::bad_input;
use crate::interrupt;
use crate::text::{print, remark};
use anyhow::{Result, bail};
use serde_json::json;
use std::time::{Duration, Instant};
use weald_net::client::Watcher;
use weald_net::{Mode, State, Status};

#[derive(clap::Args)]
pub struct Options {
    /// The server, such as ws://127.0.0.1:8080/ws, or the address of its page
    url: String,
    /// Run the world here and check its hashes, or be sent frames; `follow` gives way to frames if it must
    #[arg(long, value_name = "follow|frames", default_value = "follow")]
    mode: Mode,
    /// How long to watch
    #[arg(long, value_name = "N", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Duration,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn command(options: &Options) -> Result<()> {
    let mut watcher = Watcher::new(&options.url, options.mode).map_err(bad_input)?;
    interrupt::catch()?;
    let (began, mut told) = (Instant::now(), String::new());
    while began.elapsed() < options.seconds && !interrupt::happened() {
        watcher.poll();
        if let Some(news) = news(watcher.session.status()).filter(|news| *news != told) {
            remark(&news);
            told = news;
        }
    }
    let status = watcher.session.status();
    let (tick, hash, animals) = match (&watcher.world, &watcher.frame) {
        (Some(world), _) => (world.tick(), Some(format!("{:016x}", world.hash())), world.animals().count()),
        (None, Some(frame)) => (frame.tick, None, frame.animals.len()),
        (None, None) if told.is_empty() => bail!("no world came from {} in time", options.url),
        (None, None) => bail!("no world came from {}: {told}", options.url),
    };
    let round_trip_ms = status.round_trip.map(|time| time.as_micros() as f64 / 1000.0);
    let report = [
        ("mode", json!(status.mode.name())),
        ("tick", json!(tick)),
        ("hash", json!(hash)),
        ("animals", json!(animals)),
        ("frames", json!(status.frames)),
        ("join_bytes", json!(status.join_bytes)),
        ("stream_bytes", json!(status.stream_bytes)),
        ("desyncs", json!(status.desyncs)),
        ("joins", json!(status.joins)),
        ("round_trip_ms", json!(round_trip_ms)),
    ];
    let known = report.into_iter().filter(|(_, value)| !value.is_null());
    if options.json {
        return print(&format!("{}\n", known.collect::<serde_json::Value>()));
    }
    print(&known.map(|(label, value)| format!("{label:<14} {value}\n").replace('"', "")).collect::<String>())
}

fn news(status: &Status) -> Option<String> {
    match (status.state, status.fallback) {
        (State::Live, None) => Some(format!("joined, in {} mode", status.mode.name())),
        (State::Live, Some(reason)) => Some(format!("joined, in frames mode: {reason}")),
        (State::Waiting { .. }, _) => Some("the server is catching up with its clock".to_owned()),
        (State::Retrying { .. }, _) => Some(status.problem.clone()),
        _ => None,
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let length = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    length.filter(|length| !length.is_zero()).ok_or_else(|| "expected a number above 0".to_owned())
}
