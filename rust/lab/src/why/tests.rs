//! The inquest on made-up censuses, whose story is known.

use super::*;
use weald_sim::{Cause, SpeciesCensus, Tally, Traits};

const TICKS_PER_MONTH: u64 = Tempo::USUAL.ticks_per_month();
const TICKS_PER_YEAR: u64 = Tempo::USUAL.ticks_per_year();

const DEER: usize = 0;
const WOLF: usize = 1;

/// Monthly censuses of a world in which, unless a test says otherwise, births replace deaths.
struct Story(Vec<Census>);

impl Story {
    fn new(deer: u32, wolves: u32) -> Self {
        let species = [deer, wolves].map(|count| SpeciesCensus {
            count,
            mature_females: count / 3,
            mature_males: count / 3,
            mean_hunger: 0.7,
            mean_age_months: 40.0,
            mean_traits: Traits { size: 1.0, speed: 1.0, wariness: 1.0 },
            packs: 4,
            breeding_packs: 4,
            tally: Tally::default(),
        });
        Self(vec![Census { tick: 0, grass: 0.5, weather: 1.0, species: species.into() }])
    }

    fn months(mut self, months: u32, change: impl Fn(&mut [SpeciesCensus])) -> Self {
        for _ in 0..months {
            let mut census = self.0.last().unwrap().clone();
            census.tick += TICKS_PER_MONTH;
            change(&mut census.species);
            self.0.push(census);
        }
        self
    }

    fn steady(self, years: u32) -> Self {
        self.months(12 * years, turn_over)
    }

    fn verdict(self) -> Verdict {
        investigate(&Settings::built_in("forest").unwrap(), self.0)
    }
}

fn bear(species: &mut SpeciesCensus, young: u32) {
    species.count += young;
    species.tally.births += u64::from(young);
}

fn kill(species: &mut SpeciesCensus, cause: Cause, victims: u32) {
    let victims = victims.min(species.count);
    species.count -= victims;
    species.tally.deaths[cause as usize] += u64::from(victims);
}

fn turn_over(species: &mut [SpeciesCensus]) {
    for (id, cause, number) in [(DEER, Cause::Predation, 30), (WOLF, Cause::Fight, 3)] {
        if species[id].count > 0 {
            bear(&mut species[id], number);
            kill(&mut species[id], cause, number);
        }
    }
}

#[test]
fn seasonal_swings_are_no_crash() {
    let mut story = Story::new(400, 100);
    for _ in 0..10 {
        story = story
            .months(1, |all| bear(&mut all[DEER], 660))
            .months(11, |all| kill(&mut all[DEER], Cause::Predation, 60));
    }
    assert_eq!(story.verdict(), Verdict::default());
}

#[test]
fn a_crash_is_blamed_on_what_changed_and_not_on_the_commonest_death() {
    let famine = |all: &mut [SpeciesCensus]| {
        kill(&mut all[DEER], Cause::Starvation, 15);
        let turnover = all[DEER].count * 3 / 100;
        bear(&mut all[DEER], turnover);
        kill(&mut all[DEER], Cause::Predation, turnover);
    };
    let reports = Story::new(1000, 100).steady(10).months(36, famine).steady(10).verdict().reports;
    let [crash] = &reports[..] else { panic!("{} reports", reports.len()) };
    assert_eq!((crash.collapse, crash.species.as_str()), (Collapse::Crash, "deer"));
    assert_eq!((crash.peak, crash.low, crash.tick), (1000, 460, 13 * TICKS_PER_YEAR));
    assert!(crash.during.deaths_by(Cause::Predation) > crash.during.deaths_by(Cause::Starvation));
    assert_eq!(crash.finding, Finding::NoGrass);
    let before = crash.before.as_ref().unwrap();
    assert_eq!((before.to_tick, before.ticks()), (crash.during.from_tick, crash.during.ticks()));
    assert_eq!(before.deaths_by(Cause::Starvation), 0);
}

#[test]
fn each_way_to_die_out_gets_its_own_finding() {
    let causes = [
        (WOLF, Cause::Starvation, Finding::FailedHunts),
        (WOLF, Cause::Injury, Finding::Injuries),
        (WOLF, Cause::Fight, Finding::Fighting),
        (WOLF, Cause::OldAge, Finding::OldAge),
        (DEER, Cause::Predation, Finding::Hunted),
        (DEER, Cause::Thirst, Finding::NoWater),
    ];
    for (id, cause, finding) in causes {
        let plague = |all: &mut [SpeciesCensus]| kill(&mut all[id], cause, if id == DEER { 100 } else { 10 });
        let reports = Story::new(1000, 100).steady(5).months(24, plague).verdict().reports;
        let [report] = &reports[..] else {
            panic!("{cause:?}: the crash was reported beside the extinction")
        };
        assert_eq!((report.collapse, report.finding), (Collapse::Extinction, finding));
        assert_eq!(report.tick, 5 * TICKS_PER_YEAR + 10 * TICKS_PER_MONTH);
        assert_eq!(report.replay_tick, report.tick - TICKS_PER_MONTH);
    }
}

#[test]
fn births_that_stop_are_told_from_deaths_that_rise() {
    let usual_deaths = |all: &mut [SpeciesCensus]| {
        let victims = all[DEER].count * 3 / 100;
        kill(&mut all[DEER], Cause::Predation, victims);
    };
    let reports = Story::new(1000, 100).steady(5).months(36, usual_deaths).verdict().reports;
    assert_eq!(reports.iter().map(|report| report.finding).collect::<Vec<_>>(), [Finding::FewBirths]);
}

#[test]
fn a_long_history_keeps_only_its_deepest_crashes() {
    let mut story = Story::new(1000, 100);
    for loss in 550..580 {
        story = story
            .steady(5)
            .months(1, |all| kill(&mut all[DEER], Cause::Starvation, loss))
            .months(1, |all| bear(&mut all[DEER], loss));
    }
    let verdict = story.verdict();
    assert_eq!(verdict.crashes_omitted, 10);
    assert!(verdict.reports.iter().map(|report| 1000 - report.low).eq(560..580));
}

#[test]
fn a_species_that_never_lived_did_not_die_out() {
    assert_eq!(Story::new(1000, 0).steady(3).verdict(), Verdict::default());
}

#[test]
fn a_browser_is_not_said_to_lack_grass_and_the_young_count_as_prey() {
    let text = "species.deer.grazing.grass = false\n[species.wolf.hunting]\nprey = []\nyoung_prey = ['deer']";
    let story = Story::new(600, 60).steady(3).months(12, |all| kill(&mut all[DEER], Cause::Starvation, 60));
    let verdict = investigate(&Settings::from_toml(text).unwrap(), story.0);
    assert_eq!(verdict.reports[0].finding, Finding::NoLeaves);
    assert_eq!(verdict.reports[0].during.mean_hunters, Some(60.0));
}

#[test]
fn a_mixed_feeder_is_said_to_lack_leaves_too_but_only_where_trees_live() {
    let starved = |settings: &Settings| {
        let famine = |all: &mut [SpeciesCensus]| kill(&mut all[DEER], Cause::Starvation, 60);
        investigate(settings, Story::new(600, 60).steady(3).months(12, famine).0).reports.remove(0)
    };
    let mut settings = Settings::from_toml("species.deer.grazing.tree_reach = 0.3").unwrap();
    assert_eq!(starved(&settings).finding, Finding::NoGrass);
    settings.trees = Settings::built_in("planet").unwrap().trees;
    let report = starved(&settings);
    assert_eq!(report.finding, Finding::NoPlants);
    assert!(report.diagnosis.contains("for want of grass and of leaves"), "{}", report.diagnosis);
}

fn release(species: &mut SpeciesCensus, count: u32) {
    species.count += count;
    species.tally.released += u64::from(count);
}

fn wolves_starve() -> Story {
    Story::new(1000, 100).steady(5).months(10, |all| kill(&mut all[WOLF], Cause::Starvation, 10)).steady(1)
}

#[test]
fn a_release_after_an_extinction_is_no_crash() {
    let story = wolves_starve().months(1, |all| release(&mut all[WOLF], 8)).steady(6);
    let collapses: Vec<_> = story.verdict().reports.iter().map(|report| report.collapse).collect();
    assert_eq!(collapses, [Collapse::Extinction]);
}

#[test]
fn each_extinction_is_told_with_its_own_figures() {
    let story = wolves_starve()
        .months(1, |all| release(&mut all[WOLF], 8))
        .months(4, |all| kill(&mut all[WOLF], Cause::Injury, 2))
        .steady(1)
        .months(1, |all| {
            release(&mut all[WOLF], 6);
            kill(&mut all[WOLF], Cause::Fight, 2);
        })
        .months(2, |all| kill(&mut all[WOLF], Cause::Fight, 2))
        .months(1, |all| {
            release(&mut all[WOLF], 3);
            kill(&mut all[WOLF], Cause::Removed, 3);
        });
    let reports = story.verdict().reports;
    let told: Vec<_> = reports.iter().map(|report| (report.collapse, report.peak, report.finding)).collect();
    let expected =
        [(100, Finding::FailedHunts), (8, Finding::Injuries), (6, Finding::Fighting), (3, Finding::Removed)];
    assert_eq!(told, expected.map(|(peak, finding)| (Collapse::Extinction, peak, finding)));
    for (earlier, later) in reports.iter().zip(&reports[1..]) {
        assert_eq!(later.during.total_deaths(), u64::from(later.peak));
        assert!(later.before.is_none() && later.history[0].tick >= earlier.tick, "{}", later.headline);
        assert!(later.rows().iter().all(|row| !row.during.contains("NaN")));
    }
}

#[test]
fn a_released_population_can_crash_by_itself() {
    let story = wolves_starve()
        .months(1, |all| release(&mut all[WOLF], 40))
        .steady(2)
        .months(1, |all| kill(&mut all[WOLF], Cause::Injury, 25));
    let crash = story.verdict().reports.remove(1);
    assert_eq!((crash.collapse, crash.peak, crash.low), (Collapse::Crash, 40, 15));
    assert!(crash.before.iter().all(|before| before.deaths_by(Cause::Starvation) == 0));
}

#[test]
fn censuses_alone_never_blame_grass_that_stood_tall() {
    let mut story =
        Story::new(600, 60).steady(3).months(12, |all| kill(&mut all[DEER], Cause::Starvation, 60));
    story.0.iter_mut().for_each(|census| census.grass = 0.98);
    let report = story.verdict().reports.remove(0);
    assert_eq!(report.finding, Finding::StarvedInPlenty);
    assert!(
        report.diagnosis.contains("98%") && !report.diagnosis.contains("want of"),
        "{}",
        report.diagnosis
    );
}

#[test]
fn hunters_that_kill_more_than_before_did_not_fail_to_catch() {
    let story = Story::new(1000, 100).steady(5).months(10, |all| {
        all[WOLF].tally.hunts += 20;
        all[WOLF].tally.kills += 20;
        kill(&mut all[WOLF], Cause::Starvation, 10);
    });
    assert_eq!(story.verdict().reports[0].finding, Finding::StarvedInPlenty);
}

#[test]
fn a_scavenger_is_not_said_to_lack_grass() {
    let settings = Settings::from_toml("[species.wolf.hunting]\nprey = []\ncarrion = ['deer']").unwrap();
    assert_eq!(investigate(&settings, wolves_starve().0).reports[0].finding, Finding::NoFood);
}
