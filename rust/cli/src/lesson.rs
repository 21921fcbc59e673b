//! `weald lesson`.

use crate::failure::{Unfinished, bad_input};
use crate::output_paths::{self, Output};
use crate::outputs::write_whole;
use crate::source::{in_file, read, seed};
use crate::text::{print, print_json};
use anyhow::Result;
use serde_json::{Value, json};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use weald_session::lesson::{Attempt, Kind, Lesson, Page};
use weald_session::{Clock, History, Notice, Session};

const FLAT_OUT: Clock = Clock { speed: f64::INFINITY, paused: false };
const FRAME: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Options {
    /// Built-in lessons or .toml files [default: every built-in lesson]
    #[arg(value_name = "NAME|FILE")]
    lessons: Vec<String>,
    /// Only check them, and print each one's title
    #[arg(long, conflicts_with_all = ["seed", "option", "hand_in", "link"])]
    list: bool,
    /// Only check them, and print a link to each in the web viewer at this address
    #[arg(long, value_name = "ADDRESS", conflicts_with_all = ["seed", "option", "hand_in"])]
    link: Option<String>,
    /// The student's seed [default: the lesson's first, or 1]
    #[arg(long, value_name = "N", value_parser = seed)]
    seed: Option<u64>,
    /// Which of the lesson's interventions to choose
    #[arg(long, value_name = "N", default_value = "1")]
    option: NonZeroUsize,
    /// Write the file that the student would hand in; it takes one lesson
    #[arg(long, value_name = "FILE")]
    hand_in: Option<PathBuf>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn command(options: &Options) -> Result<()> {
    let mut names: Vec<&str> = options.lessons.iter().map(String::as_str).collect();
    if names.is_empty() {
        Lesson::built_in_names().for_each(|name| names.push(name));
    }
    let lessons = names.iter().map(|name| open(name)).collect::<Result<Vec<_>>>()?;
    if let Some(lesson) = lessons.iter().find(|lesson| options.option.get() > lesson.options().max(1)) {
        let (option, title, offered) = (options.option, lesson.title(), lesson.options());
        return Err(bad_input(format!("--option is {option}, and “{title}” has {offered}")));
    }
    if let Some(path) = &options.hand_in {
        let [name] = names[..] else { return Err(bad_input("--hand-in takes one lesson")) };
        let inputs = is_a_file(name).then_some(("the lesson", Path::new(name)));
        let output = Output { flag: "--hand-in", path, is_replaced_whole: true };
        output_paths::check(&[output], inputs.as_slice(), true)?;
    }
    let tell = |text: &str| if options.json { Ok(()) } else { print(text) };
    let mut results = Vec::new();
    for (name, lesson) in names.into_iter().zip(lessons) {
        let mut result = json!({ "name": name, "title": lesson.title() });
        if let Some(address) = &options.link {
            let link = format!("{address}#lesson={}", lesson.link());
            tell(&format!("{link}\n"))?;
            result["link"] = link.into();
        } else if options.list {
            tell(&format!("{name:<12}  {}\n", lesson.title()))?;
        } else {
            let seed = options.seed.unwrap_or(lesson.seed_for(1));
            tell(&format!("{} (seed {seed})\n", lesson.title()))?;
            result["seed"] = seed.to_string().into();
            result["steps"] = play(Attempt::new(lesson), seed, options, &tell)?.into();
        }
        results.push(result);
    }
    if options.json { print_json(json!({ "lessons": results }), None) } else { Ok(()) }
}

fn is_a_file(name: &str) -> bool {
    name.to_lowercase().ends_with(".toml") || name.contains(['/', '\\']) || Path::new(name).is_file()
}

fn open(name: &str) -> Result<Lesson> {
    if !is_a_file(name) {
        return Lesson::named(name).map_err(bad_input);
    }
    let path = Path::new(name);
    Lesson::from_file_bytes(&read(path, Lesson::LARGEST_FILE, "lesson")?)
        .map_err(|cause| in_file(path, cause))
}

/// Gives each step as JSON.
fn play(
    mut attempt: Attempt,
    seed: u64,
    options: &Options,
    tell: &dyn Fn(&str) -> Result<()>,
) -> Result<Vec<Value>> {
    let mut session = Session::default();
    attempt.begin(&mut session, seed, History::USUAL_BUDGET).map_err(bad_input)?;
    let mut steps = Vec::new();
    let mut began = Instant::now();
    while let Some(asked) = attempt.page(&session).filter(|page| page.kind != Kind::HandIn) {
        settle(&mut attempt, &mut session, |_, _| true)?;
        attempt.answer(sample_answer(&asked, options));
        let mut page = attempt.page(&session).unwrap_or(asked);
        attempt.act(&mut session)?;
        let is_over = |now: &Page| now.is_done || now.number != page.number;
        settle(&mut attempt, &mut session, |attempt, session| {
            attempt.page(session).as_ref().is_none_or(is_over)
        })?;
        // An intervention turns its own page.
        if let Some(finished) = attempt.page(&session).filter(|now| now.number == page.number) {
            page = finished;
            attempt.next(&mut session)?;
        }
        let seconds = std::mem::replace(&mut began, Instant::now()).elapsed().as_secs_f64();
        tell(&transcript(&page, seconds))?;
        steps.push(json!({
            "kind": page.kind.name(),
            "title": page.title,
            "answer": page.question.is_some().then_some(&page.answer),
            "findings": page.findings,
            "seconds": seconds,
        }));
    }
    if let Some(path) = &options.hand_in {
        attempt.answer(&format!("Seed {seed}, option {}", options.option));
        write_whole(path, attempt.hand_in(&session)?.as_bytes())?;
    }
    Ok(steps)
}

/// Plays frames as the viewer does, until no seek is under way and `is_over` holds.
fn settle(
    attempt: &mut Attempt,
    session: &mut Session,
    is_over: impl Fn(&Attempt, &Session) -> bool,
) -> Result<()> {
    loop {
        attempt.follow(session)?;
        if session.journey().is_none() && is_over(attempt, session) {
            return Ok(());
        }
        session.advance(FLAT_OUT, FRAME.as_secs_f64(), FRAME);
        while session.next_event().is_some() {}
        for notice in session.take_notices() {
            if let Notice::LimitPassed(limit) = notice {
                return Err(Unfinished::OverLimit(format!("the lesson cannot go on: {limit}")).into());
            }
        }
    }
}

fn sample_answer<'a>(page: &'a Page, options: &Options) -> &'a str {
    let choice = if page.kind == Kind::Intervene { options.option.get() - 1 } else { 0 };
    page.choices.get(choice).map_or(if page.wants_number { "100" } else { "(no answer)" }, String::as_str)
}

fn transcript(page: &Page, seconds: f64) -> String {
    let took = if seconds >= 0.1 { format!(" ({seconds:.1} s)") } else { String::new() };
    let answered = page.question.iter().map(|question| format!("{question} > {}", page.answer));
    let lines: String =
        page.findings.iter().cloned().chain(answered).map(|line| format!("      {line}\n")).collect();
    format!("{:>4}. {}: {}{took}\n{lines}", page.number, page.kind.name(), page.title)
}
