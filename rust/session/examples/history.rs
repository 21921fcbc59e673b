//! Measures what a world's history costs: `cargo run -p weald-session --example history -- YEARS [WORLD]`.

use std::error::Error;
use std::fs;
use std::time::{Duration, Instant};
use weald_session::History;
use weald_session::library::Library;
use weald_sim::{Settings, World};

const TICKS_PER_YEAR: u64 = weald_sim::Tempo::USUAL.ticks_per_year();

fn main() -> Result<(), Box<dyn Error>> {
    let years: u64 = std::env::args().nth(1).map_or(Ok(443), |years| years.parse())?;
    let founded = World::new(Settings::built_in(&std::env::args().nth(2).unwrap_or("forest".into()))?, 1)?;
    let mut history = History::new(&founded, History::USUAL_BUDGET);
    let mut journey = history.seek(&founded, years * TICKS_PER_YEAR)?;
    journey.work(&mut history, Duration::MAX, |_, _| {});
    let world = journey.land(&mut history);

    let folder = tempfile::tempdir()?;
    let mut library = Library::new(folder.path());
    library.add("Measured", &world, &history, 0.0)?;
    let autosave = quickest(|| {
        let started = Instant::now();
        library.autosave(&world, &history, 0.0);
        let in_the_frame = started.elapsed();
        library.finish_saving().expect("the folder takes an autosave");
        in_the_frame
    });
    let files = fs::read_dir(folder.path().join("1"))?.chain(fs::read_dir(folder.path().join("1/parts"))?);
    let bytes: u64 = files.map(|file| Ok(file?.metadata()?.len())).sum::<std::io::Result<u64>>()?;

    let animals: u32 = world.census().species.iter().map(|species| species.count).sum();
    println!("{years} years, {animals} animals, a save of {} bytes", world.save().len());
    println!("{} checkpoints; {:.1} MB on disk", history.checkpoint_ticks().count(), bytes as f64 / 1e6);
    println!("an autosave's part of a frame: {autosave:.2?}");
    println!("a checkpoint: {:.2?}", quickest(|| time(|| world.save())));
    println!("the copy from which a thread makes a heavy one: {:.2?}", quickest(|| time(|| world.clone())));
    println!("the milestones: {:.2?}", quickest(|| time(|| history.milestones(world.settings()))));
    // Only Linux tells it this way.
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("the peak of resident memory: {}", peak.trim());
    }
    Ok(())
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    std::hint::black_box(work());
    started.elapsed()
}

/// The best of many, which is the one that other programs disturbed least.
fn quickest(mut measure: impl FnMut() -> Duration) -> Duration {
    (0..50).map(|_| measure()).min().unwrap_or_default()
}
