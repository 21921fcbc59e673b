//! One world, and its past.

use crate::failure::{Failure, Fallible, detached, lock, refused};
use crate::land;
use crate::source::{self, Named, Source};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use weald_lab::Date;
use weald_lab::chronicle::Chronicle;
use weald_lab::files::IndividualWriter;
use weald_lab::learning::Origin;
use weald_raster::Map;
use weald_sim::{Id, Sex, SpeciesId};

const DEFAULT_SEED: u64 = 1;
/// Stepping looks for Ctrl-C this often.
const SLICE: Duration = Duration::from_millis(50);

/// Id, species, sex, mother, father, and the tick of its birth, and the tick and cause of its death.
type PedigreeRow =
    (Id, SpeciesId, Option<&'static str>, Option<Id>, Option<Id>, i64, Option<u64>, Option<&'static str>);

/// Its lock is taken only while detached from Python, so threads that share it take turns without deadlock.
#[pyclass(frozen, module = "weald._native")]
pub struct World(Mutex<Recorded>);

#[derive(Clone)]
struct Recorded {
    world: weald_sim::World,
    chronicle: Option<Chronicle>,
}

impl Recorded {
    fn chronicle(&self) -> Fallible<&Chronicle> {
        self.chronicle.as_ref().ok_or_else(|| refused("this world keeps no past, since it has record=False"))
    }

    /// Steps for one slice of time, and gives the ticks that are left.
    fn step_awhile(&mut self, mut ticks: u64) -> Fallible<u64> {
        let (world, began) = (&mut self.world, Instant::now());
        while ticks > 0 && began.elapsed() < SLICE {
            match &mut self.chronicle {
                Some(chronicle) => chronicle.step(world)?,
                None => _ = world.step(),
            }
            if let Some(limit) = world.limit_passed() {
                let (tick, date) = (world.tick(), Date::at(world.tick(), world.tempo()));
                return Err(Failure::Limit(format!("stopped at tick {tick} ({date}): {limit}")));
            }
            ticks -= 1;
        }
        Ok(ticks)
    }
}

impl World {
    pub fn of(world: weald_sim::World, record: bool) -> Self {
        Self(Mutex::new(Recorded { chronicle: record.then(|| Chronicle::begin(&world)), world }))
    }

    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Recorded) -> Fallible<T> + Send,
    ) -> PyResult<T> {
        detached(py, || work(&mut *lock(&self.0)?))
    }

    fn look<T: Send>(&self, py: Python<'_>, at: impl FnOnce(&weald_sim::World) -> T + Send) -> PyResult<T> {
        self.with(py, |own| Ok(at(&own.world)))
    }
}

#[pymethods]
impl World {
    #[staticmethod]
    fn open(py: Python<'_>, source: Source, seed: Option<u64>, record: bool) -> PyResult<Self> {
        detached(py, || {
            let world = match source.changed(seed)? {
                Origin::Founding(settings) => {
                    weald_sim::World::new(*settings, seed.unwrap_or(DEFAULT_SEED)).map_err(refused)?
                }
                Origin::Living(world) => *world,
            };
            Ok(Self::of(world, record))
        })
    }

    /// From what `state` gave.
    #[staticmethod]
    fn restore(py: Python<'_>, save: &[u8], past: &[u8]) -> PyResult<Self> {
        detached(py, || {
            let world = weald_sim::World::load(save).map_err(refused)?;
            Ok(Self(Mutex::new(Recorded {
                world,
                chronicle: serde_json::from_slice(past).map_err(refused)?,
            })))
        })
    }

    fn state(&self, py: Python<'_>) -> PyResult<(Vec<u8>, Vec<u8>)> {
        self.with(py, |own| Ok((own.world.save(), serde_json::to_vec(&own.chronicle).map_err(refused)?)))
    }

    /// No thread outlives a slice of the work, so a process that forks inherits none.
    fn step(&self, py: Python<'_>, mut ticks: u64, threads: usize) -> PyResult<()> {
        while ticks > 0 {
            ticks = self.with(py, |own| {
                own.world.set_threads(threads)?;
                let left = own.step_awhile(ticks);
                own.world.set_threads(1)?;
                left
            })?;
            py.check_signals()?;
        }
        Ok(())
    }

    fn intervene(&self, py: Python<'_>, schedule: Named) -> PyResult<()> {
        self.with(py, |own| Ok(source::schedule(schedule)?.apply_to(&mut own.world)?))
    }

    fn fork(&self, py: Python<'_>) -> PyResult<Self> {
        self.with(py, |own| Ok(Self(Mutex::new(own.clone()))))
    }

    fn to_bytes(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.look(py, weald_sim::World::save)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.with(py, |own| crate::write(&path, &own.world.save()))
    }

    fn tick(&self, py: Python<'_>) -> PyResult<u64> {
        self.look(py, weald_sim::World::tick)
    }

    fn seed(&self, py: Python<'_>) -> PyResult<u64> {
        self.look(py, weald_sim::World::seed)
    }

    fn hash(&self, py: Python<'_>) -> PyResult<String> {
        self.look(py, |world| format!("{:016x}", world.hash()))
    }

    fn name(&self, py: Python<'_>) -> PyResult<String> {
        self.look(py, |world| world.settings().name.clone())
    }

    fn date(&self, py: Python<'_>) -> PyResult<String> {
        self.look(py, |world| Date::at(world.tick(), world.tempo()).to_string())
    }

    fn ticks_per_year(&self, py: Python<'_>) -> PyResult<u64> {
        self.look(py, |world| world.tempo().ticks_per_year())
    }

    fn extent(&self, py: Python<'_>) -> PyResult<(u32, u32)> {
        self.look(py, weald_sim::World::extent)
    }

    fn population(&self, py: Python<'_>) -> PyResult<Vec<(String, u32)>> {
        self.look(py, |world| {
            let species = world.species_names().zip(0..=SpeciesId::MAX);
            species.map(|(name, id)| (name.to_owned(), world.head_count(id))).collect()
        })
    }

    fn settings(&self, py: Python<'_>) -> PyResult<String> {
        self.look(py, |world| world.settings().to_toml())
    }

    fn notes(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.look(py, |world| world.settings().notes().into_iter().chain(world.notes()).collect())
    }

    fn animals(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.with(py, |own| {
            let mut csv = Vec::new();
            IndividualWriter::new(&mut csv)?.write(&own.world)?;
            Ok(csv)
        })
    }

    fn census(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.with(py, |own| Ok(own.chronicle()?.census(&own.world)?))
    }

    fn events(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |own| Ok(own.chronicle()?.events().to_owned()))
    }

    fn pedigree(&self, py: Python<'_>) -> PyResult<Vec<PedigreeRow>> {
        self.with(py, |own| {
            let rows = own.chronicle()?.pedigree(&own.world).into_iter().map(|(id, life)| {
                let (died, cause) = life.death.map(|(tick, cause)| (tick, cause.name())).unzip();
                (id, life.species, life.sex.map(Sex::name), life.mother, life.father, life.born, died, cause)
            });
            Ok(rows.collect())
        })
    }

    fn plot(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |own| Ok(own.chronicle()?.plot(&own.world)))
    }

    /// The land as a PNG.
    fn map(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.with(py, |own| Map::of(&own.world, None).to_png().map_err(refused))
    }

    /// Each individual's species, x and y, one after another.
    fn places<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let place =
            |animal: weald_sim::AnimalView| [animal.species.into(), animal.position.x, animal.position.y];
        Ok(self.look(py, |world| world.animals().flat_map(place).collect::<Vec<_>>())?.into_pyarray(py))
    }

    fn land<'py>(&self, py: Python<'py>, every: usize) -> PyResult<Bound<'py, PyDict>> {
        self.with(py, |own| land::Layers::of(&own.world, every))?.into_dict(py)
    }
}
