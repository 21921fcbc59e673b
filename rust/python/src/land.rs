//! A world's land as arrays.

use crate::failure::{Fallible, refused};
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use weald_sim::{Vec2, World};

const WIDEST: usize = 4096;

pub struct Layers {
    shape: [usize; 2],
    ground: Vec<u8>,
    amounts: [(&'static str, Vec<f32>); 5],
}

impl Layers {
    /// Of one tile in `every` along each side.
    pub fn of(world: &World, every: usize) -> Fallible<Self> {
        let (columns, rows) = world.extent();
        let least = (columns.max(rows) as usize).div_ceil(WIDEST);
        if every < least {
            return Err(refused(format!(
                "this land is too large to give whole; ask for land(every={least})"
            )));
        }
        let along = |side: u32| (0..side).step_by(every);
        let tiles = || along(rows).flat_map(|y| along(columns).map(move |x| (x, y)));
        let of_tiles = |read: fn(&World, u32, u32) -> f32| tiles().map(|(x, y)| read(world, x, y)).collect();
        let of_centres = |read: fn(&World, Vec2) -> f32| {
            tiles().map(|(x, y)| read(world, Vec2::new(x as f32, y as f32) + 0.5)).collect()
        };
        Ok(Self {
            shape: [along(rows).len(), along(columns).len()],
            ground: tiles().map(|(x, y)| world.cover(x, y) as u8).collect(),
            amounts: [
                ("height", of_centres(World::height)),
                ("water_depth", of_centres(World::water_depth)),
                ("grass", of_tiles(World::grass)),
                ("lichen", of_tiles(World::lichen)),
                ("snow", of_centres(World::snow_depth)),
            ],
        })
    }

    pub fn into_dict(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let layers = PyDict::new(py);
        layers.set_item("ground", self.ground.into_pyarray(py).reshape(self.shape)?)?;
        for (name, values) in self.amounts {
            layers.set_item(name, values.into_pyarray(py).reshape(self.shape)?)?;
        }
        Ok(layers)
    }
}
