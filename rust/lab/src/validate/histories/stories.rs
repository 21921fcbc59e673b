//! The four stories: how long each runs, what it is compared with, and what must come out.

use super::record::Runs;
use crate::validate::Pattern;
use crate::validate::patterns::{ASPEN, ELK, ISLE_ROYALE};
use crate::validate::series::{self, lag, ratio, strongest_wave, variation};
use std::ops::Range;

pub(super) struct Story {
    pub world: &'static str,
    pub years: usize,
    /// The prey, and then any hunter.
    pub species: &'static [&'static str],
    /// Whether it is measured with the weather off.
    pub is_calm: bool,
    /// In the order in which they branch.
    pub controls: &'static [Control],
    pub judge: fn(&Runs) -> Vec<Pattern>,
}

/// A branch on which one more thing is done.
pub(super) struct Control {
    /// The anniversaries at which it branches and ends.
    pub years: Range<usize>,
    /// An entry of a schedule, which counts from the branching.
    pub entry: &'static str,
}

const KLEIN: &str = "Klein 1968, St Matthew Island";
const PELTS: &str = "Pelts bought by the Hudson's Bay Company, 1845 to 1935, by way of Odum";

pub(super) const STORIES: [Story; 4] = [
    Story {
        world: "st-matthew",
        years: 26,
        species: &["reindeer"],
        is_calm: false,
        controls: &[Control { years: 19..26, entry: "after_months = 1\nhard_winter = { snowfall = 1 }" }],
        judge: st_matthew,
    },
    Story {
        world: "isle-royale",
        years: 58,
        species: &["moose", "wolf"],
        is_calm: false,
        controls: &[
            Control {
                years: 21..32,
                entry: "set = { 'species.wolf.disease.fatal' = 0, 'species.wolf.disease.fatal_to_frail' = 0 }",
            },
            Control {
                years: 38..58,
                entry: "every_years = 3\nrelease = { species = 'wolf', count = 2, at = [110, 95] }",
            },
        ],
        judge: isle_royale,
    },
    Story {
        world: "yellowstone",
        years: 30,
        species: &["elk", "wolf"],
        is_calm: false,
        // The wolves are taken away as soon as they are released.
        controls: &[Control {
            years: 10..30,
            entry: "after_ticks = 3\nevery_years = 1\ncull = { species = 'wolf', share = 1 }",
        }],
        judge: yellowstone,
    },
    Story {
        world: "boreal",
        years: 60,
        species: &["hare", "lynx"],
        is_calm: true,
        controls: &[Control { years: 0..60, entry: "cull = { species = 'lynx', share = 1 }" }],
        judge: boreal,
    },
];

fn mean(years: &[f64]) -> Option<f64> {
    series::mean(years.iter().copied())
}

fn least(years: &[f64]) -> Option<f64> {
    years.iter().copied().reduce(f64::min)
}

fn most(years: &[f64]) -> Option<f64> {
    years.iter().copied().reduce(f64::max)
}

fn st_matthew(Runs { told, controls }: &Runs) -> Vec<Pattern> {
    let peak_year = |counts: &[f64]| counts.iter().position(|&count| Some(count) == most(counts));
    let loss = |counts: &[f64]| {
        let peak = peak_year(counts)?;
        ratio(least(counts.get(peak..=peak + 3)?), Some(counts[peak])).map(|left| 1.0 - left)
    };
    vec![
        Pattern::new("founders", "Founders", Some(told.prey[0])).within(29.0..=29.0).beside("29", KLEIN),
        Pattern::new("peak", "Most reindeer", most(&told.prey))
            .within(3000.0..=12_000.0)
            .beside("6,000", KLEIN),
        Pattern::new("peak_year", "Years to that peak", peak_year(&told.prey).map(|year| year as f64))
            .within(15.0..=23.0)
            .beside("19", KLEIN),
        Pattern::new(
            "lichen",
            "Least lichen, as a share of the first",
            ratio(least(&told.lichen), Some(told.lichen[0])),
        )
        .within(..=0.1)
        .beside("almost none was left", KLEIN),
        Pattern::new("loss", "Share lost within three years", loss(&told.prey))
            .within(0.9..)
            .beside("0.99, with 42 left", KLEIN),
        Pattern::new(
            "loss_in_a_usual_winter",
            "The same, if 1963–64 has the usual snow",
            loss(&controls[0].prey),
        ),
    ]
}

fn isle_royale(Runs { told, controls }: &Runs) -> Vec<Pattern> {
    let (healthy, joined) = (&controls[0], &controls[1]);
    let (before, after, early, late) = (17..=21, 28..=32, 0..=20, 54..=58);
    vec![
        Pattern::new("wolves", "Mean wolves", mean(&told.hunters))
            .within(10.0..=45.0)
            .beside("21", ISLE_ROYALE),
        Pattern::new("moose", "Mean moose", mean(&told.prey))
            .within(500.0..=2000.0)
            .beside("995", ISLE_ROYALE),
        Pattern::new("wolves_at_35", "Wolves after 35 years", Some(told.hunters[35]))
            .within(1.0..)
            .beside("17", ISLE_ROYALE),
        Pattern::new(
            "moose_rise",
            "Moose in 1987–91, against 1976–80",
            ratio(mean(&told.prey[after.clone()]), mean(&told.prey[before])),
        )
        .within(1.05..)
        .beside("1.38", ISLE_ROYALE),
        Pattern::new(
            "moose_rise_by_disease",
            "Moose in 1987–91, against a harmless virus",
            ratio(mean(&told.prey[after.clone()]), mean(&healthy.prey[after])),
        ),
        Pattern::new("inbreeding", "Highest mean inbreeding", most(&told.inbreeding))
            .within(0.2..)
            .beside("0.29", ISLE_ROYALE),
        Pattern::new(
            "dwindling",
            "Wolves in 2013–17, against 1959–79",
            ratio(mean(&told.hunters[late.clone()]), mean(&told.hunters[early.clone()])),
        )
        .within(..=0.5)
        .beside("0.18", ISLE_ROYALE),
        Pattern::new(
            "with_newcomers",
            "The same, with two newcomers every third year",
            ratio(mean(&joined.hunters[late]), mean(&told.hunters[early])),
        )
        .within(0.5..),
    ]
}

fn yellowstone(Runs { told, controls }: &Runs) -> Vec<Pattern> {
    let (safe, before, after) = (&controls[0], 6..=10, 25..=30);
    let change = |series: &[f64]| ratio(mean(&series[after.clone()]), mean(&series[before.clone()]));
    let fall = |series: &[f64]| change(series).map(|left| 1.0 - left);
    let first_seen = told.hunters.iter().position(|&count| count > 0.0);
    vec![
        Pattern::new(
            "first_wolves",
            "Years until wolves are first counted",
            first_seen.map(|year| year as f64),
        )
        .within(1.0..=25.0),
        Pattern::new("elk", "Elk in 2010–15, against 1991–95", change(&told.prey))
            .within(..=0.6)
            .beside("0.29", ELK),
        Pattern::new("elk_without_wolves", "The same, if no wolf stays", change(&safe.prey)),
        Pattern::new(
            "wolves_part",
            "The share of the fall that the wolves made",
            ratio(fall(&safe.prey), fall(&told.prey)).map(|by_other_causes| 1.0 - by_other_causes),
        )
        .beside("disputed", ELK),
        Pattern::new("saplings", "Saplings' height in 2010–15, against 1991–95", change(&told.browse))
            .within(1.5..)
            .beside("browsed aspen fell from 100% to under 25%", ASPEN),
        Pattern::new("saplings_without_wolves", "The same, if no wolf stays", change(&safe.browse)),
        Pattern::new("most_wolves", "Most wolves", most(&told.hunters)).beside("98", ELK),
    ]
}

fn boreal(Runs { told, controls }: &Runs) -> Vec<Pattern> {
    let [hares, lynx, safe_hares] = [&told.prey, &told.hunters, &controls[0].prey].map(|years| &years[10..]);
    let cycle = |counts| strongest_wave(counts, 8..=12).map(|wave| wave.amplitude);
    vec![
        Pattern::new(
            "period",
            "Years in the hares' cycle",
            strongest_wave(hares, 3..=25).map(|wave| wave.period),
        )
        .within(8.0..=12.0)
        .beside("about 10", PELTS),
        Pattern::new("hare_variation", "Yearly variation of hares", variation(hares))
            .within(0.45..)
            .beside("0.8", PELTS),
        Pattern::new("lynx_variation", "Yearly variation of lynx", variation(lynx)).beside("0.66", PELTS),
        Pattern::new("lag", "Years by which the lynx follow", lag(hares, lynx, 4))
            .within(1.0..=3.0)
            .beside("1", PELTS),
        Pattern::new(
            "without_lynx",
            "That cycle without lynx, against with",
            ratio(cycle(safe_hares), cycle(hares)),
        )
        .within(..=0.33),
    ]
}
