//! The stages, in order.

use super::checkpoint::Checkpoint;
use super::exam::{grade, outcomes, rounded};
use super::layouts::Split;
use super::{Grades, Model, Progress, Report, Request, Stage, Step, evolution, lessons};
use crate::error::{LabError, refused, unless_stopped, write};
use crate::plot;
use crate::scenarios::Scenario;
use rayon::prelude::*;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use weald_sim::brain::{Brain, Lesson};

/// Layouts of each scenario. With these, every species has over 500 for the test.
const VALIDATION_LAYOUTS: u32 = 6;
pub(super) const TEST_LAYOUTS: u32 = 12;
/// The peak learning rate in imitation, and the share of it that is left by the last round.
const RATE: (f64, f64) = (0.02, 0.2);
/// How many lessons a loss is measured on.
const SAMPLE: usize = 8000;
/// A generation plays one layout of each scenario, and those of this many more that its champion fails.
const SEARCHED_LAYOUTS: u32 = 4;
/// Fitness lost for each unit of loss. No scenario tests nursing, grazing or keeping a territory, and
/// this keeps evolution from giving them up.
const FORGETTING: f64 = 0.2;

struct Training<'a, F> {
    request: &'a Request,
    checkpoint: Checkpoint,
    validation: Vec<Scenario>,
    lessons: Vec<Lesson>,
    stop: &'a AtomicBool,
    tell: F,
}

/// Trains into a folder, carrying on from any checkpoint there.
pub fn train(
    request: &Request,
    folder: &Path,
    tell: impl FnMut(Progress) + Send,
) -> Result<Report, LabError> {
    train_until(request, folder, &AtomicBool::new(false), tell)
}

/// The same, but once `stop` is set it ends with [`LabError::Stopped`].
pub fn train_until(
    request: &Request,
    folder: &Path,
    stop: &AtomicBool,
    tell: impl FnMut(Progress) + Send,
) -> Result<Report, LabError> {
    let least =
        [("layouts", request.layouts, 1), ("steps", request.steps, 1), ("population", request.population, 2)];
    if let Some((name, given, least)) = least.into_iter().find(|(_, given, least)| given < least) {
        return Err(refused(format!("`{name}` must be at least {least}, not {given}")));
    }
    let validation = Split::Validation.layouts(&request.filters, VALIDATION_LAYOUTS, 0).map_err(refused)?;
    let checkpoint = Checkpoint::open(folder, request)?;
    let mut training = Training { request, checkpoint, validation, lessons: Vec::new(), stop, tell };
    (training.tell)(Progress::Resumed(training.checkpoint.steps.len()));
    rayon::ThreadPoolBuilder::new().num_threads(request.threads).build()?.install(|| {
        (0..=request.rounds).try_for_each(|round| training.teach(round))?;
        let done = training.checkpoint.steps.len() as u32 - request.rounds - 1;
        (done + 1..=request.generations).try_for_each(|generation| training.evolve(generation))?;
        training.test()
    })
}

impl<F: FnMut(Progress)> Training<'_, F> {
    /// Round 0 is imitation. In the others the last round's brain drives.
    fn teach(&mut self, round: u32) -> Result<(), LabError> {
        let (request, steps) = (self.request, &self.checkpoint.steps);
        let pupil = round.checked_sub(1).map(|last| &steps[last as usize].1);
        self.lessons.extend(lessons::gather(request, round, pupil, self.stop)?);
        if (round as usize) < steps.len() {
            return Ok(());
        }
        let rng = &mut request.rng("fit", round);
        let model = pupil.map_or_else(|| Model::at_random(rng), Model::of)?;
        let peak = RATE.0 * RATE.1.powf(f64::from(round) / f64::from(request.rounds.max(1)));
        model.fit(&self.lessons, request.steps, peak, rng, self.stop)?;
        self.record(
            if round == 0 { Stage::Imitated } else { Stage::Coached },
            round.max(1),
            model.brain()?.ungated(),
        )
    }

    fn evolve(&mut self, generation: u32) -> Result<(), LabError> {
        let (request, checkpoint) = (self.request, &self.checkpoint);
        let founder =
            Vec::from_iter(checkpoint.best(Stage::Coached).or(checkpoint.best(Stage::Imitated)).cloned());
        let parents: &Vec<_> = if checkpoint.parents.is_empty() { &founder } else { &checkpoint.parents };
        let brains =
            evolution::breed(parents, request.population as usize, &mut request.rng("breed", generation))
                .map_err(refused)?;

        let fresh = |purpose, each| {
            Split::Training.layouts(&request.filters, each, request.draw(purpose, generation))
        };
        let searched = fresh("searched", SEARCHED_LAYOUTS).map_err(refused)?;
        let verdicts = outcomes(&searched, &parents[..1], self.stop)?;
        let mut layouts = fresh("generation", 1).map_err(refused)?;
        layouts.extend(
            searched.into_iter().zip(verdicts).filter(|(_, of)| !of[0].passed).map(|(layout, _)| layout),
        );

        let mut ranked = Vec::new();
        for (grades, brain) in grade(&layouts, &brains, self.stop)?.into_iter().zip(brains) {
            ranked.push((grades.fitness - FORGETTING * self.loss(&brain)?, brain));
        }
        ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        self.checkpoint.parents = ranked.into_iter().map(|(_, brain)| brain).collect();
        self.record(Stage::Evolved, generation, self.checkpoint.parents[0].clone())
    }

    fn loss(&self, brain: &Brain) -> Result<f64, LabError> {
        let sample: Vec<&Lesson> = self.lessons.iter().step_by(self.lessons.len() / SAMPLE + 1).collect();
        Ok(rounded(Model::of(brain)?.loss(&sample)?.to_scalar::<f32>()?.into()))
    }

    fn record(&mut self, stage: Stage, number: u32, brain: Brain) -> Result<(), LabError> {
        let validation = grade(&self.validation, std::slice::from_ref(&brain), self.stop)?.remove(0);
        let step = Step { stage, number, loss: self.loss(&brain)?, validation };
        self.checkpoint.keep(step.clone(), brain)?;
        self.write_results(stage)?;
        (self.tell)(Progress::Step(&step));
        Ok(())
    }

    /// Writes a stage's best brain so far, and the plot.
    fn write_results(&self, stage: Stage) -> Result<(), LabError> {
        let checkpoint = &self.checkpoint;
        checkpoint
            .best(stage)
            .map(|brain| write(&checkpoint.brain_file(stage), &brain.to_bytes()))
            .transpose()?;
        let steps: Vec<_> = checkpoint.steps.iter().map(|(step, _)| step).collect();
        write(&checkpoint.plot_file(), plot::learning::curve(&steps).as_bytes())
    }

    /// Nothing is chosen after this, so the test layouts play no part in any choice.
    fn test(&self) -> Result<Report, LabError> {
        let checkpoint = &self.checkpoint;
        let layouts = Split::Test.layouts(&self.request.filters, TEST_LAYOUTS, 0).map_err(refused)?;
        let (stages, brains): (Vec<Stage>, Vec<Brain>) =
            Stage::ALL.into_iter().filter_map(|stage| Some((stage, checkpoint.best(stage)?.clone()))).unzip();
        stages.iter().try_for_each(|&stage| self.write_results(stage))?;
        let graded = stages.into_iter().zip(grade(&layouts, &brains, self.stop)?);
        let by_the_rules = layouts.par_iter().map(|layout| unless_stopped(self.stop).map(|()| layout.play()));
        Ok(Report {
            stages: graded.map(|(stage, grades)| (stage, checkpoint.brain_file(stage), grades)).collect(),
            teacher: Grades::of(&layouts, &by_the_rules.collect::<Result<Vec<_>, _>>()?),
            plot: checkpoint.plot_file(),
        })
    }
}
