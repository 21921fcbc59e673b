mod game;
mod trial;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use super::Task;
use crate::process::{Run, cargo};
use crate::{BadInput, files, paths, released};
use trial::{Case, Trial, YEAR};

pub const TASK: Task = Task {
    name: "bench",
    arguments: "[--land | --game | [--peer] PROGRAM]",
    summary: "Measures the simulation's speed and memory, beside the last release and a peer program.\n    \
              --game measures the addon in a game instead.",
    run,
};

/// The founders have multiplied to the world's usual numbers by the time that it is timed.
const DEFAULT: Case =
    Case { name: "forest", world: "forest", settings: &[], settling: 8 * YEAR, timed: 12 * YEAR };
const OTHERS: [Case; 3] = [
    Case { name: "planet@1", world: "planet@1", settings: &[], settling: 2 * YEAR, timed: 4 * YEAR },
    Case {
        name: "with brains",
        world: "planet@1",
        settings: &["controller=neural"],
        settling: YEAR,
        timed: YEAR,
    },
    Case { name: "wilderness", world: "wilderness", settings: &[], settling: YEAR, timed: 2 * YEAR },
];
/// A hundred times the default area, founded at about the usual numbers, since multiplying would take long.
/// It is timed for a whole year, because the seasons differ in cost.
const CROWD: Case = Case {
    name: "crowd",
    world: "forest",
    settings: &["map.size=960", "species.deer.founders=50", "species.wolf.founders=8"],
    settling: YEAR / 4,
    timed: YEAR,
};
/// The default world on generated land, and the same with the map that must be ready within two seconds.
const HILLS: Case = Case { name: "hills", settings: &["land={}"], ..DEFAULT };
const LARGE_HILLS: Case = Case { settings: &["land={}", "map.size=512"], settling: 0, ..HILLS };
/// Today's edition, which takes some years to fill its land.
const PLANET: Case = Case { name: "planet", world: "planet", ..DEFAULT };
/// Its year is this many of the usual ones.
const VALLEY_YEAR: u64 = 3;
const VALLEY: Case = Case {
    name: "valley",
    world: "valley",
    settings: &[],
    settling: 5 * VALLEY_YEAR * YEAR,
    timed: 6 * VALLEY_YEAR * YEAR,
};
/// The peer's agents and steps, to set beside the default world and beside the crowd.
const SMALL_FLOCK: [&str; 2] = ["500", "4000"];
const LARGE_FLOCK: [&str; 2] = ["100000", "20"];
/// The peer runs once in this many turns.
const PEER_EVERY: u64 = 6;
const SOURCE: &str = "tests/src/bin/bench.rs";

fn run(arguments: &[String]) -> Result<()> {
    let peer = match arguments {
        [] => None,
        [flag] if flag == "--land" => return measure_land(&build(&paths::root())?),
        [flag] if flag == "--game" => return game::measure(),
        [program] => Some(Path::new(program)),
        [flag, program] if flag == "--peer" => Some(Path::new(program)),
        _ => bail!(BadInput(format!("`bench` takes one peer program, not `{}`", arguments.join(" ")))),
    };
    if let Some(program) = peer {
        ensure!(program.is_file(), BadInput(format!("there is no peer program at {}", program.display())));
    }
    let (today, release) = (build(&paths::root())?, build_release()?);
    let pair = |case: &Case| {
        // The release knows each world's first edition by its bare name.
        let as_released = Case { world: case.world.trim_end_matches("@1"), ..*case };
        anyhow::Ok([Trial::settled(&today, case, 1)?, Trial::settled(&release, &as_released, 1)?])
    };

    println!("world          animals  ns/animal-tick  the release's  years/minute  peak MB");
    let [mut default, mut old] = pair(&DEFAULT)?;
    let small_update = take_turns(&mut [&mut default, &mut old], peer, SMALL_FLOCK)?;
    print_row(&DEFAULT, &default, &old);
    for case in &OTHERS {
        let [mut new, mut old] = pair(case)?;
        take_turns(&mut [&mut new, &mut old], None, SMALL_FLOCK)?;
        print_row(case, &new, &old);
    }
    let [mut crowd, mut old] = pair(&CROWD)?;
    let (mut shared, mut beside) = (Trial::settled(&today, &CROWD, 2)?, Trial::settled(&today, &DEFAULT, 1)?);
    let large_update = take_turns(&mut [&mut crowd, &mut beside, &mut shared, &mut old], peer, LARGE_FLOCK)?;
    print_row(&CROWD, &crowd, &old);

    println!(
        "\ncrowd: {:.2} times the default world's {:.1} ns",
        crowd.cost() / beside.cost(),
        beside.cost()
    );
    println!("crowd: two threads are {:.2} times as fast as one", crowd.wall_seconds / shared.wall_seconds);
    let [alone, with_two] = [&crowd, &shared].map(|trial| trial.megabytes * 1e6 / trial.animals());
    println!("crowd: {alone:.0} bytes an animal, land included, and {with_two:.0} with two threads");
    for (case, trial, [agents, _], update) in
        [(DEFAULT, default, SMALL_FLOCK, small_update), (CROWD, crowd, LARGE_FLOCK, large_update)]
    {
        let Some(update) = update else { continue };
        let rate = update / trial.cost();
        println!(
            "{}: {rate:.1} times the rate of the peer with {agents} agents ({update:.0} ns an update)",
            case.name
        );
    }
    measure_land(&today)
}

/// The first release has none of this, so it is timed beside today's flat map.
fn measure_land(today: &Path) -> Result<()> {
    let [mut flat, mut hills, mut planet, mut valley] = [
        Trial::settled(today, &DEFAULT, 1)?,
        Trial::settled(today, &HILLS, 1)?,
        Trial::settled(today, &PLANET, 1)?,
        Trial::settled(today, &VALLEY, 1)?,
    ];
    take_turns(&mut [&mut flat, &mut hills, &mut planet, &mut valley], None, SMALL_FLOCK)?;
    for (case, trial, year) in [(HILLS, &hills, 1), (PLANET, &planet, 1), (VALLEY, &valley, VALLEY_YEAR)] {
        println!(
            "{}: {:.0} animals at {:.1} ns, which is {:.2} times the flat forest's {:.1} ns; {:.0} years a minute",
            case.name,
            trial.animals(),
            trial.cost(),
            trial.cost() / flat.cost(),
            flat.cost(),
            trial.years_a_minute() / year as f64
        );
    }
    let began = Instant::now();
    let _founded = Trial::settled(today, &LARGE_HILLS, 1)?;
    println!("hills: a map of size 512 is ready in {:.2} seconds", began.elapsed().as_secs_f64());
    Ok(())
}

fn build(workspace: &Path) -> Result<PathBuf> {
    let mut build = cargo(&["build", "--quiet", "--release", "--package", "weald-tests", "--bin", "bench"]);
    build.current_dir(workspace).arg("--target-dir").arg(workspace.join("target")).run()?;
    Ok(workspace.join(format!("target/release/bench{}", std::env::consts::EXE_SUFFIX)))
}

/// Today's benchmark program, on the release's simulation.
fn build_release() -> Result<PathBuf> {
    let source = files::read(&paths::root().join(SOURCE))?;
    let version = format!("{} {} {source}", released::COMMIT, cargo(&["--version"]).read()?);
    let folder = paths::cached("released-bench", &version, |folder| {
        let workspace = folder.join("source");
        released::unpack(&workspace)?;
        files::write(&workspace.join(SOURCE), format!("#![allow(unexpected_cfgs)]\n{source}"))?;
        files::copy(&build(&workspace)?, &folder.join("bench.exe"))?;
        Ok(std::fs::remove_dir_all(workspace)?)
    })?;
    Ok(folder.join("bench.exe"))
}

/// Taking turns, they share any change in the machine's speed. Gives the median nanoseconds of the peer's update.
fn take_turns(trials: &mut [&mut Trial], peer: Option<&Path>, flock: [&str; 2]) -> Result<Option<f64>> {
    let mut updates = Vec::new();
    for turn in 0..Trial::TURNS {
        trials.iter_mut().try_for_each(|trial| trial.take_turn())?;
        if let Some(program) = peer.filter(|_| turn % PEER_EVERY == PEER_EVERY / 2) {
            updates.push(time_peer(program, flock)?);
        }
    }
    updates.sort_by(f64::total_cmp);
    Ok(peer.map(|_| updates[updates.len() / 2 - 1].midpoint(updates[updates.len() / 2])))
}

fn print_row(case: &Case, new: &Trial, old: &Trial) {
    let (animals, cost, pace) = (new.animals(), new.cost(), new.years_a_minute());
    println!(
        "{:13}  {animals:7.0}  {cost:14.1}  {:13.1}  {pace:12.1}  {:7.1}",
        case.name,
        old.cost(),
        new.megabytes
    );
}

/// The nanoseconds of one update.
fn time_peer(program: &Path, flock: [&str; 2]) -> Result<f64> {
    let output = Command::new(std::path::absolute(program)?).args(flock).read()?;
    let report = output.lines().last().and_then(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    let rate = report.and_then(|report| report["updates_per_second"].as_f64());
    Ok(1e9 / rate.context("the peer's last line is not JSON with `updates_per_second`")?)
}
