//! `weald import`.

use crate::failure::bad_input;
use crate::output_paths::{self, Output, is_standard_output};
use crate::outputs::write_whole;
use crate::source::Design;
use crate::text::{percent, print, print_json, remark};
use anyhow::Result;
use serde_json::{Map, Value, json};
use std::path::PathBuf;
use weald_lab::command_line;
use weald_raster::{Crs, Import, Imported, Legend, Source, USUAL_SIZE};
use weald_sim::{Cover, Land, Settings, World};

const HIGHEST_RELIEF: f32 = 400.0;

#[derive(clap::Args)]
pub struct Options {
    /// Land cover as a GeoTIFF, a PNG or an ESRI ASCII grid, or a painting in blue, green, yellow and grey
    #[arg(value_name = "COVER")]
    cover: PathBuf,
    /// Heights in metres, in any of the same formats, on any grid
    #[arg(long, value_name = "FILE")]
    elevation: Option<PathBuf>,
    /// The ground of each class: nlcd, worldcover, or a list such as 1=water,2=forest,other=grass
    #[arg(long, value_name = "LEGEND", allow_hyphen_values = true)]
    legend: Option<Legend>,
    /// The built-in world or world file that gives the animals and the climate [default: forest]
    #[arg(long, value_name = "NAME|FILE")]
    base: Option<String>,
    /// Tiles along the longer side
    #[arg(long, value_name = "N", default_value_t = USUAL_SIZE, allow_negative_numbers = true)]
    size: u32,
    /// The world file to write, for --world
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Keep water that is narrower than a tile, as shallows
    #[arg(long, requires = "legend")]
    streams: bool,
    /// How many tiles the hills rise [default: as steep as they really are]
    #[arg(long, value_name = "TILES", value_parser = relief, requires = "elevation", allow_negative_numbers = true)]
    relief: Option<f32>,
    /// The cover's coordinate system, such as EPSG:32612, in place of any that it names
    #[arg(long, value_name = "CRS")]
    crs: Option<Crs>,
    /// The same for the elevation
    #[arg(long, value_name = "CRS", requires = "elevation")]
    elevation_crs: Option<Crs>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn command(options: &Options) -> Result<()> {
    let base = Design::named(options.base.clone());
    let mut settings = base.world()?;
    let inputs = [
        ("COVER", Some(options.cover.as_path())),
        ("--elevation", options.elevation.as_deref()),
        ("--base", base.file()),
    ];
    let inputs: Vec<_> = inputs.into_iter().filter_map(|(flag, path)| Some((flag, path?))).collect();
    output_paths::check(
        &[Output { flag: "--out", path: &options.out, is_replaced_whole: true }],
        &inputs,
        options.json,
    )?;

    let imported = options.import().read().map_err(bad_input)?;
    settings.set_land(&imported.land);
    name_after_file(&mut settings, options);
    let world = World::new(settings.clone(), 1)
        .map_err(|cause| bad_input(format!("with the base {}, {cause}", base.name())))?;
    let notes = [imported.notes.clone(), world.notes()].concat();
    write_whole(&options.out, weald_lab::tune::short_world_file(&settings).as_bytes())?;
    notes.iter().for_each(|note| remark(&format!("note: {note}")));
    if options.json {
        print_json(as_json(&imported, &notes), None)
    } else if is_standard_output(&options.out) {
        Ok(())
    } else {
        let run = command_line(["weald", "run", "--world", &options.out.to_string_lossy(), "--years", "1"]);
        print(&format!("{}try    {run}\n", summary(&imported, &world)))
    }
}

impl Options {
    fn import(&self) -> Import {
        let mut import = Import::new(Source { path: self.cover.clone(), crs: self.crs.clone() });
        import.elevation =
            self.elevation.clone().map(|path| Source { path, crs: self.elevation_crs.clone() });
        (import.legend, import.size) = (self.legend.clone(), self.size);
        (import.relief, import.keeps_streams) = (self.relief, self.streams);
        import
    }
}

/// A file whose name is no name for a world leaves it the base's.
fn name_after_file(settings: &mut Settings, options: &Options) {
    let file = if is_standard_output(&options.out) { &options.cover } else { &options.out };
    let base_name = std::mem::replace(
        &mut settings.name,
        file.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    );
    if settings.check().is_err() {
        settings.name = base_name;
    }
}

fn relief(text: &str) -> Result<f32, String> {
    let tiles = text.parse().ok().filter(|tiles| (0.0..=HIGHEST_RELIEF).contains(tiles));
    tiles.ok_or_else(|| format!("expected a number from 0 to {HIGHEST_RELIEF}"))
}

fn tiles(land: &Land) -> impl Iterator<Item = (u32, u32)> {
    let (columns, rows) = land.extent();
    (0..rows).flat_map(move |y| (0..columns).map(move |x| (x, y)))
}

/// The number of tiles of each kind that there are any of.
fn grounds(land: &Land) -> impl Iterator<Item = (&'static str, u64)> {
    let count = |cover: &Cover| {
        (cover.name(), tiles(land).filter(|&(x, y)| land.cover(x, y) == *cover).count() as u64)
    };
    Cover::ALL.iter().map(count).filter(|&(_, count)| count > 0)
}

fn highest(land: &Land) -> f32 {
    tiles(land).map(|(x, y)| land.height(x, y)).fold(0.0, f32::max)
}

fn as_json(Imported { land, metres_per_tile, .. }: &Imported, notes: &[String]) -> Value {
    json!({
        "columns": land.extent().0,
        "rows": land.extent().1,
        "metres_per_tile": metres_per_tile,
        "relief": highest(land),
        "ground": grounds(land).map(|(name, count)| (name.to_owned(), count.into())).collect::<Map<_, _>>(),
        "place": land.place(),
        "notes": notes,
    })
}

fn summary(Imported { land, metres_per_tile, .. }: &Imported, world: &World) -> String {
    let (columns, rows) = land.extent();
    let scale = metres_per_tile.map(|metres| format!(" of {metres:.1} m")).unwrap_or_default();
    let shares =
        grounds(land).map(|(name, count)| format!("{name} {}", percent(count, (columns * rows).into())));
    let crs = land
        .place()
        .map(|place| if place.crs.is_empty() { "in no known coordinate system" } else { &place.crs });
    let lines = [
        ("land", Some(format!("{columns}×{rows} tiles{scale}, rising {:.1} tiles", highest(land)))),
        ("ground", Some(shares.collect::<Vec<_>>().join(", "))),
        ("place", crs.map(str::to_owned)),
        ("alive", Some(crate::run::head_counts(world))),
    ];
    lines.into_iter().filter_map(|(label, value)| Some(format!("{label:<6} {}\n", value?))).collect()
}
