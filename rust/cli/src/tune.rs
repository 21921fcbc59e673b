//! `weald tune`.

use crate::counts;
use crate::failure::{conclude, in_folder, runs_over_limit};
use crate::interrupt;
use crate::length::Length;
use crate::progress;
use crate::source::{Design, LARGEST_WORLD_FILE, assignment, in_file, read};
use crate::sweep::seeds;
use crate::text::{print, print_json, remark, table};
use anyhow::Result;
use serde_json::{Map, Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;
use weald_lab::Date;
use weald_lab::tune::{Outcome, Progress, Range, Report, Request, Verdict, tune_toward, tune_until};
use weald_sim::Tempo;

#[derive(clap::Args)]
#[command(mut_group("Length", |length| length.required(false)))]
#[command(mut_arg("years", |years| years.required_unless_present_any(["ticks", "target"])))]
pub struct Options {
    /// A setting to search, and its bounds
    #[arg(long, value_name = "KEY=LOW..HIGH", value_parser = range, required_unless_present = "ranges")]
    vary: Vec<Range>,
    /// A TOML file of many, each as KEY = [LOW, HIGH]
    #[arg(long, value_name = "FILE")]
    ranges: Option<PathBuf>,
    #[command(flatten)]
    length: Length,
    /// Keep every run and the best world, best.toml, in this folder; the same command then resumes
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Every candidate is judged on these seeds
    #[arg(long, value_name = "A..B", value_parser = seeds, default_value = "1..4")]
    seeds: BTreeSet<u64>,
    /// The world is compared before and after on these other seeds
    #[arg(long, value_name = "A..B", value_parser = seeds, default_value = "1001..1008")]
    check_seeds: BTreeSet<u64>,
    /// Prefer worlds with about this many animals in all
    #[arg(long, value_name = "N")]
    heads: Option<u32>,
    /// Seek the settings whose runs come nearest to the counts in this CSV file; a run then lasts to the last count
    #[arg(long, value_name = "FILE", conflicts_with = "heads")]
    target: Option<PathBuf>,
    /// The year of those counts in which the world begins [default: that of the earliest]
    #[arg(long, value_name = "YEAR", requires = "target")]
    first_year: Option<u16>,
    /// Stop after this many generations; a larger number later carries on
    #[arg(long, value_name = "N", default_value_t = 20)]
    generations: usize,
    /// Begin no generation after this many minutes
    #[arg(long, value_name = "N", value_parser = minutes, allow_negative_numbers = true)]
    minutes: Option<Duration>,
    /// Candidates in a generation [default: 4 + 3 ln(number of settings)]
    #[arg(long, value_name = "N")]
    candidates: Option<usize>,
    /// How widely the first generation is spread, as a share of each range
    #[arg(long, value_name = "SHARE", default_value_t = 0.2, allow_negative_numbers = true)]
    step: f64,
    /// How many runs go at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    design: Design,
}

fn range(text: &str) -> Result<Range, String> {
    let parse = || {
        let (key, bounds) = assignment(text).ok()?;
        let (low, high) = bounds.split_once("..")?;
        Some(Range { key, low: low.trim().parse().ok()?, high: high.trim().parse().ok()? })
    };
    parse().ok_or_else(|| "expected KEY=LOW..HIGH, as in grass.growth=5..20".to_owned())
}

fn minutes(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|minutes: f64| Duration::try_from_secs_f64(minutes * 60.0).ok());
    time.ok_or_else(|| "expected a number of minutes, 0 or more".to_owned())
}

fn ranges_in(path: &Path) -> Result<Vec<Range>> {
    let bytes = read(path, LARGEST_WORLD_FILE, "file of ranges")?;
    let text = weald_sim::settings::decode_text(&bytes).map_err(|cause| in_file(path, cause))?;
    Range::from_toml(&text).map_err(|cause| in_file(path, cause))
}

pub fn command(options: &Options) -> Result<()> {
    let mut ranges = options.ranges.as_deref().map_or(Ok(Vec::new()), ranges_in)?;
    ranges.extend(options.vary.iter().cloned());
    let world = options.design.settings()?;
    let length = options.length.is_given().then(|| options.length.ticks(world.tempo()));
    let read_target = |path| counts::read(path, &world, options.first_year, length);
    let target = options.target.as_deref().map(read_target).transpose()?;
    let last_count = target.as_ref().map(|counts| world.tempo().ticks_in_years(counts.years()));
    let request = Request {
        ranges,
        ticks: length.or(last_count).unwrap_or_default(),
        seeds: options.seeds.clone(),
        check_seeds: options.check_seeds.clone(),
        heads: options.heads,
        candidates: options.candidates,
        step: options.step,
        generations: options.generations,
        time: options.minutes,
        threads: options.threads.map_or(0, NonZeroUsize::get),
    };
    let bar = progress::bar(request.most_runs());
    let tell = |news: Progress| match news {
        Progress::Resumed(0) => {}
        Progress::Resumed(runs) => {
            bar.suspend(|| remark(&format!("resuming: {runs} runs were finished already")))
        }
        Progress::Run => bar.inc(1),
        Progress::Generation { number, verdicts, best } => {
            bar.suspend(|| remark(&news_of(number, verdicts, best)))
        }
    };
    let report = match &target {
        Some(counts) => tune_toward(&world, &request, counts, &options.out, interrupt::catch()?, tell),
        None => tune_until(&world, &request, &options.out, interrupt::catch()?, tell),
    }
    .map_err(in_folder(&options.out))?;
    drop(bar);
    let unfinished = runs_over_limit(&report.over_limit, "counted as a loss");
    let printed = match options.json {
        true => print_json(as_json(&request, &report), unfinished.as_ref()),
        false => print(&summary(&request, &report, world.tempo())),
    };
    conclude(printed, unfinished)
}

fn news_of(number: usize, verdicts: &[Verdict], best: &Verdict) -> String {
    if let Some(misfit) = best.misfit() {
        let median = verdicts[verdicts.len() / 2].score;
        return format!(
            "generation {number}: best {:.3} (misfit {misfit:.3}), median {median:.3}",
            best.score
        );
    }
    let runs = || verdicts.iter().flat_map(|verdict| &verdict.runs);
    let mut losses = BTreeMap::<_, usize>::new();
    runs().filter_map(Outcome::lost).for_each(|name| *losses.entry(name).or_default() += 1);
    let mut losses: String = losses.iter().map(|(name, count)| format!(", {count} lost {name}")).collect();
    if let count @ 1.. = runs().filter(|run| run.limit_passed.is_some()).count() {
        losses += &format!(", {count} passed a limit");
    }
    format!(
        "generation {number}: best {:.3} ({} of {} seeds, {} animals), median {:.3}; {} of {} runs lasted{losses}",
        best.score,
        best.lasted(),
        best.runs.len(),
        best.mean_heads(),
        verdicts[verdicts.len() / 2].score,
        verdicts.iter().map(Verdict::lasted).sum::<usize>(),
        runs().count(),
    )
}

fn summary(request: &Request, report: &Report, tempo: Tempo) -> String {
    let sides = [&report.before, &report.after];
    let heading = |title: &str| vec![title.to_owned(), "before".to_owned(), "after".to_owned()];
    let row = |label: &str, cell: &dyn Fn(&Verdict) -> String| {
        vec![label.to_owned(), cell(sides[0]), cell(sides[1])]
    };

    let mut settings = vec![heading("setting")];
    let ranges = request.ranges.iter().enumerate();
    settings.extend(ranges.map(|(index, range)| row(&range.key, &|side| side.values[index].to_string())));

    let first_loss = |side: &Verdict| {
        let losses = side.runs.iter().filter_map(|run| Some((run.ticks, run.lost()?)));
        losses.min().map_or("–".to_owned(), |(tick, name)| format!("{name} in {}", Date::at(tick, tempo)))
    };
    let mut check = vec![heading("on seeds that the search never saw")];
    if report.start.runs.iter().any(|run| run.misfit.is_some()) {
        let factor =
            |side: &Verdict| side.misfit().map_or("–".to_owned(), |misfit| format!("{:.2}", misfit.exp()));
        check.push(row("off the target by a factor of", &factor));
    } else {
        check.push(row("lasted", &|side| format!("{} of {}", side.lasted(), side.runs.len())));
        check.push(row("first loss", &first_loss));
    }
    check.push(row("score", &|side| format!("{:.3}", side.score)));
    check.push(row("mean head count", &|side| side.mean_heads().to_string()));
    for name in report.after.lowest().into_keys() {
        let lowest = |side: &Verdict| side.lowest().get(name).map_or("–".to_owned(), u32::to_string);
        check.push(row(&format!("fewest {name}"), &lowest));
    }
    format!(
        "{}\n{}\nAfter generation {}, the best world is {}\n",
        table(&settings, ""),
        table(&check, ""),
        report.generations,
        report.world_file.display()
    )
}

fn as_json(request: &Request, report: &Report) -> Value {
    let verdict = |verdict: &Verdict, seeds: &BTreeSet<u64>| {
        let run = |(run, seed): (&Outcome, &u64)| json!({ "seed": seed.to_string(), "ticks": run.ticks, "lost": run.lost(), "lowest": run.lowest, "heads": run.heads, "limit_passed": run.limit_passed });
        let values = request.ranges.iter().zip(&verdict.values);
        json!({
            "settings": values.map(|(range, value)| (range.key.clone(), json!(value))).collect::<Map<_, _>>(),
            "score": verdict.score,
            "misfit": verdict.misfit(),
            "lasted": verdict.lasted(),
            "runs": verdict.runs.iter().zip(seeds).map(run).collect::<Value>(),
        })
    };
    json!({
        "generations": report.generations,
        "world_file": report.world_file.display().to_string(),
        "start": verdict(&report.start, &request.seeds),
        "best": verdict(&report.best, &request.seeds),
        "before": verdict(&report.before, &request.check_seeds),
        "after": verdict(&report.after, &request.check_seeds),
    })
}
