//! One world's contest. It is played twice from the same moment with the halves swapped, so that neither side is
//! favoured by who happens to be young, fat or the head of a pack.

use super::Score;
use crate::error::unless_stopped;
use crate::{Estimate, LabError};
use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use weald_sim::brain::{Brain, Coach, Genes};
use weald_sim::{EventKind, Id, Sex, SpeciesId, World};

const CHALLENGERS: usize = 0;
const RESIDENTS: usize = 1;
/// No animal has this id.
const NOBODY: Id = 0;

pub(super) struct Entrants<'a> {
    pub species: SpeciesId,
    pub brain: &'a Brain,
    /// The challengers take these in turn. With none, there is no contest.
    pub genes: &'a [Genes],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bout {
    mothers: u64,
    grandchildren: [u64; 2],
}

impl Entrants<'_> {
    pub fn meet(&self, world: &World, ticks: u64, stop: &AtomicBool) -> Result<Bout, LabError> {
        let of_the_species = world.animals().filter(|animal| animal.species == self.species);
        let mut animals: Vec<(bool, Id)> =
            of_the_species.map(|animal| (animal.sex == Sex::Female, animal.id)).collect();
        animals.sort_unstable();
        let mut bout = Bout::default();
        if !self.genes.is_empty() {
            bout.mothers = animals.iter().filter(|&&(is_female, _)| is_female).count() as u64;
            for half in 0..2 {
                self.play(world.clone(), &animals, half, (ticks, stop), &mut bout.grandchildren)?;
            }
        }
        Ok(bout)
    }

    /// Each newborn has its mother's mind.
    fn play(
        &self,
        mut world: World,
        animals: &[(bool, Id)],
        half: usize,
        (ticks, stop): (u64, &AtomicBool),
        grandchildren: &mut [u64; 2],
    ) -> Result<(), LabError> {
        let mut coach = Coach::driving(self.brain.clone(), Some(self.species));
        let (mut carriers, mut mothers, mut children) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        coach.choose(NOBODY, Genes::default());
        for (nth, &(is_female, id)) in animals.iter().enumerate() {
            let side = if nth % 2 == half { CHALLENGERS } else { RESIDENTS };
            if side == CHALLENGERS {
                let genes = self.genes[nth % self.genes.len()];
                carriers.insert(id, genes);
                coach.choose(id, genes);
            }
            mothers.extend(is_female.then_some((id, side)));
        }
        for _ in 0..ticks {
            unless_stopped(stop)?;
            let events = world.step_coached(&mut coach).iter().filter(|event| event.species == self.species);
            let births: Vec<(Id, Id)> = events
                .filter_map(|event| {
                    if let EventKind::Birth { mother } = event.kind { Some((event.id, mother)) } else { None }
                })
                .collect();
            for (id, mother) in births {
                if let Some(&genes) = carriers.get(&mother) {
                    carriers.insert(id, genes);
                    coach.choose(id, genes);
                }
                let parents = [Some(mother), world.vitals(id).and_then(|vitals| vitals.father)];
                parents
                    .iter()
                    .flatten()
                    .filter_map(|parent| children.get(parent))
                    .for_each(|&side: &usize| grandchildren[side] += 1);
                children.extend(mothers.get(&mother).map(|&side| (id, side)));
            }
            world.limit_passed().map_or(Ok(()), Err)?;
        }
        Ok(())
    }
}

pub(super) fn score(bouts: &[Bout]) -> Score {
    let held = || bouts.iter().filter(|bout| bout.mothers > 0);
    let sides = [CHALLENGERS, RESIDENTS];
    let [challengers, residents] =
        sides.map(|side| held().map(|bout| bout.grandchildren[side] as f64).collect::<Vec<_>>());
    Score {
        mothers: held().map(|bout| bout.mothers).sum(),
        grandchildren: sides.map(|side| held().map(|bout| bout.grandchildren[side]).sum()),
        ratio: Estimate::ratio(&challengers, &residents),
    }
}
