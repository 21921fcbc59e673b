//! `--schedule`, `--luck`, and the commands that start from a save.

use crate::{Desk, number, sum};
use weald_sim::{Command, Schedule, Vec2, World};

const YEARLY_CULL: &str = "[[schedule]]\nmonth = 6\nevery_years = 1\ncull = { species = 'deer', count = 3 }\n\
                           [[schedule]]\nafter_years = 1.5\nrelease = { species = 'wolf', count = 2, at = [9, 9] }\n\
                           [[schedule]]\nafter_months = 20\nset = { 'grass.growth' = 6 }\n";

#[test]
fn a_resumed_schedule_matches_an_unbroken_one_and_keeps_the_books() {
    let desk = Desk::new();
    desk.write("s.toml", YEARLY_CULL);
    let whole = desk.json("run --size 32 --schedule s.toml --years 2 --census c.csv");
    desk.weald("run --size 32 --schedule s.toml --years 0.7 --save part");
    assert_eq!(desk.json("run --load part --years 1.3 --save end")["hash"], whole["hash"]);
    assert_eq!(desk.json("why --size 32 --schedule s.toml --years 2")["hash"], whole["hash"]);
    assert!(desk.weald("config --load end").contains("\ngrowth = 6\n"));
    assert_eq!(desk.weald("config --load part"), desk.weald("config --size 32"));

    let census = desk.csv("c.csv");
    let culls = census.iter().filter(|row| row["removed"] != "0");
    assert!(
        culls
            .map(|row| ["year", "month", "removed"].map(|column| number(row, column)))
            .eq([[1.0, 6.0, 3.0], [2.0, 6.0, 3.0]])
    );
    for species in ["deer", "wolf"] {
        let rows: Vec<_> = census.iter().filter(|row| row["species"] == species).collect();
        let change =
            sum(rows.clone(), "births") + sum(rows.clone(), "released") - sum(rows.clone(), "deaths");
        assert_eq!(number(rows[0], "count") + change, number(rows[rows.len() - 1], "count"));
    }
    assert_eq!(sum(&census, "released"), 2.0);

    desk.write("world.toml", format!("map.size = 32\n{YEARLY_CULL}"));
    desk.write("printed.toml", desk.weald("config --world world.toml"));
    assert_eq!(desk.json("run --world printed.toml --years 2")["hash"], whole["hash"]);
    desk.attempt("run --load part --schedule s.toml --ticks 0").success().stderr(
        "note: the save has a schedule of its own that goes on, and --schedule adds to it; leave it out to resume\n",
    );
}

#[test]
fn a_log_written_as_a_schedule_repeats_to_the_same_hash() {
    let desk = Desk::new();
    desk.weald("run --size 24 --ticks 0 --save founded");
    let mut world = World::load(&std::fs::read(desk.path("founded")).unwrap()).unwrap();
    let scare = Command::Scare { at: Vec2::splat(12.3), radius: 20.0 };
    for command in [Command::Remove { id: 2 }, scare, Command::Drought { months: 1.0, severity: 1.0 }] {
        world.command(command).unwrap();
        (0..100).for_each(|_| _ = world.step());
    }
    desk.write("log.toml", Schedule::from_log(world.log(), world.settings(), 0).to_string());
    assert_eq!(
        desk.json("run --size 24 --ticks 300 --schedule log.toml")["hash"],
        format!("{:016x}", world.hash())
    );
}

#[test]
fn a_bad_schedule_is_refused_by_its_line_before_anything_runs() {
    let desk = Desk::new();
    for (entry, cause) in [
        ("cull = { species = 'elk', count = 1 }", "line 4: there is no species `elk`"),
        (
            "release = { species = 'wolf', count = 1, at = [40, 4] }",
            "line 4: the point (40, 4) is not on the map",
        ),
        ("cull = { species = 'deer', share = 1.5 }", "line 4: `share` must be a number from 0 to 1, not 1.5"),
    ] {
        desk.write("s.toml", format!("# Late.\n[[schedule]]\nafter_years = 900\n{entry}\n"));
        for command in [
            "run --size 32 --schedule s.toml --census out",
            "why --size 32 --schedule s.toml --census out",
            "run --size 32 --world s.toml --census out",
            "sweep --seeds 1 --vary map.size=48,32 --schedule s.toml --out out",
            "sweep --seeds 1 --vary map.size=48,32 --world s.toml --out out",
            "compare --seeds 1 --size 32 --treatment late=s.toml --out out",
        ] {
            desk.refuses(&format!("{command} --years 1000"), &format!("s.toml: {cause}"));
            assert!(!desk.path("out").exists());
        }
    }
    desk.write("s.toml", YEARLY_CULL);
    desk.refuses("run --ticks 1 --schedule s.toml --census s.toml", "--schedule");
}

#[test]
fn a_sweep_from_a_save_gives_the_same_animals_new_luck() {
    let desk = Desk::new();
    desk.write("s.toml", YEARLY_CULL);
    desk.weald("run --size 24 --ticks 1000 --save start");
    let sweep =
        "sweep --load start --schedule s.toml --seeds 1..2 --ticks 900 --vary grass.growth=5,20 --out s";
    let result = desk.json(sweep);
    let runs = result["runs"].as_array().unwrap();
    for run in runs {
        assert_eq!(
            desk.json(run["command"].as_str().unwrap().strip_prefix("weald ").unwrap())["hash"],
            run["hash"]
        );
        assert_eq!(runs.iter().filter(|other| other["hash"] == run["hash"]).count(), 1);
        assert_eq!(run["measures"]["species"]["deer"]["deaths"]["removed"], 3);
    }
    let [first, second] = [1, 2].map(|seed| desk.csv(&format!("s/runs/cell0-seed{seed}.csv")));
    assert!(first[0] == second[0] && first[0]["tick"] == "1000" && first[first.len() - 1]["tick"] == "1900");
    assert_eq!(desk.json("merge s"), result);

    desk.refuses("sweep --load start --seeds 1 --ticks 9 --vary map.ponds=0,1", "`map.ponds` cannot change");
    desk.write("s.toml", "");
    desk.refuses(sweep, "another schedule");
    desk.weald("run --size 24 --ticks 1001 --save start");
    desk.refuses(sweep, "another save");
}
