//! Land in layers, changes to it, snow and illness, as each kind of viewer sees them.

use crate::*;
use weald_net::Order;
use weald_session::Scene;
use weald_session::remote::Remote;
use weald_sim::{AnimalView, Command, Cover, Shape, Vec2};

const FENCED: (u32, u32) = (10, 10);

/// A fence is built and taken down every second, so a viewer sees a change however late it joins.
fn valley() -> World {
    let mut settings = Settings::built_in("forest").unwrap();
    for (key, value) in [("map.size", "48"), ("land.proportions", "1.5")] {
        settings.set(key, value).unwrap();
    }
    let mut world = World::new(settings, 7).unwrap();
    for second in 1..120 {
        let shape = Shape::Outline { from: Vec2::splat(10.0), to: Vec2::splat(14.0) };
        let cover = if second % 2 == 0 { Cover::Fence } else { Cover::Grass };
        world.command_at(second * 15, Command::Reshape { shape, cover }).unwrap();
    }
    world
}

fn is_fenced(scene: &dyn Scene) -> bool {
    scene.cover(FENCED.0, FENCED.1) == Cover::Fence
}

#[test]
fn a_follower_has_the_land_and_its_changes() {
    let host = Host::new(valley(), |_| {});
    let mut watcher = host.join(Mode::Follow);
    for fenced in [false, true, false] {
        watch_until(&mut watcher, |watcher| is_fenced(watcher.world.as_ref().unwrap()) == fenced);
    }
    let followed = watcher.world.as_ref().unwrap();
    assert_eq!((followed.hash(), followed.extent()), (host.world_at(followed.tick()).hash(), (48, 32)));
    assert_eq!(watcher.session.status().desyncs, 0);
}

#[test]
fn a_frames_viewer_has_the_land_and_sees_it_change_when_its_picture_gets_there() {
    let host = Host::new(valley(), |_| {});
    let stream = TcpStream::connect(host.server.address()).unwrap();
    let mut socket = tungstenite::client("ws://weald/ws", stream).unwrap().0;
    let (mut remote, began) = (Remote::new(Mode::Frames, Vec::new()), Instant::now());
    let (mut then, mut shown, mut changes) = (Duration::ZERO, None, 0);
    while changes < 2 {
        let now = began.elapsed();
        assert!(now < PATIENCE, "the land changed {changes} times");
        while let Some(order) = remote.session.next_order(now) {
            if let Order::Send(bytes) = order {
                socket.send(bytes.into()).unwrap();
            }
        }
        let has_begun_again = remote.receive(now, &socket.read().unwrap().into_data()).is_some();
        shown.take_if(|_| has_begun_again);
        remote.relay(now, (now - std::mem::replace(&mut then, now)).as_secs_f64(), |_, _| {});
        let Some(mirror) = remote.relayed().map(|playback| playback.world()) else { continue };
        let latest = (is_fenced(mirror), mirror.land_revision(), mirror.tick());
        if let Some((fenced, revision, tick)) = shown.replace(latest).filter(|before| before.0 != latest.0) {
            assert!(
                revision != latest.1 && tick < latest.2,
                "fenced {fenced}, and changed while it stood still"
            );
            changes += 1;
        }
    }
    let (mirror, real) = (remote.relayed().unwrap().world(), &host.founded);
    assert!(mirror.has_relief() && mirror.extent() == (48, 32));
    let points = (0..48 * 32).map(|tile| Vec2::new((tile % 48) as f32, (tile / 48) as f32) + 0.3);
    assert!(points.clone().any(|point| real.height(point) > 2.0));
    assert!(points.into_iter().all(|point| (mirror.height(point) - real.height(point)).abs() < 0.01));
}

#[test]
fn a_viewer_that_does_not_ask_for_layers_gets_only_the_first_releases_messages() {
    const LOOK: &[u8] = &[1, 0, 0, 0, 0, 2, 0, 2, 0, 0, 0, 0, 0];
    let host = Host::new(valley(), |_| {});
    let stream = TcpStream::connect(host.server.address()).unwrap();
    let mut socket = tungstenite::client("ws://weald/ws", stream).unwrap().0;
    let (began, mut sheets) = (Instant::now(), std::collections::BTreeSet::new());
    while sheets.len() < 2 {
        assert!(began.elapsed() < PATIENCE, "no changed sheet came");
        let message = socket.read().unwrap().into_data();
        match message[0] {
            0 => socket.send(LOOK.into()).unwrap(),
            6 => _ = sheets.insert(message),
            7 => socket.send(vec![2].into()).unwrap(),
            kind => assert!(kind <= 8, "a message of kind {kind}"),
        }
    }
}

#[test]
fn a_frames_viewer_is_told_of_snow_and_of_who_is_ill() {
    let mut settings = Settings::built_in("forest").unwrap();
    let snow = "{ first_month = 1, months = 11, depth = 9, variation = 0, drifts = 0.5, melt = 1, buries_grass = 99 }";
    let disease = "{ contact = 0, spread = 0, from_outside = 0, ill_months = 120, fatal = 0, fatal_to_frail = 0, \
                   immune_months = 0 }";
    for (key, value) in [("map.size", "32"), ("snow", snow), ("species.deer.disease", disease)] {
        settings.set(key, value).unwrap();
    }
    let mut founded = World::new(settings, 7).unwrap();
    founded.command(Command::Infect { species: 0, count: 6 }).unwrap();
    (0..60).for_each(|_| _ = founded.step());
    let host = Host::new(founded, |_| {});
    let mut watcher = host.join(Mode::Frames);
    // Later frames do not repeat the news.
    watch_until(&mut watcher, |watcher| watcher.session.status().frames > 5);

    let frame = watcher.frame.as_ref().unwrap();
    let real = host.world_at(frame.tick);
    let depths = (0..32 * 32).map(|tile| real.snow_depth(Vec2::new((tile % 32) as f32, (tile / 32) as f32)));
    let mean = depths.sum::<f32>() / 1024.0;
    assert!(mean > 0.03 && (frame.snow_depth().unwrap() - mean).abs() < 0.01 + mean / 20.0, "{mean} m");
    let ill = |is_ill: &dyn Fn(&AnimalView) -> bool| {
        real.animals().filter(is_ill).map(|it| it.id).collect::<Vec<_>>()
    };
    assert_eq!(ill(&|animal| frame.is_ill(animal.id)), ill(&|animal| real.is_ill(animal)));
    assert!(real.animals().any(|animal| frame.is_ill(animal.id)));
}
