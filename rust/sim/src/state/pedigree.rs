//! Who descends from whom, and so how closely two animals are related.

use crate::units::Id;
use serde::Serialize;
use std::collections::BTreeMap;

/// The animals of one species that have bred, in order of id. Anyone else counts as unrelated to all before it.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Pedigree {
    pub ancestors: Vec<Ancestor>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Ancestor {
    pub id: Id,
    pub mother: Option<Id>,
    pub father: Option<Id>,
    pub inbreeding: f32,
}

impl Ancestor {
    fn parents(&self) -> impl Iterator<Item = Id> + use<> {
        [self.mother, self.father].into_iter().flatten()
    }
}

impl Pedigree {
    fn place(&self, id: Id) -> Result<usize, usize> {
        self.ancestors.binary_search_by_key(&id, |ancestor| ancestor.id)
    }

    fn get(&self, id: Id) -> Ancestor {
        let stranger = Ancestor { id, mother: None, father: None, inbreeding: 0.0 };
        self.place(id).map_or(stranger, |place| self.ancestors[place])
    }

    pub fn enrol(&mut self, ancestor: Ancestor) {
        if let Err(place) = self.place(ancestor.id) {
            self.ancestors.insert(place, ancestor);
        }
    }

    /// The chance that a gene drawn from each is a copy of one ancestor's: the inbreeding of their young.
    ///
    /// Each ancestor adds the variation that first arose in it, times the share of each animal's genes that came
    /// through it. Parents have lower ids than their young, so taking the highest first visits each only once.
    pub fn kinship(&self, first: Id, second: Id) -> f32 {
        let mut shares = BTreeMap::from([(first, [1.0, 0.0])]);
        shares.entry(second).or_insert([0.0; 2])[1] = 1.0;
        let mut relatedness = 0.0;
        while let Some((id, [of_first, of_second])) = shares.pop_last() {
            let ancestor = self.get(id);
            if of_first * of_second > 0.0 {
                relatedness += of_first * of_second * self.variation_new_in(&ancestor);
            }
            for parent in ancestor.parents() {
                let theirs = shares.entry(parent).or_insert([0.0; 2]);
                *theirs = [theirs[0] + of_first / 2.0, theirs[1] + of_second / 2.0];
            }
        }
        (relatedness / 2.0_f64).clamp(0.0, 1.0) as f32
    }

    fn variation_new_in(&self, ancestor: &Ancestor) -> f64 {
        let own = if ancestor.parents().count() == 2 { 0.0 } else { ancestor.inbreeding };
        let inherited: f32 = ancestor.parents().map(|parent| (1.0 + self.get(parent).inbreeding) / 4.0).sum();
        f64::from(1.0 + own - inherited)
    }

    /// Keeps those that are fewer than `generations` above any of some animals.
    pub fn prune(&mut self, from: impl Iterator<Item = Id>, generations: u32) {
        let (mut kept, mut generation) = (vec![false; self.ancestors.len()], from.collect::<Vec<_>>());
        for _ in 0..generations {
            let places = generation.iter().filter_map(|&id| self.place(id).ok());
            let new = places.filter(|&place| !std::mem::replace(&mut kept[place], true));
            generation = new.flat_map(|place| self.ancestors[place].parents()).collect();
        }
        let mut kept = kept.into_iter();
        self.ancestors.retain(|_| kept.next() == Some(true));
    }

    /// Saves are held to this, without which [`Self::kinship`] might not end.
    pub fn is_possible(&self) -> bool {
        let is_sound = |ancestor: &Ancestor| {
            ancestor.parents().all(|parent| parent < ancestor.id)
                && (0.0..=1.0).contains(&ancestor.inbreeding)
        };
        self.ancestors.is_sorted_by(|a, b| a.id < b.id) && self.ancestors.iter().all(is_sound)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Animals 1 and 2 are strangers, and each later pair are the young of the pair before.
    fn siblings_mated(generations: Id) -> Pedigree {
        let mut pedigree = Pedigree::default();
        for (mother, father) in (0..generations).map(|nth| (2 * nth + 1, 2 * nth + 2)) {
            let inbreeding = pedigree.kinship(mother, father);
            for id in [mother + 2, father + 2] {
                pedigree.enrol(Ancestor { id, mother: Some(mother), father: Some(father), inbreeding });
            }
        }
        pedigree
    }

    #[test]
    fn mating_siblings_again_and_again_gives_wrights_series() {
        let pedigree = siblings_mated(6);
        let series = [3, 5, 7, 9, 11, 13].map(|id| pedigree.get(id).inbreeding);
        assert_eq!(series, [0.0, 0.25, 0.375, 0.5, 0.59375, 0.671875]);
    }

    #[test]
    fn other_relatives_have_their_textbook_kinship() {
        let mut pedigree = siblings_mated(1);
        for (id, mother, father) in [(10, 1, 7), (11, 3, 8), (12, 9, 4)] {
            pedigree.enrol(Ancestor { id, mother: Some(mother), father: Some(father), inbreeding: 0.0 });
        }
        let [parent, half_sibling, cousin, stranger] =
            [(1, 3), (3, 10), (11, 12), (7, 12)].map(|(first, second)| pedigree.kinship(first, second));
        assert_eq!([parent, half_sibling, cousin, stranger], [0.25, 0.125, 0.0625, 0.0]);
    }

    #[test]
    fn pruning_forgets_only_the_oldest_generations() {
        let mut pedigree = siblings_mated(6);
        pedigree.prune([13].into_iter(), 3);
        assert_eq!(pedigree.ancestors.iter().map(|it| it.id).collect::<Vec<_>>(), [9, 10, 11, 12, 13]);
    }
}
