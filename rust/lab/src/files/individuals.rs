//! Every living individual at chosen times, as CSV.

use super::{io_error, text_cell};
use crate::Date;
use std::io::{self, Write};
use weald_sim::{Id, World};

const COLUMNS: &str = "tick,year,month,id,species,sex,age_months,growth,hunger,pregnant,injured,mother,father,\
                       group,size,speed,wariness,x,y,activity,ill,immune,inbreeding";

pub struct IndividualWriter<W: Write> {
    csv: csv::Writer<W>,
}

impl<W: Write> IndividualWriter<W> {
    pub fn new(sink: W) -> io::Result<Self> {
        let mut csv = csv::Writer::from_writer(sink);
        csv.write_record(COLUMNS.split(',')).map_err(io_error)?;
        csv.flush()?;
        Ok(Self { csv })
    }

    /// Writes a row for each individual now alive, and flushes.
    pub fn write(&mut self, world: &World) -> io::Result<()> {
        let (names, date): (Vec<_>, _) =
            (world.species_names().map(text_cell).collect(), Date::at(world.tick(), world.tempo()));
        let real = |value: f32| format!("{value:.4}");
        let id = |id: Option<Id>| id.map(|id| id.to_string()).unwrap_or_default();
        for animal in world.animals() {
            let Some(life) = world.vitals(animal.id) else { continue };
            let row = [
                world.tick().to_string(),
                date.year().to_string(),
                date.month().to_string(),
                animal.id.to_string(),
                names[usize::from(animal.species)].to_string(),
                animal.sex.name().to_owned(),
                real(life.age_months),
                real(animal.growth),
                real(animal.hunger),
                life.pregnant.to_string(),
                life.injured.to_string(),
                id(life.mother),
                id(life.father),
                id(animal.group),
                real(animal.traits.size),
                real(animal.traits.speed),
                real(animal.traits.wariness),
                real(animal.position.x),
                real(animal.position.y),
                animal.activity.name().to_owned(),
                life.ill.to_string(),
                life.immune.to_string(),
                life.inbreeding.map(real).unwrap_or_default(),
            ];
            self.csv.write_record(row).map_err(io_error)?;
        }
        self.csv.flush()
    }
}
