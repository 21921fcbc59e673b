//! Frames as the viewer plays them.

use crate::*;
use std::collections::BTreeSet;
use weald_net::{DensityMap, Order};
use weald_session::Scene;
use weald_session::remote::Remote;
use weald_session::wilds::StandIn;
use weald_sim::{Command, EventKind, Vec2};

#[test]
fn animals_plants_and_events_are_played_on_one_clock_behind_the_server() {
    let mut founded = world("forest", 32);
    (1..=25).for_each(|id| founded.command_at(u64::from(id) * 15, Command::Remove { id }).unwrap());
    let host = Host::new(founded, |_| {});
    let stream = TcpStream::connect(host.server.address()).unwrap();
    let mut socket = tungstenite::client("ws://weald/ws", stream).unwrap().0;
    let mut remote = Remote::new(Mode::Frames, ["doe", "fawn", "wolf", "pup"].map(String::from).into());

    let grass =
        |scene: &dyn Scene| (0..32 * 32).map(|tile| scene.grass(tile % 32, tile / 32)).collect::<Vec<_>>();
    let is_alike = |one: &[f32], other: &[f32]| one.iter().zip(other).all(|(a, b)| (a - b).abs() < 0.04);
    let (began, mut then, mut alive) = (Instant::now(), Duration::ZERO, BTreeSet::new());
    let (mut deaths, mut held_back, mut real) = (0, 0, host.founded.clone());
    let (mut real_grass, mut first) = (vec![grass(&real)], None);
    while deaths < 3 || held_back < 10 {
        let now = began.elapsed();
        assert!(now < PATIENCE, "{deaths} deaths, and grass held back {held_back} times");
        while let Some(order) = remote.session.next_order(now) {
            if let Order::Send(bytes) = order {
                socket.send(bytes.into()).unwrap();
            }
        }
        remote.receive(now, &socket.read().unwrap().into_data());
        remote.relay(now, (now - std::mem::replace(&mut then, now)).as_secs_f64(), |_, _| {});
        let events: Vec<_> = std::iter::from_fn(|| remote.next_event()).collect();
        let Some(playback) = remote.relayed() else { continue };

        let shown: BTreeSet<_> = playback.actors().map(|actor| actor.view.id).collect();
        let died = events.iter().filter(|event| matches!(event.kind, EventKind::Death { .. }));
        let died: BTreeSet<_> = died.map(|event| event.id).collect();
        assert_eq!(&alive - &shown, died, "an animal goes when its death is told");
        (deaths, alive) = (deaths + died.len(), shown);

        let (played, newest) = (playback.world().tick() as usize, remote.session.status().tick as usize);
        while real_grass.len() <= newest {
            real.step();
            real_grass.push(grass(&real));
        }
        // Unless the machine has stalled and frames were skipped, motion between them is close to the truth.
        if remote.session.status().frames * 3 / 2 + 2 >= newest as u64 - *first.get_or_insert(newest as u64) {
            let then = host.world_at(playback.time().round() as u64);
            for animal in then.animals().filter(|animal| alive.contains(&animal.id)) {
                assert!(playback.locate(animal.id).unwrap().distance(animal.position) < 0.15, "{animal:?}");
            }
        }
        let seen = grass(playback.world());
        assert!(real_grass[..=played].iter().any(|real| is_alike(&seen, real)), "the grass ran ahead");
        held_back += u32::from(newest > played + 15 && !is_alike(&seen, &real_grass[newest]));
    }
    let deer = &remote.relayed().unwrap().world().settings().species["deer"].look;
    assert_eq!([&deer.male, &deer.young], ["doe", "fawn"], "a model that the viewer lacks has a stand-in");
}

fn twenty_frames(host: &Host, tiles_in_view: Option<f32>) -> Remote {
    let stream = TcpStream::connect(host.server.address()).unwrap();
    let mut socket = tungstenite::client("ws://weald/ws", stream).unwrap().0;
    let (mut remote, began) = (Remote::new(Mode::Frames, Vec::new()), Instant::now());
    if let Some(tiles) = tiles_in_view {
        remote.session.look_at(Vec2::ZERO, Vec2::splat(tiles));
    }
    while remote.relayed().is_none() || remote.session.status().frames < 20 {
        let now = began.elapsed();
        assert!(now < PATIENCE, "{:?}", remote.session.status());
        while let Some(order) = remote.session.next_order(now) {
            if let Order::Send(bytes) = order {
                socket.send(bytes.into()).unwrap();
            }
        }
        remote.receive(now, &socket.read().unwrap().into_data());
    }
    remote
}

#[test]
fn a_served_wilderness_sends_its_density_map_only_to_a_viewer_far_above_it() {
    let host = Host::new(world("wilderness", 256), |_| {});
    let far = twenty_frames(&host, Some(256.0));
    let served = far.relayed().unwrap().world();
    // It was read for the first frame, or for a picture just before that.
    let map = served.density().expect("it has come");
    assert!((0..=served.tick()).rev().any(|tick| DensityMap::of(&host.world_at(tick)) == map));
    assert_eq!(twenty_frames(&host, Some(40.0)).relayed().unwrap().world().density(), None);
}

#[test]
fn a_served_wilderness_has_the_stand_ins_of_a_local_one() {
    let host = Host::new(world("wilderness", 256), |_| {});
    let remote = twenty_frames(&host, None);
    let served = remote.relayed().unwrap();
    let local = weald_session::Playback::new(host.world_at(served.world().tick()));
    let mut compared = 0;
    for id in (StandIn::FIRST_ID..).step_by(1 << 27).take(2).flat_map(|species| {
        (0..64).flat_map(move |patch| {
            (0..12).map(move |nth| species | (patch / 8) << 19 | (patch % 8) << 11 | nth)
        })
    }) {
        let [seen, real] = [served.actor(id), local.actor(id)]
            .map(|actor| actor.map(|actor| (actor.view.position, actor.view.activity)));
        assert_eq!(seen, real, "{:?}", StandIn::from_id(id));
        compared += u32::from(real.is_some());
    }
    assert!(compared > 500, "{compared}");
}
