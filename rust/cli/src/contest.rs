//! `weald contest`.

use crate::length::{Length, years};
use crate::minds::brain_from;
use crate::progress::watched;
use crate::source::Design;
use crate::sweep::seeds;
use crate::text::{print, print_json, table};
use anyhow::Result;
use serde_json::{Map, Value, json};
use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::Path;
use weald_lab::contest::{Request, Score, against_ancestors, challenge};
use weald_sim::Settings;
use weald_sim::brain::{GENES, Genes};

#[derive(clap::Args)]
pub struct Options {
    /// The species in which the two minds meet
    #[arg(long, value_name = "NAME")]
    species: String,
    /// The brain that half of them get: built-in, ungated, bred or a file
    #[arg(long, value_name = "NAME|FILE", default_value = "bred")]
    challenger: String,
    /// Instead, let the species evolve this long, and pit its descendants against their ancestors
    #[arg(long, value_name = "YEARS", value_parser = years, allow_negative_numbers = true, conflicts_with = "challenger")]
    evolve: Option<f64>,
    #[command(flatten)]
    length: Length,
    /// Years that each world runs before the contest
    #[arg(long, value_name = "YEARS", value_parser = years, allow_negative_numbers = true, default_value = "8")]
    settle: f64,
    /// Ranges with both ends included, or single seeds
    #[arg(long, value_name = "A..B", value_parser = seeds, default_value = "1..8")]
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
    let world = options.design.settings()?;
    let tempo = world.tempo();
    let mut request = Request::new(&options.species, options.seeds.clone(), options.length.ticks(tempo));
    request.settling_ticks = tempo.ticks_in_years(options.settle);
    request.threads = options.threads.map_or(0, NonZeroUsize::get);
    let (mut result, text) = match options.evolve {
        Some(years) => evolved(&world, tempo.ticks_in_years(years), &request)?,
        None => {
            let brain = brain_from(Path::new(&options.challenger))?;
            let score =
                watched("seeds", |stop, finished| challenge(&world, &brain, &request, stop, finished))?;
            let resident = &world.species[&options.species].mind.controller;
            (json!(score), scores(resident, &[(&options.challenger, &score)]))
        }
    };
    result["seeds"] = options.seeds.iter().map(u64::to_string).collect();
    if options.json { print_json(result, None) } else { print(&text) }
}

fn evolved(world: &Settings, ticks: u64, request: &Request) -> Result<(Value, String)> {
    let [descendants, control] =
        watched("seeds", |stop, finished| against_ancestors(world, ticks, request, stop, finished))?;
    let sides = [("descendants", &descendants), ("control", &control)];
    let mut result = json!({});
    for (name, side) in sides {
        result[name] = json!(side.score);
        (result[name]["generations"], result[name]["genes"]) =
            (side.generations.into(), genes_as_json(&side.genes));
    }
    let text = format!(
        "{}\nThe change in each gene, after {:.0} generations:\n\n{}",
        scores("ancestors", &sides.map(|(name, side)| (name, &side.score))),
        descendants.generations,
        genes_table(&sides.map(|(name, side)| (name.to_owned(), side.genes))),
    );
    Ok((result, text))
}

fn scores(resident: &str, scores: &[(&str, &Score)]) -> String {
    let against = format!("against {resident}");
    let heading =
        ["grandchildren", "of mothers", "theirs", &against, "ratio", "95% interval"].map(str::to_owned);
    let row = |&(name, score): &(&str, &Score)| {
        let counts =
            [score.mothers, score.grandchildren[0], score.grandchildren[1]].map(|count| count.to_string());
        let ratio = score.ratio.map(|ratio| format!("{:.2}", ratio.value));
        let interval = score.ratio.and_then(|ratio| Some(format!("{:.2} to {:.2}", ratio.low?, ratio.high?)));
        let figures = [ratio, interval].map(|figure| figure.unwrap_or("–".to_owned()));
        [name.to_owned()].into_iter().chain(counts).chain(figures).collect()
    };
    table(&[heading.to_vec()].into_iter().chain(scores.iter().map(row)).collect::<Vec<_>>(), "")
}

pub fn genes_table(rows: &[(String, Genes)]) -> String {
    let heading = [""].into_iter().chain(GENES).map(str::to_owned).collect();
    let row = |(name, genes): &(String, Genes)| {
        [name.clone()].into_iter().chain(genes.map(|gene| format!("{gene:+.2}"))).collect()
    };
    table(&[heading].into_iter().chain(rows.iter().map(row)).collect::<Vec<_>>(), "")
}

pub fn genes_as_json(genes: &Genes) -> Value {
    GENES
        .into_iter()
        .zip(genes)
        .map(|(name, &gene)| (name.to_owned(), gene.into()))
        .collect::<Map<_, _>>()
        .into()
}
