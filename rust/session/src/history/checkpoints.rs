//! Saves of past moments, ever further apart with age.

use crate::library::Part;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::thread::{self, JoinHandle};
use weald_sim::{Tempo, World};

/// A replay costs by the tick, so checkpoints are this far apart whatever a world's own year is.
const YEAR: u64 = Tempo::USUAL.ticks_per_year();
const QUARTER: u64 = YEAR / 4;
/// A checkpoint is kept until it is this many times as old as the gap that it bridges:
/// quarters for 8 years, half years for 16, years for 32, and so on.
const DENSITY: f64 = 32.0;
/// Around a moment that is being watched again the same pattern forms, this much narrower.
const NARROWER: u64 = 4;
/// Yearly checkpoints this young put all of the last ten years within a year's replay.
const RECENT: u64 = 11 * YEAR;
/// A save larger than this takes long enough to be seen, so it is made only once a year, and on a thread.
const HEAVY: usize = 1 << 20;

pub(crate) struct Checkpoints {
    saves: BTreeMap<u64, Part>,
    budget: usize,
    /// A heavy save that is still being made, with its tick.
    packing: Option<(u64, JoinHandle<Part>)>,
}

impl Checkpoints {
    pub fn new(budget: usize) -> Self {
        Self { saves: BTreeMap::new(), budget, packing: None }
    }

    /// Another holder of the same saves.
    pub fn shared(&self) -> Self {
        Self { saves: self.saves.clone(), budget: self.budget, packing: None }
    }

    pub fn budget(&self) -> usize {
        self.budget
    }

    pub fn retain(&mut self, is_wanted: impl Fn(&Part) -> bool) {
        self.saves.retain(|_, save| is_wanted(save));
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u64, &Part)> {
        self.saves.iter().map(|(&tick, save)| (tick, save))
    }

    pub fn has_room_for(&self, tick: u64) -> bool {
        self.budget > 0 && !self.saves.contains_key(&tick)
    }

    pub fn is_due(&self, tick: u64) -> bool {
        tick.is_multiple_of(QUARTER)
            && self.has_room_for(tick)
            && (tick.is_multiple_of(YEAR) || !self.are_heavy())
    }

    fn are_heavy(&self) -> bool {
        self.saves.values().next_back().is_some_and(|save| save.len() > HEAVY)
    }

    /// Sets a thread to save a copy of a heavy world, and says whether it did. A browser has no threads.
    pub fn start_packing(&mut self, world: &World) -> bool {
        if !self.are_heavy() || cfg!(target_family = "wasm") {
            return false;
        }
        let copy = world.clone();
        let job = thread::Builder::new().spawn(move || copy.save().into());
        self.packing = job.ok().map(|job| (world.tick(), job));
        self.packing.is_some()
    }

    pub fn is_packed(&self) -> bool {
        self.packing.as_ref().is_some_and(|(_, job)| job.is_finished())
    }

    /// Waits for the save that is being made, if any, and takes it in. Says whether there was one.
    pub fn finish_packing(&mut self) -> bool {
        let Some((tick, job)) = self.packing.take() else { return false };
        // Without it a seek only replays further.
        self.saves.extend(job.join().ok().map(|save| (tick, save)));
        true
    }

    pub fn insert(&mut self, tick: u64, save: Part) {
        self.saves.insert(tick, save);
    }

    pub fn cut_after(&mut self, tick: u64) {
        self.saves.retain(|&kept, _| kept <= tick);
        self.packing.take_if(|(packed, _)| *packed > tick);
    }

    /// Drops those that have grown too old, then the least useful until the rest fit the budget.
    /// The one at `pinned` cannot be made again, and stays whatever it costs.
    pub fn thin(&mut self, end: u64, watched: u64, pinned: Option<u64>) {
        let ranks = self.ranked(end, watched, pinned).map(|(rank, tick, _)| (rank, tick));
        let mut ranked: Vec<(Rank, u64)> = ranks.filter(|(rank, _)| !rank.is_pinned()).collect();
        ranked.sort_by(|(a, _), (b, _)| a.compare(b));
        let mut bytes: usize = self.saves.values().map(Part::len).sum();
        for (rank, tick) in ranked {
            if rank.worth * DENSITY < 1.0 || bytes > self.budget {
                bytes -= self.saves.remove(&tick).map_or(0, |save| save.len());
            }
        }
    }

    /// How useful each is, to a line that ends at `end` and is being watched at `watched`.
    pub fn ranked(
        &self,
        end: u64,
        watched: u64,
        pinned: Option<u64>,
    ) -> impl Iterator<Item = (Rank, u64, &Part)> {
        self.iter().enumerate().map(move |(index, (tick, save))| {
            let rank = Rank::of(tick, end, watched, index == 0);
            (if Some(tick) == pinned { Rank { need: Need::Pinned, ..rank } } else { rank }, tick, save)
        })
    }
}

/// The first to go come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Spare,
    /// It serves the last ten years of a branch that nobody is watching.
    RecentElsewhere,
    /// It serves the last ten years.
    Recent,
    Pinned,
}

#[derive(Clone, Copy)]
pub(crate) struct Rank {
    need: Need,
    /// The gap that it bridges, over its age.
    worth: f64,
}

impl Rank {
    pub fn compare(&self, other: &Self) -> Ordering {
        self.need.cmp(&other.need).then(self.worth.total_cmp(&other.worth))
    }

    pub fn is_pinned(self) -> bool {
        self.need == Need::Pinned
    }

    pub fn of_an_idle_branch(self) -> Self {
        if self.need == Need::Recent { Self { need: Need::RecentElsewhere, ..self } } else { self }
    }

    fn of(tick: u64, end: u64, watched: u64, first: bool) -> Self {
        let age = end.saturating_sub(tick);
        let is_recent = (first || tick.is_multiple_of(YEAR)) && age <= RECENT;
        let worth = if first || age == 0 {
            f64::INFINITY
        } else if tick.is_multiple_of(QUARTER) {
            let gap = QUARTER << (tick / QUARTER).trailing_zeros();
            gap as f64 / age.min(tick.abs_diff(watched).saturating_mul(NARROWER)).max(1) as f64
        } else {
            // It marked the present, which has moved on.
            0.0
        };
        Self { need: if is_recent { Need::Recent } else { Need::Spare }, worth }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::History;
    use weald_sim::Settings;

    /// Lives `years` with saves of `size` bytes, checking the budget and the last ten years all the way.
    fn live(years: u64, size: usize) -> Checkpoints {
        let save = Part::from(vec![0; size]);
        let mut checkpoints = Checkpoints::new(History::USUAL_BUDGET);
        for now in (0..=years * YEAR).step_by(QUARTER as usize) {
            if checkpoints.is_due(now) {
                checkpoints.insert(now, save.clone());
                checkpoints.thin(now, now, None);
            }
            assert!(checkpoints.saves.len() * size <= History::USUAL_BUDGET, "at tick {now}");
            for target in (now.saturating_sub(10 * YEAR)..=now).step_by(QUARTER as usize) {
                let target = target + QUARTER - 1;
                assert!(replay(&checkpoints, target) < YEAR, "at tick {now}, seeking {target}");
            }
        }
        checkpoints
    }

    fn replay(checkpoints: &Checkpoints, target: u64) -> u64 {
        target - checkpoints.saves.range(..=target).next_back().expect("the first is kept").0
    }

    #[test]
    fn centuries_of_the_default_world_thin_out_with_age() {
        let mut world = World::new(Settings::built_in("forest").unwrap(), 1).unwrap();
        for _ in 0..YEAR / 2 {
            world.step();
        }
        let size = world.save().len();
        let checkpoints = live(443, size);
        assert!(checkpoints.saves.len() < 140, "{} of 1,773 are kept", checkpoints.saves.len());
        for age in 1..443 {
            let ticks = replay(&checkpoints, (443 - age) * YEAR - 1);
            assert!(ticks <= QUARTER.max(age * YEAR / 14), "{ticks} ticks of replay, {age} years back");
        }
    }

    #[test]
    fn a_world_with_huge_saves_keeps_the_budget_and_the_last_ten_years() {
        let size = 12_000_000;
        assert_eq!(live(443, size).saves.len(), History::USUAL_BUDGET / size);
    }

    #[test]
    fn an_old_moment_that_is_watched_again_gets_close_checkpoints() {
        let mut checkpoints = live(443, 1);
        let target = 111 * YEAR;
        assert!(replay(&checkpoints, target - 1) > 8 * YEAR);
        for now in (96 * YEAR..=target).step_by(QUARTER as usize) {
            checkpoints.insert(now, Part::from(vec![0]));
            checkpoints.thin(443 * YEAR, now, None);
        }
        assert!(replay(&checkpoints, target - YEAR - 1) < QUARTER);
        assert!(replay(&checkpoints, 433 * YEAR - 1) < YEAR);
    }
}
