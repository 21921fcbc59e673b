use super::patterns::judge;
use super::sample::{Sample, Share, Treatment};

#[test]
fn patterns_match_those_worked_by_hand() {
    let share = |part, whole| Share { part, whole };
    let counts = vec![[100, 4], [300, 6]];
    let usual = Sample {
        monthly: counts.clone(),
        yearly: counts,
        last_counts: [300, 6],
        browse: vec![0.3, 0.5],
        kills_by_hunters: [(1, share(4, 40)), (2, share(5, 20)), (4, share(12, 30)), (7, share(5, 10))]
            .into(),
        kill_lengths: [(30, 10), (150, 15), (900, 1)].into(),
        vulnerable_kills: share(13, 26),
        first_year_deaths: share(1, 10),
        ..Sample::default()
    };
    let safe = Sample {
        treatment: Treatment::NoHunters,
        monthly: vec![[500, 0]],
        browse: vec![0.1],
        ..Sample::default()
    };
    let calm =
        Sample { treatment: Treatment::NoWeather, yearly: vec![[90, 5], [110, 0]], ..Sample::default() };
    let harvested = Sample { treatment: Treatment::Harvest, last_counts: [400, 0], ..Sample::default() };
    let patterns = judge(&[usual, safe, calm, harvested], 80.0);
    let found: Vec<_> = patterns.iter().map(|pattern| (pattern.key, pattern.value, pattern.met)).collect();
    let (met, missed) = (Some(true), Some(false));
    assert_eq!(
        found,
        [
            ("prey_with_hunters", Some(0.4), met),
            ("browse_gain", Some(4.0), met),
            ("browse", Some(0.4), met),
            ("prey_per_hunter", Some(40.0), met),
            ("kills_per_hunter", Some(31.2), None),
            ("prey_variation", Some(0.5), met),
            ("hunter_variation", Some(0.2), missed),
            ("calm_prey_variation", Some(0.1), missed),
            ("calm_hunter_variation", None, None),
            ("joint_hunts", Some(0.6), met),
            ("kill_seconds", Some(10.0), met),
            ("lone_success", Some(0.1), met),
            ("group_gain", Some(4.0), met),
            ("large_group_gain", None, None),
            ("young_survival", Some(0.9), missed),
            ("vulnerable_kills", Some(0.5), met),
            ("harvest", Some(0.0), missed),
            ("lasting", Some(1.0), met),
        ]
    );
}
