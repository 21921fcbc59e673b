//! `weald import`, `weald map`, and traces with coordinates.

use crate::{Desk, number, sum};

const IMPORT: &str = "import cover.asc --legend 0=water,1=forest,2=grass --size 36 --out valley.toml";

/// A valley of 72 by 48 cells, with a lake in the north-west and forest in the south, that rises to the east.
fn desk() -> Desk {
    let grid = |cell: fn(u32, u32) -> u32| {
        let cells: String = (0..72 * 48).map(|nth| format!("{} ", cell(nth % 72, nth / 72))).collect();
        format!("ncols 72\nnrows 48\nxllcorner 320000\nyllcorner 4128560\ncellsize 30\n{cells}")
    };
    let desk = Desk::new();
    desk.write(
        "cover.asc",
        grid(|x, y| {
            if x < 12 && y < 8 {
                0
            } else if y < 36 {
                2
            } else {
                1
            }
        }),
    );
    desk.write("heights.asc", grid(|x, _| 1000 + 3 * x));
    desk
}

#[test]
fn an_imported_land_keeps_its_shape_and_needs_its_source_no_more() {
    let desk = desk();
    desk.write("base.toml", "species.wolf.founders = 0");
    let imported = desk.json(&format!("{IMPORT} --elevation heights.asc --base base.toml"));
    assert_eq!([&imported["columns"], &imported["rows"], &imported["ground"]["water"]], [36, 24, 24]);
    desk.weald("run --world valley.toml --ticks 30 --save s");
    ["cover.asc", "heights.asc", "valley.toml"]
        .iter()
        .for_each(|file| std::fs::remove_file(desk.path(file)).unwrap());
    assert_eq!(desk.json("run --load s --ticks 30")["population"]["wolf"], 0);

    desk.weald("map --load s --out map.csv");
    assert!(desk.read("map.csv").starts_with("x,y,ground,height\n0,0,water,"));
    let map = desk.csv("map.csv");
    assert_eq!(
        (map.len(), &map[35]["ground"][..], &map[23 * 36]["ground"][..]),
        (36 * 24, "grass", "forest")
    );
    assert!(
        (number(&map[30], "height") - number(&map[10], "height") - 2.0).abs() < 0.02,
        "a slope of one in ten"
    );
    for (file, start) in [("map.PNG", &b"\x89PNG"[..]), ("map.tif", b"II*")] {
        desk.weald(&format!("map --load s --out {file}"));
        assert!(std::fs::read(desk.path(file)).unwrap().starts_with(start));
    }
}

#[test]
fn a_map_of_a_run_agrees_with_its_events() {
    let desk = Desk::new();
    let run = desk.json("run --size 32 --ticks 5407 --events e");
    desk.weald("map --size 32 --ticks 5407 --out map.csv");
    let (map, mut kills) = (desk.csv("map.csv"), vec![0.0; 32 * 32]);
    for kill in desk.events("e").iter().filter(|event| event["cause"] == "predation") {
        let [x, y] = ["x", "y"].map(|axis| kill[axis].as_f64().unwrap() as usize);
        kills[y * 32 + x] += 1.0;
    }
    assert!(kills.iter().sum::<f64>() > 0.0 && map.iter().map(|row| number(row, "kills_deer")).eq(kills));
    let ticks = 900.0 * (sum(&map, "time_deer") + sum(&map, "time_wolf"));
    assert!((ticks / run["animal_ticks"].as_f64().unwrap() - 1.0).abs() < 0.01, "{ticks}, {run}");

    let printed = desk.weald("map --size 32 --ticks 30 --out map.png");
    assert!(printed.contains("ground and height; time_deer and kills_deer; time_wolf"), "{printed}");
    assert!(desk.weald("map --size 32 --ticks 30 --layer time_wolf --out -").starts_with("x,y,time_wolf\n"));
    desk.refuses(
        "map --years 1000 --layer time_elk --out map.png",
        "the choices are: ground, height, time_deer",
    );
    desk.refuses("map --out map.jpg", "must end in .png, .csv or .tif");
}

#[test]
fn a_trace_can_carry_the_coordinates_of_its_place() {
    let desk = desk();
    desk.weald(&format!("{IMPORT} --crs EPSG:26912"));
    desk.weald("run --world valley.toml --ticks 1 --trace t.csv --trace-coordinates");
    let trace = desk.csv("t.csv");
    assert!(trace.len() > 10);
    for row in &trace {
        assert!((number(row, "easting") - 320_000.0 - 60.0 * number(row, "x")).abs() < 0.01);
        assert!((number(row, "northing") - 4_130_000.0 + 60.0 * number(row, "y")).abs() < 0.01);
        assert!(
            (-113.031..-113.0).contains(&number(row, "longitude"))
                && (37.28..37.3).contains(&number(row, "latitude"))
        );
    }
    desk.refuses(
        "run --ticks 1 --trace u.csv --trace-coordinates",
        "imported from a raster with coordinates",
    );
}

#[test]
fn an_import_that_cannot_work_says_why_and_writes_nothing() {
    let desk = desk();
    desk.refuses(&IMPORT.replace(",2=grass", ""), "cover.asc: the legend leaves out these classes: 2.");
    desk.refuses(&IMPORT.replace("36", "2000"), "from 8 to 1024");
    desk.refuses(&format!("{IMPORT} --base wilderness"), "`tiers`");
    desk.refuses(&format!("{IMPORT} --elevation none.tif"), "none.tif: cannot read it");
    desk.refuses(&IMPORT.replace("valley.toml", "cover.asc"), "name the same file");
    assert!(!desk.path("valley.toml").exists());

    let dry = desk.attempt(&IMPORT.replace("water", "sea")).success();
    assert!(String::from_utf8_lossy(&dry.get_output().stderr).contains("no drinkable water"));
}
