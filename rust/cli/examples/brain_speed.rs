//! Times a forward pass of the built-in brain, in the simulation and in the training library.

use anyhow::Result;
use std::hint::black_box;
use std::time::Instant;
use weald_lab::train::Model;
use weald_sim::brain::{Brain, Coach, INPUTS};
use weald_sim::{Settings, World};

const THOUGHTS: usize = 2048;
const REPEATS: usize = 51;

fn main() -> Result<()> {
    let brain = Brain::built_in();
    let (model, lived) = (Model::of(&brain)?, lived_inputs(&brain)?);
    let dense: Vec<_> = lived.iter().map(|inputs| inputs.map(|input| input + 0.01)).collect();
    for (name, inputs) in
        [("simulation, the planet's thoughts", &lived), ("simulation, no input zero", &dense)]
    {
        report(name, || inputs.iter().for_each(|inputs| _ = black_box(brain.forward(black_box(inputs)))));
    }
    for (name, batch) in [("candle, one at a time", 1), ("candle, batches of 256", 256)] {
        model.forward(&lived[..batch])?;
        report(name, || lived.chunks(batch).for_each(|inputs| _ = black_box(model.forward(inputs))));
    }
    Ok(())
}

fn lived_inputs(brain: &Brain) -> Result<Vec<[f32; INPUTS]>> {
    const SETTLING_TICKS: u64 = 900;
    let mut world = World::new(Settings::built_in("planet@1")?, 1)?;
    let (mut coach, mut inputs) = (Coach::teaching(Some(brain.clone()), None, 1), Vec::new());
    while inputs.len() < THOUGHTS {
        world.step_coached(&mut coach);
        inputs.extend(coach.lessons().filter(|_| world.tick() > SETTLING_TICKS).map(|lesson| lesson.inputs));
    }
    inputs.truncate(THOUGHTS);
    Ok(inputs)
}

fn report(name: &str, all_passes: impl Fn()) {
    let mut times = [(); REPEATS].map(|()| {
        let start = Instant::now();
        all_passes();
        start.elapsed()
    });
    times.sort();
    println!("{name:36}{:7.0} ns", times[REPEATS / 2].as_secs_f64() * 1e9 / THOUGHTS as f64);
}
