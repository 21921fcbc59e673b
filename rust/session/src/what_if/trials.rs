//! Many trials in the background, and what they say so far.

use super::evidence::plausible_means;
use super::trial::{Counts, Plan, Trial};
use crate::history::BranchId;
use crate::{History, Refusal};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};
use weald_sim::{SpeciesId, World};

/// A trial runs for at least this long after the branches part, and a year beyond their last change.
const LEAST_YEARS: u64 = 3;
/// The chance that any species is ever wrongly said to differ.
const RISK: f64 = 0.05;
/// A band leaves out this share of the trials on each side.
const BAND_TAIL: f64 = 0.1;
const SHORTEST_SLICE: Duration = Duration::from_millis(8);
const LONGEST_SLICE: Duration = Duration::from_millis(200);
/// With no thread, a longer wait for a frame is a hidden tab, in which nothing was done.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// Two branches, run again and again with other luck. Dropping it cancels what is left.
pub struct Trials {
    plan: Arc<Plan>,
    parted_at: u64,
    progress: Arc<Progress>,
    /// Threads that are yet to be started.
    threads: usize,
    workers: Vec<thread::JoinHandle<()>>,
    /// Where threads hand in their trials. Without any, `sliced` runs within [`Self::work`].
    inbox: Option<mpsc::Receiver<(usize, Result<Counts, Refusal>)>>,
    sliced: Option<Trial>,
    /// Trials count only in order of number, or the quick ones, in which animals died, would count first.
    early: BTreeMap<usize, Result<Counts, Refusal>>,
    finished: Vec<Counts>,
    times: usize,
    failure: Option<Refusal>,
    spent: Duration,
    rested_since: Instant,
}

#[derive(Default)]
struct Progress {
    claimed: AtomicUsize,
    ticks: AtomicU64,
    is_stopped: AtomicBool,
}

/// What the trials so far say of one species.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// The mean head count on each branch, over all months and trials.
    pub means: [f64; 2],
    /// The least and the most by which the second mean truly exceeds the first. `None` after too few trials.
    /// With 95% confidence it holds for every species and after every trial at once.
    pub interval: Option<(f64, f64)>,
    /// The trials that ended with none alive.
    pub extinctions: [usize; 2],
}

impl Effect {
    /// Whether luck alone is ruled out.
    pub fn is_clear(&self) -> bool {
        self.interval.is_some_and(|(low, high)| low > 0.0 || high < 0.0)
    }
}

impl Trials {
    /// The threads that leave a core to the viewer. A browser has none.
    pub fn spare_threads() -> usize {
        const MOST: usize = 4;
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        if cfg!(target_family = "wasm") { 0 } else { (cores() - 1).clamp(1, MOST) }
    }

    pub(crate) fn new(
        history: &mut History,
        shown: &World,
        ids: [BranchId; 2],
        times: usize,
        threads: usize,
    ) -> Result<Self, Refusal> {
        let [control, treated] = ids.map(|id| history.find_branch(id).map_err(Refusal::new));
        let (control, treated) = (control?, treated?);
        let parted_at = (control.parts_from(&treated)).ok_or_else(|| {
            Refusal::new("the two branches have had the same changes, so there is nothing to try")
        })?;
        let (month, year) = (shown.tempo().ticks_per_month(), shown.tempo().ticks_per_year());
        let changes = control.commands_unlike(&treated).chain(treated.commands_unlike(&control));
        let lived = changes.map(|entry| entry.tick).filter(|&tick| tick <= control.end.max(treated.end));
        let end = (lived.max().unwrap_or(0) + year).max(parted_at + LEAST_YEARS * year).max(shown.tick());
        let ticks = (parted_at / month + 1..=end / month).map(|months| months * month).collect();
        let logs = [control.log.to_vec(), treated.log.to_vec()];
        let start = history.replay(ids[0], shown, parted_at)?.into_world();
        Ok(Self {
            plan: Arc::new(Plan { start, logs, ticks }),
            parted_at,
            progress: Arc::default(),
            threads,
            workers: Vec::new(),
            inbox: None,
            sliced: None,
            early: BTreeMap::new(),
            finished: Vec::new(),
            times,
            failure: None,
            spent: Duration::ZERO,
            rested_since: Instant::now(),
        })
    }

    /// Call it in every frame. It takes in what threads have finished. Where there are none it does the work
    /// itself, for about as long as the rest of the frame took.
    pub fn work(&mut self) {
        if !self.is_running() {
            return;
        }
        let (started, rest) = (Instant::now(), self.rested_since.elapsed());
        let slice = rest.clamp(SHORTEST_SLICE, LONGEST_SLICE);
        while self.inbox.is_none() && self.is_running() {
            self.step();
            if started.elapsed() >= slice {
                break;
            }
        }
        self.early.extend(self.inbox.iter().flat_map(mpsc::Receiver::try_iter));
        self.take_in();
        self.spent += started.elapsed() + if self.inbox.is_some() { rest } else { rest.min(LONGEST_WAIT) };
        self.rested_since = Instant::now();
    }

    /// Stops, and keeps the trials that have finished.
    pub fn cancel(&mut self) {
        self.progress.is_stopped.store(true, Relaxed);
        self.sliced = None;
    }

    pub fn is_running(&self) -> bool {
        self.finished.len() < self.times && !self.progress.is_stopped.load(Relaxed)
    }

    pub fn finished(&self) -> usize {
        self.finished.len()
    }

    /// Why they stopped by themselves before the last.
    pub fn failure(&self) -> Option<&Refusal> {
        self.failure.as_ref()
    }

    /// The share of all the work that is done.
    pub fn progress(&self) -> f64 {
        let each = 2 * (self.ticks().last().unwrap_or(&self.parted_at) - self.parted_at);
        self.progress.ticks.load(Relaxed) as f64 / (each as f64 * self.times as f64).max(1.0)
    }

    /// At the pace so far. `None` until there is one.
    pub fn time_left(&self) -> Option<Duration> {
        let seconds = self.spent.as_secs_f64() * (1.0 - self.progress()) / self.progress();
        Duration::try_from_secs_f64(seconds).ok().filter(|_| self.spent >= Duration::from_secs(1))
    }

    /// When heads are counted, from the first month after the branches part.
    pub fn ticks(&self) -> &[u64] {
        &self.plan.ticks
    }

    /// For each of those ticks, the head counts between which the middle 80% of the trials lay, on the first
    /// branch or the second. It is empty until a trial has finished.
    pub fn band(&self, side: usize, species: SpeciesId) -> Vec<(f64, f64)> {
        let months = if self.finished.is_empty() { 0 } else { self.ticks().len() };
        let spread = |month: usize| {
            let count = |trial: &Counts| head_count(&trial[side][month], species);
            let mut counts: Vec<f64> = self.finished.iter().map(count).collect();
            counts.sort_by(f64::total_cmp);
            (quantile(&counts, BAND_TAIL), quantile(&counts, 1.0 - BAND_TAIL))
        };
        (0..months).map(spread).collect()
    }

    pub fn effect(&self, species: SpeciesId) -> Effect {
        let mean = |months: &Vec<Vec<u32>>| {
            months.iter().map(|counts| head_count(counts, species)).sum::<f64>() / months.len() as f64
        };
        let means: Vec<[f64; 2]> = self.finished.iter().map(|trial| trial.each_ref().map(mean)).collect();
        let differences: Vec<f64> = means.iter().map(|[control, treated]| treated - control).collect();
        let has_died_out =
            |months: &[Vec<u32>]| months.last().is_some_and(|last| head_count(last, species) == 0.0);
        Effect {
            means: [0, 1]
                .map(|side| means.iter().map(|pair| pair[side]).sum::<f64>() / means.len().max(1) as f64),
            interval: plausible_means(&differences, RISK / self.plan.start.settings().species.len() as f64),
            extinctions: [0, 1]
                .map(|side| self.finished.iter().filter(|trial| has_died_out(&trial[side])).count()),
        }
    }

    /// One tick on this thread: on the way from a checkpoint to where the branches part, and then of a trial.
    fn step(&mut self) {
        if self.plan.start.tick() < self.parted_at {
            Arc::get_mut(&mut self.plan)
                .expect("no thread has the plan until its world is ready")
                .start
                .step();
        } else if self.threads > 0 {
            self.start_threads();
        } else {
            let number = self.finished.len();
            self.progress.ticks.fetch_add(1, Relaxed);
            let trial = self.sliced.get_or_insert_with(|| Trial::new(number));
            if let Some(outcome) = trial.step(&self.plan).transpose() {
                self.sliced = None;
                self.early.insert(number, outcome);
                self.take_in();
            }
        }
    }

    fn start_threads(&mut self) {
        let (sender, inbox) = mpsc::channel();
        let start = |_| {
            let (plan, progress, sender, times) =
                (self.plan.clone(), self.progress.clone(), sender.clone(), self.times);
            let work = move || {
                let numbers = std::iter::repeat_with(|| progress.claimed.fetch_add(1, Relaxed));
                for number in numbers.take_while(|&number| number < times) {
                    let Some(outcome) = run(number, &plan, &progress) else { return };
                    _ = sender.send((number, outcome));
                }
            };
            thread::Builder::new().name("trials".to_owned()).spawn(work).ok()
        };
        self.workers = (0..self.threads).filter_map(start).collect();
        self.inbox = (!self.workers.is_empty()).then_some(inbox);
        self.threads = 0;
    }

    fn take_in(&mut self) {
        while let Some(outcome) = self.early.remove(&self.finished.len()) {
            match outcome {
                Ok(counts) => self.finished.push(counts),
                Err(failure) => {
                    self.failure = Some(failure);
                    self.cancel();
                }
            }
        }
    }
}

impl Drop for Trials {
    /// Waits a tick for the threads, since a host may unload the library that they run in.
    fn drop(&mut self) {
        self.cancel();
        self.workers.drain(..).for_each(|worker| _ = worker.join());
    }
}

/// `None` if it was stopped.
fn run(number: usize, plan: &Plan, progress: &Progress) -> Option<Result<Counts, Refusal>> {
    let mut trial = Trial::new(number);
    while !progress.is_stopped.load(Relaxed) {
        progress.ticks.fetch_add(1, Relaxed);
        if let Some(outcome) = trial.step(plan).transpose() {
            return Some(outcome);
        }
    }
    None
}

fn head_count(counts: &[u32], species: SpeciesId) -> f64 {
    counts.get(usize::from(species)).map_or(0.0, |&count| f64::from(count))
}

fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    below + (above - below) * place.fract()
}
