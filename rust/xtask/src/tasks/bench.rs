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
const PEER_ARGUMENTS: [&str; 2] = ["500", "4000"];
const PEER_RUNS: usize = 5;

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
    let program = |verb| cargo(&[verb, "--quiet", "--release", "--package", "weald-tests", "--bin", "bench"]);
    program("build").run()?;
    let peer = peer.map(time_peer).transpose()?;

    println!("size  animals  ns/animal-tick  years/minute  peak MB before  peak MB after");
    let mut costs = Vec::new();
    for (size, years) in RUNS {
        let line = program("run").args([size.to_string(), years.to_string()]).read()?;
        let figures: Vec<f64> = line.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let [animals, cost, pace, before, after] = figures[..] else {
            bail!("the benchmark printed `{line}`")
        };
        println!("{size:4}  {animals:7.0}  {cost:14.1}  {pace:12.1}  {before:14.1}  {after:13.1}");
        costs.push(cost);
    }
    if let Some(update) = peer {
        println!("peer (flocking only, 500 agents): {update:.1} ns an update");
        println!("ratio at size 96: {:.3}, or {:.1} times as fast", costs[0] / update, update / costs[0]);
    }
    Ok(())
}

/// The median nanoseconds of one update.
fn time_peer(program: &Path) -> Result<f64> {
    let mut costs = Vec::new();
    for _ in 0..PEER_RUNS {
        let output = Command::new(std::path::absolute(program)?).args(PEER_ARGUMENTS).read()?;
        let report =
            output.lines().last().and_then(|line| serde_json::from_str::<serde_json::Value>(line).ok());
        let rate = report.and_then(|report| report["updates_per_second"].as_f64());
        costs.push(1e9 / rate.context("the peer's last line is not JSON with `updates_per_second`")?);
    }
    costs.sort_by(f64::total_cmp);
    Ok(costs[PEER_RUNS / 2])
}
