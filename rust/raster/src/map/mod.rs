//! A world's land, and what happened on it, as a table, a picture or a GeoTIFF.

mod geotiff;
mod picture;
mod usage;

pub use usage::Usage;

use crate::{Result, refused};
use weald_sim::{Cover, Place, Vec2, World};

/// A larger world is mapped in cells of several tiles.
const MOST_CELLS: u32 = 2048;

#[derive(Clone, Debug)]
pub struct Map {
    cells: Cells,
    cover: Vec<Cover>,
    heights: Vec<f32>,
    layers: Vec<Layer>,
    place: Option<Place>,
}

#[derive(Clone, Copy, Debug)]
struct Cells {
    columns: u32,
    rows: u32,
    /// Tiles along the side of each.
    tiles: u32,
}

#[derive(Clone, Debug)]
struct Layer {
    name: String,
    kind: Kind,
    values: Vec<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Ground,
    Height,
    Time,
    Kills,
}

impl Cells {
    fn of(world: &World) -> Self {
        let (columns, rows) = world.extent();
        let tiles = columns.max(rows).div_ceil(MOST_CELLS);
        Self { columns: columns.div_ceil(tiles), rows: rows.div_ceil(tiles), tiles }
    }

    fn len(self) -> usize {
        (self.columns * self.rows) as usize
    }

    fn at(self, point: Vec2) -> usize {
        let (column, row) = (point.x as u32 / self.tiles, point.y as u32 / self.tiles);
        (row.min(self.rows - 1) * self.columns + column.min(self.columns - 1)) as usize
    }

    /// The first tile of each, by rows.
    fn corners(self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.columns * self.rows)
            .map(move |cell| (cell % self.columns * self.tiles, cell / self.columns * self.tiles))
    }
}

impl Map {
    /// It has the layers `ground` and `height`. With the usage of a run that has brought the world to where it is,
    /// it also has `time_NAME` and `kills_NAME` for each species: the animal-months spent in each cell, and those killed there.
    pub fn of(world: &World, usage: Option<Usage>) -> Self {
        let cells = Cells::of(world);
        let cover: Vec<Cover> = cells.corners().map(|(x, y)| world.cover(x, y)).collect();
        let heights: Vec<f32> =
            cells.corners().map(|(x, y)| world.height(Vec2::new(x as f32, y as f32) + 0.5)).collect();
        let mut layers = vec![
            Layer {
                name: "ground".to_owned(),
                kind: Kind::Ground,
                values: cover.iter().map(|&cover| f32::from(cover as u8)).collect(),
            },
            Layer { name: "height".to_owned(), kind: Kind::Height, values: heights.clone() },
        ];
        if let Some(mut usage) = usage {
            usage.note_places(world);
            let month = world.tempo().ticks_per_month() as f32;
            for (name, (ticks, kills)) in world.species_names().zip(usage.ticks.iter().zip(&usage.kills)) {
                let (months, kills) = (
                    ticks.iter().map(|&ticks| ticks as f32 / month),
                    kills.iter().map(|&kills| kills as f32),
                );
                layers.push(Layer {
                    name: format!("time_{name}"),
                    kind: Kind::Time,
                    values: months.collect(),
                });
                layers.push(Layer {
                    name: format!("kills_{name}"),
                    kind: Kind::Kills,
                    values: kills.collect(),
                });
            }
        }
        Self { cells, cover, heights, layers, place: world.place().cloned() }
    }

    pub fn layer_names(&self) -> impl Iterator<Item = &str> {
        self.layers.iter().map(|layer| layer.name.as_str())
    }

    /// The same with only these layers, in this order.
    pub fn with_only(self, names: &[String]) -> Result<Self> {
        let find = |name: &String| {
            self.layers.iter().find(|layer| layer.name == *name).cloned().ok_or_else(|| {
                refused(format!(
                    "there is no layer `{name}`; the choices are: {}",
                    self.layer_names().collect::<Vec<_>>().join(", ")
                ))
            })
        };
        match names.iter().map(find).collect::<Result<Vec<_>>>()? {
            layers if layers.is_empty() => Err(refused("a map needs a layer")),
            layers => Ok(Self { layers, ..self }),
        }
    }

    /// A row for each cell, with `x`, `y` and a column for each layer.
    pub fn to_csv(&self) -> Result<Vec<u8>> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(["x", "y"].into_iter().chain(self.layer_names())).map_err(refused)?;
        for (cell, (x, y)) in self.cells.corners().enumerate() {
            let value = |layer: &Layer| match layer.kind {
                Kind::Ground => self.cover[cell].name().to_owned(),
                Kind::Height | Kind::Time => format!("{:.4}", layer.values[cell]),
                Kind::Kills => layer.values[cell].to_string(),
            };
            csv.write_record([x.to_string(), y.to_string()].into_iter().chain(self.layers.iter().map(value)))
                .map_err(refused)?;
        }
        csv.into_inner().map_err(refused)
    }
}

fn colour_of(cover: Cover) -> [u8; 3] {
    match cover {
        Cover::Grass => [158, 190, 104],
        Cover::Forest => [56, 112, 66],
        Cover::Dirt => [208, 184, 132],
        Cover::Rock => [134, 132, 130],
        Cover::Water => [58, 120, 190],
        Cover::Shallows => [126, 184, 220],
        Cover::Marsh => [110, 168, 146],
        Cover::Sea => [34, 78, 140],
        Cover::Road => [178, 150, 136],
        Cover::Fence => [84, 52, 30],
        _ => [255, 255, 255],
    }
}
