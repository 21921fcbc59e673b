//! Tools, their previews, and the ways to share the branches that they make.

use crate::{DEER, MONTH, WOLF, cull, hash, play_until_notice, seek, session_of, world};
use weald_session::history::BranchId;
use weald_session::what_if::{Comparison, Link};
use weald_session::{History, Session};
use weald_sim::{Command, Cover, EventKind, Schedule, Settings, Shape, Vec2, World};

const MIDDLE: Vec2 = Vec2::splat(16.0);
const SCARE: Command = Command::Scare { at: MIDDLE, radius: 9.0 };

fn go_to(session: &mut Session, branch: BranchId, tick: u64) {
    session.seek_on(branch, tick).unwrap();
    play_until_notice(session, 1.0);
}

/// Two branches, of which the second grew from the first.
fn branched() -> Session {
    let mut session = session_of(world(32, &[]));
    session.step(200);
    session.intervene("Без волков & co", cull(WOLF, 1.0), false).unwrap();
    session.step(100);
    session.intervene("Scared", SCARE, false).unwrap();
    session.step(100);
    session
}

fn tree(history: &History) -> Vec<String> {
    let branches = history.branches();
    branches.map(|it| format!("{:?}", (it.id, it.name, it.parent, it.forked_at, it.end, it.log))).collect()
}

#[test]
fn a_preview_names_exactly_the_animals_that_a_command_then_touches() {
    let release = Command::Release { species: WOLF, at: MIDDLE, count: 5 };
    for command in [cull(DEER, 0.5), release] {
        let mut session = session_of(world(32, &[]));
        session.step(100);
        while session.next_event().is_some() {}
        let before = hash(&session);
        let preview = session.preview(command.clone()).unwrap();
        assert_eq!(hash(&session), before, "looking changes nothing");
        session.intervene("", command, false).unwrap();
        session.step(1);
        let touched: Vec<Vec2> = std::iter::from_fn(|| session.next_event())
            .filter(|event| matches!(event.kind, EventKind::Released | EventKind::Death { .. }))
            .map(|event| event.position)
            .collect();
        assert!(touched.len() >= 5);
        assert_eq!((preview.count, preview.animals), (touched.len() as u64, touched));
    }
}

#[test]
fn a_preview_names_the_tiles_that_change_or_says_why_none_can() {
    let mut session = session_of(world(32, &[]));
    let pond = Command::Reshape { shape: Shape::Circle { at: MIDDLE, radius: 3.0 }, cover: Cover::Water };
    let tiles = session.preview(pond.clone()).unwrap().tiles;
    session.intervene("", pond.clone(), false).unwrap();
    session.step(1);
    assert!(
        !tiles.is_empty() && tiles.iter().all(|&(x, y)| session.world().unwrap().cover(x, y) == Cover::Water)
    );
    assert_eq!(session.preview(pond).unwrap().count, 0, "it is there already");
    let refusal = session.preview(Command::Set(vec![("grass.growth".into(), "-1".into())])).unwrap_err();
    assert!(refusal.to_string().contains("from 0 to 10000"), "{refusal}");
}

#[test]
fn each_use_of_a_tool_starts_a_branch_unless_it_goes_with_the_last() {
    let mut session = session_of(world(32, &[]));
    let use_tool = |session: &mut Session, extend: bool, then: u64| {
        let branch = session.intervene("", SCARE, extend).unwrap().0;
        session.step(then);
        branch
    };
    assert_eq!(use_tool(&mut session, true, 1), 1, "the trunk is never extended");
    assert_eq!(use_tool(&mut session, false, 50), 1, "no time has passed");
    assert_eq!(use_tool(&mut session, true, 50), 1, "it was asked to");
    assert_eq!(use_tool(&mut session, false, 50), 2);
    seek(&mut session, 120);
    assert_eq!(use_tool(&mut session, true, 1), 3, "a later history is never replaced");
    let branches: Vec<_> = session.history().unwrap().branches().collect();
    assert!(branches[0].is_untouched);
    assert_eq!(branches[2].end, 151);
}

#[test]
fn a_comparison_has_the_means_of_the_months_since_the_branches_parted() {
    let mut session = session_of(world(32, &[]));
    session.step(4 * MONTH);
    seek(&mut session, MONTH + 10);
    let branch = session.intervene("", cull(WOLF, 1.0), false).unwrap();
    session.step(3 * MONTH - 10);
    let pair = [BranchId::TRUNK, branch].map(|id| session.history().unwrap().find_branch(id).unwrap());
    let comparison = Comparison::new(pair, session.world().unwrap());
    assert_eq!((comparison.parted_at, comparison.months), (Some(MONTH + 10), 3));

    let mut untouched = world(32, &[]);
    let wolves = (1..=4).map(|_| {
        (0..MONTH).for_each(|_| _ = untouched.step());
        f64::from(untouched.head_count(WOLF))
    });
    let mean = wolves.collect::<Vec<_>>()[1..].iter().sum::<f64>() / 3.0;
    let first = comparison.differences[0];
    assert_eq!((first.species, first.means, first.is_notable()), (WOLF, [mean, 0.0], true));
    let alike = Comparison::new([pair[1], pair[1]], session.world().unwrap());
    assert!(alike.parted_at.is_none() && !alike.differences.iter().any(|it| it.is_notable()));
}

#[test]
fn a_link_opens_as_the_same_tree_with_the_same_hashes() {
    let mut sender = branched();
    let (world, history) = sender.link().unwrap().open(History::USUAL_BUDGET).unwrap();
    assert_eq!(tree(&history), tree(sender.history().unwrap()));
    assert_eq!(history.current_branch(), BranchId(2));
    let mut receiver = Session::default();
    receiver.resume(world, history);
    receiver.take_notices();
    for branch in [2, 0, 1].map(BranchId) {
        go_to(&mut sender, branch, 400);
        go_to(&mut receiver, branch, 400);
        assert_eq!(hash(&receiver), hash(&sender), "{branch:?}");
    }
}

#[test]
fn a_link_that_is_cut_short_or_of_another_world_is_refused() {
    let link = branched().link().unwrap();
    for length in 0..link.branches.len() {
        let cut = Link { branches: link.branches[..length].to_owned(), ..link.clone() };
        assert!(cut.open(0).err().unwrap().to_string().contains("cut short"), "at {length}");
    }
    let smaller = Link { code: world(8, &[]).code().unwrap().to_string(), ..link };
    assert!(smaller.open(0).err().unwrap().to_string().contains("do not belong"));
}

#[test]
fn twenty_branches_fit_in_a_link_and_more_changes_than_fit_are_refused() {
    let mut session = session_of(world(32, &[]));
    let scare = |number: u32| {
        let at = Vec2::new((number * 37 % 127) as f32, (number * 53 % 113) as f32) / 4.0;
        Command::Scare { at, radius: 6.0 }
    };
    for number in 1..=20 {
        session.step(u64::from(number));
        session.fork(&format!("A scare ({number})"), vec![scare(number)]).unwrap();
    }
    assert!(session.link().unwrap().branches.len() <= Link::LONGEST);
    (21..500).for_each(|number| session.command(scare(number), None).unwrap());
    assert!(session.link().unwrap_err().to_string().contains("1800 characters"));
    let custom = session_of(world(32, &[("grass.growth", "9")]));
    assert!(custom.link().unwrap_err().to_string().contains("share it as a file"));
}

#[test]
fn a_custom_worlds_branch_is_repeated_from_its_exported_files() {
    let mut session = session_of(world(32, &[("grass.growth", "9")]));
    session.step(50);
    let branch = session.intervene("", cull(DEER, 0.3), false).unwrap();
    session.step(50);
    let replay = session.replay(branch, "../a b;c").unwrap();
    assert_eq!(replay.command, "weald run --world abc-world.toml --seed 3 --schedule abc.toml --ticks 100");
    let mut repeated = World::new(Settings::from_file_bytes(&replay.files[1].1).unwrap(), 3).unwrap();
    repeated.apply_schedule(&Schedule::from_file_bytes(&replay.files[0].1).unwrap()).unwrap();
    (0..100).for_each(|_| _ = repeated.step());
    assert_eq!(repeated.hash(), hash(&session));
}

#[test]
fn a_branch_of_a_world_from_older_rules_is_repeated_from_its_first_save() {
    let old = include_bytes!("../../../../tests/saves/release-1/saves/forest.weald");
    let mut session = session_of(World::load(old).unwrap());
    session.step(20);
    let branch = session.intervene("", cull(DEER, 0.3), false).unwrap();
    session.step(20);
    let replay = session.replay(branch, "old").unwrap();
    assert_eq!(replay.command, "weald run --load old-start.weald --schedule old.toml --ticks 40");
    let mut repeated = World::load(&replay.files[1].1).unwrap();
    repeated.apply_schedule(&Schedule::from_file_bytes(&replay.files[0].1).unwrap()).unwrap();
    (0..40).for_each(|_| _ = repeated.step());
    assert_eq!(repeated.hash(), hash(&session));
}

#[test]
fn a_living_world_takes_each_listed_setting_and_nothing_fixed_is_listed() {
    let session = session_of(world(16, &[]));
    let live = session.world().unwrap().settings().live();
    let changed = |key: &str, value: &str| {
        let preview = session.preview(Command::Set(vec![(key.to_owned(), value.to_owned())]));
        preview.unwrap_or_else(|refusal| panic!("{key} = {value}: {refusal}")).count
    };
    for setting in &live {
        assert_eq!(changed(&setting.key, &setting.value), 0, "{}", setting.key);
        assert!(!setting.description.is_empty(), "{}", setting.key);
    }
    let find = |key: &str| live.iter().find(|setting| setting.key == key);
    assert_eq!(find("grass.growth").unwrap().range, Some((0.0, 10000.0)));
    for fixed in ["map.size", "grass.capacity", "trees", "species.wolf", "species.wolf.pack", "brain"] {
        assert_eq!(find(fixed), None);
    }
    for table in ["winter", "snow", "lichen", "species.deer.disease"] {
        assert_eq!(changed(table, find(table).unwrap().opposite.as_ref().unwrap()), 1, "{table}");
    }
}
