use crate::{Watched, unbroken};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use tempfile::TempDir;
use weald_session::History;
use weald_session::library::{LONGEST_CATCH_UP, Library, LibraryError, ticks_missed};

const YEAR: u64 = weald_sim::Tempo::USUAL.ticks_per_year();

pub fn save(library: &mut Library, watched: &Watched) {
    library.autosave(&watched.world, &watched.history, 100.0);
    library.finish_saving().unwrap();
}

pub fn reopen(root: &Path) -> Result<(Library, Watched, Vec<&'static str>), LibraryError> {
    let mut library = Library::new(root);
    let opened = library.open(1, History::USUAL_BUDGET)?;
    Ok((library, Watched { world: opened.world, history: opened.history }, opened.notices))
}

/// A closed library whose one world was autosaved at tick 3000 and then at 6000.
pub fn saved_twice() -> (TempDir, Watched) {
    let root = TempDir::new().unwrap();
    let (mut library, mut watched) = (Library::new(root.path()), Watched::new(&[]));
    watched.play(3000);
    library.add("Hazel Holt", &watched.world, &watched.history, 50.0).unwrap();
    watched.play(3000);
    save(&mut library, &watched);
    (root, watched)
}

fn parts(root: &Path) -> BTreeMap<PathBuf, SystemTime> {
    let entries = fs::read_dir(root.join("1/parts")).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.path(), entry.metadata().unwrap().modified().unwrap())).collect()
}

fn flip_a_bit(path: &Path) {
    let mut bytes = fs::read(path).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 4;
    fs::write(path, bytes).unwrap();
}

#[test]
fn a_rewound_world_reopens_where_it_was_with_all_that_followed() {
    let (root, _) = saved_twice();
    let (mut library, mut watched, _) = reopen(root.path()).unwrap();
    watched.seek(1234);
    save(&mut library, &watched);
    drop(library);

    let (_library, mut again, notices) = reopen(root.path()).unwrap();
    assert!(notices.is_empty());
    assert_eq!((again.world.hash(), again.history.end()), (watched.world.hash(), 6000));
    assert_eq!(again.censuses(), watched.censuses());
    assert_eq!(again.seek(5500), 100, "the checkpoints came back too");
    assert_eq!(again.world.hash(), unbroken(&watched.world, 5500));
}

#[test]
fn an_autosave_writes_only_what_is_new_and_removes_what_is_thinned() {
    let root = TempDir::new().unwrap();
    let (mut library, mut watched) = (Library::new(root.path()), Watched::new(&[]));
    watched.play(11 * YEAR + YEAR / 4);
    library.add("", &watched.world, &watched.history, 0.0).unwrap();
    let before = parts(root.path());
    watched.play(YEAR / 4);
    save(&mut library, &watched);
    let after = parts(root.path());

    let written = after.iter().filter(|(path, time)| before.get(*path) != Some(time)).count();
    assert!(before.len() > 30);
    assert_eq!(written, 3, "one checkpoint, the last ten years' censuses and the last page of lives");
    let checkpoints = after.keys().filter(|path| path.extension().unwrap() == "weald").count();
    assert_eq!(checkpoints, watched.history.checkpoint_ticks().count());
    assert!(before.keys().any(|path| !after.contains_key(path)), "nothing was thinned");
}

#[test]
fn a_spoilt_autosave_falls_back_on_the_one_before_and_never_displaces_it() {
    let spoilers: [fn(&Path); 4] = [
        flip_a_bit,
        |path| fs::write(path, &fs::read(path).unwrap()[..100]).unwrap(),
        |path| fs::write(path, b"").unwrap(),
        |path| fs::remove_file(path).unwrap(),
    ];
    for spoil in spoilers {
        let (root, watched) = saved_twice();
        for _ in 0..2 {
            spoil(&root.path().join("1/autosave"));
            let (mut library, mut again, notices) = reopen(root.path()).unwrap();
            assert_eq!(again.world.hash(), unbroken(&watched.world, 3000));
            assert_eq!(again.censuses(), watched.censuses()[..4]);
            assert!(notices[0].contains("the one before it"), "{notices:?}");
            again.play(1);
            save(&mut library, &again);
        }
    }
}

#[test]
fn a_world_that_cannot_be_opened_is_still_listed_and_left_alone() {
    let (root, _) = saved_twice();
    for file in ["1/autosave", "1/autosave.previous"] {
        flip_a_bit(&root.path().join(file));
    }
    let before = parts(root.path());
    assert!(matches!(reopen(root.path()), Err(LibraryError::Damaged)));
    assert_eq!(Library::new(root.path()).list()[0].1.name(), "Hazel Holt");
    assert_eq!(parts(root.path()), before);
}

#[test]
fn damaged_parts_cost_only_a_replay() {
    let (root, watched) = saved_twice();
    parts(root.path()).keys().for_each(|path| flip_a_bit(path));
    fs::write(root.path().join("1/card.json"), "{").unwrap();
    let (mut library, mut again, notices) = reopen(root.path()).unwrap();
    assert!(notices[0].contains("chart"), "{notices:?}");
    again.seek(0);
    again.play(6000);
    assert_eq!((again.world.hash(), again.censuses()), (watched.world.hash(), watched.censuses()));
    save(&mut library, &again);
    drop(library);
    let (mut library, mended, notices) = reopen(root.path()).unwrap();
    assert_eq!((mended.censuses(), notices), (watched.censuses(), vec![]));
    assert_eq!(library.list()[0].1.tick, 6000);
}

#[test]
fn a_failed_autosave_is_reported_and_loses_nothing() {
    let (root, watched) = saved_twice();
    let (mut library, mut again, _) = reopen(root.path()).unwrap();
    again.play(3000);
    let (parts, aside) = (root.path().join("1/parts"), root.path().join("aside"));
    fs::rename(&parts, &aside).unwrap();
    fs::write(&parts, "in the way").unwrap();
    library.autosave(&again.world, &again.history, 200.0);
    assert!(matches!(library.finish_saving(), Err(LibraryError::Write(_))));
    drop(library);
    fs::remove_file(&parts).unwrap();
    fs::rename(&aside, &parts).unwrap();
    assert_eq!(reopen(root.path()).unwrap().1.world.hash(), watched.world.hash());
}

#[test]
fn worlds_are_added_named_listed_and_deleted() {
    let (root, watched) = saved_twice();
    let mut library = Library::new(root.path());
    assert_eq!(library.add("../x", &watched.world, &watched.history, 500.0).unwrap(), 2);
    library.edit(2, |card| card.rename(&format!("  Two\nlines {}", "é".repeat(99)))).unwrap();
    library.edit(2, |card| card.keeps_time = true).unwrap();
    library.autosave(&watched.world, &watched.history, 600.0);
    let cards = library.list();
    assert_eq!((cards[0].0, cards[1].0), (2, 1));
    assert_eq!(cards[0].1.name(), format!("Two lines {}", "é".repeat(30)));
    assert!(cards[0].1.keeps_time && !cards[1].1.keeps_time);
    assert_eq!(cards[0].1.code, Some(watched.world.code().unwrap().to_string()));

    library.delete(2).unwrap();
    assert_eq!((library.open_id(), library.list().len()), (None, 1));
    assert!(!root.path().join("2").exists());
    assert!(library.open(2, 0).is_err() && library.delete(2).is_err());
}

#[test]
fn a_second_window_can_neither_open_nor_delete_the_open_world() {
    let (root, _) = saved_twice();
    let first = reopen(root.path()).unwrap();
    assert!(matches!(reopen(root.path()), Err(LibraryError::InUse)));
    assert!(matches!(Library::new(root.path()).delete(1), Err(LibraryError::InUse)));
    drop(first);
    assert!(reopen(root.path()).is_ok());
}

#[test]
fn catching_up_is_bounded_whatever_the_clock_says() {
    assert_eq!(ticks_missed(3600.0), 5 * YEAR);
    assert_eq!([1e9, f64::INFINITY].map(ticks_missed), [LONGEST_CATCH_UP; 2]);
    assert_eq!([-5.0, f64::NAN].map(ticks_missed), [0; 2]);
}
