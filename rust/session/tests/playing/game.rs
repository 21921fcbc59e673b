//! A session inside a game, which has a player, saves often and skips time.

use crate::*;
use weald_sim::{Presence, Response, Vec2};

const PLAYER: u64 = 77;
const FIRE: u64 = 5;

/// It circles, and its noise never holds still.
fn player(frame: u64) -> (u64, Presence) {
    let turn = frame as f32 / 170.0;
    let mut player =
        Presence::new(0, Vec2::splat(16.0) + Vec2::from_angle(turn) * (7.0 + 4.0 * (turn * 0.37).sin()));
    player.noise = 3.0 + turn.sin();
    player.responses = vec![(DEER, Response::Flee), (WOLF, Response::Hunt)];
    (PLAYER, player)
}

fn fire() -> (u64, Presence) {
    let mut fire = Presence::new(0, Vec2::splat(8.0));
    (fire.radius, fire.responses) = (3.0, vec![(WOLF, Response::Avoid)]);
    (FIRE, fire)
}

/// Gives the keys of those that were bitten.
fn play_frames(
    session: &mut Session,
    frames: std::ops::Range<u64>,
    cast: impl Fn(u64) -> Vec<(u64, Presence)>,
) -> Vec<u64> {
    let mut bitten = Vec::new();
    for frame in frames {
        assert_eq!(session.set_presences(cast(frame)), []);
        session.advance(Clock::default(), FRAME, Duration::MAX);
        while session.next_event().is_some() {}
        bitten.extend(std::iter::from_fn(|| session.next_bite()).map(|(key, _)| key));
    }
    bitten
}

#[test]
fn an_hour_with_a_moving_player_adds_under_a_megabyte_and_replays_exactly() {
    let mut session = Session::default();
    session.start(world(32, &[]), 0);
    let bitten = play_frames(&mut session, 0..60 * 3600, |frame| vec![fire(), player(frame)]);
    assert!(!bitten.is_empty() && bitten.iter().all(|&key| key == PLAYER));
    let played = session.world().unwrap();
    assert!((17_900..=18_002).contains(&played.log().len()), "{} commands", played.log().len());

    let mut bare = played.clone();
    assert!(bare.forget_past());
    let added = session.save().unwrap().len() - bare.save().len();
    println!("an hour adds {added} bytes");
    assert!(added < 1_000_000, "{added} bytes");

    let mut replay = World::load(&session.save().unwrap()).unwrap().refound().unwrap();
    (0..played.tick()).for_each(|_| _ = replay.step());
    assert_eq!(replay.hash(), played.hash());
}

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_does_whatever_its_nodes_are_called() {
    let mut saved = session_of(world(32, &[]));
    play_frames(&mut saved, 0..900, |frame| vec![fire(), player(frame)]);
    let mut loaded = Session::default();
    loaded.import(&saved.save().unwrap(), 0).unwrap();
    for frame in 900..1200 {
        saved.set_presences([fire(), player(frame)]);
        loaded.set_presences([player(frame), fire()].map(|(key, presence)| (key + 1000, presence)));
        assert!(saved.step(1) && loaded.step(1));
    }
    assert_eq!(hash(&loaded), hash(&saved));
    assert_eq!(loaded.world().unwrap().log(), saved.world().unwrap().log());
}

#[test]
fn a_presence_goes_with_its_node_and_a_viewer_leaves_it_alone() {
    let mut game = session_of(world(32, &[]));
    let count = |session: &Session| session.world().unwrap().presences().len();
    play_frames(&mut game, 0..30, |_| vec![fire(), player(0)]);
    assert_eq!((count(&game), game.world().unwrap().log().len()), (2, 2));

    let mut viewer = Session::default();
    viewer.import(&game.save().unwrap(), 0).unwrap();
    for (session, left) in [(&mut game, 0), (&mut viewer, 2)] {
        play_frames(session, 0..30, |_| Vec::new());
        assert_eq!(count(session), left);
    }
}

#[test]
fn a_rewound_game_replays_its_player_until_the_commands_are_cancelled() {
    let mut session = session_of(world(32, &[]));
    play_frames(&mut session, 0..1200, |frame| vec![player(frame)]);
    let log = session.world().unwrap().log().to_vec();
    seek(&mut session, 60);
    play_frames(&mut session, 0..300, |_| vec![fire()]);
    assert_eq!(session.world().unwrap().log(), log);
    session.cancel_commands();
    play_frames(&mut session, 0..30, |_| vec![fire()]);
    assert_eq!(session.world().unwrap().presences().iter().map(|it| it.radius).collect::<Vec<_>>(), [3.0]);
    assert_eq!(session.history().unwrap().branches().next().unwrap().log, session.world().unwrap().log());
}

#[test]
fn a_game_that_keeps_no_log_lives_the_same_life_and_cannot_rewind() {
    let [mut keeping, mut forgetting] = [(); 2].map(|()| session_of(world(32, &[])));
    forgetting.forgets_past = true;
    for session in [&mut keeping, &mut forgetting] {
        play_frames(session, 0..6000, |frame| vec![player(frame)]);
    }
    assert_eq!(hash(&forgetting), hash(&keeping));
    assert!(forgetting.world().unwrap().log().is_empty() && keeping.world().unwrap().log().len() > 400);
    assert!(forgetting.seek(100).unwrap_err().to_string().contains("kept no log"));
    assert!(forgetting.link().is_err() && forgetting.fork("", Vec::new()).is_err());
    assert!(forgetting.world().unwrap().code().is_err());
    for session in [&mut keeping, &mut forgetting] {
        assert!(seek(session, 2000).contains(&Notice::SeekFinished { arrived: true }));
    }
    assert_eq!(hash(&forgetting), hash(&keeping));
}

#[test]
fn a_save_keeps_the_censuses_and_so_the_milestones() {
    let mut session = session_of(world(32, &[]));
    session.step(3 * MONTH);
    session.command(cull(WOLF, 1.0), None).unwrap();
    session.step(MONTH);
    let milestones =
        |session: &Session| session.history().unwrap().milestones(session.world().unwrap().settings());
    assert!(!milestones(&session).is_empty());
    let mut loaded = Session::default();
    loaded.import(&session.save().unwrap(), 0).unwrap();
    assert_eq!(milestones(&loaded), milestones(&session));
    assert_eq!(World::load(&session.save().unwrap()).unwrap().hash(), hash(&session));
}

#[test]
fn a_save_after_a_rewind_holds_nothing_of_the_future() {
    let [mut rewound, mut direct] = [(); 2].map(|()| session_of(world(32, &[])));
    rewound.step(3 * MONTH);
    seek(&mut rewound, MONTH + 1);
    direct.step(MONTH + 1);
    assert!(rewound.history().unwrap().record().censuses().any(|census| census.tick == 3 * MONTH));
    assert_eq!(rewound.save().unwrap(), direct.save().unwrap());
}

#[test]
fn a_night_passes_in_one_frame_only_if_the_game_allows_it() {
    for (longest, shown) in [(0.25, 3.75), (20.0, 300.0), (f64::INFINITY, 900.0), (f64::NAN, 0.0)] {
        let mut session = session_of(world(24, &[]));
        session.advance_up_to(longest, Clock::default(), 60.0, Duration::from_secs(5));
        assert_eq!(moments(&session).1, shown);
    }
}
