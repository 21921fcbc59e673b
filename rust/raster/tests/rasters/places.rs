//! The expected longitudes and latitudes are from GDAL's `gdaltransform`.

use crate::tiffs::Tiff;
use crate::*;
use weald_raster::{Locator, Map};
use weald_sim::{Settings, Vec2, World};

const UTM_CORNER: [f64; 2] = [-113.030_888_040, 37.299_217_695];
const ALBERS_CORNER: [f64; 2] = [-113.063_655_225, 37.313_369_585];
const ALBERS_PRJ: &str = r#"PROJCS["NAD_1983_Contiguous_USA_Albers",GEOGCS["GCS_North_American_1983",
    DATUM["D_North_American_1983",SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],
    UNIT["Degree",0.0174532925199433]],PROJECTION["Albers"],PARAMETER["False_Easting",0.0],PARAMETER["False_Northing",0.0],
    PARAMETER["Central_Meridian",-96.0],PARAMETER["Standard_Parallel_1",29.5],PARAMETER["Standard_Parallel_2",45.5],
    PARAMETER["Latitude_Of_Origin",23.0],UNIT["Meter",1.0]]"#;

fn assert_corner(land: &Land, expected: [f64; 2]) {
    let found = Locator::new(land.place().unwrap()).longitude_and_latitude(Vec2::ZERO).unwrap();
    assert!((0..2).all(|axis| (found[axis] - expected[axis]).abs() < 1e-7), "{found:?}");
}

/// With its projection spelt out, as in the NLCD's own files.
fn in_albers() -> Tiff {
    let spelt_out =
        [[1, 1, 0, 8], [1024, 0, 1, 1], [2048, 0, 1, 4269], [3072, 0, 1, 32767], [3075, 0, 1, 11]];
    let parameters = (0..4).map(|nth| [3078 + nth, 34736, 1, nth]);
    let keys = spelt_out.into_iter().chain(parameters).flatten().collect();
    Tiff {
        keys,
        doubles: vec![29.5, 45.5, -96.0, 23.0],
        corner: [-1_490_000.0, 1_720_000.0],
        ..Tiff::in_utm()
    }
}

#[test]
fn a_land_and_its_map_lie_where_the_source_does() {
    let shelf = Shelf::new();
    shelf.put("a.prj", ALBERS_PRJ);
    let ascii = the_place_in_ascii("xllcorner -1490000\nyllcorner 1719400\ncellsize 30").into_bytes();
    for (name, file, corner) in [
        ("u.tif", Tiff::in_utm().bytes(), UTM_CORNER),
        ("b.tif", in_albers().bytes(), ALBERS_CORNER),
        ("a.asc", ascii, ALBERS_CORNER),
    ] {
        let land = shelf.read(name, file, 8).land;
        assert_corner(&land, corner);
        let mut settings = Settings::built_in("forest").unwrap();
        settings.set_land(&land);
        let map = Map::of(&World::new(settings, 1).unwrap(), None);
        for map in [map.clone(), map.with_only(&["ground".to_owned()]).unwrap()] {
            let mut again = shelf.import("map.tif", map.to_geotiff().unwrap(), 8);
            again.legend = Some("0=grass,1=forest,4=water".parse().unwrap());
            let again = again.read().unwrap().land;
            assert_is_the_place(&again, name);
            assert_corner(&again, corner);
            assert_eq!(again.place().unwrap().tile, [150.0, -150.0]);
        }
    }
}

#[test]
fn tiles_are_square_on_the_ground_in_a_raster_of_degrees() {
    let imported =
        Shelf::new().read("a.asc", the_place_in_ascii("xllcorner 10\nyllcorner 59.99\ncellsize 0.001"), 20);
    assert_eq!(imported.land.extent(), (20, 20));
    assert!((imported.metres_per_tile.unwrap() - 111.2).abs() < 0.1 && imported.notes[0].contains("degrees"));
}

#[test]
fn elevation_on_another_grid_is_laid_under_the_cover() {
    // A plane in degrees, with a hole in it.
    let plane = |longitude: f64, latitude: f64| 9000.0 * (longitude + 113.1) + 20_000.0 * (latitude - 37.2);
    let cell = |x: u32, y: u32| match (x, y) {
        (80..100, 50..65) => -9999.0,
        _ => plane(-113.04 + 0.0002 * (f64::from(x) + 0.5), 37.31 - 0.0002 * (f64::from(y) + 0.5)),
    };
    let heights = ascii_grid(
        "xllcorner -113.04\nyllcorner 37.28\ncellsize 0.0002\nnodata_value -9999",
        (150, 150),
        cell,
    );
    let shelf = Shelf::new();
    for cover in [Tiff::in_utm(), Tiff { is_south_up: true, ..Tiff::in_utm() }] {
        let mut import = shelf.import("a.tif", cover.bytes(), 8);
        import.elevation = Some(shelf.put("heights.asc", &heights));
        let Imported { land, notes, .. } = import.read().unwrap();
        let expected = |x: u32, y: u32| {
            let centre = Vec2::new(x as f32, y as f32) + 0.5;
            let [longitude, latitude] =
                Locator::new(land.place().unwrap()).longitude_and_latitude(centre).unwrap();
            plane(longitude, latitude) / 150.0
        };
        for (x, y) in [(7, 0), (7, 1), (0, 2), (5, 3)] {
            let rise = f64::from(land.height(x, y) - land.height(0, 3));
            assert!(
                rise > 0.1 && (rise - (expected(x, y) - expected(0, 3))).abs() < 0.01,
                "({x}, {y}) rises {rise}"
            );
        }
        assert!(notes.iter().any(|note| note.contains("have no elevation")), "{notes:?}");
        assert!((land.height(4, 0) - land.height(4, 2)).abs() < 0.5, "the hole became a pit");
    }
    let mut elsewhere =
        shelf.import("a.tif", Tiff { corner: [420_000.0, 4_130_000.0], ..Tiff::in_utm() }.bytes(), 8);
    elsewhere.elevation = Some(shelf.put("heights.asc", &heights));
    assert!(
        elsewhere.read().unwrap_err().to_string().contains("heights.asc: it has no heights anywhere under")
    );
}

#[test]
fn a_lake_lies_level_and_a_river_keeps_its_fall() {
    const HEADER: &str = "xllcorner 0\nyllcorner 0\ncellsize 10";
    let shelf = Shelf::new();
    let is_wet = |x, y| x == 12 || ((2..8).contains(&x) && (2..8).contains(&y));
    let mut import =
        shelf.import("a.asc", ascii_grid(HEADER, (16, 16), |x, y| if is_wet(x, y) { 0.0 } else { 2.0 }), 16);
    let heights =
        ascii_grid(HEADER, (16, 16), |x, y| if x < 10 { 0.1 * f64::from(x) } else { 2.0 * f64::from(y) });
    import.elevation = Some(shelf.put("heights.asc", heights));
    let land = import.read().unwrap().land;
    assert!(land.height(2, 2) == land.height(7, 7) && land.height(2, 1) < land.height(7, 1));
    assert!(land.height(12, 14) > land.height(12, 1) + 2.0);
}
