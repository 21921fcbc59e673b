//! Keeps the checkpoints of all branches within one budget.

use super::checkpoints::Rank;
use super::{BranchId, History};
use std::collections::{BTreeMap, BTreeSet};

impl History {
    /// The memory that checkpoints take. One that several branches share counts once.
    pub fn checkpoint_bytes(&self) -> usize {
        let saves = self.lines.values().flat_map(|line| line.checkpoints.iter());
        saves.map(|(_, save)| (save.identity(), save.len())).collect::<BTreeMap<_, _>>().values().sum()
    }

    /// Call it when the branch `active`, whose world is at the tick `watched`, has taken in a checkpoint.
    pub(super) fn thin(&mut self, active: BranchId, watched: u64, is_from_older_rules: bool) {
        let Some(line) = self.lines.get_mut(&active) else { return };
        line.checkpoints.thin(line.end, watched, line.pinned(is_from_older_rules));
        let budget = line.checkpoints.budget();
        if self.lines.len() == 1 {
            return;
        }
        let mut excess = self.checkpoint_bytes().saturating_sub(budget);
        if excess == 0 {
            return;
        }
        // A shared checkpoint frees nothing until every branch lets go, so it counts as its best use.
        let mut uses: BTreeMap<_, (Rank, usize)> = BTreeMap::new();
        for (&id, line) in &self.lines {
            let (watched, pinned) =
                (if id == active { watched } else { line.end }, line.pinned(is_from_older_rules));
            for (rank, _, save) in line.checkpoints.ranked(line.end, watched, pinned) {
                let rank = if id == active { rank } else { rank.of_an_idle_branch() };
                let (best, _) = uses.entry(save.identity()).or_insert((rank, save.len()));
                *best = std::cmp::max_by(*best, rank, Rank::compare);
            }
        }
        let mut uses: Vec<_> = uses.into_iter().filter(|(_, (rank, _))| !rank.is_pinned()).collect();
        uses.sort_by(|(_, (a, _)), (_, (b, _))| a.compare(b));
        let mut dropped = BTreeSet::new();
        for (identity, (_, bytes)) in uses {
            if excess > 0 {
                excess = excess.saturating_sub(bytes);
                dropped.insert(identity);
            }
        }
        for line in self.lines.values_mut() {
            line.checkpoints.retain(|save| !dropped.contains(&save.identity()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Place;
    use super::*;
    use weald_sim::{Census, Settings, World};

    const MONTH: u64 = weald_sim::Tempo::USUAL.ticks_per_month();
    const YEAR: u64 = weald_sim::Tempo::USUAL.ticks_per_year();

    const CENTURY: u64 = 100 * YEAR;

    /// Takes a branch to the end of the century, with a census every month and made-up saves of `size` bytes.
    fn live(history: &mut History, id: BranchId, census: &Census, size: usize) {
        for tick in (history.lines[&id].end + MONTH..=CENTURY).step_by(MONTH as usize) {
            let line = history.lines.get_mut(&id).unwrap();
            line.end = tick;
            line.record.note(Census { tick, ..census.clone() });
            if line.checkpoints.is_due(tick) {
                let mut save = vec![0; size];
                save[..8].copy_from_slice(&(tick << 8 | u64::from(id.0)).to_le_bytes());
                line.checkpoints.insert(tick, save.into());
                history.thin(id, tick, false);
            }
            if tick.is_multiple_of(YEAR) {
                assert!(history.checkpoint_bytes() <= History::USUAL_BUDGET, "{id:?} at tick {tick}");
            }
        }
    }

    #[test]
    fn twenty_branches_of_a_century_keep_the_memory_bound_and_each_its_last_ten_years() {
        // The size of the default world's save once it has filled its land.
        const SIZE: usize = 130_000;
        let world = World::new(Settings::built_in("forest").unwrap(), 1).unwrap();
        let (mut history, census) = (History::new(&world, History::USUAL_BUDGET), world.census());
        live(&mut history, BranchId::TRUNK, &census, SIZE);
        let alone = history.checkpoint_bytes();
        assert!(21 * alone > History::USUAL_BUDGET, "the branches would fit with no thinning");
        for number in 1..=20 {
            let (id, before) = (BranchId(number), history.checkpoint_bytes());
            let place = Place {
                id,
                parent: Some(BranchId::TRUNK),
                forked_at: u64::from(number) * YEAR,
                ..Place::default()
            };
            history.lines.insert(id, history.lines[&BranchId::TRUNK].fork(place));
            assert_eq!(history.checkpoint_bytes(), before, "a new branch costs no checkpoint");
            live(&mut history, id, &census, SIZE);
        }

        assert!(history.checkpoint_bytes() > History::USUAL_BUDGET - 2 * SIZE, "the budget is used");
        let censuses: usize = history.branches().map(|branch| branch.record.censuses().count()).sum();
        let records = censuses * (size_of::<Census>() + size_of_val(&census.species[..]));
        assert!(censuses > 21 * 1200 && history.checkpoint_bytes() + records < 200_000_000);
        for line in history.lines.values() {
            let ticks: Vec<u64> = line.checkpoints.iter().map(|(tick, _)| tick).collect();
            assert!((90..=100).all(|year| ticks.contains(&(year * YEAR))), "{:?}", line.place);
            assert!(
                ticks[0] == 0 && ticks.windows(2).all(|pair| pair[1] - pair[0] <= 16 * YEAR),
                "{ticks:?}"
            );
        }
    }
}
