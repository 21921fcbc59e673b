//! The files that a run writes. All are checked before any is touched.

use crate::failure::bad_input;
use anyhow::{Context, Result};
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use weald_lab::files::{CensusWriter, EventWriter, TraceWriter};
use weald_sim::{Census, Event, World};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Outputs {
    /// Write a CSV row for each species at the start and at each month's end; - is standard output
    #[arg(long, value_name = "FILE")]
    census: Option<PathBuf>,
    /// Write every birth, death, hunt and fight as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write a CSV row for each animal at each tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Draw the run as an SVG figure
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Save the world at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl Outputs {
    pub fn only(trace: Option<PathBuf>, plot: Option<PathBuf>, save: Option<PathBuf>) -> Self {
        Self { census: None, events: None, trace, plot, save }
    }

    fn requested(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        [
            ("--census", &self.census),
            ("--events", &self.events),
            ("--trace", &self.trace),
            ("--plot", &self.plot),
            ("--save", &self.save),
        ]
        .into_iter()
        .filter_map(|(flag, path)| Some((flag, path.as_deref()?)))
    }

    pub fn take_standard_output(&self) -> bool {
        self.requested().any(|(_, path)| is_standard_output(path))
    }

    /// Refuses a file that cannot be written, or that would overwrite an input or another output.
    pub fn check(&self, inputs: &[(&'static str, &Path)]) -> Result<()> {
        let mut taken: Vec<_> = inputs.iter().map(|&(flag, path)| (flag, identity(path))).collect();
        for (flag, path) in self.requested() {
            let file = identity(path);
            let is_device = fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir());
            if is_device {
                continue;
            }
            // A save may replace the one that it was loaded from, since it is written whole or not at all.
            let clashes =
                |(other, taken): &&(&str, PathBuf)| *taken == file && (flag, *other) != ("--save", "--load");
            if let Some((other, _)) = taken.iter().find(clashes) {
                return Err(bad_input(format!("{flag} and {other} name the same file, {}", path.display())));
            }
            taken.push((flag, file));
            try_writing(path)
                .map_err(|cause| bad_input(format!("{flag}: cannot write {}: {cause}", path.display())))?;
        }
        Ok(())
    }

    pub fn plot(&self, draw: impl FnOnce() -> String) -> Result<()> {
        self.plot.as_ref().map_or(Ok(()), |path| write_whole(path, draw().as_bytes()))
    }

    pub fn save(&self, world: &World) -> Result<()> {
        self.save.as_ref().map_or(Ok(()), |path| write_whole(path, &world.save()))
    }

    pub fn open(&self, world: &World) -> Result<Recorders> {
        let settings = world.settings();
        Ok(Recorders {
            census: Named::open(&self.census, |sink| Ok(CensusWriter::new(sink, settings)))?,
            events: Named::open(&self.events, |sink| Ok(EventWriter::new(sink, settings)))?,
            trace: Named::open(&self.trace, |sink| TraceWriter::new(sink, settings))?,
        })
    }
}

fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// The same for every spelling of a path, whether or not the file exists yet.
fn identity(path: &Path) -> PathBuf {
    let in_its_folder =
        || Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_its_folder).unwrap_or_else(|| path.to_owned())
}

/// Leaves the file as it was, or absent.
fn try_writing(path: &Path) -> io::Result<()> {
    if is_standard_output(path) {
        Ok(())
    } else if fs::metadata(path).is_ok_and(|found| found.permissions().readonly()) {
        Err(io::Error::other("the file is read-only"))
    } else if path.symlink_metadata().is_ok() {
        OpenOptions::new().append(true).create(true).open(path).map(drop)
    } else {
        File::create_new(path).and_then(|_| fs::remove_file(path))
    }
}

fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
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
    action(writer).with_context(|| cannot_write(path))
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
}

impl Recorders {
    pub fn census(&mut self, census: &Census) -> Result<()> {
        write(&mut self.census, |file| file.write(census))
    }

    pub fn events(&mut self, events: &[Event]) -> Result<()> {
        write(&mut self.events, |file| events.iter().try_for_each(|event| file.write(event)))
    }

    pub fn animals(&mut self, world: &World) -> Result<()> {
        write(&mut self.trace, |file| file.write(world))
    }

    pub fn flush(&mut self) -> Result<()> {
        write(&mut self.events, EventWriter::flush)?;
        write(&mut self.trace, TraceWriter::flush)
    }
}
