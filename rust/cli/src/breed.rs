//! `weald breed`.

use crate::contest::{genes_as_json, genes_table};
use crate::length::Length;
use crate::output_paths::{self, Output};
use crate::progress::watched;
use crate::source::Design;
use crate::sweep::seeds;
use crate::text::{percent, print, print_json};
use anyhow::{Context, Result};
use serde_json::json;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use weald_lab::train::breed;

#[derive(clap::Args)]
pub struct Options {
    /// Write the brain with its new genes to this file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    length: Length,
    /// A plant-eater and a hunter each evolve on every one of these seeds
    #[arg(long, value_name = "A..B", value_parser = seeds, default_value = "1..4")]
    seeds: BTreeSet<u64>,
    /// How many runs go at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    design: Design,
}

pub fn command(options: &Options) -> Result<()> {
    let (world, design) = (options.design.settings()?, &options.design);
    let inputs: Vec<_> =
        design.file().map(|file| ("--world", file)).into_iter().chain(design.minds.file()).collect();
    let output = Output { flag: "--out", path: &options.out, is_replaced_whole: true };
    output_paths::check(&[output], &inputs, options.json)?;
    let runs = (&options.seeds, options.length.ticks(world.tempo()));
    let threads = options.threads.map_or(0, NonZeroUsize::get);
    let bred = watched("runs", |stop, finished| breed(&world, runs, threads, stop, finished))?;
    let (out, solved) = (options.out.display(), bred.grades.all);
    weald_files::write_atomically(&options.out, &bred.brain.to_bytes())
        .with_context(|| format!("cannot write {out}"))?;
    if options.json {
        let mut result = json!({ "brain": options.out, "test": solved, "species": {} });
        for (name, evolved, kept) in &bred.species {
            result["species"][name] =
                json!({ "evolved": genes_as_json(evolved), "kept": genes_as_json(kept) });
        }
        return print_json(result, None);
    }
    let rows = bred.species.iter().flat_map(|(name, evolved, kept)| {
        [(format!("{name}, evolved"), *evolved), (format!("{name}, kept"), *kept)]
    });
    print(&format!(
        "{}\nThe brain is {out}. It solves {} of {} test layouts.\n",
        genes_table(&rows.collect::<Vec<_>>()),
        percent(solved.passed.into(), solved.total.into()),
        solved.total
    ))
}
