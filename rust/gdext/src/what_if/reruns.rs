//! Trials of two branches.

use crate::convert::{self, int, problem};
use crate::records::{WealdEffect, objects};
use crate::world::WealdWorld;
use godot::prelude::*;
use weald_session::what_if::Trials;
use weald_sim::SpeciesId;

/// Runs two branches again and again with other luck, to tell whether they differ by more than chance.
///
/// Each trial runs both from where they parted, for three years or to the tick that was shown, whichever is later. Freeing this cancels what is left.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct WealdReruns {
    /// Whether spare cores do the work. Without them, as on the web, [method work] does. Read by [method start].
    #[var]
    #[init(val = true)]
    use_threads: bool,

    trials: Option<Trials>,
    species: Vec<String>,
}

#[godot_api]
impl WealdReruns {
    /// Begins `times` trials of two of a world's branches, of which the first is the control. Returns `""`, or why it cannot.
    #[func]
    fn start(&mut self, mut world: Gd<WealdWorld>, first: i64, second: i64, times: i64) -> GString {
        let session = &mut world.bind_mut().session;
        let threads = if self.use_threads { Trials::spare_threads() } else { 0 };
        let trials =
            session.try_again([first, second].map(convert::branch), times.try_into().unwrap_or(0), threads);
        problem(trials.map(|trials| {
            self.species =
                session.scene().into_iter().flat_map(convert::species_names).map(String::from).collect();
            self.trials = Some(trials);
        }))
    }

    /// Call it in every frame. It takes in the trials that have finished, and without threads it works on them for about half of the frame.
    #[func]
    fn work(&mut self) {
        self.trials.iter_mut().for_each(Trials::work);
    }

    /// Stops, and keeps the trials that have finished.
    #[func]
    fn cancel(&mut self) {
        self.trials.iter_mut().for_each(Trials::cancel);
    }

    /// Whether more trials are to come.
    #[func]
    fn is_running(&self) -> bool {
        self.trials.as_ref().is_some_and(Trials::is_running)
    }

    /// How many trials have finished.
    #[func]
    fn get_finished(&self) -> i64 {
        self.trials.as_ref().map_or(0, |trials| int(trials.finished() as u64))
    }

    /// The share of all the work that is done, from 0 to 1.
    #[func]
    fn get_progress(&self) -> f64 {
        self.trials.as_ref().map_or(0.0, Trials::progress)
    }

    /// At the pace so far, or -1 until there is one.
    #[func]
    fn get_seconds_left(&self) -> f64 {
        self.trials.as_ref().and_then(Trials::time_left).map_or(-1.0, |left| left.as_secs_f64())
    }

    /// Why the trials stopped by themselves before the last, or `""`.
    #[func]
    fn get_failure(&self) -> GString {
        problem(self.trials.as_ref().and_then(Trials::failure).map_or(Ok(()), Err))
    }

    /// The ticks at which each trial counts heads.
    #[func]
    fn get_ticks(&self) -> PackedInt64Array {
        self.trials.iter().flat_map(Trials::ticks).copied().map(int).collect()
    }

    /// What the finished trials say of each species, in the world's order.
    #[func]
    fn read_effects(&self) -> Array<Gd<WealdEffect>> {
        let Some(trials) = &self.trials else { return Array::new() };
        objects((0..=SpeciesId::MAX).zip(&self.species).map(|(id, name)| WealdEffect::of(trials, id, name)))
    }
}
