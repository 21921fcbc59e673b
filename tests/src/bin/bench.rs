//! Steps one world on request and reports the cost. `cargo xtask bench` runs several of these in turns, so
//! that they share any change in the machine's speed. It also builds this file against the last release.
//!
//! The arguments are a built-in world, a number of threads and any `KEY=VALUE` settings. Each line of input is
//! a number of ticks. Each answer is their animal-ticks, CPU seconds and wall seconds, and the peak megabytes.

use std::error::Error;
use std::time::Instant;

use weald_sim::{Settings, World};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [name, threads, changes @ ..] = &arguments[..] else {
        return Err("usage: bench WORLD THREADS [KEY=VALUE…]".into());
    };
    let mut world = World::new(settings(name, changes)?, 1)?;
    if threads != "1" {
        #[cfg(not(feature = "threads"))]
        return Err("this build has no threads".into());
        #[cfg(feature = "threads")]
        world.set_threads(threads.parse()?)?;
    }
    for line in std::io::stdin().lines() {
        let (ticks, mut animal_ticks) = (line?.parse::<u64>()?, 0);
        let (wall, cpu) = (Instant::now(), cpu_seconds());
        for _ in 0..ticks {
            world.step();
            animal_ticks += world.individuals();
        }
        let wall = wall.elapsed().as_secs_f64();
        let cpu = cpu.zip(cpu_seconds()).map_or(wall, |(start, end)| end - start);
        println!("{animal_ticks} {cpu} {wall} {}", peak_megabytes());
    }
    Ok(())
}

/// The key `controller` is short for that of every species.
fn settings(name: &str, changes: &[String]) -> Result<Settings, Box<dyn Error>> {
    let mut settings = Settings::built_in(name)?;
    for change in changes {
        match change.split_once('=').ok_or("a setting is KEY=VALUE")? {
            ("controller", value) => {
                settings.species.values_mut().for_each(|kind| kind.mind.controller = value.into())
            }
            (key, value) => settings.set(key, value)?,
        }
    }
    Ok(settings)
}

/// That of this thread, and only on Linux.
fn cpu_seconds() -> Option<f64> {
    let schedule = std::fs::read_to_string("/proc/self/schedstat").ok()?;
    Some(schedule.split(' ').next()?.parse::<f64>().ok()? / 1e9)
}

/// Not a number, except on Linux.
fn peak_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
    kilobytes.unwrap_or(f64::NAN) * 1024.0 / 1e6
}
