use crate::*;
use weald_net::Fallback;
use weald_sim::{Command, EventKind, Vec2};

#[test]
fn a_follower_and_the_health_report_have_the_hash_of_a_plain_run() {
    let host = Host::new(world("planet", 32), |_| {});
    let mut watcher = host.join(Mode::Follow);
    watch_until(&mut watcher, |watcher| watcher.session.status().frames == 2);
    let (followed, status) = (watcher.world.as_ref().unwrap(), watcher.session.status());
    assert_eq!((followed.hash(), status.desyncs), (host.world_at(status.tick).hash(), 0));

    let health = host.health();
    assert_eq!(health["hash"], format!("{:016x}", host.world_at(health["tick"].as_u64().unwrap()).hash()));
    assert_eq!(health["viewers"]["follow"], 1);
    drop(watcher);
    until("the server sees it leave", || host.health()["viewers"]["follow"] == 0);
}

#[test]
fn an_unwatched_world_sleeps_and_is_on_time_when_asked() {
    let host = Host::new(world("forest", 16), |_| {});
    std::thread::sleep(Duration::from_secs(1));
    until("the world has caught up", || host.health()["tick"].as_u64() >= Some(15));
    assert_eq!(host.health()["watched_ticks"], 0);
}

#[test]
fn frames_follow_the_view_over_the_seam_and_carry_details() {
    let host = Host::new(world("planet", 64), |_| {});
    let mut watcher = host.join(Mode::Frames);
    let first = watcher.frame.clone().unwrap();
    assert_eq!(first.animals.len() as u32, first.head_counts.iter().sum::<u32>());
    assert!(first.census.is_some() && !first.trees.is_empty());

    let id = first.animals[0].id;
    watcher.session.look_at(Vec2::splat(-10.0), Vec2::splat(10.0));
    watcher.session.inspect(id);
    watch_until(&mut watcher, |watcher| watcher.frame.as_ref().unwrap().details.is_some());
    let frame = watcher.frame.as_ref().unwrap();
    host.assert_true(frame);
    assert_eq!([1.0, 30.0, 63.0].map(|along| frame.region.contains(Vec2::splat(along))), [true, false, true]);
    let real = host.world_at(frame.tick).inspect(id).unwrap();
    assert_eq!(frame.details.as_ref().unwrap().with(real.view), real);
}

#[test]
fn a_huge_world_is_watched_by_frames() {
    let mut settings = Settings::built_in("forest").unwrap();
    settings.map.size = 1040;
    settings.species.values_mut().for_each(|species| species.founders /= 50.0);
    let host = Host::new(World::new(settings, 7).unwrap(), |_| {});
    let watcher = host.join(Mode::Follow);
    assert_eq!(watcher.session.status().fallback, Some(Fallback::HugeWorld));
    host.assert_true(watcher.frame.as_ref().unwrap());
}

#[test]
fn a_viewer_throttled_to_a_tenth_is_skipped_and_misses_no_change_or_event() {
    let mut founded = world("forest", 32);
    let removals = (1..=20).map(|id| (u64::from(id) * 15, id));
    removals.clone().for_each(|(tick, id)| founded.command_at(tick, Command::Remove { id }).unwrap());
    let host = Host::new(founded, |_| {});
    let mut watcher = host.join(Mode::Frames);
    let first = watcher.session.status().clone();
    let mut frames = vec![watcher.frame.clone().unwrap()];
    let mut read_next = |watcher: &mut Watcher| {
        let before = watcher.session.status().clone();
        watch_until(watcher, |watcher| watcher.session.status().frames > before.frames);
        frames.push(watcher.frame.clone().unwrap());
        (watcher.session.status().tick, watcher.session.status().stream_bytes - before.stream_bytes)
    };
    // Ten frames make a second of the stream.
    let bytes_a_second: u64 = (0..10).map(|_| read_next(&mut watcher).1).sum();
    let throttled = Instant::now();
    while throttled.elapsed() < Duration::from_secs(6) {
        let (_, bytes) = read_next(&mut watcher);
        std::thread::sleep(Duration::from_secs_f64(10.0 * bytes as f64 / bytes_a_second as f64));
    }
    let present = host.health()["tick"].as_u64().unwrap();
    let backlog =
        std::iter::repeat_with(|| read_next(&mut watcher).0).take_while(|&tick| tick < present).count();
    assert!(backlog <= 3, "{backlog} old frames had piled up");

    frames.iter().for_each(|frame| host.assert_true(frame));
    assert!(frames.windows(2).any(|pair| pair[1].tick - pair[0].tick > 15), "nothing was skipped");
    let events = frames.iter().flat_map(|frame| &frame.events);
    let removed = events.filter(|event| matches!(event.kind, EventKind::Death { killer: None, .. }));
    let due = removals.filter(|(tick, _)| (first.tick + 1..=watcher.session.status().tick).contains(tick));
    // The wolves may have come first.
    let due: Vec<_> = due.filter(|&(tick, id)| host.world_at(tick - 1).inspect(id).is_some()).collect();
    assert!(due.len() >= 5, "{due:?}");
    assert_eq!(removed.map(|event| (event.tick, event.id)).collect::<Vec<_>>(), due);
    assert_eq!(watcher.session.status().joins, 1);
}
