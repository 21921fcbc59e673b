//! The module `weald._native`. It converts and calls, and the package in `python/weald` gives it its public face.

mod batch;
mod experiment;
mod failure;
mod land;
mod source;
mod world;

use failure::{Fallible, refused};
use pyo3::prelude::*;
use std::path::{Path, PathBuf};
use weald_sim::brain::{Brain, TENSORS};
use weald_sim::{Cause, Cover, Order, Percept, Settings};

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("WORLDS", Settings::built_in_names().collect::<Vec<_>>())?;
    module.add("GROUNDS", Cover::ALL.iter().map(|cover| cover.name()).collect::<Vec<_>>())?;
    module.add("CAUSES", Cause::ALL.map(Cause::name))?;
    module.add("ACTIONS", Order::all().map(Order::name).collect::<Vec<_>>())?;
    module.add("SENSES", Percept::NAMES)?;
    module.add("BRAIN_TENSORS", TENSORS)?;
    module.add("InputError", module.py().get_type::<failure::InputError>())?;
    module.add("LimitError", module.py().get_type::<failure::LimitError>())?;
    module.add_class::<batch::Batch>()?;
    module.add_class::<world::World>()?;
    module.add_function(wrap_pyfunction!(experiment::experiment, module)?)?;
    module.add_function(wrap_pyfunction!(source::read, module)?)?;
    module.add_function(wrap_pyfunction!(write_brain, module)?)
}

#[pyfunction]
fn write_brain(py: Python<'_>, path: PathBuf, parameters: Vec<f32>) -> PyResult<()> {
    failure::detached(py, || write(&path, &Brain::new(&parameters).map_err(refused)?.ungated().to_bytes()))
}

fn write(path: &Path, bytes: &[u8]) -> Fallible<()> {
    let named = |cause: std::io::Error| {
        std::io::Error::new(cause.kind(), format!("cannot write {}: {cause}", path.display()))
    };
    Ok(weald_files::write_atomically(path, bytes).map_err(named)?)
}
