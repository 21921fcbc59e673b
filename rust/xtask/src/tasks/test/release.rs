//! Checks of what is shipped.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::export::VERSION;
use crate::godot::display::VirtualDisplay;
use crate::process::{Run, cargo};
use crate::tools::{apt, conda};
use crate::{files, paths, tasks};

/// Each browser, the variable that names its program, that program's usual name, and its package.
const BROWSERS: [[&str; 4]; 3] = [
    ["chromium", "CHROMIUM", "chromium", "chromium"],
    ["firefox", "FIREFOX", "firefox-esr", "firefox-esr"],
    ["webkit", "WEBKIT_DRIVER", "WebKitWebDriver", "webkit2gtk-driver"],
];

/// Exports for the web, and drives the site in every browser, or in the one that `BROWSER_ENGINE` names.
pub fn browser(filter: &[String]) -> Result<()> {
    let only = std::env::var("BROWSER_ENGINE").ok().filter(|name| !name.is_empty());
    let chosen: Vec<_> =
        BROWSERS.into_iter().filter(|[name, ..]| only.as_ref().is_none_or(|only| only == name)).collect();
    ensure!(!chosen.is_empty(), "BROWSER_ENGINE must be chromium, firefox or webkit");
    let (npm, node) = (apt::ensure_program("npm", "npm")?, apt::ensure_program("node", "nodejs")?);
    let tests = paths::root().join("tests/browser");
    Command::new(npm).current_dir(&tests).args(["ci", "--silent"]).run_aside()?;
    tasks::export::run(&["web".to_owned()])?;
    // Firefox and WebKit have WebGL only on a display.
    let display = VirtualDisplay::start()?;
    let mut failed = Vec::new();
    for [name, variable, program, package] in chosen {
        let program = paths::from_env(variable).map_or_else(|| apt::ensure_program(program, package), Ok)?;
        let mut run = Command::new(&node);
        display
            .host(&mut run)
            .current_dir(&tests)
            .args(["--test", "--test-concurrency=1", "--test-reporter=spec"])
            .args(filter.iter().map(|pattern| format!("--test-name-pattern={pattern}")))
            .args((name == "webkit").then_some("webkit.js"))
            .env("BROWSER_ENGINE", name)
            .env(variable, program);
        if run.run().is_err() {
            failed.push(name);
        }
    }
    ensure!(failed.is_empty(), "tests failed in {}", failed.join(" and "));
    Ok(())
}

/// Installs the command line from the last commit and from its crates' packages, and runs both away
/// from the checkout.
pub fn package(_: &[String]) -> Result<()> {
    let work = std::env::temp_dir().join(format!("weald-package-{}", std::process::id()));
    files::empty_folder(&work)?;
    let install = |root: &str| {
        let mut install = cargo(&["install", "--debug", "--root", root, "--target-dir"]);
        install.arg(paths::scratch("package")).current_dir(&work);
        install
    };
    let address = format!("file://{}", paths::root().display());
    install("git").args(["--locked", "--git", &address, "weald"]).run_aside()?;
    run_every_world(&work.join("git"))?;

    let patches = unpack_packages(&work)?;
    install("packages").args(["--path", &format!("weald-{VERSION}")]).args(patches).run_aside()?;
    run_every_world(&work.join("packages"))?;
    Ok(std::fs::remove_dir_all(work)?)
}

/// Returns the options that make Cargo use the unpacked crates in place of a registry's.
fn unpack_packages(into: &Path) -> Result<Vec<String>> {
    let crates =
        cargo(&["tree", "--package=weald", "--edges=normal", "--prefix=none", "--format={p}"]).read()?;
    let mut ours: Vec<&str> = crates
        .lines()
        .filter_map(|line| line.split(' ').next())
        .filter(|name| name.starts_with("weald"))
        .collect();
    ours.sort_unstable();
    ours.dedup();

    let target = paths::scratch("package");
    let mut package = cargo(&["package", "--no-verify", "--allow-dirty", "--target-dir"]);
    package.arg(&target).args(ours.iter().flat_map(|name| ["--package", name])).run_aside()?;
    for name in &ours {
        let archive = target.join(format!("package/{name}-{VERSION}.crate"));
        // Packages carry a fixed old time, by which Cargo would take an earlier build for fresh.
        Command::new("tar").current_dir(into).arg("-xmf").arg(archive).run_aside()?;
    }
    let libraries = ours.iter().filter(|name| **name != "weald");
    Ok(libraries.map(|name| format!("--config=patch.crates-io.{name}.path='{name}-{VERSION}'")).collect())
}

fn run_every_world(installed: &Path) -> Result<()> {
    let worlds = files::under(&paths::root().join("rust/sim/worlds"), &[])?;
    ensure!(!worlds.is_empty(), "there are no built-in worlds to try");
    for world in worlds.iter().filter_map(|file| file.file_stem()) {
        let mut weald = Command::new(installed.join("bin/weald"));
        let printed = weald
            .current_dir(installed)
            .args(["run", "--ticks=30", "--json", "--world"])
            .arg(world)
            .read()?;
        let report: Value = serde_json::from_str(printed.lines().last().context("weald printed nothing")?)?;
        ensure!(
            report["tick"] == 30 && report["animal_ticks"] != 0,
            "{} did not run: {report}",
            world.display()
        );
        eprintln!("{} runs {}", installed.display(), world.display());
    }
    Ok(())
}

pub fn workflow(_: &[String]) -> Result<()> {
    conda::Environment::ensure("actionlint", &["actionlint=1.7", "shellcheck"])?.command("actionlint").run()
}
