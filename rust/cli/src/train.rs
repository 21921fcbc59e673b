//! `weald train`.

use crate::failure::in_folder;
use crate::interrupt;
use crate::progress;
use crate::source::seed;
use crate::text::{percent, print, remark, table};
use anyhow::Result;
use serde_json::{Map, Value, json};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;
use weald_lab::train::{Grades, Progress, Report, Request, Stage, Step, train_until};

#[derive(clap::Args)]
pub struct Options {
    /// Train on these scenarios only, named as for `weald scenarios`
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Keep the checkpoint, the brains and the learning curve in this folder; the same command then resumes
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Any whole number below 2^64
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true, default_value_t = Request::default().seed)]
    seed: u64,
    /// Rounds after imitation, in which the brain drives and the written controller labels
    #[arg(long, value_name = "N", value_parser = 0..=100, default_value_t = Request::default().rounds.into())]
    rounds: i64,
    /// Gradient steps in imitation and in each round
    #[arg(long, value_name = "N", default_value_t = Request::default().steps)]
    steps: u32,
    /// Fresh layouts of each scenario in each round
    #[arg(long, value_name = "N", value_parser = 1..=100, default_value_t = Request::default().layouts.into())]
    layouts: i64,
    /// Months of life in each of a round's four live worlds
    #[arg(long, value_name = "N", value_parser = 0..=120, default_value_t = Request::default().months.into())]
    months: i64,
    /// Generations of evolution; a larger number later carries on
    #[arg(long, value_name = "N", default_value_t = Request::default().generations)]
    generations: u32,
    /// Brains in a generation
    #[arg(long, value_name = "N", value_parser = 2..=1000, default_value_t = Request::default().population.into())]
    population: i64,
    /// How many threads work at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn command(options: &Options) -> Result<()> {
    let mut request = Request::default();
    (request.seed, request.filters) = (options.seed, options.filters.clone());
    (request.steps, request.generations) = (options.steps, options.generations);
    [request.rounds, request.layouts, request.months, request.population] =
        [options.rounds, options.layouts, options.months, options.population].map(|count| count as u32);
    request.threads = options.threads.map_or(0, NonZeroUsize::get);

    let (bar, mut last) =
        (progress::bar(1 + u64::from(request.rounds) + u64::from(request.generations)), Instant::now());
    let report = train_until(&request, &options.out, interrupt::catch()?, |news| match news {
        Progress::Resumed(steps @ 1..) => {
            bar.inc(steps as u64);
            bar.suspend(|| {
                remark(&format!("resuming: {steps} rounds and generations were finished already"))
            });
        }
        Progress::Step(step) => {
            bar.inc(1);
            let took = std::mem::replace(&mut last, Instant::now()).elapsed();
            bar.suspend(|| remark(&format!("{}, in {:.0} s", news_of(step), took.as_secs_f64())));
        }
        _ => {}
    })
    .map_err(in_folder(&options.out))?;
    drop(bar);
    print(&if options.json { format!("{}\n", as_json(&report)) } else { summary(&report) })
}

fn news_of(step: &Step) -> String {
    let Grades { all, fitness, .. } = step.validation;
    let name = match step.stage {
        Stage::Imitated => "imitation".to_owned(),
        Stage::Coached => format!("round {}", step.number),
        Stage::Evolved => format!("generation {}", step.number),
    };
    format!(
        "{name}: loss {:.3}; on validation {} of {}, fitness {fitness:.4}",
        step.loss, all.passed, all.total
    )
}

fn summary(report: &Report) -> String {
    let columns: Vec<_> = report
        .stages
        .iter()
        .map(|(stage, _, grades)| (stage.name(), grades))
        .chain([("rules", &report.teacher)])
        .collect();
    let heading = ["solved of the test", "layouts"].into_iter().chain(columns.iter().map(|(name, _)| *name));
    let mut rows = vec![heading.map(str::to_owned).collect::<Vec<_>>()];
    for species in report.teacher.by_species.keys().map(Some).chain([None]) {
        let count = |grades: &Grades| species.map_or(grades.all, |name| grades.by_species[name]);
        let mut row =
            vec![species.map_or("all", String::as_str).to_owned(), count(&report.teacher).total.to_string()];
        let counts = columns.iter().map(|(_, grades)| count(grades));
        row.extend(counts.map(|count| percent(count.passed.into(), count.total.into())));
        rows.push(row);
    }
    let last = report.stages.last().map(|(_, file, _)| file.display().to_string()).unwrap_or_default();
    format!(
        "{}\nThe brain is {last}, and its learning curve is {}\n",
        table(&rows, ""),
        report.plot.display()
    )
}

fn as_json(report: &Report) -> Value {
    let graded = |grades: &Grades| {
        json!({
            "total": grades.all.total,
            "passed": grades.all.passed,
            "by_species": grades.by_species,
            "fitness": grades.fitness,
        })
    };
    let stages = report.stages.iter().map(|(stage, file, grades)| {
        (stage.name().to_owned(), json!({ "brain": file.display().to_string(), "test": graded(grades) }))
    });
    json!({
        "stages": stages.collect::<Map<_, _>>(),
        "rules": graded(&report.teacher),
        "plot": report.plot.display().to_string(),
    })
}
