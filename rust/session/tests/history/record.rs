use crate::Watched;
use crate::library::reopen;
use tempfile::TempDir;
use weald_lab::why::{Inquest, investigate};
use weald_session::history::{Collapse, MilestoneKind};
use weald_session::library::Library;
use weald_sim::{Command, EventKind, Vec2};

const MONTH: u64 = weald_sim::Tempo::USUAL.ticks_per_month();
const YEAR: u64 = weald_sim::Tempo::USUAL.ticks_per_year();

const NO_PREY: [(&str, &str); 2] = [("species.deer.founders", "0"), ("species.wolf.founders", "6")];

#[test]
fn a_skip_and_a_replay_leave_the_record_that_watching_does() {
    let (mut played, mut skipped) = (Watched::new(&[]), Watched::new(&[]));
    played.play(YEAR);
    skipped.seek(YEAR);
    skipped.seek(1000);
    skipped.play(3000);
    assert!(played.censuses().len() >= 13);
    assert_eq!(skipped.censuses(), played.censuses());
}

#[test]
fn an_extinction_is_dated_to_its_tick_and_survives_a_rewind() {
    let mut watched = Watched::new(&NO_PREY);
    let mut witness = watched.world.clone();
    while !witness.step().iter().any(|event| event.kind == EventKind::Extinction) {
        assert!(witness.tick() < 5 * YEAR, "the wolves outlive their prey");
    }
    watched.seek(witness.tick() + YEAR);
    watched.seek(0);

    let settings = watched.world.settings();
    let [report] = &watched.history.reports(settings)[..] else { panic!("one collapse is expected") };
    assert_eq!((report.collapse, report.tick), (Collapse::Extinction, witness.tick()));
    let milestones = watched.history.milestones(settings);
    let end = milestones.iter().find(|milestone| milestone.kind == MilestoneKind::Extinction).unwrap();
    assert_eq!((end.tick, end.species, &end.text), (witness.tick(), Some(1), &report.headline));
    let sample = watched.history.record().sample(0, u64::MAX, 2);
    assert!(sample.iter().any(|census| census.tick == witness.tick()), "thinning lost the extinction");
}

#[test]
fn a_change_of_settings_is_a_milestone_once_it_has_happened() {
    let mut watched = Watched::new(&[]);
    watched.world.command_at(50, Command::Set(vec![("grass.growth".into(), "9".into())])).unwrap();
    watched.history.branch(&watched.world, 50);
    assert_eq!(watched.history.milestones(watched.world.settings()), []);
    watched.play(50);
    let milestones = watched.history.milestones(watched.world.settings());
    assert_eq!((milestones[0].tick, &*milestones[0].text), (50, "Settings changed: grass.growth = 9."));
}

#[test]
fn a_sample_keeps_its_ends_and_an_even_stride() {
    let mut watched = Watched::new(&[("species.wolf.founders", "0")]);
    watched.play(25 * MONTH);
    let months = |from, to, most| -> Vec<u64> {
        watched.history.record().sample(from, to, most).iter().map(|census| census.tick / MONTH).collect()
    };
    assert_eq!(months(2 * MONTH, 5 * MONTH, 100), [2, 3, 4, 5]);
    assert_eq!(months(MONTH, u64::MAX, 5), [1, 6, 12, 18, 24, 25]);
    assert_eq!(months(0, u64::MAX, 0), [0, 25]);
    assert_eq!(months(5, 4, 10), [0; 0]);
}

#[test]
fn a_species_that_dies_out_is_released_and_dies_out_again_is_told_in_order_with_its_own_figures() {
    // The second life may lie within one month, between two monthly censuses.
    for second_life in [90, 3 * MONTH] {
        let mut watched = Watched::new(&[("species.wolf.founders", "0")]);
        let mut live = |count: u32, ticks: u64| {
            let release = Command::Release { species: 1, at: Vec2::splat(12.0), count };
            watched.world.command(release).unwrap();
            let released = watched.world.tick() + 1;
            watched.history.branch(&watched.world, released);
            watched.play(ticks);
            let wolves = watched.world.animals().filter(|animal| animal.species == 1);
            for id in wolves.map(|wolf| wolf.id).collect::<Vec<_>>() {
                watched.world.command(Command::Remove { id }).unwrap();
            }
            watched.history.branch(&watched.world, watched.world.tick() + 1);
            watched.play(MONTH + 30);
            (released, released + ticks)
        };
        let (first, second) = (live(7, 2 * MONTH), live(3, second_life));

        let mut told = watched.history.milestones(watched.world.settings());
        told.retain(|milestone| milestone.species == Some(1));
        let kinds: Vec<_> = told.iter().map(|milestone| milestone.kind).collect();
        assert_eq!(kinds, [MilestoneKind::Change, MilestoneKind::Extinction].repeat(2), "{told:#?}");
        assert_eq!((told[0].tick, told[2].tick), (first.0, second.0));
        assert_eq!(told[2].text, "A release added 3 to the wolf population.");
        // A removal takes effect within a beat.
        assert!(told[1].tick.abs_diff(first.1) < 3 && told[3].tick.abs_diff(second.1) < 3, "{told:#?}");
        let reports = watched.history.reports(watched.world.settings());
        let last = reports.iter().rfind(|report| report.species_id == 1).unwrap();
        assert_eq!(last.headline, told[3].text);
        assert!(last.during.from_tick >= second.0, "the second decline is dated {}", last.during.from_tick);
    }
}

#[test]
fn a_post_mortem_knows_what_the_starved_could_reach_after_a_replay_and_from_a_library() {
    let mut watched = Watched::new(&NO_PREY);
    let (mut world, settings) = (watched.world.clone(), watched.world.settings().clone());
    let mut inquest = Inquest::new(&settings);
    inquest.note(world.census());
    while world.head_count(1) > 0 {
        assert!(world.tick() < 5 * YEAR, "the wolves outlive their prey");
        let events = world.step().to_vec();
        inquest.witness(&world, &events);
        if world.tick().is_multiple_of(MONTH) || world.head_count(1) == 0 {
            inquest.note(world.census());
        }
    }
    let witnessed = inquest.finish().reports;
    watched.play(world.tick() + 30);
    assert_ne!(investigate(&settings, watched.censuses()).reports, witnessed, "censuses alone say as much");
    assert_eq!(watched.history.reports(&settings), witnessed);

    watched.seek(0);
    watched.play(world.tick());
    let root = TempDir::new().unwrap();
    Library::new(root.path()).add("Famine", &watched.world, &watched.history, 0.0).unwrap();
    assert_eq!(reopen(root.path()).unwrap().1.history.reports(&settings), witnessed);
}
