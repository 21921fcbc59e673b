//! `weald map`.

use crate::failure::{Unfinished, bad_input, conclude};
use crate::interrupt;
use crate::length::Length;
use crate::output_paths::{self, Output, is_standard_output};
use crate::outputs::{Recorders, write_whole};
use crate::run::{Observer, advance};
use crate::source::Source;
use crate::text::{print, print_json, remark};
use crate::threads::Threads;
use anyhow::Result;
use serde_json::json;
use std::path::{Path, PathBuf};
use weald_raster::{Map, Usage};
use weald_sim::{Event, World};

#[derive(clap::Args)]
#[command(mut_group("Length", |group| group.required(false)))]
#[command(
    after_help = "With --years or --ticks, the world is run first. The map then adds where each species spent its time, and where it was killed."
)]
pub struct Options {
    /// A picture (.png), a table (.csv), or a GeoTIFF (.tif) that lies over an imported land's source
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Only these layers: ground, height, and after a run time_SPECIES and kills_SPECIES; repeat it for more
    #[arg(long, value_name = "NAME")]
    layer: Vec<String>,
    #[command(flatten)]
    length: Length,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Picture,
    Table,
    GeoTiff,
}

impl Format {
    fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "png" => Ok(Self::Picture),
            "tif" | "tiff" => Ok(Self::GeoTiff),
            extension if extension == "csv" || is_standard_output(path) => Ok(Self::Table),
            _ => Err(bad_input(format!(
                "--out must end in .png, .csv or .tif, and {} does not",
                path.display()
            ))),
        }
    }
}

impl Observer for Usage {
    fn stepped(&mut self, world: &World, events: &[Event]) {
        self.witness(world, events);
    }
}

pub fn command(options: &Options) -> Result<()> {
    let (format, mut world) = (Format::of(&options.out)?, options.source.open()?);
    options.threads.equip(&mut world)?;
    let output = Output { flag: "--out", path: &options.out, is_replaced_whole: true };
    output_paths::check(&[output], &options.source.files(), options.json)?;
    let ticks = options.length.ticks(world.tempo());
    let mut usage = (ticks > 0).then(|| Usage::new(&world));
    if !options.layer.is_empty() {
        Map::of(&world, usage.clone()).with_only(&options.layer).map_err(bad_input)?;
    }
    let unfinished = usage.as_mut().map(|usage| run(&mut world, usage, ticks)).transpose()?.flatten();

    let map = Map::of(&world, usage);
    let map = match (&options.layer[..], format) {
        // Alone it has a palette, and so opens in its own colours.
        ([], Format::GeoTiff) if ticks == 0 => map.with_only(&["ground".to_owned()])?,
        ([], _) => map,
        (chosen, _) => map.with_only(chosen)?,
    };
    let bytes = match format {
        Format::Picture => map.to_png(),
        Format::Table => map.to_csv(),
        Format::GeoTiff => map.to_geotiff(),
    };
    write_whole(&options.out, &bytes?)?;
    if format == Format::GeoTiff && world.place().is_none() {
        remark(
            "note: this land was not imported from a raster with coordinates, so the TIFF has no place on Earth",
        );
    }
    conclude(report(options, format, &map, &world, unfinished.as_ref()), unfinished)
}

fn run(world: &mut World, usage: &mut Usage, ticks: u64) -> Result<Option<Unfinished>> {
    interrupt::catch()?;
    let last_tick = world.tick() + ticks;
    advance(world, Recorders::default(), usage, ticks, |world| {
        world.limit_passed().is_some() || interrupt::happened()
    })?;
    let place = format!("the map is of the run up to tick {}, where it stopped", world.tick());
    Ok(match world.limit_passed() {
        Some(limit) => Some(Unfinished::OverLimit(format!("{place}: {limit}"))),
        None => (world.tick() < last_tick).then_some(Unfinished::Interrupted(place)),
    })
}

fn report(
    options: &Options,
    format: Format,
    map: &Map,
    world: &World,
    unfinished: Option<&Unfinished>,
) -> Result<()> {
    let ((columns, rows), layers) = (world.extent(), map.layer_names().collect::<Vec<_>>());
    if options.json {
        let result = json!({ "columns": columns, "rows": rows, "tick": world.tick(), "layers": layers, "place": world.place() });
        return print_json(result, unfinished);
    }
    let contents = match format {
        Format::Picture => format!(
            "panels: {}",
            map.panel_names().iter().map(|names| names.join(" and ")).collect::<Vec<_>>().join("; ")
        ),
        Format::Table => format!("columns: x, y, {}", layers.join(", ")),
        Format::GeoTiff => format!("bands: {}", layers.join(", ")),
    };
    match is_standard_output(&options.out) {
        true => Ok(()),
        false => {
            print(&format!("{} maps {columns}×{rows} tiles, with the {contents}\n", options.out.display()))
        }
    }
}
