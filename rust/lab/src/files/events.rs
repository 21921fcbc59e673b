//! Events as JSON Lines.

use serde_json::Value;
use std::io::{self, BufWriter, Write};
use weald_sim::{Event, EventKind, Settings, World};

pub struct EventWriter<W: Write> {
    sink: BufWriter<W>,
    names: Vec<Value>,
}

impl<W: Write> EventWriter<W> {
    pub fn new(sink: W, settings: &Settings) -> Self {
        Self {
            sink: BufWriter::new(sink),
            names: settings.species.keys().map(|name| name.as_str().into()).collect(),
        }
    }

    pub fn write(&mut self, event: &Event) -> io::Result<()> {
        self.write_own_keys(event)?;
        self.sink.write_all(b"}\n")
    }

    /// The same with the keys that only the world knows. The event must be of the step that it has just made.
    pub fn write_with(&mut self, event: &Event, world: &World) -> io::Result<()> {
        self.write_own_keys(event)?;
        if let Some(hunt) = world.hunt_report(event) {
            write!(self.sink, r#","hunters":{},"seconds":{:.2}"#, hunt.hunters, hunt.seconds)?;
        }
        if let (EventKind::Death { .. }, Some(ailment)) = (event.kind, world.ailment(event.id)) {
            write!(self.sink, r#","ailment":"{}""#, ailment.name())?;
        }
        self.sink.write_all(b"}\n")
    }

    fn write_own_keys(&mut self, event: &Event) -> io::Result<()> {
        let Event { tick, id, species, position, kind } = event;
        write!(
            self.sink,
            r#"{{"tick":{tick},"kind":"{}","id":{id},"species":{},"x":{:.4},"y":{:.4}"#,
            kind.name(),
            self.names[usize::from(*species)],
            position.x,
            position.y,
        )?;
        // Serde wraps a kind's own fields in an object with one key, its name.
        let wrapped = serde_json::to_value(kind)?;
        let fields = wrapped.as_object().and_then(|wrapper| wrapper.values().next()?.as_object());
        for (name, value) in fields.into_iter().flatten() {
            match value.as_f64().filter(|_| value.is_f64()) {
                Some(real) => write!(self.sink, r#","{name}":{real:.2}"#)?,
                None => write!(self.sink, r#","{name}":{value}"#)?,
            }
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
