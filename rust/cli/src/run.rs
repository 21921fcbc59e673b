//! `weald run`, and the loop that `weald why` shares.

use crate::counts;
use crate::failure::{Unfinished, conclude};
use crate::interrupt;
use crate::length::Length;
use crate::outputs::{Outputs, Recorders};
use crate::progress;
use crate::source::Source;
use crate::text::{print, print_json, remark};
use crate::threads::Threads;
use anyhow::Result;
use serde_json::{Map, Value, json};
use std::path::PathBuf;
use weald_lab::{Date, command_line, plot};
use weald_sim::{Census, Event, EventKind, LimitPassed, TICKS_PER_SECOND, TierCounts, World};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub length: Length,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub outputs: Outputs,
    #[command(flatten)]
    threads: Threads,
}

/// What `weald run` takes beyond the options that `weald why` shares.
#[derive(clap::Args)]
pub struct RunOptions {
    #[command(flatten)]
    shared: Options,
    /// Lay the counts in this CSV file over the plot
    #[arg(long, value_name = "FILE", requires = "plot", help_heading = "Output")]
    counts: Option<PathBuf>,
    /// The year of those counts in which the world begins [default: that of the earliest]
    #[arg(long, value_name = "YEAR", requires = "counts", help_heading = "Output")]
    first_year: Option<u16>,
}

pub fn command(RunOptions { shared: options, counts, first_year }: &RunOptions) -> Result<()> {
    let mut world = options.open()?;
    let (ticks, mut counted) = (world.tick() + options.length.ticks(world.tempo()), None);
    if let Some(path) = counts {
        options.outputs.check(&[("--counts", path)], false)?;
        counted = Some(counts::read(path, world.settings(), *first_year, Some(ticks))?);
    }
    let mut track = plot::Track::with_tempo(options.length.ticks(world.tempo()), world.tempo());
    let ending = record(&mut world, options, &mut track)?;
    options.outputs.plot(|| match &counted {
        Some(counts) => plot::run_beside(&world, &track, counts),
        None => plot::run(&world, &track),
    })?;
    options.report(as_json(&world, ending.animal_ticks), &summary(&world), ending.unfinished)
}

impl Options {
    /// Checks all input and gives the world to run.
    pub fn open(&self) -> Result<World> {
        let mut world = self.source.open()?;
        self.threads.equip(&mut world)?;
        self.outputs.sampling.check(&world, self.length.ticks(world.tempo()))?;
        self.outputs.check(&self.source.files(), self.json)?;
        interrupt::catch()?;
        Ok(world)
    }

    pub fn report(&self, json: Value, text: &str, unfinished: Option<Unfinished>) -> Result<()> {
        let printed = if self.json {
            print_json(json, unfinished.as_ref())
        } else if self.outputs.take_standard_output() {
            remark(text.trim_end());
            Ok(())
        } else {
            print(text)
        };
        conclude(printed, unfinished)
    }
}

/// Whatever follows a run as it goes.
pub trait Observer {
    /// After every step.
    fn stepped(&mut self, _world: &World, _events: &[Event]) {}
    /// At the start, at each month's end, at each extinction and release, and at the end.
    fn counted(&mut self, _census: Census) {}
}

impl Observer for () {}

impl Observer for plot::Track {
    fn counted(&mut self, census: Census) {
        self.note(&census);
    }
}

pub struct Ending {
    /// The individuals summed over the ticks run.
    pub animal_ticks: u64,
    pub unfinished: Option<Unfinished>,
}

/// Runs the world and writes its records and its save, even if it stops early.
pub fn record(world: &mut World, options: &Options, observer: &mut impl Observer) -> Result<Ending> {
    let (last_tick, recorders) =
        (world.tick() + options.length.ticks(world.tempo()), options.outputs.open(world)?);
    let mut limit = None;
    let animal_ticks = advance(world, recorders, observer, options.length.ticks(world.tempo()), |world| {
        limit = world.limit_passed();
        limit.is_some() || interrupt::happened()
    })?;
    options.outputs.save(world)?;
    Ok(Ending { animal_ticks, unfinished: where_it_stopped(world, last_tick, limit, options) })
}

fn where_it_stopped(
    world: &World,
    last_tick: u64,
    limit: Option<LimitPassed>,
    options: &Options,
) -> Option<Unfinished> {
    let place = format!("stopped at tick {} ({})", world.tick(), Date::at(world.tick(), world.tempo()));
    if let Some(limit) = limit {
        return Some(Unfinished::OverLimit(format!("{place}: {limit}")));
    }
    let ticks_left = last_tick - world.tick();
    let way_on = options.outputs.save_file().map(|save| {
        let resume = ["weald", "run", "--load", &save.to_string_lossy(), "--ticks", &ticks_left.to_string()];
        format!("; `{}` runs the rest", command_line(resume))
    });
    (ticks_left > 0).then(|| Unfinished::Interrupted(place + &way_on.unwrap_or_default()))
}

/// Runs for so many ticks, or until `must_stop`, which is asked after each. Gives the individuals summed
/// over the ticks run.
pub fn advance(
    world: &mut World,
    mut recorders: Recorders,
    observer: &mut impl Observer,
    ticks: u64,
    mut must_stop: impl FnMut(&World) -> bool,
) -> Result<u64> {
    let census = world.census();
    recorders.census(&census, world)?;
    recorders.animals(world, 0, ticks == 0)?;
    observer.counted(census);

    let bar = progress::bar(ticks);
    let (mut animal_ticks, mut events) = (0, Vec::new());
    for done in 1..=ticks {
        world.step().clone_into(&mut events);
        recorders.events(&events, world)?;
        observer.stepped(world, &events);
        animal_ticks += world.individuals();

        let is_last = must_stop(world) || done == ticks;
        recorders.animals(world, done, is_last)?;
        let has_a_row = is_last || world.tick().is_multiple_of(world.tempo().ticks_per_month());
        let comes_or_goes = |event: &Event| matches!(event.kind, EventKind::Extinction | EventKind::Released);
        if has_a_row || events.iter().any(comes_or_goes) {
            let census = world.census();
            if has_a_row {
                recorders.census(&census, world)?;
            }
            recorders.flush()?;
            observer.counted(census);
        }
        if is_last {
            break;
        }
        if done.is_multiple_of(TICKS_PER_SECOND) && !bar.is_hidden() {
            bar.set_position(done);
            bar.set_message(format!("year {}: {}", world.calendar().year, head_counts(world)));
        }
    }
    recorders.flush()?;
    Ok(animal_ticks)
}

fn population(world: &World) -> impl Iterator<Item = (&str, u32)> {
    world.species_names().zip(0..=u8::MAX).map(|(name, id)| (name, world.head_count(id)))
}

pub fn head_counts(world: &World) -> String {
    population(world).map(|(name, count)| format!("{name} {count}")).collect::<Vec<_>>().join(", ")
}

pub fn as_json(world: &World, animal_ticks: u64) -> Value {
    let mut report = json!({
        "seed": world.seed().to_string(),
        "code": world.code().ok().map(|code| code.to_string()),
        "tick": world.tick(),
        "hash": format!("{:016x}", world.hash()),
        "population": population(world).map(|(name, count)| (name.to_owned(), count.into())).collect::<Map<_, _>>(),
        "animal_ticks": animal_ticks,
    });
    if let Some(tiers) = world.tiers() {
        report["tiers"] = json!(tiers);
    }
    report
}

fn summary(world: &World) -> String {
    let (settings, (columns, rows)) = (world.settings(), world.extent());
    let lines = [
        ("world", format!("{}, {columns}×{rows}, seed {}", settings.name, world.seed())),
        ("code", world.code().map_or_else(|cause| format!("none: {cause}"), |code| code.to_string())),
        ("tick", format!("{} (year {})", world.tick(), world.calendar().year)),
        ("alive", head_counts(world)),
        ("hash", format!("{:016x}", world.hash())),
    ];
    let tiers = world.tiers().map(|TierCounts { active, distant, far, folds, rebuilds, .. }| {
        (
            "tiers",
            format!("{active} active, {distant} distant, {far} far; {folds} folds, {rebuilds} rebuilds"),
        )
    });
    lines.into_iter().chain(tiers).map(|(label, value)| format!("{label:<6} {value}\n")).collect()
}
