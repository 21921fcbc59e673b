//! Runs the viewer through the scripts of `godot/tools`, to film it or to time it.

use std::ffi::OsStr;
use std::process::Command;

use anyhow::{Result, ensure};

use super::Task;
use crate::godot::display::VirtualDisplay;
use crate::godot::{Godot, log};
use crate::process::Run;
use crate::tools::python;
use crate::{BadInput, files, paths};

pub const RECORD: Task = Task {
    name: "record",
    arguments: "",
    summary: "Films a hunt in the viewer, into docs/media/hunt.webp and docs/media/screenshot.png.",
    run: record,
};

pub const BENCH: Task = Task {
    name: "bench-viewer",
    arguments: "[frames | hills | planet | wilderness | idle | memory | interface | documentary]…",
    summary: "Measures the viewer's time for a frame, its draw calls and its memory, on Linux.",
    run: bench,
};

const LARGEST_FILM_BYTES: u64 = 4_000_000;

/// Godot cannot write an animation, so Pillow joins the frames, which are 40 ms apart.
const ENCODE: &str = "
import pathlib, sys
from PIL import Image
first, *rest = [Image.open(path) for path in sorted(pathlib.Path(sys.argv[1]).glob('*.ppm'))]
first.save(sys.argv[2], save_all=True, append_images=rest, duration=40, quality=76, kmin=9999, kmax=10000)
";

fn record(arguments: &[String]) -> Result<()> {
    ensure!(arguments.is_empty(), BadInput("record takes no arguments".into()));
    let (frames, media) = (paths::scratch("film"), paths::root().join("docs/media"));
    files::empty_folder(&frames)?;
    std::fs::create_dir_all(&media)?;
    run_tool("record", [&frames, &media.join("screenshot.png")])?;

    let python = python::environment("pillow", &python::any()?, "pillow>=11,<13")?.join("python");
    let film = frames.join("hunt.webp");
    Command::new(python).args(["-c", ENCODE]).args([&frames, &film]).run()?;
    let bytes = film.metadata()?.len();
    ensure!(bytes < LARGEST_FILM_BYTES, "{} has {bytes} bytes, too many for a README", film.display());
    files::copy(&film, &media.join("hunt.webp"))?;
    println!("docs/media/hunt.webp: {bytes} bytes");
    Ok(())
}

fn bench(parts: &[String]) -> Result<()> {
    const PARTS: [&str; 8] =
        ["frames", "hills", "planet", "wilderness", "idle", "memory", "interface", "documentary"];
    if let Some(other) = parts.iter().find(|part| !PARTS.contains(&part.as_str())) {
        return Err(BadInput(format!("bench-viewer takes {}, not `{other}`", PARTS.join(", "))).into());
    }
    run_tool("bench", parts)
}

fn run_tool(name: &str, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<()> {
    let mut godot = Godot::with_viewer_ready()?.command(&paths::project());
    let display = VirtualDisplay::start()?;
    let script = format!("res://tools/{name}.gd");
    display.host_godot(&mut godot).args(["--script", &script, "--"]).args(arguments);
    // With backtraces on, a development build records one at every call into the extension.
    godot.env_remove("RUST_BACKTRACE");
    log::run(&mut godot).map(drop)
}
