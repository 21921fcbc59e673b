//! The command line: it parses, calls and prints.

#[cfg(feature = "train")]
mod breed;
mod config;
mod contest;
mod counts;
mod failure;
mod import;
mod interrupt;
mod length;
mod lesson;
mod map;
mod minds;
mod output_paths;
mod outputs;
mod progress;
mod run;
mod sampling;
mod scenarios;
mod schedules;
mod serve;
mod source;
mod sweep;
mod text;
mod threads;
#[cfg(feature = "train")]
mod train;
mod tune;
mod validate;
mod watch;
mod why;

use clap::Parser;
use std::process::ExitCode;

/// Runs, measures and explains a living world of deer and wolves.
#[derive(Parser)]
#[command(name = "weald", version)]
enum Command {
    /// Run one world
    Run(run::RunOptions),
    /// Print a world's complete settings, each explained, as a world file
    Config(config::Options),
    /// Run one world and explain each extinction and crash in it
    Why(run::Options),
    /// Run many seeds over a grid of settings, on every core
    Sweep(sweep::Options),
    /// Run a control and some treatments on the same seeds, and tell how they differ
    Compare(sweep::CompareOptions),
    /// Gather the shards of a sweep or a comparison, and write its table and plots
    Merge(sweep::MergeOptions),
    /// Make a world file from a map of land cover, or from a painting
    Import(import::Options),
    /// Write a world's land, and where its animals went, as a picture, a table or a GeoTIFF
    Map(map::Options),
    /// Search for settings under which every species lasts, or that come near your own counts
    Tune(tune::Options),
    /// Hold a world to the patterns of real hunters and prey, or with no length to the history that it retells
    Validate(validate::Options),
    /// Play lessons to their end as a student would, and print what they say
    Lesson(lesson::Options),
    /// Test a controller in hundreds of small staged situations
    Scenarios(scenarios::Options),
    /// Train a brain for the neural controller, on every core
    #[cfg(feature = "train")]
    Train(train::Options),
    /// Give a brain the genes that evolve when animals live by it
    #[cfg(feature = "train")]
    Breed(breed::Options),
    /// Give half of a species another mind, and count each half's grandchildren
    Contest(contest::Options),
    /// Keep one world on the wall clock, and show it to whoever connects
    Serve(serve::Options),
    /// Watch a served world for a while, and report what that took
    Watch(watch::Options),
}

fn main() -> ExitCode {
    failure::exit_code(match Command::parse() {
        Command::Run(options) => run::command(&options),
        Command::Config(options) => config::command(&options),
        Command::Why(options) => why::command(&options),
        Command::Sweep(options) => sweep::command(&options),
        Command::Compare(options) => sweep::compare(&options),
        Command::Merge(options) => sweep::merge(&options),
        Command::Import(options) => import::command(&options),
        Command::Map(options) => map::command(&options),
        Command::Tune(options) => tune::command(&options),
        Command::Validate(options) => validate::command(&options),
        Command::Lesson(options) => lesson::command(&options),
        Command::Scenarios(options) => scenarios::command(&options),
        #[cfg(feature = "train")]
        Command::Train(options) => train::command(&options),
        #[cfg(feature = "train")]
        Command::Breed(options) => breed::command(&options),
        Command::Contest(options) => contest::command(&options),
        Command::Serve(options) => serve::command(&options),
        Command::Watch(options) => watch::command(&options),
    })
}
