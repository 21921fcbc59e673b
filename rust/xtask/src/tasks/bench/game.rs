//! What the addon costs a game.

use anyhow::Result;

use crate::export::example;
use crate::godot::display::VirtualDisplay;
use crate::godot::{Godot, log};
use crate::process::cargo;
use crate::{library, paths};

pub fn measure() -> Result<()> {
    let (godot, project) = (Godot::find()?, paths::scratch("bench-game"));
    example::assemble(&project, vec![library::build(&mut cargo(&["build", "--release"]))?])?;
    godot.import(&project)?;
    let (display, mut bench) = (VirtualDisplay::start()?, godot.command(&project));
    display.host_godot(&mut bench).args(["--fixed-fps", "60", "--script"]);
    log::run(bench.arg(paths::project().join("tools/game_bench.gd"))).map(drop)
}
