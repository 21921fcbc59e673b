//! `weald why`.

use crate::failure::Unfinished;
use crate::interrupt;
use crate::outputs::Recorders;
use crate::run::{Observer, Options, advance, as_json, record};
use crate::text::{remark, table};
use anyhow::Result;
use serde_json::{Value, json};
use weald_lab::why::{Collapse, Inquest, Report, Verdict};
use weald_lab::{Date, command_line, plot};
use weald_sim::{Census, Event, Tempo, World};

const TEXT_WIDTH: usize = 78;
const CHART_WIDTH: u64 = 60;
const CHART_HEIGHT: u32 = 5;

impl Observer for Inquest {
    fn stepped(&mut self, world: &World, events: &[Event]) {
        self.witness(world, events);
    }

    fn counted(&mut self, census: Census) {
        self.note(census);
    }
}

impl Observer for (Inquest, plot::Track) {
    fn stepped(&mut self, world: &World, events: &[Event]) {
        self.0.witness(world, events);
    }

    fn counted(&mut self, census: Census) {
        self.1.note(&census);
        self.0.note(census);
    }
}

pub fn command(options: &Options) -> Result<()> {
    let mut world = options.open()?;
    let (first_tick, inquest) = match relive(&world)? {
        Some(inquest) => (0, inquest),
        None => (world.tick(), Inquest::new(world.settings())),
    };
    let mut observers =
        (inquest, plot::Track::with_tempo(options.length.ticks(world.tempo()), world.tempo()));
    let ending = record(&mut world, options, &mut observers)?;
    let (inquest, track) = observers;
    let verdict = inquest.finish();
    options.outputs.plot(|| match verdict.reports.is_empty() {
        true => plot::run(&world, &track),
        false => plot::collapses(world.settings(), &verdict.reports),
    })?;

    let viewer = options.source.viewer_options(&world);
    let replay = |report: &Report| {
        let tick = report.replay_tick.to_string();
        let start = ["cargo", "xtask", "play", "--"].into_iter();
        command_line(start.chain(viewer.iter().map(String::as_str)).chain(["--tick", &tick]))
    };
    let mut json = as_json(&world, ending.animal_ticks);
    for (key, collapse) in [("extinctions", Collapse::Extinction), ("crashes", Collapse::Crash)] {
        let reports = verdict.reports.iter().filter(|report| report.collapse == collapse);
        json[key] = reports.map(|report| report_as_json(report, &replay(report))).collect();
    }
    json["crashes_omitted"] = verdict.crashes_omitted.into();
    let accounts = verdict.reports.iter().map(|report| account(report, &replay(report), world.tempo()));
    let text: Vec<_> = accounts.chain(closing_words(&world, first_tick, &verdict)).collect();
    options.report(json, &text.join("\n"), ending.unfinished)
}

/// A save holds no censuses, so its past is run again from the founding.
fn relive(world: &World) -> Result<Option<Inquest>> {
    let mut inquest = Inquest::new(world.settings());
    if world.tick() == 0 {
        return Ok(Some(inquest));
    }
    if let Some(mut past) = world.refound() {
        // No limit stops this, since the world has been through it before.
        advance(&mut past, Recorders::default(), &mut inquest, world.tick(), |_| interrupt::happened())?;
        if interrupt::happened() {
            let place = format!(
                "stopped in {} of the save's past, with no file written",
                Date::at(past.tick(), past.tempo())
            );
            return Err(Unfinished::Interrupted(place).into());
        }
        if past.hash() == world.hash() {
            return Ok(Some(inquest));
        }
    }
    remark(
        "note: this save's past was lived under other rules or has no log, so only what follows it is examined",
    );
    Ok(None)
}

fn report_as_json(report: &Report, replay: &str) -> Value {
    json!({
        "species": report.species,
        "tick": report.tick,
        "peak": report.peak,
        "low": report.low,
        "causes": report.during.deaths,
        "finding": report.finding,
        "headline": report.headline,
        "diagnosis": report.diagnosis,
        "during": report.during,
        "before": report.before,
        "replay": replay,
    })
}

fn account(report: &Report, replay: &str, tempo: Tempo) -> String {
    let heading = ["", "before", "the decline"].map(str::to_owned).to_vec();
    let rows = report.rows().into_iter().map(|row| vec![row.label, row.before, row.during]);
    let mut rows: Vec<_> = [heading].into_iter().chain(rows).collect();
    if report.before.is_none() {
        rows.iter_mut().for_each(|row| drop(row.remove(1)));
    }
    format!(
        "{}\n\n{}\n\n{}\n{}\nWatch it happen:\n  {replay}\n",
        report.headline,
        report.diagnosis_lines(TEXT_WIDTH).join("\n"),
        chart(report, tempo),
        table(&rows, "  "),
    )
}

/// The head count in block characters. Each column shows the highest count in its stretch of time.
fn chart(report: &Report, tempo: Tempo) -> String {
    const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let (history, species) = (&report.history, usize::from(report.species_id));
    let (first, last) = (history[0].tick, history[history.len() - 1].tick);
    let latest_at = |column: u64| {
        let tick = first + (last - first) * column / (CHART_WIDTH - 1);
        history.partition_point(|census| census.tick <= tick) - 1
    };
    let highest = |column: u64| {
        let stretch = &history[latest_at(column)..latest_at(column + 1).max(latest_at(column) + 1)];
        stretch.iter().map(|census| census.species[species].count).max().unwrap_or(0)
    };
    let counts: Vec<_> = (0..CHART_WIDTH).map(highest).collect();
    let top = counts.iter().copied().max().unwrap_or(0).max(1);
    let mut text = String::new();
    for row in (0..CHART_HEIGHT).rev() {
        let eighths = |count: u32| (count * CHART_HEIGHT * 8).div_ceil(top).saturating_sub(row * 8).min(8);
        let bars: String = counts.iter().map(|&count| BLOCKS[eighths(count) as usize]).collect();
        let label = if row + 1 == CHART_HEIGHT { top.to_string() } else { String::new() };
        text += &format!("{label:>7} │{}\n", bars.trim_end());
    }
    let [from, to] = [first, last].map(|tick| Date::at(tick, tempo).to_string());
    let rest = (CHART_WIDTH as usize).saturating_sub(from.len());
    text + &format!("{:>7} └{}\n{:9}{from}{to:>rest$}\n", 0, "─".repeat(CHART_WIDTH as usize), "")
}

fn closing_words(world: &World, first_tick: u64, verdict: &Verdict) -> Vec<String> {
    let mut words = Vec::new();
    if verdict.reports.is_empty() {
        words.push(format!(
            "No species died out or crashed between ticks {first_tick} and {} ({}).\n",
            world.tick(),
            Date::at(world.tick(), world.tempo())
        ));
    }
    if verdict.crashes_omitted > 0 {
        words.push(format!("Shallower crashes left out: {}.\n", verdict.crashes_omitted));
    }
    for (name, species) in world.species_names().zip(&world.census().species) {
        let died_out = species.count == 0 && species.tally.deaths.iter().any(|&deaths| deaths > 0);
        if died_out && verdict.reports.iter().all(|report| report.species != name) {
            words.push(format!("The {name} population was gone before this save.\n"));
        }
    }
    words
}
