use std::path::{self, Path};

use anyhow::{Result, bail};

use super::Task;
use crate::godot::Godot;
use crate::godot::display::{self, VirtualDisplay};
use crate::paths;
use crate::process::Run;

pub const TASK: Task = Task {
    name: "play",
    arguments: "[-- --world W --seed N --tick N --speed X --frames N --screenshot FILE --json]",
    summary: "Builds what is needed and opens the viewer. `-- --help` lists all of its options.",
    run,
};

/// With these the viewer quits by itself, so it can run where nobody sees it.
const UNATTENDED_OPTIONS: &[&str] = &["--frames", "--screenshot", "--help"];
const FILE_OPTIONS: &[&str] = &["--screenshot", "--load", "--save", "--brain"];

fn run(options: &[String]) -> Result<()> {
    launch(&[], options)
}

/// Builds, imports and runs the viewer, under Xvfb if there is no display.
pub fn launch(engine_options: &[&str], viewer_options: &[String]) -> Result<()> {
    let options = with_absolute_paths(viewer_options)?;
    let unattended = options.iter().any(|option| UNATTENDED_OPTIONS.contains(&option.as_str()));
    if !display::is_present() && !unattended {
        bail!(
            "there is no display to open a window on (DISPLAY and WAYLAND_DISPLAY are unset).\n\
             For a picture instead: cargo xtask play -- --screenshot weald.png"
        );
    }
    let mut viewer = Godot::with_viewer_ready()?.command(&paths::project());
    let hidden = (!display::is_present()).then(VirtualDisplay::start).transpose()?;
    if let Some(hidden) = &hidden {
        eprintln!("There is no display, so the viewer draws in Xvfb.");
        hidden.host_godot(&mut viewer);
    }
    viewer.args(engine_options).arg("--").args(options).run()
}

/// Godot moves into the project's folder, which would change the meaning of a relative path.
fn with_absolute_paths(options: &[String]) -> Result<Vec<String>> {
    let mut words: Vec<String> = Vec::new();
    for option in options {
        match option.split_once('=') {
            Some((name, value)) if name.starts_with("--") => words.extend([name.into(), value.into()]),
            _ => words.push(option.clone()),
        }
    }
    for at in 1..words.len() {
        let (name, value) = (words[at - 1].as_str(), words[at].as_str());
        let world_file = name == "--world" && (value.ends_with(".toml") || Path::new(value).is_file());
        if (world_file || FILE_OPTIONS.contains(&name)) && !value.is_empty() && !value.starts_with("--") {
            words[at] = path::absolute(value)?.display().to_string();
        }
    }
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::with_absolute_paths;

    fn resolved(line: &str) -> String {
        let words: Vec<String> = line.split(' ').map(String::from).collect();
        let here = std::env::current_dir().unwrap().join("").display().to_string();
        with_absolute_paths(&words).unwrap().join(" ").replace(&here, "HERE/")
    }

    #[test]
    fn files_are_named_from_where_the_user_stands() {
        assert_eq!(resolved("--screenshot a.png --seed 7"), "--screenshot HERE/a.png --seed 7");
        assert_eq!(resolved("--world=mine.toml"), "--world HERE/mine.toml");
    }

    #[test]
    fn other_values_are_left_alone() {
        for line in ["--world forest", "--set map.size=48", "--screenshot --json"] {
            assert_eq!(resolved(line), line);
        }
    }
}
