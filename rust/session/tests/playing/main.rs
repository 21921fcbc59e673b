//! Worlds played against a clock.

mod beside;
mod clock;
mod game;
mod lessons;
mod limits;
mod pauses;
mod session;
mod stories;
mod trials;
mod what_if;

use std::time::Duration;
use weald_session::{Clock, History, Notice, Playback, Session};
use weald_sim::{Amount, Command, Selection, Settings, SpeciesId, Tempo, World};

const DEER: SpeciesId = 0;
const WOLF: SpeciesId = 1;
const MONTH: u64 = Tempo::USUAL.ticks_per_month();
const FRAME: f64 = 1.0 / 60.0;
const SPEEDS: [f64; 5] = [0.7, 1.0, 9.0, 500.0, f64::INFINITY];

fn world(size: u32, changes: &[(&str, &str)]) -> World {
    let mut settings = Settings::built_in("forest").unwrap();
    settings.set("map.size", &size.to_string()).unwrap();
    for (key, value) in changes {
        settings.set(key, value).unwrap();
    }
    World::new(settings, 3).unwrap()
}

fn play(playback: &mut Playback, speed: f64, seconds: f64) {
    playback.advance(Clock { speed, paused: false }, seconds, Duration::MAX, |_, _| {});
}

fn session_of(world: World) -> Session {
    let mut session = Session::default();
    session.start(world, History::USUAL_BUDGET);
    assert_eq!(session.take_notices(), [Notice::WorldChanged]);
    session
}

fn cull(species: SpeciesId, share: f32) -> Command {
    Command::Cull(Selection::new(species, Amount::Share(share)))
}

fn hash(session: &Session) -> u64 {
    session.world().unwrap().hash()
}

/// The tick that the world has reached, and the moment that is shown.
fn moments(session: &Session) -> (u64, f64) {
    (session.world().unwrap().tick(), session.showing().unwrap().time())
}

/// Plays frames until there are notices, and returns those.
fn play_until_notice(session: &mut Session, speed: f64) -> Vec<Notice> {
    for _ in 0..10_000 {
        session.advance(Clock { speed, paused: false }, FRAME, Duration::from_secs(5));
        let notices = session.take_notices();
        if !notices.is_empty() {
            return notices;
        }
    }
    panic!("nothing stopped the world at {speed}×");
}

fn seek(session: &mut Session, tick: u64) -> Vec<Notice> {
    session.seek(tick).unwrap();
    play_until_notice(session, 1.0)
}
