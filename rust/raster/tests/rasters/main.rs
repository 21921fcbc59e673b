//! Rasters that the tests make themselves, imported and mapped again.

mod formats;
mod places;
mod refusals;
mod tiffs;

use weald_raster::{Import, Imported, Source};
use weald_sim::{Cover, Land};

const LEGEND: &str = "0=water,1=forest,2=grass";

/// A folder to keep rasters in.
struct Shelf(tempfile::TempDir);

impl Shelf {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> Source {
        let path = self.0.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        Source { path, crs: None }
    }

    fn import(&self, name: &str, bytes: impl AsRef<[u8]>, size: u32) -> Import {
        let mut import = Import::new(self.put(name, bytes));
        (import.legend, import.size) = (Some(LEGEND.parse().unwrap()), size);
        import
    }

    fn read(&self, name: &str, bytes: impl AsRef<[u8]>, size: u32) -> Imported {
        self.import(name, bytes, size).read().unwrap()
    }
}

/// A place of 40 by 20 cells that no turn or mirror leaves the same. Class 3 is no data.
fn class(x: u32, y: u32) -> u8 {
    match (x, y) {
        (..10, ..5) => 0,
        (30.., 15..) => 3,
        (_, 10..) => 1,
        _ => 2,
    }
}

fn assert_is_the_place(land: &Land, what: &str) {
    assert_eq!(land.extent(), (8, 4), "{what}");
    for (x, y) in (0..32).map(|tile| (tile % 8, tile / 8)) {
        let expected =
            [Cover::Water, Cover::Forest, Cover::Grass, Cover::Outside][usize::from(class(5 * x, 5 * y))];
        assert_eq!(land.cover(x, y), expected, "{what}, at ({x}, {y})");
    }
}

fn ascii_grid(header: &str, (width, height): (u32, u32), cell: impl Fn(u32, u32) -> f64) -> String {
    let row = |y| (0..width).map(|x| format!("{} ", cell(x, y))).collect::<String>() + "\n";
    format!("ncols {width}\nnrows {height}\n{header}\n{}", (0..height).map(row).collect::<String>())
}

fn the_place_in_ascii(header: &str) -> String {
    ascii_grid(&format!("{header}\nNODATA_value 3"), (40, 20), |x, y| class(x, y).into())
}
