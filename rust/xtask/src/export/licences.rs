//! The licences that travel with an export, gathered from what it is built of.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::godot::{Godot, log};
use crate::process::{Run, cargo};
use crate::{files, library, paths};

pub const FILE: &str = "THIRD-PARTY-LICENSES.txt";

/// Writes Weald's own licences, and those of the library's crates after `others`.
pub fn write(folder: &Path, others: &str) -> Result<()> {
    write_own(folder)?;
    files::write(&folder.join(FILE), format!("{others}{}", of_crates()?))
}

pub fn write_own(folder: &Path) -> Result<()> {
    let copy = |name| files::copy(&paths::root().join(name), &folder.join(name));
    ["LICENSE-MIT", "LICENSE-APACHE"].into_iter().try_for_each(copy)
}

/// Godot's and its components', as the engine states them, and those of the project's fonts and the like.
pub fn of_engine(godot: &Godot, project: &Path) -> Result<String> {
    let script = paths::project().join("export/print_licences.gd");
    let printed = log::run_quietly(godot.headless(project).arg("--script").arg(script))?;
    Ok(section(&format!("Godot Engine {}", godot.version), &printed) + &found_in(project, project)?)
}

/// Adds the licences under `part` to those of the export that holds it.
pub fn append(export: &Path, part: &Path) -> Result<()> {
    let list = export.join(FILE);
    files::write(&list, files::read(&list)? + &found_in(part, export)?)
}

/// Each is titled with its path from `top`.
fn found_in(folder: &Path, top: &Path) -> Result<String> {
    let mut text = String::new();
    for file in licence_files(folder)? {
        text += &section(&file.strip_prefix(top)?.display().to_string(), &files::read(&file)?);
    }
    Ok(text)
}

pub fn section(title: &str, body: &str) -> String {
    format!("{rule}\n{title}\n{rule}\n\n{}\n\n", body.trim_end(), rule = "=".repeat(78))
}

fn of_crates() -> Result<String> {
    let linked =
        cargo(&["tree", "--package", library::PACKAGE, "--edges=normal,no-proc-macro", "--prefix=none"])
            .args(["--target=all", "--format={p} "])
            .read()?;
    let metadata: Value = serde_json::from_str(&cargo(&["metadata", "--format-version=1"]).read()?)?;

    let mut list =
        String::from("The Rust standard library: MIT OR Apache-2.0, https://github.com/rust-lang/rust\n");
    let mut users_of_text: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for package in metadata["packages"].as_array().context("Cargo listed no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let (name, version) = (field("name"), field("version"));
        let is_ours = package["source"].is_null();
        if is_ours || !linked.lines().any(|line| line.starts_with(&format!("{name} v{version} "))) {
            continue;
        }
        let licence = package["license"].as_str().with_context(|| format!("{name} states no licence"))?;
        list +=
            &format!("{name} {version}: {licence}, source at https://crates.io/crates/{name}/{version}\n");
        if licence.contains("MPL-2.0") {
            list += "    Its licence is at https://mozilla.org/MPL/2.0/\n";
        }
        for file in licence_files(&Path::new(field("manifest_path")).with_file_name(""))? {
            users_of_text.entry(files::read(&file)?).or_default().push(name);
        }
    }
    let texts = users_of_text.iter().map(|(text, users)| section(&users.join(", "), text));
    Ok(section("Rust libraries", &list) + &texts.collect::<String>())
}

fn licence_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_licence = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().display().to_string().to_uppercase();
        ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE", "OFL"].iter().any(|word| name.contains(word))
    };
    let is_code =
        |file: &PathBuf| ["gd", "rs", "uid"].iter().any(|kind| file.extension() == Some(kind.as_ref()));
    Ok(files::under(folder, &[".godot", "addons/weald", "addons/weald_sprites"])?
        .into_iter()
        .filter(|file| is_licence(file) && !is_code(file))
        .collect())
}
