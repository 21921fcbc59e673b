//! Times the step of the default world at one size, or of a crowd beside the default world.
//! `cargo xtask bench` runs it and reads its one line.

use std::error::Error;
use std::time::Instant;

use weald_sim::{Settings, SettingsError, TICKS_PER_MONTH, TICKS_PER_YEAR, World};

/// By then the founders have multiplied to the world's usual numbers.
const SETTLING_YEARS: u64 = 8;
/// A hundred times the default area, founded at about the usual numbers, since multiplying would take long.
const CROWD: [(&str, &str); 3] =
    [("map.size", "960"), ("species.deer.founders", "50"), ("species.wolf.founders", "8")];
/// By then the first young are born and the land has all been made.
const CROWD_SETTLING_MONTHS: u64 = 3;
/// The ticks of the crowd and of the default world in one turn. Taking turns, they share any change in
/// the machine's speed.
const TURN: (u64, u64) = (300, 3600);

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.as_slice() {
        [only] if only == "crowd" => time_crowd()?,
        [size, years] => time_size(size, years.parse()?)?,
        _ => return Err("usage: bench SIZE YEARS, or bench crowd".into()),
    }
    Ok(())
}

fn time_size(size: &str, years: u64) -> Result<(), SettingsError> {
    let mut trial = Trial::settled(&[("map.size", size)], SETTLING_YEARS * TICKS_PER_YEAR)?;
    let settled_peak = peak_megabytes();
    trial.run(years * TICKS_PER_YEAR);
    println!("{trial} {settled_peak} {}", peak_megabytes());
    Ok(())
}

/// A whole year, because the seasons differ in cost. It adds the default world's cost to the usual figures.
fn time_crowd() -> Result<(), SettingsError> {
    let mut default = Trial::settled(&[], SETTLING_YEARS * TICKS_PER_YEAR)?;
    let mut crowd = Trial::settled(&CROWD, CROWD_SETTLING_MONTHS * TICKS_PER_MONTH)?;
    let settled_peak = peak_megabytes();
    while crowd.ticks < TICKS_PER_YEAR {
        crowd.run(TURN.0);
        default.run(TURN.1);
    }
    println!("{crowd} {settled_peak} {} {}", peak_megabytes(), default.nanoseconds_an_animal_tick());
    Ok(())
}

/// A world, and the totals of its timed stretches.
struct Trial {
    world: World,
    ticks: u64,
    animal_ticks: u64,
    seconds: f64,
}

impl Trial {
    fn settled(changes: &[(&str, &str)], ticks: u64) -> Result<Self, SettingsError> {
        let mut settings = Settings::built_in("forest")?;
        for (key, value) in changes {
            settings.set(key, value)?;
        }
        let mut world = World::new(settings, 1)?;
        for _ in 0..ticks {
            world.step();
        }
        Ok(Self { world, ticks: 0, animal_ticks: 0, seconds: 0.0 })
    }

    fn run(&mut self, ticks: u64) {
        let (species, wall) = (self.world.settings().species.len() as u8, Instant::now());
        let clock = || cpu_seconds().unwrap_or_else(|| wall.elapsed().as_secs_f64());
        let start = clock();
        for _ in 0..ticks {
            self.world.step();
            self.animal_ticks +=
                (0..species).map(|species| u64::from(self.world.head_count(species))).sum::<u64>();
        }
        self.seconds += clock() - start;
        self.ticks += ticks;
    }

    fn nanoseconds_an_animal_tick(&self) -> f64 {
        self.seconds * 1e9 / self.animal_ticks as f64
    }
}

/// The mean number of animals, the cost of an animal-tick, and years a minute.
impl std::fmt::Display for Trial {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let animals = self.animal_ticks as f64 / self.ticks as f64;
        let pace = self.ticks as f64 / TICKS_PER_YEAR as f64 * 60.0 / self.seconds;
        write!(out, "{animals} {} {pace}", self.nanoseconds_an_animal_tick())
    }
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
