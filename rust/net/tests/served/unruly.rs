//! Each sender is dropped at its limit, while a follower and a frames viewer watch on.

use crate::*;
use std::sync::atomic::{AtomicBool, Ordering};
use tungstenite::{Message, WebSocket};

const FOLLOW: &[u8] = &[0];
const LOOK: &[u8] = &[1, 0, 0, 0, 0, 2, 0, 2, 0, 0, 0, 0, 0];
const DRAINED: &[u8] = &[2];
const PING: &[u8] = &[3, 0];
const FRAME: u8 = 7;

/// A viewer that sends whatever it is told to.
struct Raw(WebSocket<TcpStream>);

impl Raw {
    fn new(host: &Host) -> Self {
        Self::attempt(host).expect("there is room")
    }

    fn attempt(host: &Host) -> Option<Self> {
        let stream = TcpStream::connect(host.server.address()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        tungstenite::client("ws://weald/ws", stream).ok().map(|(socket, _)| Self(socket))
    }

    /// It may have been dropped already.
    fn send(&mut self, bytes: &[u8]) {
        _ = self.0.send(Message::binary(bytes.to_vec()));
    }

    /// The kinds of the messages that came, and then the close code and its reason.
    fn read_to_end(mut self) -> (Vec<u8>, String) {
        let (mut kinds, began) = (Vec::new(), Instant::now());
        while began.elapsed() < PATIENCE {
            match self.0.read().expect("the server says why it hangs up") {
                Message::Binary(bytes) => kinds.push(bytes[0]),
                Message::Close(Some(why)) => return (kinds, format!("{} {}", why.code, why.reason)),
                _ => {}
            }
        }
        panic!("it was not dropped");
    }
}

fn with_bystanders(host: &Host, trouble: impl FnOnce() + Send) {
    let is_over = AtomicBool::new(false);
    std::thread::scope(|scope| {
        for mode in [Mode::Follow, Mode::Frames] {
            let (mut watcher, is_over) = (host.join(mode), &is_over);
            scope.spawn(move || {
                watch_until(&mut watcher, |_| is_over.load(Ordering::Relaxed));
                let then = host.health()["tick"].as_u64().unwrap();
                watch_until(&mut watcher, |watcher| watcher.session.status().tick > then);
                let status = watcher.session.status();
                assert_eq!((status.joins, status.desyncs, status.mode), (1, 0, mode));
                match &watcher.world {
                    Some(world) => assert_eq!(world.hash(), host.world_at(status.tick).hash()),
                    None => host.assert_true(watcher.frame.as_ref().unwrap()),
                }
            });
        }
        let outcome = scope.spawn(trouble).join();
        is_over.store(true, Ordering::Relaxed);
        outcome.unwrap();
    });
}

#[test]
fn malformed_oversized_and_flooding_senders_are_dropped_at_the_stated_limits() {
    let host = Host::new(world("forest", 32), |_| {});
    let off_the_map = &[1, 0, 0, 0, 0, 3, 0, 2, 0, 0, 0, 0, 0];
    let cases: [(Vec<&[u8]>, &str); 12] = [
        (vec![&[]], "1002 a message is cut short"),
        (vec![&[99]], "1002 a message is of an unknown kind"),
        (vec![&LOOK[..5]], "1002 a message is cut short"),
        (vec![off_the_map], "1002 a region is off the map"),
        (vec![DRAINED], "1002 a message came out of turn"),
        (vec![FOLLOW, LOOK], "1002 a message came out of turn"),
        (vec![&[3; 64]], "1002 a message goes on past its end"),
        (vec![&[3; 65]], "1009 a message of over 64 bytes"),
        (vec![&[3; 125]], "1009 a message of over 64 bytes"),
        (vec![&[3; 50_000]], "1009 a message of over 64 bytes"),
        (vec![PING; 400], "1008 more than 100 messages in a second"),
        (vec![FOLLOW; 6], "1008 more than 5 snapshots in a minute"),
    ];
    with_bystanders(&host, || {
        for (messages, farewell) in cases {
            let mut raw = Raw::new(&host);
            messages.iter().for_each(|message| raw.send(message));
            let (kinds, said) = raw.read_to_end();
            assert_eq!(said, farewell);
            assert!(messages[0] != PING || kinds.len() > 100, "it was dropped under the limit");
        }
        let mut raw = Raw::new(&host);
        raw.0.send(Message::text("hello")).unwrap();
        assert_eq!(raw.read_to_end().1, "1003 messages are binary");

        let mut raw = Raw::new(&host);
        raw.0.get_mut().write_all(&[0xff; 40]).unwrap();
        assert!(
            std::iter::repeat_with(|| raw.0.read())
                .take(3)
                .any(|read| read.is_err() || read.unwrap().is_close())
        );
    });
}

#[test]
fn a_viewer_that_never_reads_is_sent_three_frames_and_then_dropped() {
    // Longer than the five seconds between a good viewer's pings.
    let host = Host::new(world("forest", 32), |config| config.patience = Duration::from_secs(8));
    with_bystanders(&host, || {
        let viewers = || host.health()["viewers"].clone();
        let (mut pinging, mut silent) = (Raw::new(&host), Raw::new(&host));
        let mut half_a_request = TcpStream::connect(host.server.address()).unwrap();
        half_a_request.write_all(b"GET /ws HTT").unwrap();
        pinging.send(LOOK);
        silent.send(FOLLOW);
        until("both have joined", || viewers() == serde_json::json!({ "follow": 2, "frames": 2 }));
        until("both are dropped", || {
            pinging.send(PING);
            viewers() == serde_json::json!({ "follow": 1, "frames": 1 })
        });
        let (kinds, farewell) = pinging.read_to_end();
        assert_eq!(
            (kinds.iter().filter(|&&kind| kind == FRAME).count(), &*farewell),
            (3, "1008 not reading")
        );
        assert_eq!(silent.read_to_end().1, "1008 silent for too long");
        half_a_request.set_read_timeout(Some(PATIENCE)).unwrap();
        half_a_request.read_to_end(&mut Vec::new()).expect("the server hangs up");
    });
}

#[test]
fn a_ping_of_any_length_that_the_protocol_allows_is_answered() {
    let host = Host::new(world("forest", 16), |_| {});
    let mut raw = Raw::new(&host);
    for length in [0, 64, 65, 125] {
        let payload = vec![7; length];
        raw.0.send(Message::Pong(payload.clone().into())).unwrap();
        raw.0.send(Message::Ping(payload.clone().into())).unwrap();
        let answer = std::iter::repeat_with(|| raw.0.read().unwrap()).find(|message| !message.is_binary());
        assert_eq!(answer, Some(Message::Pong(payload.into())));
    }
}

#[test]
fn a_full_server_turns_viewers_away_until_one_leaves() {
    let host = Host::new(world("forest", 16), |config| config.most_viewers = 1);
    let first = Raw::new(&host);
    assert!(Raw::attempt(&host).is_none());
    drop(first);
    until("there is room", || Raw::attempt(&host).is_some());
}
