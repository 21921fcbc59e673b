//! Every animal at every tick, as CSV.

use super::{io_error, text_cell};
use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use weald_sim::{AnimalView, Id, Settings, SpeciesId, Vec2, World};

/// Gives a point's easting and northing, and its longitude and latitude if they are known.
pub type Locate = Box<
    dyn Fn(Vec2) -> ([f64; 2], Option<[f64; 2]>)
        + Send
        + Sync
        + std::panic::RefUnwindSafe
        + std::panic::UnwindSafe,
>;

/// Which rows a trace keeps. A row must meet every part that is given.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TraceFilter {
    pub species: BTreeSet<SpeciesId>,
    pub ids: BTreeSet<Id>,
    /// Only the ticks that are multiples of this.
    pub every: Option<NonZeroU64>,
}

impl TraceFilter {
    fn keeps(&self, animal: &AnimalView) -> bool {
        (self.species.is_empty() || self.species.contains(&animal.species))
            && (self.ids.is_empty() || self.ids.contains(&animal.id))
    }
}

pub struct TraceWriter<W: Write> {
    sink: BufWriter<W>,
    /// Names are the only cells that can need quoting, so they are quoted once and not a million times.
    names: Vec<String>,
    filter: TraceFilter,
    locate: Option<Locate>,
}

impl<W: Write> TraceWriter<W> {
    pub fn new(sink: W, settings: &Settings) -> io::Result<Self> {
        Self::located(sink, settings, None)
    }

    /// With `locate`, each row also says where the animal is on Earth.
    pub fn located(sink: W, settings: &Settings, locate: Option<Locate>) -> io::Result<Self> {
        let more = if locate.is_some() { ",easting,northing,longitude,latitude" } else { "" };
        let mut sink = BufWriter::with_capacity(1 << 16, sink);
        writeln!(sink, "tick,id,species,x,y,heading,activity,hunger,group{more}")?;
        let names = settings.species.keys().map(|name| quoted(name)).collect::<io::Result<_>>()?;
        Ok(Self { sink, names, filter: TraceFilter::default(), locate })
    }

    pub fn filtered(self, filter: TraceFilter) -> Self {
        Self { filter, ..self }
    }

    pub fn write(&mut self, world: &World) -> io::Result<()> {
        if self.filter.every.is_some_and(|every| world.tick() % every != 0) {
            return Ok(());
        }
        for animal in world.animals().filter(|animal| self.filter.keeps(animal)) {
            write!(
                self.sink,
                "{},{},{},{:.4},{:.4},{:.3},{},{:.4},",
                world.tick(),
                animal.id,
                self.names[usize::from(animal.species)],
                animal.position.x,
                animal.position.y,
                animal.heading.to_angle().to_degrees(),
                animal.activity.name(),
                animal.hunger,
            )?;
            animal.group.map(|group| write!(self.sink, "{group}")).transpose()?;
            if let Some(([easting, northing], degrees)) =
                self.locate.as_ref().map(|locate| locate(animal.position))
            {
                write!(self.sink, ",{easting:.7},{northing:.7},")?;
                match degrees {
                    Some([longitude, latitude]) => write!(self.sink, "{longitude:.7},{latitude:.7}")?,
                    None => write!(self.sink, ",")?,
                }
            }
            writeln!(self.sink)?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

fn quoted(name: &str) -> io::Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record([text_cell(name).as_ref()]).map_err(io_error)?;
    csv.flush()?;
    Ok(String::from_utf8_lossy(csv.get_ref()).trim_end_matches('\n').to_owned())
}
