//! The model lives the trial's years by itself, and a few rates are nudged until its numbers follow the trial's.
//! Small errors in one month's flows add up over many, and patches are smaller than the trial and more prone to chance.

use super::diary::Diary;
use crate::coarse::founders;
use crate::coarse::model::{self, Books, Happened, Month, Range, Scene, flows};
use crate::state::{PATCH, Rates, Record, Rulebook, SpeciesRates};
use crate::units::Cause;
use crate::units::chance::{Chance, Dice, Purpose};
use crate::units::energy::{Energy, share};
use crate::units::time::Tick;

const REHEARSAL: Purpose = Purpose::named("rehearsal");
/// With fewer, chance would decide which nudges are kept.
const PATCHES: usize = 100;
/// They lie in a coil, ten to a turn, so that none is at an edge.
const NEIGHBOURS: [usize; 4] = [1, 10, PATCHES - 1, PATCHES - 10];
/// Numbers are compared as their means over the whole trial, and over each of this many parts of it.
const PERIODS: usize = 4;
/// The whole counts this many times as much as all the parts together, since chance moves it less.
const WHOLE: f32 = 4.0;
/// The factors by which a rate is tried higher and lower, in turn.
const NUDGES: [f32; 5] = [1.25, 1.12, 1.06, 1.06, 1.03];
/// What the square of a rate's change costs, beside that of an error in a mean. Both are logarithms.
const RELUCTANCE: f32 = 0.05;

/// How many times each correction of the hunters' rates is made.
const CORRECTIONS: u32 = 3;

const NUDGED: [fn(&mut SpeciesRates) -> &mut [f32]; 3] = [
    |rates| std::slice::from_mut(&mut rates.fertility),
    |rates| std::slice::from_mut(&mut rates.burn),
    |rates| rates.catching.as_flattened_mut(),
];

/// One species' years, on as much land as the trial had.
#[derive(Clone, Copy, Default)]
struct Years {
    /// For each period, the sum of its monthly numbers.
    heads: [f32; PERIODS],
    starved: f32,
}

impl Years {
    fn all_heads(&self) -> f32 {
        self.heads.iter().sum()
    }
}

pub(super) fn refine(book: &Rulebook, diary: &Diary, mut rates: Rates) -> Rates {
    let (months, mut truth) = (diary.months().count(), vec![Years::default(); book.kinds.len()]);
    for (nth, (month, _)) in diary.months().enumerate() {
        for ((years, record), notes) in truth.iter_mut().zip(&month.records).zip(&month.species) {
            years.heads[nth * PERIODS / months] += record.count as f32;
            years.starved += notes.deaths[Cause::Starvation as usize].iter().sum::<f32>();
        }
    }
    let correct_hunters = |rates: &mut Rates, correct: fn(&mut SpeciesRates, Years, Years)| {
        for _ in 0..CORRECTIONS {
            for (species, found) in rehearse(book, diary, rates).into_iter().enumerate() {
                if book.kinds[species].grazing.is_none() {
                    correct(&mut rates.species[species], found, truth[species]);
                }
            }
        }
    };
    correct_hunters(&mut rates, correct_starving);
    rates = nudge(rates, |rates| distance(&rehearse(book, diary, rates), &truth));
    correct_hunters(&mut rates, correct_fertility);
    rates
}

/// A patch's hunters feast and fast together, so their mean hunger strays much further than a whole trial's.
fn correct_starving(rates: &mut SpeciesRates, found: Years, truth: Years) {
    let risk = |years: Years| (years.starved + 1.0) / (years.all_heads() + 1.0);
    scale(&mut rates.starving, (risk(truth) / risk(found)).min(1.0));
}

/// Nudges leave the hunters' mean a little off, and it follows their births. The first period is left out, because
/// founders lose members while they seek mates and land, and a settled world should not be held down for that.
fn correct_fertility(rates: &mut SpeciesRates, found: Years, truth: Years) {
    let settled = |years: Years| years.heads[1..].iter().sum::<f32>() + 1.0;
    let shortfall = settled(truth) / settled(found);
    scale(std::slice::from_mut(&mut rates.fertility), shortfall.sqrt().clamp(1.0 / NUDGES[2], NUDGES[2]));
}

fn scale(rates: &mut [f32], factor: f32) {
    rates.iter_mut().for_each(|rate| *rate = (*rate * factor).min(Rates::MOST));
}

fn nudge(mut rates: Rates, error_of: impl Fn(&Rates) -> f32) -> Rates {
    let (mut changes, mut error) = (vec![0.0_f32; rates.species.len() * NUDGED.len()], error_of(&rates));
    for nudge in NUDGES {
        for (number, change) in changes.iter_mut().enumerate() {
            for factor in [nudge, 1.0 / nudge] {
                let (mut tried, changed) = (rates.clone(), *change + libm::logf(factor));
                scale(NUDGED[number % NUDGED.len()](&mut tried.species[number / NUDGED.len()]), factor);
                if tried == rates {
                    break;
                }
                let found = error_of(&tried);
                if found + RELUCTANCE * changed * changed < error + RELUCTANCE * *change * *change {
                    (rates, error, *change) = (tried, found, changed);
                    break;
                }
            }
        }
    }
    rates
}

fn distance(found: &[Years], truth: &[Years]) -> f32 {
    let of_species = |(found, truth): (&Years, &Years)| {
        let [all_found, all_true] = [found, truth].map(Years::all_heads);
        // With this added, a species that dies out cannot count for more than all the others.
        let floor = 1.0 + all_true / 50.0;
        let square_of_gap = |found: f32, truth: f32| {
            let gap = libm::logf((found + floor) / (truth + floor));
            gap * gap
        };
        let by_period =
            found.heads.into_iter().zip(truth.heads).map(|(found, truth)| square_of_gap(found, truth));
        WHOLE * square_of_gap(all_found, all_true) + by_period.sum::<f32>() / PERIODS as f32
    };
    found.iter().zip(truth).map(of_species).sum()
}

fn rehearse(book: &Rulebook, diary: &Diary, rates: &Rates) -> Vec<Years> {
    let (months, kinds) = (diary.months().count(), &book.kinds[..]);
    let (mut sums, books) = (vec![Years::default(); kinds.len()], &mut Books::new(kinds.len()));
    let (mut patches, mut before) = (Vec::new(), Vec::new());
    for (nth, (month, next)) in diary.months().enumerate() {
        let (area, whole) = ((PATCH * PATCH) as f32, month.scene(book, rates));
        let part = |amount: Energy| share(amount, area / month.range.area);
        let range = Range {
            area,
            grass: part(month.range.grass),
            capacity: part(month.range.capacity),
            ..month.range
        };
        let grown = part((next.sunlight.inflow - month.sunlight.inflow) as Energy);
        for patch in 0..PATCHES {
            let dice = &mut Dice::new(0, REHEARSAL, patch as u32, month.tick);
            if nth == 0 {
                let first: Vec<Record> =
                    kinds.iter().map(|kind| founders::record(kind, area, dice)).collect();
                patches.push((range.grass, first));
            }
            let (grass, records) = &mut patches[patch];
            records.clone_into(&mut before);
            // Like the world's own patches, they keep their months at different times.
            let tick = month.tick + (next.tick - month.tick) * patch as Tick / PATCHES as Tick;
            let scene = Scene { tick, range: Range { grass: *grass, ..range }, records: &before, ..whole };
            Month { scene, records, grass, books, dice }.live();
            let unused =
                flows::unused_sunlight(Range { grass: *grass, ..range }.fullness(), rates.patchiness);
            *grass = (*grass + grown - share(grown, unused)).min(range.capacity);
            for (species, kind) in kinds.iter().enumerate() {
                sums[species].heads[nth * PERIODS / months] += before[species].count as f32;
                model::grow_up(&mut records[species], kind, tick, dice);
            }
        }
        let dice = &mut Dice::new(0, REHEARSAL, PATCHES as u32, month.tick);
        for (patch, species) in
            (0..PATCHES).flat_map(|patch| (0..kinds.len()).map(move |species| (patch, species)))
        {
            let migrants = patches[patch].1[species].send_off(rates.species[species].roaming, dice);
            patches[(patch + NEIGHBOURS[dice.below(4) as usize]) % PATCHES].1[species].take_in(migrants);
        }
    }
    let trial = diary.months().next().map_or(0.0, |(month, _)| month.range.area);
    let part = trial / (PATCHES as u32 * PATCH * PATCH) as f32;
    let years = |(years, happened): (Years, &Happened)| Years {
        heads: years.heads.map(|heads| heads * part),
        starved: happened.deaths[Cause::Starvation as usize].iter().sum::<u64>() as f32 * part,
    };
    sums.into_iter().zip(&books.species).map(years).collect()
}
