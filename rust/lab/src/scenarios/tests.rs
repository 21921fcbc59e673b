use super::judge::{Judge, Task};
use super::*;
use std::collections::BTreeSet;
use weald_sim::{EventKind, HuntOutcome};

fn base(name: &str) -> Scenario {
    Scenario::find(name, None).unwrap()
}

#[test]
fn there_are_enough_scenarios_and_no_two_layouts_are_alike() {
    let all: Vec<_> = Scenario::all(None).collect();
    assert!(all.len() >= 400 && families::all().count() >= 25, "{}", all.len());
    assert_eq!(all.iter().map(Scenario::species).collect::<BTreeSet<_>>().len(), 8);
    assert_eq!(all.iter().map(Scenario::difficulty).collect::<BTreeSet<_>>(), (1..=5).collect());
    let layouts = [None, Some(0), Some(1), Some(u64::MAX)].into_iter().flat_map(Scenario::all);
    assert_eq!(layouts.map(|scenario| scenario.layout_hash()).collect::<BTreeSet<_>>().len(), 4 * all.len());
}

#[test]
fn a_name_and_a_seed_fix_a_scenario_and_its_world_replays_from_a_save() {
    let find = || Scenario::find("cornered/hare/2", Some(5)).unwrap();
    assert_eq!(find().layout_hash(), find().layout_hash());
    let mut last = 0;
    let outcome = find().watch(|world| last = world.hash());
    let mut saved = World::load(&find().world().save()).unwrap();
    (0..outcome.tick).for_each(|_| _ = saved.step());
    assert_eq!(saved.hash(), last);
}

#[test]
fn seam_families_cross_the_seam_and_walls_force_a_detour() {
    for seed in 0..8 {
        for name in ["water-over-seam/deer/3", "food-over-seam/fox/1", "water-behind-u/deer/3"] {
            let scenario = Scenario::find(name, Some(seed)).unwrap();
            let mut path = Vec::new();
            let outcome = scenario.watch(|world| path.extend(world.animals().map(|animal| animal.position)));
            let steps = || path.windows(2).map(|pair| pair[0].distance(pair[1]));
            assert!(outcome.passed, "{name} {seed}: {outcome:?}");
            assert_eq!(steps().any(|step| step > 10.0), name.contains("seam"), "{name} {seed}");
            assert!(
                steps().sum::<f32>() > 2.0 * path[0].distance(path[path.len() - 1]) || name.contains("seam")
            );
        }
    }
}

#[test]
fn the_judge_fails_a_death_a_delay_and_a_wrong_order() {
    let still = |name| base(name).under("still").unwrap().play();
    assert_eq!(still("cornered/deer/1").reason, "died of predation");
    let late = still("water-in-the-open/deer/1");
    assert_eq!(
        (late.reason.as_str(), late.tick),
        ("did not drink in time", base("water-in-the-open/deer/1").limit())
    );

    let scenario = base("thirst-before-hunger/deer/1");
    let mut reversed = Judge::new(scenario.subject(), vec![Task::Eat, Task::Drink], scenario.limit());
    let mut verdict = None;
    assert!(scenario.watch(|world| verdict = reversed.observe(world)).passed);
    assert_eq!(
        verdict.map(|outcome| (outcome.passed, outcome.reason)),
        Some((false, "was to eat first, not drink".to_owned()))
    );
}

#[test]
fn every_staged_hunter_kills_with_its_first_lunge() {
    let dangers = Scenario::all(None).filter(|scenario| scenario.layout.goal == [Task::Survive]);
    let mut played = 0;
    for scenario in dangers.map(|scenario| scenario.under("still").unwrap()) {
        let mut world = scenario.world();
        let end = (0..scenario.limit()).find_map(|_| {
            world.step().iter().find_map(|event| match event.kind {
                EventKind::HuntEnded { outcome, lunges, .. } => Some((outcome, lunges)),
                _ => None,
            })
        });
        assert_eq!(end, Some((HuntOutcome::Kill, 1)), "{}", scenario.name());
        played += 1;
    }
    assert!(played > 0);
}

#[test]
fn a_wrong_name_is_refused_with_the_nearest() {
    let fault = Scenario::find("cornerd/deer/2", None).unwrap_err().to_string();
    assert!(fault.contains("did you mean `cornered/deer/2`"), "{fault}");
    assert!(
        base("cornered/deer/2")
            .under("clever")
            .unwrap_err()
            .to_string()
            .contains("rules, neural, still, random")
    );
}
