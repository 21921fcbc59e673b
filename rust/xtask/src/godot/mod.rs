//! The Godot engine: finding it, importing a project, and running one.

pub mod debian;
pub mod display;
pub mod log;
pub mod official;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};

use crate::{BadInput, files, library, paths};

/// The oldest Godot that runs the viewer.
const OLDEST: [u32; 2] = [4, 6];

/// Keeps a Godot's saves, preferences and logs in `home`, away from the user's own. macOS has no
/// variable for these but `HOME`, so Linux is made to go by that too, where the checks can see it work.
pub fn give_home<'a>(godot: &'a mut Command, home: &Path) -> &'a mut Command {
    godot.env("HOME", home).env("APPDATA", home).env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME")
}

pub struct Godot {
    pub program: PathBuf,
    /// As in the names of releases: `4.6` or `4.6.3`.
    pub version: String,
}

impl Godot {
    /// The one that `GODOT` names, else one on the path, else one installed in the cache.
    pub fn find() -> Result<Self> {
        if let Some(named) = paths::from_env("GODOT") {
            let on_path = env::var("GODOT").ok().and_then(|name| paths::which(&name));
            return Self::at(on_path.unwrap_or(named))
                .map_err(|why| BadInput(format!("GODOT: {why}")).into());
        }
        for program in ["godot", "godot4"].into_iter().filter_map(paths::which) {
            match Self::at(program) {
                Ok(godot) => return Ok(godot),
                Err(why) => eprintln!("note: {why}"),
            }
        }
        let use_debian = debian::is_this_system() && !official::mirror_is_set();
        Self::at(if use_debian { debian::install()? } else { official::install()? })
    }

    /// Finds Godot, builds the library and imports the viewer: all that running it needs.
    pub fn with_viewer_ready() -> Result<Self> {
        let godot = Self::find()?;
        library::refresh()?;
        godot.import(&paths::project())?;
        Ok(godot)
    }

    fn at(program: PathBuf) -> Result<Self> {
        let printed = match Command::new(&program).args(["--headless", "--version"]).output() {
            Ok(output) => String::from_utf8_lossy(&output.stdout).into_owned(),
            Err(error) => bail!("cannot start {}: {error}", program.display()),
        };
        let last_line = printed.trim().lines().last().unwrap_or_default();
        let numbers: Vec<u32> = last_line.split('.').map_while(|part| part.parse().ok()).collect();
        let version = numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(".");
        let [major, minor] = OLDEST;
        match numbers[..] {
            [first, second, ..] if first == major && second >= minor => Ok(Self { program, version }),
            [_, _, ..] => bail!(
                "{} is Godot {version}; Weald needs {major}.{minor} or a later {major}.x",
                program.display()
            ),
            _ => bail!("{} does not print a Godot version", program.display()),
        }
    }

    /// A command that runs `project` in a window.
    pub fn command(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.arg("--no-header").arg("--path").arg(project);
        command
    }

    /// A command that runs `project` with no window.
    pub fn headless(&self, project: &Path) -> Command {
        let mut command = self.command(project);
        command.arg("--headless");
        command
    }

    /// Imports a project's assets and lists its classes, unless no file has changed since the last time.
    pub fn import(&self, project: &Path) -> Result<()> {
        let stamp = project.join(".godot/weald_imported");
        if files::read(&stamp).ok() == Some(self.import_state(project)?) {
            return Ok(());
        }
        eprintln!("Importing {}", project.display());
        log::run_quietly(self.headless(project).arg("--import"))?;
        files::write(&stamp, self.import_state(project)?)
    }

    fn import_state(&self, project: &Path) -> Result<String> {
        let mut state = format!("{}\n", self.version);
        for file in files::under(project, &[".godot", "bin"])? {
            state += &format!("{} {:?}\n", file.display(), file.metadata()?.modified()?);
        }
        Ok(state)
    }
}
