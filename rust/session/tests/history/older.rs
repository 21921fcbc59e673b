//! Worlds that other versions of Weald stored.

use crate::Watched;
use crate::library::{reopen, save, saved_twice};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use weald_session::history::BranchId;
use weald_session::library::{FORMAT_VERSION, LibraryError};
use weald_sim::World;
use xxhash_rust::xxh3::xxh3_64;

/// An autosave begins with a magic number and a checksum of the rest.
fn overwrite(file: &mut [u8], at: usize, value: u32) {
    file[at..at + 4].copy_from_slice(&value.to_le_bytes());
    let checksum = xxh3_64(&file[16..]);
    file[8..16].copy_from_slice(&checksum.to_le_bytes());
}

/// The library of the first release, whose rules were not today's. Its world stands at tick 6000.
fn from_older_rules() -> TempDir {
    let root = TempDir::new().unwrap();
    copy(&sample(1), root.path());
    root
}

fn edit_autosave(root: &Path, edit: impl Fn(&mut Vec<u8>)) {
    let path = root.join("1/autosave");
    let mut bytes = fs::read(&path).unwrap();
    edit(&mut bytes);
    fs::write(path, bytes).unwrap();
}

#[test]
fn a_history_from_older_rules_seeks_only_to_its_checkpoints() {
    let root = from_older_rules();
    let (mut library, mut watched, notices) = reopen(root.path()).unwrap();
    assert!(notices[0].contains("older rules"), "{notices:?}");
    watched.play(500);
    let (hash, record) = (watched.world.hash(), watched.censuses());

    assert_eq!((watched.seek(3000), watched.world.tick()), (0, 2700));
    // Playing on from there must not be taken for what happened.
    watched.play(6000);
    assert_eq!((watched.history.end(), watched.censuses()), (6500, record));
    save(&mut library, &watched);
    assert_eq!((watched.seek(6250), watched.world.tick()), (250, 6250));
    drop(library);

    let (_library, again, notices) = reopen(root.path()).unwrap();
    assert_eq!((again.world.hash(), again.history.exact_since(), notices), (hash, 6000, vec![]));
}

#[test]
fn a_lone_save_from_older_rules_rewinds_no_further_than_itself() {
    let save = fs::read(sample(1).join("1/parts/2700-bb6bed02fd8dfc4d.weald")).unwrap();
    let mut older = Watched::of(World::load(&save).unwrap());
    let loaded = older.world.hash();
    older.play(100);
    let later = older.world.hash();
    older.play(100);
    older.seek(20);
    assert!(older.world.is_from_older_rules());
    assert_eq!((older.world.tick(), older.world.hash()), (2700, loaded));
    assert_eq!((older.seek(2800), older.world.hash()), (100, later));
}

#[test]
fn a_branch_can_grow_from_the_years_under_older_rules_and_be_stored() {
    let root = from_older_rules();
    let (mut library, mut watched, _) = reopen(root.path()).unwrap();
    let (present, record) = (watched.world.hash(), watched.censuses());
    watched.seek(2700);
    watched.play(50);
    let branch = watched.fork("Anew", 4);
    watched.play(1000);
    let end = watched.world.hash();
    watched.go(BranchId::TRUNK, 6000);
    save(&mut library, &watched);
    drop(library);

    let (_library, mut again, _) = reopen(root.path()).unwrap();
    assert_eq!((again.world.hash(), again.censuses()), (present, record));
    assert_eq!(again.history.branches().last().unwrap().forked_at, 2700);
    assert_eq!(again.go(branch, 3000), 250);
    again.play(750);
    assert_eq!(again.world.hash(), end);
}

#[test]
fn an_autosave_from_a_newer_weald_is_refused_without_falling_back() {
    let (root, _) = saved_twice();
    edit_autosave(root.path(), |bytes| overwrite(bytes, 16, FORMAT_VERSION + 1));
    assert!(matches!(reopen(root.path()), Err(LibraryError::Newer)));
}

fn sample(format: u32) -> PathBuf {
    let package = std::env::var_os("CARGO_MANIFEST_DIR").unwrap();
    Path::new(&package).join(format!("../../tests/saves/library-{format}"))
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &target);
        } else if entry.file_name() != "lock" {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

#[test]
fn the_committed_library_of_every_format_opens_rewinds_and_carries_on() {
    for format in 1..=FORMAT_VERSION {
        let root = TempDir::new().unwrap();
        copy(&sample(format), root.path());
        let (mut library, mut watched, notices) = reopen(root.path()).unwrap_or_else(|error| {
            panic!("format {format}: {error}; docs/reference/history.md says how to migrate it")
        });
        assert!(notices.iter().all(|notice| notice.contains("older rules")), "{notices:?}");
        assert_eq!(notices.len(), usize::from(watched.world.is_from_older_rules()));
        let card = &library.list()[0].1;
        assert_eq!((card.name(), card.keeps_time, card.size), ("Hazel Holt", true, 24));
        assert_eq!((watched.world.tick(), watched.world.seed()), (6000, 7));
        assert_eq!(watched.world.head_count(0), card.population["deer"]);
        assert_eq!(watched.censuses()[6].tick, 5400);

        assert_eq!(watched.seek(2700), 0);
        assert_eq!(watched.world.head_count(0), watched.censuses()[3].species[0].count);
        watched.seek(7000);
        save(&mut library, &watched);
    }
}
