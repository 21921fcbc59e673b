//! The census as CSV: a row for each species and month.

use super::{io_error, text_cell};
use crate::Date;
use std::io::{self, Write};
use weald_sim::{Cause, Census, ENERGY_UNIT, Ecology, Settings, SpeciesCensus, SpeciesEcology, Tally, Tempo};

/// Births, deaths, hunts, kills and food are counted since the species' previous row.
pub struct CensusWriter<W: Write> {
    csv: csv::Writer<W>,
    names: Vec<String>,
    tempo: Tempo,
    previous: Option<(Census, Ecology)>,
}

impl<W: Write> CensusWriter<W> {
    pub fn new(sink: W, settings: &Settings) -> Self {
        let names = settings.species.keys().map(|name| text_cell(name).into_owned()).collect();
        Self { csv: csv::Writer::from_writer(sink), names, tempo: settings.tempo(), previous: None }
    }

    /// Flushes, so that an interrupted run leaves whole rows. The columns that come from an [`Ecology`] are
    /// written as for a world that has none of its mechanisms.
    pub fn write(&mut self, census: &Census) -> io::Result<()> {
        self.write_with(census, &Ecology::default())
    }

    /// The same with every column filled in.
    pub fn write_with(&mut self, census: &Census, ecology: &Ecology) -> io::Result<()> {
        let (previous, earlier) =
            self.previous.as_ref().map_or((census, ecology), |(census, ecology)| (census, ecology));
        for (index, (now, then)) in census.species.iter().zip(&previous.species).enumerate() {
            let mut row =
                row(census, Date::at(census.tick, self.tempo), &self.names[index], now, &then.tally);
            row.extend(ecology_columns(ecology, earlier, index));
            if self.previous.is_none() && index == 0 {
                self.csv.write_record(row.iter().map(|(column, _)| column)).map_err(io_error)?;
            }
            self.csv.write_record(row.iter().map(|(_, value)| value)).map_err(io_error)?;
        }
        self.previous = Some((census.clone(), ecology.clone()));
        self.csv.flush()
    }
}

fn row(census: &Census, date: Date, name: &str, now: &SpeciesCensus, then: &Tally) -> Vec<(String, String)> {
    let whole = |column: &str, value: u64| (column.to_owned(), value.to_string());
    let real = |column: &str, value: f32| (column.to_owned(), format!("{value:.4}"));
    // A mean over nobody is missing, not zero.
    let mean = |column: &str, value: f32| match now.count {
        0 => (column.to_owned(), String::new()),
        _ => real(column, value),
    };
    let deaths = Cause::ALL.map(|cause| now.tally.deaths[cause as usize] - then.deaths[cause as usize]);
    let mut row = vec![
        whole("tick", census.tick),
        ("species".to_owned(), name.to_owned()),
        whole("count", now.count.into()),
        whole("births", now.tally.births - then.births),
        whole("deaths", deaths.iter().sum()),
    ];
    row.extend(Cause::ALL.map(|cause| whole(&format!("deaths_{}", cause.name()), deaths[cause as usize])));
    row.extend([
        whole("released", now.tally.released - then.released),
        whole("mature_females", now.mature_females.into()),
        whole("mature_males", now.mature_males.into()),
        whole("packs", now.packs.into()),
        whole("breeding_packs", now.breeding_packs.into()),
        whole("hunts", now.tally.hunts - then.hunts),
        whole("kills", now.tally.kills - then.kills),
        (
            "eaten".to_owned(),
            format!("{:.1}", (now.tally.eaten - then.eaten) as f64 / f64::from(ENERGY_UNIT)),
        ),
        mean("mean_hunger", now.mean_hunger),
        mean("mean_age_months", now.mean_age_months),
        mean("mean_size", now.mean_traits.size),
        mean("mean_speed", now.mean_traits.speed),
        mean("mean_wariness", now.mean_traits.wariness),
        real("grass", census.grass),
        real("weather", census.weather),
        whole("year", date.year()),
        whole("month", date.month()),
        whole("removed", deaths[Cause::Removed as usize]),
    ]);
    row
}

fn ecology_columns(ecology: &Ecology, earlier: &Ecology, species: usize) -> [(String, String); 8] {
    let [now, then]: [SpeciesEcology; 2] =
        [ecology, earlier].map(|at| at.species.get(species).copied().unwrap_or_default());
    let real = |value: Option<f32>| value.map(|value| format!("{value:.4}")).unwrap_or_default();
    [
        ("browse", real(ecology.browse)),
        ("lichen", real(ecology.lichen)),
        ("snow", real(ecology.snow)),
        ("infected", now.infected.to_string()),
        ("immune", now.immune.to_string()),
        ("mean_inbreeding", real(now.mean_inbreeding)),
        ("deaths_disease", now.deaths_disease.saturating_sub(then.deaths_disease).to_string()),
        ("deaths_inbreeding", now.deaths_inbreeding.saturating_sub(then.deaths_inbreeding).to_string()),
    ]
    .map(|(column, value)| (column.to_owned(), value))
}
