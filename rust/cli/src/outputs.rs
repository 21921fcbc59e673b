//! The files that a run writes. All are checked before any is touched.

use crate::interrupt;
use crate::output_paths::{self, Output, is_standard_output};
use crate::sampling::{Sampling, Times};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use weald_lab::files::{CensusWriter, EventWriter, IndividualWriter, TraceWriter};
use weald_sim::{Census, Event, World};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Outputs {
    /// Write a CSV row for each species at the start, at each month's end and at the end; - is standard output
    #[arg(long, value_name = "FILE")]
    census: Option<PathBuf>,
    /// Write every birth, death, hunt and fight as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write a CSV row for each animal at each tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write a CSV row for each individual at the end, or at chosen times
    #[arg(long, value_name = "FILE")]
    individuals: Option<PathBuf>,
    /// Draw the run as an SVG figure
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Save the world at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    pub sampling: Sampling,
}

impl Outputs {
    pub fn only(trace: Option<PathBuf>, plot: Option<PathBuf>, save: Option<PathBuf>) -> Self {
        Self {
            census: None,
            events: None,
            trace,
            individuals: None,
            plot,
            save,
            sampling: Sampling::default(),
        }
    }

    fn requested(&self) -> impl Iterator<Item = Output<'_>> {
        [
            ("--census", &self.census, false),
            ("--events", &self.events, false),
            ("--trace", &self.trace, false),
            ("--individuals", &self.individuals, false),
            ("--plot", &self.plot, true),
            ("--save", &self.save, true),
        ]
        .into_iter()
        .filter_map(|(flag, path, is_replaced_whole)| {
            Some(Output { flag, path: path.as_deref()?, is_replaced_whole })
        })
    }

    pub fn take_standard_output(&self) -> bool {
        self.requested().any(|output| is_standard_output(output.path))
    }

    /// Refuses a file that cannot be written, or that would spoil an input, another output or the JSON.
    pub fn check(&self, inputs: &[(&'static str, &Path)], json: bool) -> Result<()> {
        output_paths::check(&self.requested().collect::<Vec<_>>(), inputs, json)
    }

    /// Where the save goes, if that is a file.
    pub fn save_file(&self) -> Option<&Path> {
        self.save.as_deref().filter(|path| !is_standard_output(path))
    }

    pub fn plot(&self, draw: impl FnOnce() -> String) -> Result<()> {
        self.plot.as_ref().map_or(Ok(()), |path| write_whole(path, draw().as_bytes()))
    }

    pub fn save(&self, world: &World) -> Result<()> {
        self.save.as_ref().map_or(Ok(()), |path| write_whole(path, &world.save()))
    }

    pub fn open(&self, world: &World) -> Result<Recorders> {
        let (settings, filter) = (world.settings(), self.sampling.trace_filter(world)?);
        let locate = self.sampling.locate(world)?;
        Ok(Recorders {
            census: Named::open(&self.census, |sink| Ok(CensusWriter::new(sink, settings)))?,
            events: Named::open(&self.events, |sink| Ok(EventWriter::new(sink, settings)))?,
            trace: Named::open(&self.trace, |sink| {
                Ok(TraceWriter::located(sink, settings, locate)?.filtered(filter))
            })?,
            individuals: Named::open(&self.individuals, IndividualWriter::new)?,
            individuals_times: self.sampling.individuals_times(settings.tempo()),
        })
    }
}

pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = match is_standard_output(path) {
        true => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        false => weald_files::write_atomically(path, bytes),
    };
    written.with_context(|| cannot_write(path))
}

type Sink = Box<dyn Write>;

/// A writer whose failures name its file.
struct Named<T> {
    path: PathBuf,
    writer: T,
}

impl<T> Named<T> {
    fn open(path: &Option<PathBuf>, begin: impl FnOnce(Sink) -> io::Result<T>) -> Result<Option<Self>> {
        let Some(path) = path else { return Ok(None) };
        let sink: io::Result<Sink> = match is_standard_output(path) {
            true => Ok(Box::new(io::stdout())),
            false => File::create(path).map(|file| Box::new(file) as Sink),
        };
        let writer = sink.and_then(begin).with_context(|| cannot_write(path))?;
        Ok(Some(Self { path: path.clone(), writer }))
    }
}

fn write<T>(file: &mut Option<Named<T>>, action: impl FnOnce(&mut T) -> io::Result<()>) -> Result<()> {
    let Some(Named { path, writer }) = file else { return Ok(()) };
    match action(writer) {
        // Ctrl-C ends the reader of a pipe too, and that must not cost the other files.
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe && interrupt::happened() => {
            *file = None;
            Ok(())
        }
        written => written.with_context(|| cannot_write(path)),
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// The open files of a run in progress.
#[derive(Default)]
pub struct Recorders {
    census: Option<Named<CensusWriter<Sink>>>,
    events: Option<Named<EventWriter<Sink>>>,
    trace: Option<Named<TraceWriter<Sink>>>,
    individuals: Option<Named<IndividualWriter<Sink>>>,
    individuals_times: Times,
}

impl Recorders {
    pub fn census(&mut self, census: &Census, world: &World) -> Result<()> {
        write(&mut self.census, |file| file.write_with(census, &world.ecology()))
    }

    pub fn events(&mut self, events: &[Event], world: &World) -> Result<()> {
        write(&mut self.events, |file| events.iter().try_for_each(|event| file.write_with(event, world)))
    }

    pub fn animals(&mut self, world: &World, ticks_run: u64, is_last: bool) -> Result<()> {
        if self.individuals_times.include(ticks_run, is_last) {
            write(&mut self.individuals, |file| file.write(world))?;
        }
        write(&mut self.trace, |file| file.write(world))
    }

    pub fn flush(&mut self) -> Result<()> {
        write(&mut self.events, EventWriter::flush)?;
        write(&mut self.trace, TraceWriter::flush)
    }
}
