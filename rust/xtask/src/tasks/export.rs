use std::path;

use anyhow::{Result, bail};

use super::Task;
use crate::export::{self, Job};
use crate::{BadInput, paths};

pub const TASK: Task = Task {
    name: "export",
    arguments: "linux|windows|macos|web|addon|sprites|example [--out FOLDER] [--library FILE]…",
    summary: "Packages Weald in dist/. --library uses a library built elsewhere, in place of building one.",
    run,
};

pub(super) fn run(arguments: &[String]) -> Result<()> {
    let mut words = arguments.iter();
    let target = words.next().map_or("", String::as_str);
    let export = match target {
        "linux" => export::linux::export,
        "windows" => export::desktop::windows,
        "macos" => export::desktop::macos,
        "web" => export::web::export,
        "addon" => export::addon::export,
        "sprites" => export::addon::export_sprites,
        "example" => export::example::export,
        _ => bail!(BadInput(format!(
            "export needs linux, windows, macos, web, addon, sprites or example, not `{target}`"
        ))),
    };
    let mut job = Job { target: target.to_owned(), out: paths::root().join("dist"), libraries: Vec::new() };
    while let Some(option) = words.next() {
        match (option.as_str(), words.next().and_then(|value| path::absolute(value).ok())) {
            ("--out", Some(folder)) => job.out = folder,
            ("--library", Some(file)) => job.add_library(file)?,
            ("--out" | "--library", None) => bail!(BadInput(format!("{option} needs a path"))),
            _ => bail!(BadInput(format!("export has no option `{option}`"))),
        }
    }
    job.run(export)
}
