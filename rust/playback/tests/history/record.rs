use crate::Watched;
use weald_playback::history::{Collapse, MilestoneKind};
use weald_sim::{Command, EventKind, TICKS_PER_MONTH as MONTH, TICKS_PER_YEAR as YEAR};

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
