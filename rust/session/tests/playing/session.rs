//! A session as a binding drives it.

use crate::{moments, play_until_notice, seek, session_of, world};
use tempfile::TempDir;
use weald_session::history::BranchId;
use weald_session::library::Library;
use weald_session::{Notice, Recipe, Session};
use weald_sim::{Command, Vec2};

const SCARE: Command = Command::Scare { at: Vec2::splat(8.0), radius: 9.0 };

#[test]
fn a_recipe_founds_the_world_that_it_names_or_says_what_is_wrong() {
    let read = |path: &str, kind: &str| Err(format!("no {kind} {path}"));
    let usual = Recipe { seed: " 3 ".to_owned(), size: 16, ..Recipe::default() };
    let recipe = Recipe { overrides: vec!["grass.growth = 9".to_owned()], ..usual.clone() };
    assert_eq!(recipe.found(&read).unwrap().hash(), world(16, &[("grass.growth", "9")]).hash());
    let faulty = [
        (Recipe { seed: "-1".to_owned(), ..usual.clone() }, "not `-1`"),
        (Recipe { world: "a.toml".to_owned(), ..usual.clone() }, "no world file a.toml"),
        (Recipe { brain: "b".to_owned(), ..usual.clone() }, "no brain file b"),
        (Recipe { overrides: vec!["map.size".to_owned()], ..usual }, "KEY=VALUE"),
    ];
    for (recipe, cause) in faulty {
        let refusal = recipe.found(&read).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_seek_refuses_commands_and_is_told_when_another_world_ends_it() {
    assert_eq!(Session::default().seek(5).unwrap_err().to_string(), "no world has been started");
    let mut session = session_of(world(16, &[]));
    session.step(50);
    session.seek(10).unwrap();
    assert!(session.command(SCARE, None).unwrap_err().to_string().contains("while it seeks"));
    session.start(world(16, &[]), 0);
    assert_eq!(session.take_notices(), [Notice::WorldChanged, Notice::SeekFinished { arrived: false }]);
}

#[test]
fn a_command_after_a_seek_back_replaces_what_followed() {
    let mut session = session_of(world(16, &[]));
    session.step(50);
    assert_eq!(seek(&mut session, 10), [Notice::WorldChanged, Notice::SeekFinished { arrived: true }]);
    assert_eq!(session.history().unwrap().end(), 50);
    session.command(SCARE, None).unwrap();
    assert_eq!(session.history().unwrap().end(), 10);
}

#[test]
fn an_autosave_follows_a_seek_but_never_puts_another_world_in_the_open_ones_place() {
    let root = TempDir::new().unwrap();
    let (mut library, mut session) = (Library::new(root.path()), session_of(world(16, &[])));
    let id = session.add_to(&mut library, "Kept", 0.0).unwrap();
    seek(&mut session, 30);
    session.autosave(&mut library, 1.0);
    session_of(world(24, &[])).autosave(&mut library, 2.0);
    session.start(world(24, &[]), 0);
    session.autosave(&mut library, 3.0);
    library.close();
    assert_eq!(session.open_from(&mut library, id, 0), Ok(vec![]));
    assert_eq!((moments(&session).0, session.world().unwrap().settings().map.size), (30, 16));
}

#[test]
fn a_fork_keeps_what_followed_and_the_trunk_is_one_seek_away() {
    let mut session = session_of(world(16, &[]));
    session.step(50);
    let untouched = session.world().unwrap().hash();
    seek(&mut session, 10);
    let branch = session.fork("Scared", vec![SCARE]).unwrap();
    session.step(40);
    assert_ne!(session.world().unwrap().hash(), untouched);
    assert_eq!(session.seek_on(BranchId(9), 0).unwrap_err().to_string(), "there is no branch 9");
    session.seek_on(BranchId::TRUNK, 50).unwrap();
    assert!(session.delete_branch(branch).is_err(), "it is on its way");
    play_until_notice(&mut session, 1.0);
    assert_eq!(session.world().unwrap().hash(), untouched);
    assert_eq!(session.delete_branch(branch), Ok(()));
}

#[test]
fn saving_a_save_that_was_just_opened_gives_the_same_bytes() {
    let mut session = crate::session_of(crate::world(24, &[]));
    session.step(crate::MONTH + 100);
    let save = session.save().unwrap();
    session.import(&save, 0).unwrap();
    assert_eq!(session.record().unwrap().censuses().count(), 2);
    assert!(session.save().unwrap() == save);
}
