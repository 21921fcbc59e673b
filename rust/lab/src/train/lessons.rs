//! Gathers one round's lessons, from training layouts and from live worlds.

use super::Request;
use super::layouts::Split;
use crate::error::{LabError, refused, unless_stopped};
use crate::scenarios::Scenario;
use rand::Rng;
use rayon::prelude::*;
use std::sync::atomic::AtomicBool;
use weald_sim::brain::{Brain, Coach, Lesson};
use weald_sim::{Settings, World};

/// Each with about how many lessons it gives for each species and month.
const LIVE_WORLDS: [(&str, f64); 4] =
    [("planet@1", 250.0), ("planet@1", 250.0), ("planet@2", 250.0), ("forest@1", 1000.0)];
const THOUGHTS_A_MONTH: f64 = 60.0;
/// About how many lessons a layout gives, at most. A failure has more to teach than a success.
const FROM_A_SUCCESS: usize = 40;
const FROM_A_FAILURE: usize = 200;

/// With no pupil, the teacher drives.
pub(super) fn gather(
    request: &Request,
    round: u32,
    pupil: Option<&Brain>,
    stop: &AtomicBool,
) -> Result<Vec<Lesson>, LabError> {
    let mut layouts =
        (Split::Training.layouts(&request.filters, request.layouts, request.draw("layouts", round)))
            .map_err(refused)?;
    if pupil.is_none() {
        let bases = Scenario::matching(&request.filters, None).map_err(refused)?;
        layouts.extend(bases.into_iter().filter(|base| Split::of(base) == Split::Training));
    }
    let live = |(number, &(name, quota)): (usize, &(&str, f64))| {
        from_a_world(request, name, quota, round * LIVE_WORLDS.len() as u32 + number as u32, pupil, stop)
    };
    let (lived, staged): (Result<Vec<_>, _>, Result<Vec<_>, _>) = rayon::join(
        || LIVE_WORLDS.par_iter().enumerate().map(live).collect(),
        || {
            layouts
                .par_iter()
                .map(|layout| unless_stopped(stop).map(|()| from_a_layout(layout, pupil)))
                .collect()
        },
    );
    Ok(lived?.into_iter().chain(staged?).flatten().collect())
}

fn from_a_layout(layout: &Scenario, pupil: Option<&Brain>) -> Vec<Lesson> {
    let mut coach =
        Coach::teaching(pupil.cloned(), Some(layout.species_id()), layout.layout_hash()).ungated();
    let outcome = layout.play_coached(layout.world(), &mut coach);
    let lessons: Vec<Lesson> = coach.lessons().collect();
    let most = if outcome.passed { FROM_A_SUCCESS } else { FROM_A_FAILURE };
    let mut rng: rand::rngs::SmallRng = rand::SeedableRng::seed_from_u64(layout.layout_hash());
    let share = (most as f64 / lessons.len() as f64).min(1.0);
    lessons.into_iter().filter(|_| rng.random_bool(share)).collect()
}

/// A rare species gives as many lessons as a common one.
fn from_a_world(
    request: &Request,
    name: &str,
    quota: f64,
    number: u32,
    pupil: Option<&Brain>,
    stop: &AtomicBool,
) -> Result<Vec<Lesson>, LabError> {
    let (seed, mut rng) = (request.draw("world", number), request.rng("sample", number));
    let mut world =
        Settings::built_in(name).and_then(|settings| World::new(settings, seed)).map_err(refused)?;
    let (mut coach, mut lessons) = (Coach::teaching(pupil.cloned(), None, seed).ungated(), Vec::new());
    for _ in 0..u64::from(request.months) * world.tempo().ticks_per_month() {
        unless_stopped(stop)?;
        world.step_coached(&mut coach);
        world.limit_passed().map_or(Ok(()), Err)?;
        let thoughts = |lesson: &Lesson| f64::from(world.head_count(lesson.species)) * THOUGHTS_A_MONTH;
        lessons.extend(coach.lessons().filter(|lesson| rng.random::<f64>() * thoughts(lesson) < quota));
    }
    Ok(lessons)
}
