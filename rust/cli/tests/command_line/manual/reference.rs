use super::page::{Page, read};
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::Stdio;
use weald_sim::{Ground, Settings, Vec2, World};

pub fn brains(page: &mut Page) {
    page.weald("run").adding("--save s").run();
    let world = World::load(&std::fs::read(page.desk.path("s")).unwrap()).unwrap();
    let neural = world.settings().species.iter().filter(|(_, species)| species.mind.controller == "neural");
    assert!(neural.map(|(name, _)| name).eq(["wolf"]));
}

pub fn command_line(page: &mut Page) {
    let census = page.weald("run").census();
    let animals = page.desk.csv("animals.csv");
    for year in 1..=3 {
        let tick = (year * weald_sim::Tempo::USUAL.ticks_per_year()).to_string();
        let deer = animals.iter().filter(|row| row["tick"] == tick && row["species"] == "deer").count();
        assert_eq!(deer as f64, census.of("deer", "count")[12 * year as usize]);
    }
    assert!(!animals.is_empty());
}

pub fn lab(page: &mut Page) {
    page.save_as("chosen.csv");
    let sweep = page.own("sweep --combinations chosen.csv --size 16 --seeds 1 --ticks 3").json();
    assert_eq!(sweep["runs"].as_array().unwrap().len(), page.desk.csv("chosen.csv").len());

    let first = page.weald("sweep");
    let whole = first.arguments.replace("--shard 1/2 --out first", "--out whole");
    first.run();
    page.weald("sweep").run();
    page.weald("merge").run();
    page.desk.weald(&whole);
    assert_eq!(page.desk.read("all/runs.csv"), page.desk.read("whole/runs.csv"));

    let validated = page.weald("validate").replacing("--years 40", "--years 1").json();
    let text = super::page::read("docs/reference/lab.md");
    for pattern in validated["patterns"].as_array().unwrap() {
        let key = pattern["key"].as_str().unwrap();
        assert!(text.contains(&format!("`{}`", key.trim_start_matches("calm_"))), "{key} is not explained");
    }
}

pub fn mechanisms(page: &mut Page) {
    page.save_as("all.toml");
    let census = page.own("run --world all.toml --years 2").census();
    let most = |column| census.of("hare", column).into_iter().fold(0.0, f64::max);
    assert!(most("snow") > 0.7 && most("immune") > 0.0 && most("browse") > 0.0);
    assert!(census.of("hare", "lichen")[24] < 1.0);
}

pub fn land(page: &mut Page) {
    page.save_as("island.toml");
    page.own("map --world island.toml --out map.csv").run();
    let map = page.desk.csv("map.csv");
    assert_eq!(map.len(), 96 * 64);
    let is_on_the_rim = |nth: usize| [0, 95].contains(&(nth % 96)) || [0, 63].contains(&(nth / 96));
    let rim: Vec<_> =
        (0..map.len()).filter(|&nth| is_on_the_rim(nth)).map(|nth| &map[nth]["ground"]).collect();
    assert!(rim.iter().filter(|&&ground| ground == "sea").count() * 10 > rim.len() * 9);
    assert!(map.iter().any(|tile| tile["ground"] == "grass"));
}

pub fn sound(page: &mut Page) {
    page.cargo("xtask sounds --spectrograms spectrograms.png");
}

pub fn maps(page: &mut Page) {
    assert!(page.weald("import").run().contains("48×32 tiles of 30.0 m"));
    assert_eq!(page.weald("map").json()["layers"].as_array().unwrap().len(), 2 + 2 * 2);
}

pub fn schedules(page: &mut Page) {
    page.save_as("rewilding.toml");
    let census = page.weald("run").census();
    assert_eq!(census.total("wolf", "released"), 8.0);
    assert_eq!(census.of("deer", "removed").iter().filter(|&&culled| culled > 0.0).count(), 3);

    page.save_as("works.toml");
    page.own("map --size 48 --ticks 1 --schedule works.toml --out map.csv").run();
    let map = page.desk.csv("map.csv");
    let grounds = [(4, 9), (36, 10), (30, 37), (24, 24)].map(|(x, y)| &map[y * 48 + x]["ground"]);
    assert_eq!(grounds, ["fence", "water", "grass", "road"]);
}

pub fn saves(page: &mut Page) {
    page.weald("run").adding("--size 32").run();
    let resumed = page.weald("run --load").json();
    assert_eq!(resumed["hash"], page.desk.json("run --seed 7 --size 32 --years 3")["hash"]);
}

pub fn scenarios(page: &mut Page) {
    let list = page.weald("scenarios").run();
    assert!(list.lines().all(|line| line.contains("/deer/")), "{list}");
    let hardest = list.matches("/deer/3").count();
    assert!(hardest > 0);
    assert_eq!(page.weald("scenarios").json()["total"], hardest);
}

/// Starts the page's next command on a free port, asks for one route, and stops it.
pub fn serve(page: &mut Page, route: &str) -> String {
    let arguments = page.weald("serve").adding("--listen 127.0.0.1:0").arguments;
    let mut server = page.desk.command(&arguments).stdout(Stdio::piped()).spawn().unwrap();
    let mut printed = BufReader::new(server.stdout.take().unwrap());
    let mut ask = || {
        let mut line = String::new();
        printed.read_line(&mut line)?;
        let mut stream = TcpStream::connect(
            line.trim_start_matches("serving http://").trim_end_matches(['/', '\r', '\n']),
        )?;
        write!(stream, "GET {route} HTTP/1.0\r\n\r\n")?;
        io::read_to_string(stream)
    };
    let reply = ask();
    server.kill().and_then(|()| server.wait()).unwrap();
    assert!(page.desk.path("world.db").is_file());
    reply.unwrap()
}

pub fn server(page: &mut Page) {
    assert!(serve(page, "/health").contains(r#""seed":"7""#));
}

/// Its example is a model for Blender, which builds it in its own tests.
pub fn sprites(page: &mut Page) {
    page.file();
    assert!(read("blender/tests/test_manual.py").contains("sprites.md"));
}

pub fn viewer(page: &mut Page) {
    page.cargo("xtask play -- --seed 7 --tick 300 --screenshot forest.png --json");
}

pub fn wilderness(page: &mut Page) {
    let result = page.weald("run").replacing("--years 1", "--ticks 30").json();
    let tiers = ["active", "distant", "far"].map(|tier| result["tiers"][tier].as_u64().unwrap());
    assert!(tiers.iter().all(|&count| count > 0), "{result}");
    assert_eq!((tiers.iter().sum::<u64>() + 50_000) / 100_000, 23, "2.3 million");
}

pub fn world_files(page: &mut Page) {
    page.weald("config").run();
    assert_eq!(Settings::from_toml(&page.desk.read("complete.toml")), Settings::built_in("forest"));

    // Each species is still there, and about as common as at the founding or more.
    for (options, species) in [
        ("--size 48 --years 15", &["deer", "elk"][..]),
        ("--size 64 --years 6", &["deer", "hare", "lynx", "wolf"]),
    ] {
        page.save_as("example.toml");
        let census = page.own(&format!("run --world example.toml {options}")).census();
        assert_eq!(census.survivors(), species);
        for name in species {
            assert!(
                census.lately(name, 3) > 0.8 * census.of(name, "count")[0],
                "{name}: {:?}",
                census.of(name, "count")
            );
        }
    }

    let drawn = Settings::from_toml(&page.file()).unwrap();
    let (map, world) = (drawn.map.clone(), World::new(drawn, 1).unwrap());
    let ([x1, y1, x2, y2], [x, y, _]) = (map.walls[0], map.pools[0]);
    assert!(world.rock_distance(Vec2::new(x1 + x2, y1 + y2) / 2.0) < 0.0 && world.is_water(Vec2::new(x, y)));
    for ([x, y, radius], ground, other) in
        [(map.meadows[0], Ground::Grass, Ground::Forest), (map.groves[0], Ground::Forest, Ground::Grass)]
    {
        let across: Vec<_> = (1..2 * radius as u32 - 1)
            .map(|step| world.ground((x - radius) as u32 + step, y as u32))
            .collect();
        // The seed's own ponds lie over both.
        assert!(across.contains(&ground) && !across.contains(&other), "{across:?}");
    }
}
