//! Drawing on a machine with no screen.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::tools::apt;

/// What Godot loads at run time to open a window under X11 and draw in software.
const WINDOW_LIBRARIES: &[&str] =
    &["libgl1", "libgl1-mesa-dri", "libxcursor1", "libxi6", "libxinerama1", "libxkbcommon0", "libxrandr2"];

const USES_X11: bool = cfg!(all(unix, not(target_os = "macos")));

/// Whether a window can be opened for the user to see.
pub fn is_present() -> bool {
    !USES_X11
        || ["DISPLAY", "WAYLAND_DISPLAY"]
            .iter()
            .any(|name| std::env::var_os(name).is_some_and(|set| !set.is_empty()))
}

/// An Xvfb screen, which lasts until this is dropped. On Windows and macOS it is the real screen.
pub struct VirtualDisplay {
    server: Option<Child>,
    name: String,
}

impl VirtualDisplay {
    pub fn start() -> Result<Self> {
        let mut display = Self { server: None, name: String::from(":") };
        if !USES_X11 {
            return Ok(display);
        }
        apt::ensure(WINDOW_LIBRARIES)?;
        // Xvfb picks a free number itself and prints it once it is ready, so parallel runs cannot collide.
        let server = Command::new(apt::ensure_program("Xvfb", "xvfb")?)
            .args(["-displayfd", "1", "-screen", "0", "2560x1440x24", "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .context("cannot start Xvfb")?;
        let printed = display.server.insert(server).stdout.take().context("Xvfb has no output")?;
        ensure!(
            BufReader::new(printed).read_line(&mut display.name)? > 0,
            "Xvfb stopped before it was ready"
        );
        Ok(display)
    }

    /// Sends any program's windows here.
    pub fn host<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        if self.server.is_some() {
            command.env("DISPLAY", self.name.trim()).env_remove("WAYLAND_DISPLAY");
        }
        command
    }

    /// Sends Godot's window here, with no sound. Call it before adding `--` and the viewer's options.
    pub fn host_godot<'a>(&self, godot: &'a mut Command) -> &'a mut Command {
        self.host(godot).args(["--audio-driver", "Dummy"])
    }
}

impl Drop for VirtualDisplay {
    fn drop(&mut self) {
        if let Some(server) = &mut self.server {
            // Asked politely, Xvfb removes its socket.
            let asked = Command::new("kill").arg(server.id().to_string()).status();
            if !asked.is_ok_and(|status| status.success()) {
                server.kill().ok();
            }
            server.wait().ok();
        }
    }
}
