//! The commands. To add one, write its file and give it a row in `TASKS`.

mod bench;
mod build;
mod cross;
mod export;
mod godot;
mod golden;
pub mod play;
mod showcase;
mod sounds;
mod sprites;
mod test;

use std::ffi::OsString;

use anyhow::{Result, bail};

use crate::BadInput;

pub struct Task {
    pub name: &'static str,
    pub arguments: &'static str,
    pub summary: &'static str,
    pub run: fn(&[String]) -> Result<()>,
}

const TASKS: &[Task] = &[
    play::TASK,
    godot::TASK,
    build::TASK,
    sprites::TASK,
    sounds::TASK,
    test::TASK,
    export::TASK,
    showcase::RECORD,
    bench::TASK,
    showcase::BENCH,
    golden::TASK,
    cross::TASK,
];

pub fn run(arguments: impl Iterator<Item = OsString>) -> Result<()> {
    let arguments: Vec<String> = arguments
        .map(|argument| {
            argument.into_string().map_err(|raw| BadInput(format!("{raw:?} is not valid Unicode")))
        })
        .collect::<Result<_, _>>()?;
    let name = arguments.first().map_or("help", String::as_str);
    let Some(task) = TASKS.iter().find(|task| task.name == name) else {
        if !["help", "--help", "-h"].contains(&name) {
            bail!(BadInput(format!("there is no command `{name}`\n\n{}", usage(TASKS))));
        }
        println!("{}", usage(TASKS));
        return Ok(());
    };
    match &arguments[1..] {
        [help] if help == "--help" || help == "-h" => {
            println!("{}", usage(std::slice::from_ref(task)));
            Ok(())
        }
        [dashes, rest @ ..] if dashes == "--" => (task.run)(rest),
        rest => (task.run)(rest),
    }
}

fn usage(tasks: &[Task]) -> String {
    let describe =
        |task: &Task| format!("cargo xtask {} {}\n    {}", task.name, task.arguments, task.summary);
    tasks.iter().map(describe).collect::<Vec<_>>().join("\n")
}
