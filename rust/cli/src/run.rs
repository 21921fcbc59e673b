//! `weald run`, and the loop that `weald why` shares.

use crate::length::Length;
use crate::outputs::{Outputs, Recorders};
use crate::progress;
use crate::source::Source;
use crate::text::{print, remark};
use anyhow::Result;
use serde_json::{Map, Value, json};
use weald_lab::plot;
use weald_sim::{Census, EventKind, TICKS_PER_MONTH, TICKS_PER_SECOND, TierCounts, World};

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
}

pub fn command(options: &Options) -> Result<()> {
    let mut world = options.open()?;
    let mut track = plot::Track::new(options.length.ticks());
    let animal_ticks = record(&mut world, options, |census| track.note(&census))?;
    options.outputs.plot(|| plot::run(&world, &track))?;
    options.report(&as_json(&world, animal_ticks), &summary(&world))
}

impl Options {
    /// Checks all input and gives the world to run.
    pub fn open(&self) -> Result<World> {
        let world = self.source.open()?;
        self.outputs.check(&self.source.files())?;
        Ok(world)
    }

    pub fn report(&self, json: &Value, text: &str) -> Result<()> {
        if self.json {
            print(&format!("{json}\n"))
        } else if self.outputs.take_standard_output() {
            remark(text.trim_end());
            Ok(())
        } else {
            print(text)
        }
    }
}

/// Runs the world and writes its records and its save. Gives the individuals summed over the ticks run.
pub fn record(world: &mut World, options: &Options, observe: impl FnMut(Census)) -> Result<u64> {
    let animal_ticks = advance(world, options.length.ticks(), options.outputs.open(world)?, observe)?;
    options.outputs.save(world)?;
    Ok(animal_ticks)
}

/// `observe` gets a census at the start, at each month's end, at each extinction and at the end.
pub fn advance(
    world: &mut World,
    ticks: u64,
    mut recorders: Recorders,
    mut observe: impl FnMut(Census),
) -> Result<u64> {
    let census = world.census();
    recorders.census(&census)?;
    recorders.animals(world)?;
    observe(census);

    let bar = progress::bar(ticks);
    let mut animal_ticks = 0;
    for done in 1..=ticks {
        let events = world.step();
        let extinction = events.iter().any(|event| event.kind == EventKind::Extinction);
        recorders.events(events)?;
        recorders.animals(world)?;
        animal_ticks += world.individuals();

        let month_ends = world.tick().is_multiple_of(TICKS_PER_MONTH);
        if month_ends || extinction || done == ticks {
            let census = world.census();
            if month_ends {
                recorders.census(&census)?;
            }
            recorders.flush()?;
            observe(census);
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

fn head_counts(world: &World) -> String {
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
    let (settings, size) = (world.settings(), world.settings().map.size);
    let lines = [
        ("world", format!("{}, {size}×{size}, seed {}", settings.name, world.seed())),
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
