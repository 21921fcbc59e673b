//! The date and the census, at one moment and over time.

use super::{WealdTraits, by_name, objects, record};
use crate::convert::{int, species_names};
use godot::prelude::*;
use weald_session::Scene;
use weald_session::history::Record;
use weald_sim::{Calendar, Cause, Census, Ecology, Season, SpeciesCensus, SpeciesEcology};

record! {
    /// A world's date, from [method WealdWorld.read_calendar].
    WealdCalendar {
        /// The first year is 1.
        year: i64,
        /// January is 0.
        month: i64,
        /// `spring`, `summer`, `autumn` or `winter`.
        season: GString,
        /// Whether it is night.
        night: bool,
        /// From 0 on 1 January to 1 at the year's end.
        year_phase: f64,
        /// From 0 at midnight to 1 at the next.
        day_phase: f64,
    }
}

impl WealdCalendar {
    pub fn of(calendar: Calendar) -> Self {
        let season = match calendar.season {
            Season::Spring => "spring",
            Season::Summer => "summer",
            Season::Autumn => "autumn",
            Season::Winter => "winter",
        };
        Self::default()
            .year(int(calendar.year))
            .month(calendar.month)
            .season(season)
            .night(calendar.night)
            .year_phase(calendar.year_phase)
            .day_phase(calendar.day_phase)
    }
}

record! {
    /// The state of a whole world at one tick, from [method WealdWorld.read_census].
    WealdCensus {
        /// When it was taken.
        tick: i64,
        /// The standing grass, from 0 to 1.
        grass: f64,
        /// The year's plant growth, which is 1 in an average year.
        weather: f64,
        /// In the order of [method WealdWorld.read_species].
        species: Array<Gd<WealdSpeciesCensus>> => by_name,
    }
}

record! {
    /// One species in a [WealdCensus].
    WealdSpeciesCensus {
        /// The name of the species.
        name: GString,
        /// How many are alive.
        count: i64,
        /// How many females are old enough to breed.
        mature_females: i64,
        /// How many males are old enough to breed.
        mature_males: i64,
        /// 1 when all are full, and 0 when all are starved.
        mean_hunger: f64,
        /// The mean age of the living.
        mean_age_months: f64,
        /// The mean traits of the living.
        mean_traits: Option<Gd<WealdTraits>>,
        /// How many packs hold a territory.
        packs: i64,
        /// The births since the founding.
        births: i64,
        /// The animals that commands have added since the founding.
        released: i64,
        /// From the name of each cause to its deaths since the founding.
        deaths: VarDictionary,
        /// The chases that it has begun since the founding.
        hunts: i64,
        /// The kills that it has made since the founding.
        kills: i64,
    }
}

#[godot_api]
impl WealdCensus {
    /// The entry of [member species] with this name, or null.
    #[func]
    fn find_species(&self, name: GString) -> Option<Gd<WealdSpeciesCensus>> {
        self.species.iter_shared().find(|species| species.bind().name == name)
    }
}

impl WealdCensus {
    pub fn of(world: &dyn Scene) -> Self {
        let census = world.census();
        let species = species_names(world).zip(&census.species).map(|(name, own)| {
            WealdSpeciesCensus::default()
                .name(name)
                .count(own.count)
                .mature_females(own.mature_females)
                .mature_males(own.mature_males)
                .mean_hunger(own.mean_hunger)
                .mean_age_months(own.mean_age_months)
                .mean_traits(WealdTraits::of(own.mean_traits))
                .packs(own.packs)
                .births(int(own.tally.births))
                .released(int(own.tally.released))
                .deaths(by_cause(|cause| int(own.tally.deaths[cause as usize]).to_variant()))
                .hunts(int(own.tally.hunts))
                .kills(int(own.tally.kills))
        });
        Self::default()
            .tick(int(census.tick))
            .grass(census.grass)
            .weather(census.weather)
            .species(objects(species))
    }
}

record! {
    /// Censuses over time, from [method WealdWorld.read_record]. Every array here and in [member species] has one value for each of [member ticks].
    WealdSeries {
        /// When the censuses were taken, earliest first.
        ticks: PackedInt64Array,
        /// The standing grass, from 0 to 1.
        grass: PackedFloat64Array,
        /// The year's plant growth, which is 1 in an average year.
        weather: PackedFloat64Array,
        /// The mean height of young trees, as a share of a grown one's. Like the next two, it is empty in a world that has none.
        browse: PackedFloat64Array,
        /// The standing lichen, from 0 to 1.
        lichen: PackedFloat64Array,
        /// The mean depth of the snow, in metres.
        snow: PackedFloat64Array,
        /// In the order of [method WealdWorld.read_species].
        species: Array<Gd<WealdSpeciesSeries>> => by_name,
    }
}

record! {
    /// One species in a [WealdSeries].
    WealdSpeciesSeries {
        /// The name of the species.
        name: GString,
        /// How many were alive.
        count: PackedFloat64Array,
        /// How many packs held a territory.
        packs: PackedFloat64Array,
        /// 1 when all were full, and 0 when all were starved.
        mean_hunger: PackedFloat64Array,
        /// The mean age of the living.
        mean_age_months: PackedFloat64Array,
        /// The mean of [member WealdTraits.size].
        size: PackedFloat64Array,
        /// The mean of [member WealdTraits.speed].
        speed: PackedFloat64Array,
        /// The mean of [member WealdTraits.wariness].
        wariness: PackedFloat64Array,
        /// The births since the founding.
        births: PackedFloat64Array,
        /// The chases that it had begun since the founding.
        hunts: PackedFloat64Array,
        /// The kills that it had made since the founding.
        kills: PackedFloat64Array,
        /// From the name of each cause to a [PackedFloat64Array] of its deaths since the founding.
        deaths: VarDictionary,
        /// How many were ill. Like the next three, it is empty if it was always 0.
        infected: PackedFloat64Array,
        /// The mean of [member WealdAnimal.inbreeding].
        mean_inbreeding: PackedFloat64Array,
        /// Those of its [member deaths] by `injury` that were from disease.
        deaths_disease: PackedFloat64Array,
        /// Those of them that were from inbreeding.
        deaths_inbreeding: PackedFloat64Array,
    }
}

#[godot_api]
impl WealdSeries {
    /// The entry of [member species] with this name, or null.
    #[func]
    fn find_species(&self, name: GString) -> Option<Gd<WealdSpeciesSeries>> {
        self.species.iter_shared().find(|species| species.bind().name == name)
    }
}

impl WealdSeries {
    pub fn of(world: &dyn Scene, censuses: &[&Census]) -> Self {
        let column = |measure: &dyn Fn(&Census) -> f64| {
            PackedFloat64Array::from(censuses.iter().map(|census| measure(census)).collect::<Vec<_>>())
        };
        let species = species_names(world).enumerate().map(|(index, name)| {
            let own = |measure: &dyn Fn(&SpeciesCensus) -> f64| {
                column(&|census| census.species.get(index).map_or(0.0, measure))
            };
            WealdSpeciesSeries::default()
                .name(name)
                .count(own(&|own| own.count.into()))
                .packs(own(&|own| own.packs.into()))
                .mean_hunger(own(&|own| own.mean_hunger.into()))
                .mean_age_months(own(&|own| own.mean_age_months.into()))
                .size(own(&|own| own.mean_traits.size.into()))
                .speed(own(&|own| own.mean_traits.speed.into()))
                .wariness(own(&|own| own.mean_traits.wariness.into()))
                .births(own(&|own| own.tally.births as f64))
                .hunts(own(&|own| own.tally.hunts as f64))
                .kills(own(&|own| own.tally.kills as f64))
                .deaths(by_cause(|cause| own(&|own| own.tally.deaths[cause as usize] as f64).to_variant()))
        });
        Self::default()
            .ticks(censuses.iter().map(|census| int(census.tick)).collect::<Vec<_>>())
            .grass(column(&|census| census.grass.into()))
            .weather(column(&|census| census.weather.into()))
            .species(objects(species))
    }
}

fn by_cause(deaths: impl Fn(Cause) -> Variant) -> VarDictionary {
    let mut all = VarDictionary::new();
    Cause::ALL.into_iter().for_each(|cause| all.set(cause.name(), &deaths(cause)));
    all
}

impl WealdSeries {
    /// Adds what was measured beside each census.
    pub fn with_ecology(mut self, record: &Record) -> Self {
        let ecologies: Vec<_> =
            self.ticks.as_slice().iter().map(|&tick| record.ecology(tick as u64)).collect();
        for (index, mut species) in self.species.iter_shared().enumerate() {
            let mut series = std::mem::take(&mut *species.bind_mut());
            let measures: [Measure<SpeciesEcology, WealdSpeciesSeries>; 4] = [
                (|own| own.infected.into(), WealdSpeciesSeries::infected),
                (|own| own.mean_inbreeding.unwrap_or(0.0).into(), WealdSpeciesSeries::mean_inbreeding),
                (|own| own.deaths_disease as f64, WealdSpeciesSeries::deaths_disease),
                (|own| own.deaths_inbreeding as f64, WealdSpeciesSeries::deaths_inbreeding),
            ];
            let own: Vec<_> = ecologies.iter().map(|&ecology| ecology?.species.get(index)).collect();
            for measure in measures {
                series = add_unless_zero(series, &own, measure);
            }
            *species.bind_mut() = series;
        }
        let measures: [Measure<Ecology, Self>; 3] = [
            (|all| all.browse.unwrap_or(0.0).into(), Self::browse),
            (|all| all.lichen.unwrap_or(0.0).into(), Self::lichen),
            (|all| all.snow.unwrap_or(0.0).into(), Self::snow),
        ];
        for measure in measures {
            self = add_unless_zero(self, &ecologies, measure);
        }
        self
    }
}

/// How to read a figure, and how to fill its column in.
type Measure<Source, Series> = (fn(&Source) -> f64, fn(Series, Vec<f64>) -> Series);

fn add_unless_zero<T, S>(series: S, sources: &[Option<&T>], (read, fill): Measure<T, S>) -> S {
    let column: Vec<f64> = sources.iter().map(|source| source.map_or(0.0, read)).collect();
    if column.iter().all(|&value| value == 0.0) { series } else { fill(series, column) }
}
