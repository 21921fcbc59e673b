//! Stages that run beside the others, in a second process that takes only the time that those leave idle.

use std::fs::File;
use std::process::{Child, Command};

use anyhow::{Context, Result};

use crate::{files, paths};

/// They share no build folder with the rest.
pub const STAGES: [&str; 4] = ["blender", "sounds", "semver", "platforms"];

pub struct Beside(Child);

impl Beside {
    /// `None` on a system without `nice`.
    pub fn start() -> Result<Option<Self>> {
        let Some(nice) = paths::which("nice") else { return Ok(None) };
        let folder = paths::scratch("beside");
        files::empty_folder(&folder)?;
        let log = File::create(folder.join("log"))?;
        let mut tests = Command::new(nice);
        tests.args(["-n", "19"]).arg(std::env::current_exe()?).arg("test").args(STAGES);
        let child = tests.stdout(log.try_clone()?).stderr(log).spawn().context("cannot start nice")?;
        Ok(Some(Self(child)))
    }

    /// Prints all that they printed, which ends with their own table. Gives whether they passed.
    pub fn finish(mut self) -> Result<bool> {
        let status = self.0.wait()?;
        print!("{}", String::from_utf8_lossy(&std::fs::read(paths::scratch("beside").join("log"))?));
        Ok(status.success())
    }
}
