//! Every animal at every tick, as CSV.

use super::{io_error, text_cell};
use std::io::{self, BufWriter, Write};
use weald_sim::{Settings, World};

pub struct TraceWriter<W: Write> {
    sink: BufWriter<W>,
    /// Names are the only cells that can need quoting, so they are quoted once and not a million times.
    names: Vec<String>,
}

impl<W: Write> TraceWriter<W> {
    pub fn new(sink: W, settings: &Settings) -> io::Result<Self> {
        let mut sink = BufWriter::with_capacity(1 << 16, sink);
        writeln!(sink, "tick,id,species,x,y,heading,activity,hunger,group")?;
        Ok(Self { sink, names: settings.species.keys().map(|name| quoted(name)).collect::<io::Result<_>>()? })
    }

    pub fn write(&mut self, world: &World) -> io::Result<()> {
        for animal in world.animals() {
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
            match animal.group {
                Some(group) => writeln!(self.sink, "{group}")?,
                None => writeln!(self.sink)?,
            }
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
