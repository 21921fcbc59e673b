use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use super::Task;
use crate::BadInput;
use crate::process::{Run, cargo};

pub const TASK: Task = Task {
    name: "bench",
    arguments: "[[--peer] PROGRAM]",
    summary: "Measures the simulation's speed and memory on one core, and compares it with a peer program.",
    run,
};

/// Map sizes, and the years timed at each. The second has ten times the area.
const RUNS: [(u32, u32); 2] = [(96, 12), (304, 1)];
/// The map of the benchmark program's `crowd`, with over 100,000 animals.
const CROWD_SIZE: u32 = 960;
/// The peer's agents and steps, to set beside the default world and beside the crowd.
const SMALL_FLOCK: [&str; 2] = ["500", "4000"];
const LARGE_FLOCK: [&str; 2] = ["100000", "50"];
/// The peer runs this often before the simulation and as often after it.
const PEER_RUNS: usize = 2;

fn run(arguments: &[String]) -> Result<()> {
    let peer = match arguments {
        [] => None,
        [program] => Some(Path::new(program)),
        [flag, program] if flag == "--peer" => Some(Path::new(program)),
        _ => bail!(BadInput(format!("`bench` takes one peer program, not `{}`", arguments.join(" ")))),
    };
    if let Some(program) = peer {
        ensure!(program.is_file(), BadInput(format!("there is no peer program at {}", program.display())));
    }
    bench("build").run()?;

    println!("size  animals  ns/animal-tick  years/minute  peak MB before  peak MB after");
    let (costs, small_update) = beside_peer(peer, SMALL_FLOCK, || {
        let cost = |&(size, years): &(u32, u32)| {
            let [_, cost, _, _, _] = print_row(size, &[size.to_string(), years.to_string()])?;
            Ok(cost)
        };
        RUNS.iter().map(cost).collect::<Result<Vec<_>>>()
    })?;
    let ([animals, cost, _, _, megabytes, default], large_update) =
        beside_peer(peer, LARGE_FLOCK, || print_row(CROWD_SIZE, &["crowd".to_owned()]))?;

    println!(
        "size {CROWD_SIZE}: {:.2} times the default world's {default:.1} ns, timed in turns",
        cost / default
    );
    println!("size {CROWD_SIZE}: {:.0} bytes an animal, terrain included", megabytes * 1e6 / animals);
    let comparisons =
        [(RUNS[0].0, costs[0], SMALL_FLOCK, small_update), (CROWD_SIZE, cost, LARGE_FLOCK, large_update)];
    for (size, cost, [agents, _], update) in comparisons {
        let Some(update) = update else { continue };
        println!("peer (flocking only, {agents} agents): {update:.1} ns an update");
        println!("ratio at size {size}: {:.3}, or {:.1} times as fast", cost / update, update / cost);
    }
    Ok(())
}

fn bench(verb: &str) -> Command {
    cargo(&[verb, "--quiet", "--release", "--package", "weald-tests", "--bin", "bench"])
}

/// Runs the benchmark program, prints the table's columns and gives all its figures.
fn print_row<const FIGURES: usize>(size: u32, arguments: &[String]) -> Result<[f64; FIGURES]> {
    let line = bench("run").args(arguments).read()?;
    let figures: Vec<f64> = line.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let (&[animals, cost, pace, before, after, ..], Ok(all)) = (&figures[..], figures[..].try_into()) else {
        bail!("the benchmark printed `{line}`")
    };
    println!("{size:4}  {animals:7.0}  {cost:14.1}  {pace:12.1}  {before:14.1}  {after:13.1}");
    Ok(all)
}

/// Gives a measurement, and the median nanoseconds of the peer's update from either side of it.
fn beside_peer<T>(
    peer: Option<&Path>,
    flock: [&str; 2],
    measure: impl FnOnce() -> Result<T>,
) -> Result<(T, Option<f64>)> {
    let Some(program) = peer else { return Ok((measure()?, None)) };
    let runs = || (0..PEER_RUNS).map(|_| time_peer(program, flock)).collect::<Result<Vec<_>>>();
    let (before, measured, after) = (runs()?, measure()?, runs()?);
    let mut costs = [before, after].concat();
    costs.sort_by(f64::total_cmp);
    Ok((measured, Some(costs[PEER_RUNS - 1].midpoint(costs[PEER_RUNS]))))
}

/// The nanoseconds of one update.
fn time_peer(program: &Path, flock: [&str; 2]) -> Result<f64> {
    let output = Command::new(std::path::absolute(program)?).args(flock).read()?;
    let report = output.lines().last().and_then(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    let rate = report.and_then(|report| report["updates_per_second"].as_f64());
    Ok(1e9 / rate.context("the peer's last line is not JSON with `updates_per_second`")?)
}
