//! The history as a tree.

use crate::library::{reopen, save};
use crate::{Watched, unbroken};
use std::time::Duration;
use tempfile::TempDir;
use weald_session::History;
use weald_session::history::{BranchError, BranchId};
use weald_session::library::{Library, LibraryError, Opened, export, import};
use weald_sim::{Census, Command, LoggedCommand, Vec2, World};

const YEAR: u64 = weald_sim::Tempo::USUAL.ticks_per_year();

const TRUNK: BranchId = BranchId::TRUNK;

/// A branch's id, name, mark of being untouched, commands and censuses.
type Contents = (BranchId, String, bool, Vec<LoggedCommand>, Vec<Census>);

pub fn release(count: u32) -> Command {
    Command::Release { species: 0, at: Vec2::new(11.3, 12.7), count }
}

impl Watched {
    pub fn fork(&mut self, name: &str, count: u32) -> BranchId {
        self.history.fork(&mut self.world, name, [release(count)]).unwrap()
    }

    /// Returns how many ticks it had to step.
    pub fn go(&mut self, branch: BranchId, tick: u64) -> u64 {
        let mut journey = self.history.seek_on(branch, &self.world, tick).unwrap();
        let mut stepped = 0;
        assert!(journey.work(&mut self.history, Duration::MAX, |_, _| stepped += 1));
        self.world = journey.land(&mut self.history);
        assert_eq!(self.history.current_branch(), branch);
        stepped
    }

    /// Each branch's parent, fork and end.
    fn shape(&self) -> Vec<(Option<BranchId>, u64, u64)> {
        self.history.branches().map(|branch| (branch.parent, branch.forked_at, branch.end)).collect()
    }

    fn contents(&self) -> Vec<Contents> {
        let branches = self.history.branches();
        let censuses = |record: &weald_session::history::Record| record.censuses().cloned().collect();
        branches
            .map(|it| (it.id, it.name.to_owned(), it.is_untouched, it.log.to_vec(), censuses(it.record)))
            .collect()
    }

    /// The hash at the end of each branch.
    fn ends(&mut self) -> Vec<u64> {
        let ends: Vec<_> = self.history.branches().map(|branch| (branch.id, branch.end)).collect();
        let hash_at = |(id, end)| {
            self.go(id, end);
            self.world.hash()
        };
        ends.into_iter().map(hash_at).collect()
    }
}

/// The hash of a new world that is given releases at these ticks, and nothing but stepping.
fn by_commands(releases: &[(u64, u32)], tick: u64) -> u64 {
    let mut world = Watched::new(&[]).world;
    releases.iter().for_each(|&(tick, count)| world.command_at(tick, release(count)).unwrap());
    unbroken(&world, tick)
}

/// The trunk, a branch from its past, one from that branch's past, and one from the trunk's present.
fn grown(budget: usize) -> Watched {
    let world = Watched::new(&[]).world;
    let mut watched = Watched { history: History::new(&world, budget), world };
    watched.play(3000);
    watched.seek(1000);
    watched.fork("More deer", 5);
    watched.play(2500);
    watched.seek(2800);
    watched.fork("Still\n more", 6);
    watched.play(300);
    watched.go(TRUNK, 3000);
    watched.fork("", 7);
    watched.play(100);
    watched
}

fn ends_by_commands() -> [u64; 4] {
    [
        by_commands(&[], 3000),
        by_commands(&[(1001, 5)], 3500),
        by_commands(&[(1001, 5), (2801, 6)], 3100),
        by_commands(&[(3001, 7)], 3100),
    ]
}

#[test]
fn every_branch_is_the_world_of_its_own_commands_and_the_trunk_stays_untouched() {
    let (expected, mut alone) = (ends_by_commands(), Watched::new(&[]));
    alone.play(3000);
    for budget in [History::USUAL_BUDGET, 0] {
        let mut watched = grown(budget);
        let shape = [
            (None, 0, 3000),
            (Some(TRUNK), 1000, 3500),
            (Some(BranchId(1)), 2800, 3100),
            (Some(TRUNK), 3000, 3100),
        ];
        assert_eq!(watched.shape(), shape);
        let marks: Vec<_> =
            watched.history.branches().map(|branch| (branch.name, branch.is_untouched)).collect();
        assert_eq!(marks, [("", true), ("More deer", false), ("Still more", false), ("", false)]);
        assert_eq!(watched.contents()[0], alone.contents()[0]);
        assert_eq!(watched.ends(), expected, "with a budget of {budget}");
        watched.go(BranchId(2), 500);
        assert_eq!(watched.world.hash(), by_commands(&[], 500));
        watched.go(BranchId(1), 2000);
        assert_eq!(watched.world.hash(), by_commands(&[(1001, 5)], 2000));
    }
}

#[test]
fn the_end_of_every_branch_is_reached_with_no_replay_and_a_dropped_journey_changes_nothing() {
    let mut watched = grown(History::USUAL_BUDGET);
    drop(watched.history.seek_on(TRUNK, &watched.world, 10).unwrap());
    assert_eq!(watched.history.current_branch(), BranchId(3));
    for (id, end) in [(1, 3500), (0, 3000), (2, 3100), (3, 3100)] {
        assert_eq!(watched.go(BranchId(id), end), 0, "branch {id}");
    }
}

#[test]
fn a_fork_in_the_past_that_a_branch_shares_grows_from_the_branch_that_owns_it() {
    let mut watched = grown(History::USUAL_BUDGET);
    watched.go(BranchId(2), 400);
    watched.fork("Early", 2);
    watched.play(1000);
    assert_eq!(watched.shape()[4], (Some(TRUNK), 400, 1400));
    assert_eq!(watched.world.hash(), by_commands(&[(401, 2)], 1400));
}

#[test]
fn a_refused_fork_changes_nothing() {
    let mut watched = Watched::new(&[]);
    let refused = watched.history.fork(&mut watched.world, "", [release(1), Command::Remove { id: 1 << 30 }]);
    assert!(matches!(refused, Err(BranchError::Command(_))));
    assert_eq!((watched.shape().len(), watched.world.log()), (1, &[][..]));
    for _ in 0..History::MOST_BRANCHES {
        watched.fork("", 1);
    }
    assert_eq!(watched.history.fork(&mut watched.world, "", []), Err(BranchError::TooMany));
}

#[test]
fn deleting_a_branch_frees_its_checkpoints_and_leaves_its_children_whole() {
    let mut watched = grown(History::USUAL_BUDGET);
    let history = &mut watched.history;
    assert_eq!(history.delete_branch(TRUNK), Err(BranchError::Trunk));
    assert_eq!(history.delete_branch(BranchId(3)), Err(BranchError::Shown));
    let before = history.checkpoint_bytes();
    history.delete_branch(BranchId(1)).unwrap();
    assert!(history.checkpoint_bytes() < before);
    assert_eq!(history.rename_branch(BranchId(1), "Gone"), Err(BranchError::Unknown(BranchId(1))));
    assert_eq!(watched.shape()[1], (Some(TRUNK), 1000, 3100));
    let [trunk, _, child, last] = ends_by_commands();
    assert_eq!(watched.ends(), [trunk, child, last]);
}

#[test]
fn a_command_on_the_trunk_takes_its_mark_and_leaves_the_branches_whole() {
    let mut watched = grown(History::USUAL_BUDGET);
    watched.go(TRUNK, 600);
    watched.world.command(release(1)).unwrap();
    watched.history.branch(&watched.world, 601);
    watched.play(100);
    assert!(watched.history.branches().all(|branch| !branch.is_untouched));
    assert_eq!(watched.shape()[1], (Some(TRUNK), 600, 3500));
    assert_eq!(watched.ends()[1..], ends_by_commands()[1..]);
}

#[test]
fn branches_share_one_budget_and_stay_exact_within_it() {
    let mut watched = Watched::new(&[]);
    let budget = 6 * watched.world.save().len();
    watched.history = History::new(&watched.world, budget);
    watched.play(100);
    for count in 1..=4 {
        watched.go(TRUNK, 100);
        watched.fork("", count);
        watched.play(YEAR / 2);
        assert!((1..=budget).contains(&watched.history.checkpoint_bytes()), "after branch {count}");
    }
    assert!(
        watched.go(BranchId(1), 100 + YEAR / 2) + watched.go(BranchId(2), YEAR / 4) > 0,
        "nothing was dropped"
    );
    assert_eq!(watched.world.hash(), by_commands(&[(101, 2)], YEAR / 4));
}

fn assert_same_tree(found: &mut Watched, original: &Watched) {
    assert_eq!(found.world.hash(), original.world.hash());
    assert_eq!(found.history.current_branch(), original.history.current_branch());
    assert_eq!((found.shape(), found.contents()), (original.shape(), original.contents()));
    assert_eq!(found.go(BranchId(2), 3100), 0);
    assert_eq!(found.ends(), ends_by_commands());
}

#[test]
fn a_library_keeps_the_tree_and_sweeps_up_after_a_deleted_branch() {
    let (root, mut watched) = (TempDir::new().unwrap(), grown(History::USUAL_BUDGET));
    watched.history.rename_branch(TRUNK, "Лес").unwrap();
    Library::new(root.path()).add("Holt", &watched.world, &watched.history, 0.0).unwrap();
    let (mut library, mut again, notices) = reopen(root.path()).unwrap();
    assert_eq!((notices, again.history.checkpoint_bytes()), (vec![], watched.history.checkpoint_bytes()));
    assert_same_tree(&mut again, &watched);

    let has_checkpoint_at_3500 = || {
        let mut parts = std::fs::read_dir(root.path().join("1/parts")).unwrap();
        parts.any(|part| part.unwrap().file_name().to_string_lossy().starts_with("3500-"))
    };
    assert!(has_checkpoint_at_3500());
    again.history.delete_branch(BranchId(1)).unwrap();
    save(&mut library, &again);
    assert!(!has_checkpoint_at_3500());
}

#[test]
fn an_exported_file_keeps_the_tree_and_is_refused_when_spoilt() {
    let watched = grown(History::USUAL_BUDGET);
    let file = export(&watched.world, &watched.history);
    let Opened { world, history, notices } = import(&file, History::USUAL_BUDGET).unwrap();
    assert_eq!(notices, [""; 0]);
    assert_same_tree(&mut Watched { world, history }, &watched);

    for place in (0..file.len()).step_by(file.len() / 40) {
        let mut flipped = file.clone();
        flipped[place] ^= 1;
        for spoilt in [&flipped[..], &file[..place]] {
            assert!(matches!(import(spoilt, 0), Err(LibraryError::Refused(_))), "at byte {place}");
        }
    }
}

#[test]
fn a_file_whose_branches_form_no_tree_is_refused() {
    let watched = grown(0);
    let file = export(&watched.world, &watched.history);
    for (sound, faulty) in
        [(r#""parent":1"#, r#""parent":2"#), (r#""id":1"#, r#""id":3"#), (r#""id":0"#, r#""id":7"#)]
    {
        let at = file.windows(sound.len()).position(|bytes| bytes == sound.as_bytes()).unwrap();
        let mut file = [&file[..at], faulty.as_bytes(), &file[at + sound.len()..]].concat();
        let checksum = xxhash_rust::xxh3::xxh3_64(&file[16..]);
        file[8..16].copy_from_slice(&checksum.to_le_bytes());
        assert!(matches!(import(&file, 0), Err(LibraryError::Refused(_))), "with {faulty}");
    }
}

#[test]
fn a_world_with_no_branches_is_exported_as_an_ordinary_save() {
    let mut watched = Watched::new(&[]);
    watched.play(30);
    let file = export(&watched.world, &watched.history);
    assert_eq!(World::load(&file).unwrap().hash(), watched.world.hash());
    assert_eq!(import(&file, 0).unwrap().world.hash(), watched.world.hash());
}
