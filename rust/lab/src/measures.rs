//! The figures by which a run is judged: does it last, and is it worth watching?

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use weald_sim::{Cause, Census, Ecology, Event, EventKind, HuntOutcome, TICKS_PER_SECOND, Tempo, World};

/// A wait for a hunt that is longer than this is a lull.
const LULL_TICKS: u64 = 30 * TICKS_PER_SECOND;

const SETTLING_YEARS: u64 = 20;

/// The settling time for a run of this length when none is asked for: 20 years, or half the run if that is less.
pub fn usual_settling(tempo: Tempo, ticks: u64) -> u64 {
    (SETTLING_YEARS * tempo.ticks_per_year()).min(ticks / 2)
}

/// What a run came to. "Settled" figures leave out the settling time, in which the founders'
/// arbitrary numbers still show. A figure with nothing to measure is `None`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measures {
    /// The median of all species' monthly counts together.
    pub median_total: u32,
    /// Settled: hunts begun.
    pub hunts: u64,
    /// Settled: the share of hunts that ended in a kill.
    pub hunt_success: Option<f64>,
    /// Settled: the share of kills that were young, old or weak.
    pub vulnerable_kills: Option<f64>,
    /// Settled: the waits for a hunt to begin anywhere, at normal speed. The wait from the last hunt
    /// to the end of the run counts, so a world without hunts has one long gap.
    pub mean_hunt_gap_seconds: Option<f64>,
    pub longest_hunt_gap_seconds: Option<f64>,
    pub hunt_gaps_over_30_seconds: Option<f64>,
    /// Settled: the share of feeds that went on until the animal was full or the meat was gone.
    pub feeds_complete: Option<f64>,
    pub species: BTreeMap<String, SpeciesMeasures>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SpeciesMeasures {
    /// The tick of its last death.
    pub extinct_tick: Option<u64>,
    /// Of the counts at the start, at each month's end and at the end.
    pub min: u32,
    pub median: u32,
    pub max: u32,
    pub last: u32,
    /// Runs that Weald 0.1 stored do not have it.
    #[serde(default)]
    pub mean: Option<f64>,
    /// Settled: the standard deviation of its yearly counts over their mean.
    pub yearly_cv: Option<f64>,
    pub births: u64,
    pub deaths: BTreeMap<Cause, u64>,
    /// These two are part of `deaths` already.
    #[serde(default)]
    pub deaths_disease: u64,
    #[serde(default)]
    pub deaths_inbreeding: u64,
    pub mean_death_age_years: Option<f64>,
    /// Mean traits at the end.
    pub size: Option<f64>,
    pub speed: Option<f64>,
    pub wariness: Option<f64>,
    /// Settled, for a species that lives in packs.
    pub packs: Option<PackMeasures>,
}

/// Only packs that hold a territory count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PackMeasures {
    pub least_breeding: Option<u32>,
    pub formed: u64,
    pub split: u64,
    pub vanished: u64,
    pub mean_size: Option<f64>,
}

/// Steps a world and measures it.
///
/// ```
/// use weald_lab::measures::Meter;
/// use weald_sim::{Settings, World};
///
/// let mut world = World::new(Settings::built_in("forest")?, 1)?;
/// let mut meter = Meter::new(&world, 0);
/// for _ in 0..900 {
///     meter.step(&mut world);
/// }
/// assert!(meter.finish(&world).species["deer"].min > 0);
/// # Ok::<(), weald_sim::SettingsError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Meter {
    settled_tick: u64,
    last_census: u64,
    first_ecology: Ecology,
    totals: Histogram,
    species: Vec<SpeciesMeter>,
    hunts: u64,
    last_hunt: u64,
    gap_seconds: Mean,
    longest_gap: u64,
    lulls: Mean,
    hunt_success: Mean,
    vulnerable_kills: Mean,
    feeds_complete: Mean,
}

#[derive(Clone, Debug, Default)]
struct SpeciesMeter {
    extinct_tick: Option<u64>,
    counts: Histogram,
    mean_count: Mean,
    yearly: Mean,
    yearly_squares: Mean,
    births: u64,
    deaths: [u64; Cause::ALL.len()],
    death_age_years: Mean,
    packs: PackMeasures,
    pack_size: Mean,
}

impl Meter {
    /// Starts from the world as it is now, and lets it settle for `settling_ticks` more.
    pub fn new(world: &World, settling_ticks: u64) -> Self {
        let settled_tick = world.tick().saturating_add(settling_ticks);
        let mut meter = Self {
            settled_tick,
            last_census: world.tick(),
            first_ecology: world.ecology(),
            totals: Histogram::default(),
            species: vec![SpeciesMeter::default(); world.species_names().count()],
            hunts: 0,
            last_hunt: settled_tick,
            gap_seconds: Mean::default(),
            longest_gap: 0,
            lulls: Mean::default(),
            hunt_success: Mean::default(),
            vulnerable_kills: Mean::default(),
            feeds_complete: Mean::default(),
        };
        meter.count(world);
        meter
    }

    /// Advances the world one tick. At a month's end it gives the census that it took.
    pub fn step(&mut self, world: &mut World) -> Option<Census> {
        world.step().iter().for_each(|event| self.note(event));
        world.tick().is_multiple_of(world.tempo().ticks_per_month()).then(|| self.count(world))
    }

    pub fn finish(mut self, world: &World) -> Measures {
        let census = if self.last_census == world.tick() { world.census() } else { self.count(world) };
        if world.tick() > self.last_hunt {
            self.end_gap(world.tick());
        }
        let species = world.settings().species.iter().zip(&self.species).zip(&census.species);
        let last_ecology = world.ecology();
        let species = species.enumerate().map(|(index, (((name, settings), meter), last))| {
            let [then, now] = [&self.first_ecology, &last_ecology]
                .map(|at| at.species.get(index).copied().unwrap_or_default());
            let of_the_living = |value: f32| (last.count > 0).then(|| rounded(value.into()));
            let measures = SpeciesMeasures {
                extinct_tick: meter.extinct_tick,
                min: meter.counts.quantile(0.0),
                median: meter.counts.quantile(0.5),
                max: meter.counts.quantile(1.0),
                last: last.count,
                mean: meter.mean_count.rounded(),
                yearly_cv: meter.yearly_cv(),
                births: meter.births,
                deaths: Cause::ALL.into_iter().zip(meter.deaths).collect(),
                deaths_disease: now.deaths_disease - then.deaths_disease,
                deaths_inbreeding: now.deaths_inbreeding - then.deaths_inbreeding,
                mean_death_age_years: meter.death_age_years.rounded(),
                size: of_the_living(last.mean_traits.size),
                speed: of_the_living(last.mean_traits.speed),
                wariness: of_the_living(last.mean_traits.wariness),
                packs: settings
                    .pack
                    .as_ref()
                    .map(|_| PackMeasures { mean_size: meter.pack_size.rounded(), ..meter.packs }),
            };
            (name.clone(), measures)
        });
        Measures {
            median_total: self.totals.quantile(0.5),
            hunts: self.hunts,
            hunt_success: self.hunt_success.rounded(),
            vulnerable_kills: self.vulnerable_kills.rounded(),
            mean_hunt_gap_seconds: self.gap_seconds.rounded(),
            longest_hunt_gap_seconds: self.gap_seconds.get().map(|_| rounded(seconds(self.longest_gap))),
            hunt_gaps_over_30_seconds: self.lulls.rounded(),
            feeds_complete: self.feeds_complete.rounded(),
            species: species.collect(),
        }
    }

    fn note(&mut self, event: &Event) {
        let settled = event.tick > self.settled_tick;
        let species = &mut self.species[usize::from(event.species)];
        match event.kind {
            EventKind::Birth { .. } => species.births += 1,
            EventKind::Death { cause, age_months, vulnerable, .. } => {
                species.deaths[cause as usize] += 1;
                species.death_age_years.add(age_months / 12.0);
                if settled && cause == Cause::Predation {
                    self.vulnerable_kills.add(vulnerable);
                }
            }
            EventKind::Extinction => species.extinct_tick = Some(event.tick),
            _ if !settled => {}
            EventKind::HuntBegan { .. } => {
                self.hunts += 1;
                self.end_gap(event.tick);
            }
            EventKind::HuntEnded { outcome, .. } => self.hunt_success.add(outcome == HuntOutcome::Kill),
            EventKind::FeedEnded { complete, .. } => self.feeds_complete.add(complete),
            EventKind::PackFormed { .. } => species.packs.formed += 1,
            EventKind::PackSplit { .. } => species.packs.split += 1,
            EventKind::PackVanished { .. } => species.packs.vanished += 1,
            _ => {}
        }
    }

    fn end_gap(&mut self, tick: u64) {
        let gap = tick - std::mem::replace(&mut self.last_hunt, tick);
        self.gap_seconds.add(seconds(gap));
        self.longest_gap = self.longest_gap.max(gap);
        self.lulls.add(gap > LULL_TICKS);
    }

    fn count(&mut self, world: &World) -> Census {
        let census = world.census();
        let settled = census.tick >= self.settled_tick;
        self.last_census = census.tick;
        self.totals.add(census.species.iter().map(|species| species.count).sum());
        for (meter, species) in self.species.iter_mut().zip(&census.species) {
            meter.counts.add(species.count);
            meter.mean_count.add(species.count);
            if settled {
                let least = meter.packs.least_breeding.get_or_insert(species.breeding_packs);
                *least = species.breeding_packs.min(*least);
            }
            if settled && census.tick.is_multiple_of(world.tempo().ticks_per_year()) {
                meter.yearly.add(species.count);
                meter.yearly_squares.add(f64::from(species.count) * f64::from(species.count));
            }
        }
        for territory in world.territories().filter(|_| settled) {
            self.species[usize::from(territory.species)].pack_size.add(territory.members);
        }
        census
    }
}

impl SpeciesMeter {
    fn yearly_cv(&self) -> Option<f64> {
        let mean = self.yearly.get().filter(|&mean| mean > 0.0 && self.yearly.samples > 1)?;
        Some(rounded((self.yearly_squares.get()? - mean * mean).max(0.0).sqrt() / mean))
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Mean {
    sum: f64,
    samples: u64,
}

impl Mean {
    fn add(&mut self, sample: impl Into<f64>) {
        self.sum += sample.into();
        self.samples += 1;
    }

    fn get(&self) -> Option<f64> {
        (self.samples > 0).then(|| self.sum / self.samples as f64)
    }

    fn rounded(&self) -> Option<f64> {
        self.get().map(rounded)
    }
}

/// How often each count was seen. Its size depends on the range of the counts, not on their number.
#[derive(Clone, Debug, Default)]
struct Histogram(BTreeMap<u32, u64>);

impl Histogram {
    fn add(&mut self, count: u32) {
        *self.0.entry(count).or_default() += 1;
    }

    /// Between two samples it takes the lower.
    fn quantile(&self, share: f64) -> u32 {
        let rank = (self.0.values().sum::<u64>().saturating_sub(1) as f64 * share) as u64;
        let mut seen = 0;
        let reached = self.0.iter().find(|&(_, times)| {
            seen += times;
            seen > rank
        });
        reached.map_or(0, |(&count, _)| count)
    }
}

fn seconds(ticks: u64) -> f64 {
    ticks as f64 / TICKS_PER_SECOND as f64
}

/// Four decimals are plenty, and survive being written to a file and read back.
fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}
