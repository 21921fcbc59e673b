//! Ctrl-C and SIGTERM, sent to commands that would otherwise run for hours.

use crate::{Desk, assert_census_ends_with};
use serde_json::Value;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

fn send(signal: i32, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn lines(desk: &Desk, name: &str) -> usize {
    std::fs::read(desk.path(name)).map_or(0, |bytes| bytes.iter().filter(|&&byte| byte == b'\n').count())
}

/// Sends the signal once `is_under_way`, and gives standard output and standard error.
fn interrupt(
    desk: &Desk,
    arguments: &str,
    signal: i32,
    is_under_way: impl Fn(&Child) -> bool,
) -> [String; 2] {
    let log = |name| std::fs::File::create(desk.path(name)).unwrap();
    let mut child = desk.command(arguments).stdout(log("stdout")).stderr(log("stderr")).spawn().unwrap();
    while !is_under_way(&child) {
        assert!(child.try_wait().unwrap().is_none(), "it ended by itself: {}", desk.read("stderr"));
        std::thread::sleep(Duration::from_millis(10));
    }
    // Twice, as `timeout` does.
    send(signal, &child);
    send(signal, &child);
    assert_eq!(child.wait().unwrap().signal(), Some(signal));
    ["stdout", "stderr"].map(|name| desk.read(name))
}

#[test]
fn a_run_stops_between_ticks_with_whole_files_and_a_save_that_carries_on() {
    for (command, signal) in [("run", SIGINT), ("run", SIGTERM), ("why", SIGINT)] {
        let desk = Desk::new();
        let outputs = "--census c.csv --events e.jsonl --trace t.csv --plot p.svg --save s --json";
        let arguments = format!("{command} --size 24 --ticks 99999999 {outputs}");
        let [result, message] = interrupt(&desk, &arguments, signal, |_| lines(&desk, "c.csv") > 3);
        let result: Value = serde_json::from_str(&result).unwrap();
        let tick = result["tick"].as_u64().unwrap();
        assert_eq!(result["stopped"], "interrupted");
        assert!(message.starts_with(&format!("stopped at tick {tick} (")), "{message}");
        assert!(message.contains(&format!("weald run --load s --ticks {}", 99_999_999 - tick)), "{message}");

        assert_census_ends_with(&desk.csv("c.csv"), &result);
        let unbroken = format!("run --size 24 --ticks {tick} --events e2.jsonl --trace t2.csv");
        assert_eq!(desk.json(&unbroken)["hash"], result["hash"]);
        assert!(desk.read("t.csv") == desk.read("t2.csv") && desk.read("e.jsonl") == desk.read("e2.jsonl"));
        assert_eq!(desk.json("run --load s --ticks 0")["hash"], result["hash"]);
        assert!(desk.read("p.svg").trim_end().ends_with("</svg>"));
    }
}

#[test]
fn the_save_is_written_although_the_reader_of_a_pipe_left_too() {
    let desk = Desk::new();
    let mut command = desk.command("run --size 24 --years 9999 --trace - --census c.csv --save s");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut pipe = child.stdout.take().unwrap();
    std::io::Read::read_exact(&mut pipe, &mut [0; 10]).unwrap();
    send(SIGINT, &child);
    drop(pipe);
    assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));
    assert_census_ends_with(&desk.csv("c.csv"), &desk.json("run --load s --ticks 0"));
}

#[test]
fn a_sweep_keeps_and_reports_its_finished_runs() {
    let desk = Desk::new();
    let sweep = "sweep --size 16 --years 1 --seeds 1..50000 --threads 1 --out s --json";
    let [result, message] =
        interrupt(&desk, sweep, SIGTERM, |_| desk.path("s/runs/cell0-seed2.json").exists());
    let result: Value = serde_json::from_str(&result).unwrap();
    let finished = result["runs"].as_array().unwrap().len();
    assert!(finished >= 2 && result["stopped"] == "interrupted");
    assert!(message.contains(&format!("stopped with {finished} of 50000 runs finished")), "{message}");
    assert_eq!(desk.json("merge s --partial")["runs"], result["runs"]);
}

#[test]
fn a_search_keeps_its_runs_and_its_best_world() {
    let desk = Desk::new();
    let tune = "tune --size 16 --years 1 --seeds 1 --check-seeds 2 --vary grass.growth=5..20 --out s";
    let endless = format!("{tune} --generations 9999 --candidates 1000");
    let [_, message] = interrupt(&desk, &endless, SIGINT, |_| lines(&desk, "s/runs.jsonl") > 2);
    assert!(message.contains("the finished work is kept in s"), "{message}");
    let kept = desk.events("s/runs.jsonl");
    let was_cut_short = |run: &Value| {
        run["ticks"] != 10_800 && run["lowest"].as_object().unwrap().values().all(|low| low != 0)
    };
    assert!(!kept.iter().any(was_cut_short));
    desk.weald("run --world s/best.toml --ticks 1");
    let resumed = desk.attempt(&format!("{tune} --generations 0 --candidates 1000")).success();
    assert!(resumed.get_output().stderr.starts_with(format!("resuming: {} runs", kept.len()).as_bytes()));
}

#[cfg(feature = "train")]
#[test]
fn training_keeps_its_finished_rounds() {
    let desk = Desk::new();
    let train = "train water-in-the-open/deer/1 --rounds 0 --steps 2 --months 0 --population 2 --out s";
    let endless = format!("{train} --generations 99999");
    let [_, message] = interrupt(&desk, &endless, SIGINT, |_| desk.path("s/checkpoint.json").exists());
    assert!(message.contains("the finished work is kept in s"), "{message}");
    let resumed = desk.attempt(&format!("{train} --generations 0")).success();
    assert!(resumed.get_output().stderr.starts_with(b"resuming"));
}

/// They write nothing until the end, so only the system can tell when they are ready for the signal.
#[cfg(target_os = "linux")]
#[test]
fn scenarios_report_those_that_were_played() {
    let catches_it = |child: &Child| {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & (1 << (SIGTERM - 1)) != 0
    };
    let arguments = "scenarios cornered/deer --layout-seed 1..99999 --json";
    let [result, message] = interrupt(&Desk::new(), arguments, SIGINT, catches_it);
    let result: Value = serde_json::from_str(&result).unwrap();
    assert!(result["total"].as_u64().unwrap() >= 3 && result["stopped"] == "interrupted");
    assert!(message.contains(&format!("stopped after {} of 299997", result["total"])), "{message}");
}
