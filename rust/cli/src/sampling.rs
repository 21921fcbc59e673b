//! Which animals the trace follows, and when the table of individuals is taken.

use crate::failure::bad_input;
use crate::length::years;
use anyhow::Result;
use std::collections::BTreeSet;
use std::num::NonZeroU64;
use weald_lab::files::{Locate, TraceFilter};
use weald_raster::Locator;
use weald_sim::{Id, SpeciesId, Tempo, World};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Output")]
pub struct Sampling {
    /// Trace only this species; repeat it for more
    #[arg(long, value_name = "NAME", requires = "trace")]
    trace_species: Vec<String>,
    /// Trace only these animals
    #[arg(long, value_name = "ID,…", value_delimiter = ',', requires = "trace")]
    trace_id: Vec<Id>,
    /// Trace only the ticks that are multiples of N
    #[arg(long, value_name = "N", requires = "trace")]
    trace_every: Option<NonZeroU64>,
    /// Add to the trace where each animal is on Earth, in a land imported from a raster with coordinates
    #[arg(long, requires = "trace")]
    trace_coordinates: bool,
    /// List the individuals so many years after the start of this run [default: at its end]
    #[arg(long, value_name = "YEARS,…", value_delimiter = ',', value_parser = years,
          allow_negative_numbers = true, requires = "individuals")]
    individuals_at: Vec<f64>,
    /// List the individuals at the start, and each time that so many years have passed
    #[arg(long, value_name = "YEARS", value_parser = interval, allow_negative_numbers = true, requires = "individuals")]
    individuals_every: Option<f64>,
}

fn interval(text: &str) -> Result<f64, String> {
    Some(years(text)?)
        .filter(|&years| Tempo::USUAL.ticks_in_years(years) > 0)
        .ok_or_else(|| "expected at least one tick's time".to_owned())
}

impl Sampling {
    pub fn check(&self, world: &World, ticks: u64) -> Result<()> {
        if self.individuals_at.iter().any(|&after| world.tempo().ticks_in_years(after) > ticks) {
            return Err(bad_input("--individuals-at names a time after the end of the run"));
        }
        self.trace_filter(world).and(self.locate(world)).map(drop)
    }

    pub fn locate(&self, world: &World) -> Result<Option<Locate>> {
        if !self.trace_coordinates {
            return Ok(None);
        }
        let locator = world.place().map(Locator::new).ok_or_else(|| {
            bad_input("--trace-coordinates needs a land that was imported from a raster with coordinates")
        })?;
        Ok(Some(Box::new(move |point| (locator.coordinates(point), locator.longitude_and_latitude(point)))))
    }

    pub fn trace_filter(&self, world: &World) -> Result<TraceFilter> {
        let id_of = |name: &String| {
            let found = (0..=SpeciesId::MAX).zip(world.species_names()).find(|(_, known)| known == name);
            found.map(|(id, _)| id).ok_or_else(|| {
                let known = world.species_names().collect::<Vec<_>>().join(", ");
                bad_input(format!("--trace-species names `{name}`, but the species are: {known}"))
            })
        };
        let mut filter = TraceFilter::default();
        filter.species = self.trace_species.iter().map(id_of).collect::<Result<_>>()?;
        (filter.ids, filter.every) = (self.trace_id.iter().copied().collect(), self.trace_every);
        Ok(filter)
    }

    pub fn individuals_times(&self, tempo: Tempo) -> Times {
        Times {
            at: self.individuals_at.iter().map(|&years| tempo.ticks_in_years(years)).collect(),
            every: self
                .individuals_every
                .and_then(|years| NonZeroU64::new(tempo.ticks_in_years(years).max(1))),
        }
    }
}

/// In ticks since the start of a run. With none chosen, the one time is the run's end.
#[derive(Default)]
pub struct Times {
    at: BTreeSet<u64>,
    every: Option<NonZeroU64>,
}

impl Times {
    pub fn include(&self, ticks_run: u64, is_last: bool) -> bool {
        match self.every {
            None if self.at.is_empty() => is_last,
            every => self.at.contains(&ticks_run) || every.is_some_and(|every| ticks_run % every == 0),
        }
    }
}
