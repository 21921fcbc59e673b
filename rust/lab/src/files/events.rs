//! Events as JSON Lines.

use serde_json::Value;
use std::io::{self, BufWriter, Write};
use weald_sim::{Event, Settings};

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
        self.sink.write_all(b"}\n")
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
