//! Times the step of the default world at one size. `cargo xtask bench` runs it and reads its one line.

use std::error::Error;
use std::time::Instant;

use weald_sim::{Settings, TICKS_PER_YEAR, World};

/// By then the founders have multiplied to the world's usual numbers.
const SETTLING_YEARS: u64 = 8;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [size, years] = arguments.as_slice() else { return Err("usage: bench SIZE YEARS".into()) };
    let years: u64 = years.parse()?;
    let mut settings = Settings::built_in("forest")?;
    settings.set("map.size", size)?;
    let mut world = World::new(settings, 1)?;

    run(&mut world, SETTLING_YEARS);
    let (wall, settled_peak) = (Instant::now(), peak_megabytes());
    let clock = || cpu_seconds().unwrap_or_else(|| wall.elapsed().as_secs_f64());
    let start = clock();
    let animal_ticks = run(&mut world, years) as f64;
    let seconds = clock() - start;
    println!(
        "{} {} {} {settled_peak} {}",
        animal_ticks / (years * TICKS_PER_YEAR) as f64,
        seconds * 1e9 / animal_ticks,
        years as f64 * 60.0 / seconds,
        peak_megabytes(),
    );
    Ok(())
}

/// Gives the living, summed over the ticks.
fn run(world: &mut World, years: u64) -> u64 {
    let species = world.settings().species.len() as u8;
    let mut animal_ticks = 0;
    for _ in 0..years * TICKS_PER_YEAR {
        world.step();
        animal_ticks += (0..species).map(|species| u64::from(world.head_count(species))).sum::<u64>();
    }
    animal_ticks
}

/// Only on Linux.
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
