//! Sessions against a scripted server, on a clock that the test turns.

use super::*;
use crate::wire::tests::{picture, seeded, whole, world};
use crate::wire::{Encoder, HASH_TICKS, Notes};
use proptest::prelude::*;
use proptest::sample::Index;
use std::sync::LazyLock;

const SECOND: Duration = Duration::from_secs(1);

struct Rig {
    session: Session,
    now: Duration,
    served: World,
    description: Description,
    followed: Option<World>,
    /// The ticks that the device can step in a second.
    strength: u64,
    requests: Vec<Request>,
}

impl Rig {
    fn new() -> Self {
        let served = world("forest", 24);
        let (session, description) = (Session::new(Mode::Follow), Description::of(&served));
        Self { session, now: SECOND, served, description, followed: None, strength: 99, requests: Vec::new() }
    }

    fn send(&mut self, message: Message) {
        if let Some(News::Snapshot(world)) = self.session.receive(self.now, &message.encode()) {
            self.followed = Some(*world);
        }
    }

    fn answer(&mut self) {
        while let Some(order) = self.session.next_order(self.now) {
            match order {
                Order::Connect => {
                    self.send(Message::Greeting {
                        version: VERSION,
                        description: &self.description.to_json(),
                    });
                }
                Order::Send(bytes) => self.grant(Request::decode(&bytes).unwrap()),
                Order::Close => {}
            }
        }
    }

    fn grant(&mut self, request: Request) {
        self.requests.push(request);
        match request {
            Request::Follow => {
                let save = self.served.save();
                let (first, last) = save.split_at(100);
                self.send(Message::Snapshot { bytes_to_come: last.len() as u32, piece: first });
                self.send(Message::Snapshot { bytes_to_come: 0, piece: last });
            }
            Request::Ping(number) => self.send(Message::Pong(number)),
            Request::Look { .. } | Request::Drained | Request::Layers => {}
        }
    }

    fn pass(&mut self, seconds: u32) {
        for _ in 0..seconds {
            self.answer();
            self.now += SECOND;
            (0..HASH_TICKS).for_each(|_| _ = self.served.step());
            if self.session.status().mode == Mode::Follow {
                self.send(Message::Hash { tick: self.served.tick() as u32, hash: self.served.hash() });
            }
            let Some(followed) = &mut self.followed else { continue };
            for _ in 0..self.strength.min(self.served.tick() - followed.tick()) {
                followed.step();
                self.session.check(followed);
            }
        }
    }

    fn corrupt(&mut self) {
        let scare = weald_sim::Command::Scare { at: Vec2::splat(12.0), radius: 20.0 };
        self.followed.as_mut().unwrap().command(scare).unwrap();
    }

    fn assert_fell_back(&mut self, reason: Fallback) {
        self.answer();
        let status = self.session.status();
        assert_eq!((status.mode, status.fallback), (Mode::Frames, Some(reason)));
        assert!(self.requests.iter().any(|request| matches!(request, Request::Look { .. })));
    }
}

#[test]
fn following_takes_under_thirty_bytes_a_second() {
    let mut rig = Rig::new();
    rig.pass(100);
    let status = rig.session.status();
    assert_eq!((status.state, status.frames, status.desyncs, status.joins), (State::Live, 100, 0, 1));
    assert!(status.join_bytes > 1000 && (1000..=3000).contains(&status.stream_bytes), "{status:?}");
    assert!(status.round_trip.is_some());
    assert_eq!(rig.session.horizon(), Some(rig.served.tick() + HASH_TICKS - 1));
}

#[test]
fn a_mismatch_is_counted_and_healed_and_three_in_a_row_end_the_following() {
    let mut rig = Rig::new();
    rig.pass(2);
    // Far enough apart, any number are healed.
    for desyncs in 1..=4 {
        rig.corrupt();
        rig.pass(65);
        assert_eq!((rig.session.status().desyncs, rig.session.status().joins), (desyncs, 1));
        assert_eq!(rig.followed.as_ref().unwrap().hash(), rig.served.hash());
    }
    for _ in 0..3 {
        assert_eq!(rig.session.status().mode, Mode::Follow);
        rig.corrupt();
        rig.pass(3);
    }
    rig.assert_fell_back(Fallback::Desyncs);
}

#[test]
fn other_rules_and_huge_worlds_get_frames_and_no_snapshot() {
    let changes: [(fn(&mut Description), _); 4] = [
        (|world| world.rules += 1, Fallback::OtherRules),
        (|world| world.format += 1, Fallback::OtherRules),
        (|world| world.followable = false, Fallback::HugeWorld),
        (|world| world.size = 2048, Fallback::HugeWorld),
    ];
    for (change, reason) in changes {
        let mut rig = Rig::new();
        change(&mut rig.description);
        rig.assert_fell_back(reason);
        assert!(!rig.requests.contains(&Request::Follow));
    }
}

#[test]
fn layers_are_asked_only_of_a_server_that_offers_them() {
    for offers in [false, true] {
        let mut rig = Rig::new();
        (rig.description.layers, rig.description.followable) = (offers, false);
        rig.assert_fell_back(Fallback::HugeWorld);
        assert_eq!(rig.requests.contains(&Request::Layers), offers);
    }
}

#[test]
fn a_snapshot_that_is_not_as_described_is_not_run() {
    let mut rig = Rig::new();
    rig.description.size = 32;
    rig.assert_fell_back(Fallback::Unloadable);
    assert!(rig.followed.is_none());

    let mut rig = Rig::new();
    rig.session.next_order(rig.now);
    rig.send(Message::Greeting { version: VERSION, description: &rig.description.to_json() });
    rig.send(Message::Snapshot { bytes_to_come: u32::MAX, piece: &[0] });
    rig.assert_fell_back(Fallback::HugeWorld);
}

#[test]
fn a_slow_device_gets_frames_but_one_that_only_stalled_follows_on() {
    let mut rig = Rig::new();
    for (strength, seconds) in [(0, 10), (40, 30)] {
        rig.strength = strength;
        rig.pass(seconds);
    }
    assert_eq!(rig.session.status().fallback, None);
    rig.strength = 7;
    rig.pass(30);
    rig.assert_fell_back(Fallback::SlowDevice);
}

#[test]
fn reconnecting_backs_off_to_half_a_minute_and_starts_over_after_a_good_spell() {
    let mut rig = Rig::new();
    let fail = |rig: &mut Rig| {
        rig.session.lose(rig.now, "refused\u{1b}");
        let State::Retrying { wait } = rig.session.status().state else { panic!("it is not retrying") };
        assert_eq!(rig.session.next_order(rig.now), Some(Order::Close));
        assert_eq!(rig.session.next_order(rig.now + wait / 2), None);
        rig.now += wait;
        wait.as_secs_f32()
    };
    for longest in [0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 30.0, 30.0] {
        assert_eq!(rig.session.next_order(rig.now), Some(Order::Connect));
        assert!((longest * 0.499..=longest).contains(&fail(&mut rig)));
    }
    assert_eq!(rig.session.status().problem, "refused");
    rig.pass(11);
    assert!(fail(&mut rig) <= 0.5);
}

#[test]
fn a_silent_server_and_one_of_another_wire_version_are_named() {
    let mut rig = Rig::new();
    rig.pass(1);
    rig.now += 2 * SILENCE;
    let mut hangs_up = |after| {
        std::iter::from_fn(|| rig.session.next_order(rig.now + after * SECOND))
            .any(|order| order == Order::Close)
    };
    assert_eq!([0, 4, 5].map(&mut hangs_up), [false, false, true], "its own stall is not the server's");
    assert_eq!(rig.session.status().problem, "the server does not answer");
    assert_eq!(rig.session.next_order(rig.now + 2 * SILENCE), Some(Order::Connect));
    rig.send(Message::Greeting { version: 9, description: b"\xff" });
    assert!(rig.session.status().problem.contains("wire version 9"));
}

#[test]
fn a_resting_session_hangs_up_and_rejoins_when_woken() {
    let mut rig = Rig::new();
    rig.pass(1);
    rig.session.rest(true);
    assert_eq!(rig.session.next_order(rig.now), Some(Order::Close));
    let before = rig.session.status().clone();
    rig.strength = 0;
    rig.pass(100);
    assert_eq!(*rig.session.status(), before);
    rig.session.rest(false);
    rig.answer();
    assert_eq!((rig.session.status().joins, rig.followed.unwrap().hash()), (2, rig.served.hash()));
}

/// All that a server says to a viewer of each mode, from the start.
static CONVERSATIONS: LazyLock<[(Mode, Vec<Vec<u8>>); 2]> = LazyLock::new(|| {
    let mut world = world("forest", 16);
    let greeting =
        Message::Greeting { version: VERSION, description: &Description::of(&world).to_json() }.encode();
    let mut follow =
        vec![greeting.clone(), Message::Snapshot { bytes_to_come: 0, piece: &world.save() }.encode()];
    let land = [Land::encode_overview(&world), Sheet::encode(&world, [0, 0])];
    let mut frames = vec![greeting, Message::Overview(&land[0]).encode(), Message::Sheet(&land[1]).encode()];
    let mut encoder = Encoder::default();
    for _ in 0..3 {
        (0..HASH_TICKS).for_each(|_| _ = world.step());
        follow.push(Message::Hash { tick: world.tick() as u32, hash: world.hash() }.encode());
        frames.push(
            Message::Frame(&encoder.encode(&picture(&world), whole(&world), Notes::default())).encode(),
        );
    }
    [(Mode::Follow, follow), (Mode::Frames, frames)]
});

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_session_outlives_any_damage_to_a_conversation(which: Index, place: Index, byte: u8, other: Index, swap: bool) {
        for (mode, sound) in &*CONVERSATIONS {
            let mut damaged = sound.clone();
            let which = which.index(sound.len());
            if swap {
                damaged.swap(which, other.index(sound.len()));
            } else {
                *place.get_mut(&mut damaged[which]) = byte;
            }
            let (mut session, mut now) = (Session::new(*mode), Duration::ZERO);
            for messages in [&damaged, sound] {
                now += 60 * SECOND;
                session.rest(true);
                session.rest(false);
                for message in messages {
                    while session.next_order(now).is_some() {}
                    session.receive(now, message);
                }
            }
            let status = session.status();
            prop_assert!(status.state == State::Live && status.tick == 45 || status.fallback.is_some(), "{status:?}");
        }
    }
}
