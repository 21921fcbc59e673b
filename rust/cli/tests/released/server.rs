//! The routes of `weald serve`, its store's columns, and the report of `weald watch`.

use crate::list::List;
use crate::{attempt, command};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

const FILES: [&str; 8] =
    ["index.html", "index.js", "index.wasm", "index.pck", "oak.json", "oak.webp", "oak.png", "oak.txt"];
const UPGRADE: &str = "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                       Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
const HEADERS_THAT_MATTER: [&str; 6] =
    ["cache-control", "content-encoding", "content-type", "etag", "location", "vary"];
/// Only a test that is about to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn add_route(list: &mut List, address: &str, request: &str) {
    let headers = if request == "GET /ws" { UPGRADE } else { "Connection: close\r\nAccept-Encoding: gzip" };
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(format!("{request} HTTP/1.1\r\nHost: weald\r\n{headers}\r\n\r\n").as_bytes()).unwrap();
    let mut lines = BufReader::new(stream).lines().map(Result::unwrap);
    list.add(format!("{request} status {}", lines.next().unwrap().split(' ').nth(1).unwrap()));
    for header in lines.by_ref().take_while(|line| !line.is_empty()) {
        if HEADERS_THAT_MATTER.iter().any(|name| header.starts_with(name)) {
            list.add(format!("{request} {header}"));
        }
    }
    if request == "GET /health" {
        list.add_json("health", &lines.next().unwrap().parse().unwrap());
    }
}

#[test]
fn every_route_answers_as_it_did() {
    let (folder, mut list) = (tempfile::tempdir().unwrap(), List::default());
    std::fs::create_dir(folder.path().join("web")).unwrap();
    for name in FILES {
        std::fs::write(folder.path().join("web").join(name), name.repeat(100)).unwrap();
    }
    let mut serve = command(folder.path(), "serve --store world.db --listen 0 --web web --size 16");
    let mut server = Server(serve.stdout(Stdio::piped()).spawn().unwrap());
    let line = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = line.strip_prefix("serving http://").and_then(|rest| rest.strip_suffix('/')).unwrap();

    for path in ["ws", "health", "", "?zoom=2", "?watch=ws", "missing"].iter().chain(&FILES) {
        add_route(&mut list, address, &format!("GET /{path}"));
    }
    add_route(&mut list, address, "HEAD /index.wasm");

    // On a busy machine a second may not be enough to join and to hear the answer to a ping.
    let began = Instant::now();
    let report = (1..).find_map(|seconds| {
        assert!(began.elapsed() < PATIENCE, "`weald watch` never reported a round trip");
        let printed = attempt(folder.path(), &format!("watch {address} --seconds {seconds} --json")).stdout;
        let report: serde_json::Value = serde_json::from_slice(&printed).ok()?;
        report.get("round_trip_ms").is_some().then_some(report)
    });
    list.add_json("watch", &report.unwrap());

    let store = rusqlite::Connection::open(folder.path().join("world.db")).unwrap();
    for table in ["world", "snapshots", "census"] {
        let query = "SELECT group_concat(name) FROM pragma_table_info(?)";
        let columns: String = store.query_row(query, [table], |row| row.get(0)).unwrap();
        list.add_columns(&format!("table {table}"), &columns);
    }
    list.assert_holds_the_released("routes.txt");
}
