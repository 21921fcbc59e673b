//! Episodes in step, with arrays in and out.

use crate::failure::{Fallible, detached, lock};
use crate::source::Source;
use crate::world::World;
use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::num::{NonZeroU32, NonZeroU64};
use std::sync::Mutex;
use weald_lab::learning::{self, Fate, Outcome, Task};
use weald_sim::brain::INPUTS;
use weald_sim::{Id, Order};

/// Read from the class of the same name in `batch_env.py`.
#[derive(FromPyObject)]
struct Setup {
    source: Source,
    species: Option<String>,
    seed: u64,
    worlds: usize,
    agents: Option<NonZeroU32>,
    ticks_per_step: NonZeroU64,
    max_steps: Option<NonZeroU64>,
    threads: usize,
    restarts: bool,
}

#[pyclass(frozen, module = "weald._native")]
pub struct Batch(Mutex<learning::Batch>);

impl Batch {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut learning::Batch) -> Fallible<T> + Send,
    ) -> PyResult<T> {
        detached(py, || work(&mut *lock(&self.0)?))
    }
}

#[pymethods]
impl Batch {
    #[staticmethod]
    fn open(py: Python<'_>, setup: Setup) -> PyResult<Self> {
        detached(py, || {
            let mut task = Task::new(setup.source.changed(None)?, setup.species.as_deref())?;
            (task.agents, task.restarts) = (setup.agents, setup.restarts);
            (task.ticks_per_step, task.max_steps) = (setup.ticks_per_step, setup.max_steps);
            Ok(Self(Mutex::new(learning::Batch::new(task, setup.worlds, setup.seed, setup.threads)?)))
        })
    }

    fn fork(&self, py: Python<'_>) -> PyResult<Self> {
        self.with(py, |batch| Ok(Self(Mutex::new(batch.clone()))))
    }

    fn species(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |batch| Ok(batch.task().species_name().to_owned()))
    }

    fn max_steps(&self, py: Python<'_>) -> PyResult<u64> {
        self.with(py, |batch| Ok(batch.task().step_limit()))
    }

    fn reset<'py>(&self, py: Python<'py>, seed: Option<u64>) -> PyResult<Bound<'py, PyDict>> {
        self.with(py, |batch| Ok(batch.reset(seed).map(|()| Rows::of(batch))?))?.into_dict(py)
    }

    /// An action that is no order's number leaves its animal to its own controller.
    fn step<'py>(
        &self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, u8>,
    ) -> PyResult<(Bound<'py, PyDict>, Bound<'py, PyDict>)> {
        let orders: Vec<_> = actions.as_slice()?.iter().map(|&action| Order::try_from(action).ok()).collect();
        let (outcome, rows) = self.with(py, |batch| Ok((batch.step(&orders)?, Rows::of(batch))))?;
        Ok((rows.into_dict(py)?, columns(py, &outcome)?))
    }

    fn world(&self, py: Python<'_>, index: usize, previous: bool) -> PyResult<World> {
        self.with(py, |batch| Ok(World::of(batch.episode(index, previous)?.world().clone(), true)))
    }

    fn replay(&self, py: Python<'_>, index: usize, previous: bool) -> PyResult<World> {
        self.with(py, |batch| Ok(World::of(batch.episode(index, previous)?.replay(batch.task())?, true)))
    }
}

struct Rows {
    observations: Vec<[f32; INPUTS]>,
    masks: Vec<[bool; Order::COUNT]>,
    ids: Vec<Id>,
    worlds: Vec<u32>,
}

impl Rows {
    fn of(batch: &learning::Batch) -> Self {
        let rows: Vec<_> = batch.rows().collect();
        Self {
            observations: rows.iter().map(|(_, percept)| percept.inputs).collect(),
            masks: rows.iter().map(|(_, percept)| percept.mask()).collect(),
            ids: rows.iter().map(|(_, percept)| percept.id).collect(),
            worlds: rows.iter().map(|&(world, _)| world as u32).collect(),
        }
    }

    fn into_dict(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let arrays = PyDict::new(py);
        arrays.set_item("observations", table(py, self.observations)?)?;
        arrays.set_item("masks", table(py, self.masks)?)?;
        arrays.set_item("ids", self.ids.into_pyarray(py))?;
        arrays.set_item("worlds", self.worlds.into_pyarray(py))?;
        Ok(arrays)
    }
}

fn columns<'py>(py: Python<'py>, outcome: &Outcome) -> PyResult<Bound<'py, PyDict>> {
    let column = |read: fn(&Fate) -> i64| outcome.fates.iter().map(read).collect::<Vec<_>>().into_pyarray(py);
    let arrays = PyDict::new(py);
    arrays.set_item("cause", column(|fate| fate.death.map_or(-1, |cause| cause as i64)))?;
    arrays.set_item("next_row", column(|fate| fate.next_row.map_or(-1, |row| row as i64)))?;
    arrays.set_item("young", column(|fate| fate.young.into()))?;
    arrays.set_item("kills", column(|fate| fate.kills.into()))?;
    let last = outcome.last_percepts.iter().map(|percept| percept.inputs).collect();
    arrays.set_item("last_observations", table(py, last)?)?;
    Ok(arrays)
}

fn table<T: numpy::Element, const WIDTH: usize>(
    py: Python<'_>,
    rows: Vec<[T; WIDTH]>,
) -> PyResult<Bound<'_, numpy::PyArray2<T>>> {
    let shape = [rows.len(), WIDTH];
    rows.into_flattened().into_pyarray(py).reshape(shape)
}
