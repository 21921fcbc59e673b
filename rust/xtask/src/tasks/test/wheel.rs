//! The Python package, tested as it is installed.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::{Run, cargo, in_root};
use crate::tools::python;
use crate::{files, paths};

pub const PACKAGE: &str = "weald-python";
pub const SETTINGS: &str = "rust/python/pyproject.toml";
const TYPED: [&str; 3] = ["rust/python/python/weald", "rust/python/benchmarks", "examples/python"];

/// Builds an unoptimised wheel, installs it in a folder of its own, and checks its types and its behaviour.
pub fn check(filter: &[String]) -> Result<()> {
    let (programs, work) = (python::with_torch()?, paths::scratch("wheel"));
    files::empty_folder(&work)?;
    let mut build = as_cargo_runs(&programs.join("maturin"));
    build.args(["build", "--profile=dev", "--strip", "--manifest-path=rust/python/Cargo.toml", "--out"]);
    build.arg(&work).env("PATH", paths::path_starting_with(&programs)?).run_aside()?;

    let site = work.join("site");
    let module = |name: &str| {
        let mut python = in_root(programs.join("python"));
        python.args(["-m", name]);
        python
    };
    let wheel = wheel_in(&work)?;
    module("pip").args(["install", "--quiet", "--no-deps", "--target"]).arg(&site).arg(wheel).run_aside()?;

    let typed = module("mypy").args(["--config-file", SETTINGS]).args(TYPED).run();
    let mut tests = module("pytest");
    tests.args(["--quiet", "rust/python/tests"]).args(filter.iter().flat_map(|pattern| ["-k", pattern]));
    tests.env("PYTHONPATH", &site).env("WEALD", super::command_line()?).run().and(typed)
}

/// Has `pip` build a release wheel from the last commit's address, and runs it away from the checkout with
/// nothing but what it asks for. The wheel stays in `dist`.
pub fn install_from_git(_: &[String]) -> Result<()> {
    let work = tempfile::tempdir()?;
    let programs = python::fresh_environment(&python::any()?, &work.path().join("venv"))?;
    let python = || {
        let mut python = as_cargo_runs(&programs.join("python"));
        python.current_dir(work.path()).env("CARGO_TARGET_DIR", paths::scratch("pip"));
        python
    };
    let (built, address) = (
        work.path().join("built"),
        format!("git+file://{}#subdirectory=rust/python", paths::root().display()),
    );
    python().args(["-m", "pip", "wheel", "--no-deps", &address, "--wheel-dir"]).arg(&built).run_aside()?;
    let wheel = wheel_in(&built)?;
    files::copy(&wheel, &paths::root().join("dist").join(wheel.strip_prefix(&built)?))?;
    python().args(["-m", "pip", "install", "--quiet"]).arg(wheel).run_aside()?;

    let script = "import weald; world = weald.World(seed=7); world.step(300); \
                  world.animals(); weald.parallel_env().reset(); print(world.hash)";
    let hash = python().args(["-c", script]).read()?;
    let report = in_root(super::command_line()?).args(["run", "--seed=7", "--ticks=300", "--json"]).read()?;
    let report: serde_json::Value = serde_json::from_str(&report)?;
    ensure!(report["hash"] == hash, "the wheel reached {hash}, and the command line {}", report["hash"]);
    Ok(())
}

/// A program that will itself run Cargo, and so needs the same variables taken away.
fn as_cargo_runs(program: &Path) -> Command {
    let mut command = in_root(program);
    cargo(&[]).get_envs().for_each(|(name, _)| _ = command.env_remove(name));
    command
}

fn wheel_in(folder: &Path) -> Result<PathBuf> {
    let is_ours =
        |file: &PathBuf| file.file_name().is_some_and(|name| name.to_string_lossy().contains("-abi3-"));
    files::under(folder, &[])?.into_iter().find(is_ours).context("no abi3 wheel was built")
}
