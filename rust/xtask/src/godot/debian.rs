//! Debian's own Godot, on a Debian too old to offer it. The packages and the newer libraries that they
//! need are unpacked into one private folder: this needs no root, and leaves the system as it was.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::Godot;
use crate::process::Run;
use crate::{files, paths};

pub const RELEASE_TEMPLATE: &str = "linux_release.x86_64";

const FOLDER: &str = "godot-debian";
const SUITE: &str = "forky";
const PACKAGES: &[&str] = &[
    "godot",
    "godot-template-debug",
    "godot-template-release",
    "libegl1",
    "libgl1",
    "libgl1-mesa-dri",
    "libglx-mesa0",
    "patchelf",
];

pub fn is_this_system() -> bool {
    let release = fs::read_to_string("/etc/os-release").unwrap_or_default();
    cfg!(target_arch = "x86_64") && release.lines().any(|line| line == "ID=debian")
}

/// Installs the editor and the Linux export templates, and returns the editor's program.
pub fn install() -> Result<PathBuf> {
    // The link is made last, so it marks a whole install.
    let launcher = paths::cache()?.join(FOLDER).join("bin/godot");
    if !launcher.exists() {
        paths::cached(FOLDER, SUITE, |folder| {
            let root = folder.join("root");
            unpack_packages(&folder.join("apt"), &root)?;
            point_at_private_libraries(&root)?;
            let editor = Godot::at(root.join("usr/bin/godot"))?;
            offer_templates_to(&editor)?;
            link(&editor.program, &launcher)
        })?;
    }
    Ok(launcher)
}

/// Debian's stand-in for the official template `name`, if `editor` is Debian's and there is one.
pub fn template_beside(editor: &Path, name: &str) -> Option<PathBuf> {
    let build = name.strip_prefix("linux_")?.strip_suffix(".x86_64")?;
    Some(editor.canonicalize().ok()?.with_file_name(format!("godot-template-{build}")))
        .filter(|file| file.exists())
}

pub fn is_template(template: &Path) -> bool {
    template.ends_with("godot-template-release")
}

/// Links the templates to where the editor's Export dialog looks, unless it has some already.
fn offer_templates_to(editor: &Godot) -> Result<()> {
    let Some(data) = paths::from_env("XDG_DATA_HOME").or_else(|| Some(env::home_dir()?.join(".local/share")))
    else {
        return Ok(());
    };
    let folder = data.join(format!("godot/export_templates/{}.stable", editor.version));
    for name in
        [RELEASE_TEMPLATE, "linux_debug.x86_64"].into_iter().filter(|name| !folder.join(name).exists())
    {
        if let Some(template) = template_beside(&editor.program, name) {
            link(&template, &folder.join(name))?;
        }
    }
    Ok(())
}

fn link(target: &Path, name: &Path) -> Result<()> {
    fs::create_dir_all(name.with_file_name(""))?;
    Command::new("ln").args(["--symbolic", "--force"]).args([target, name]).run()
}

fn unpack_packages(state: &Path, root: &Path) -> Result<()> {
    for folder in ["lists/partial", "cache/archives/partial", "none"] {
        fs::create_dir_all(state.join(folder))?;
    }
    // With an empty list of installed packages, apt fetches every dependency down to libc.
    files::write(&state.join("status"), "")?;
    let keyring = "/usr/share/keyrings/debian-archive-keyring.gpg";
    files::write(
        &state.join("sources.list"),
        format!("deb [signed-by={keyring}] {} {SUITE} main\n", mirror()),
    )?;

    let user = Command::new("id").arg("-un").read()?;
    let apt_get = || {
        let mut command = Command::new("apt-get");
        command.args(["-qq", "-y", "-o", &format!("APT::Sandbox::User={user}")]);
        for (option, path) in [
            ("Dir::Etc::sourcelist", "sources.list"),
            ("Dir::Etc::sourceparts", "none"),
            ("Dir::State::lists", "lists"),
            ("Dir::State::status", "status"),
            ("Dir::State::extended_states", "extended_states"),
            ("Dir::Cache", "cache"),
        ] {
            command.arg("-o").arg(format!("{option}={}", state.join(path).display()));
        }
        command
    };
    apt_get().args(["update", "--error-on=any"]).run_aside()?;
    apt_get().args(["install", "--download-only", "--no-install-recommends"]).args(PACKAGES).run_aside()?;
    for package in files::under(&state.join("cache/archives"), &["lock", "partial"])? {
        Command::new("dpkg-deb").arg("--extract").arg(package).arg(root).run_aside()?;
    }
    Ok(fs::remove_dir_all(state)?)
}

fn point_at_private_libraries(root: &Path) -> Result<()> {
    let libraries = root.join("usr/lib/x86_64-linux-gnu");
    let loader = libraries.join("ld-linux-x86-64.so.2");
    let patchelf = || {
        let mut command = Command::new(&loader);
        command.arg("--library-path").arg(&libraries).arg(root.join("usr/bin/patchelf"));
        command
    };
    let search_path = format!("{0}:{0}/pulseaudio", libraries.display());
    for program in ["godot", "godot-template-debug", "godot-template-release"] {
        patchelf()
            .arg("--set-interpreter")
            .arg(&loader)
            .args(["--force-rpath", "--set-rpath", &search_path])
            .arg(root.join("usr/bin").join(program))
            .run_aside()?;
    }
    // A library's own search path would send its dependencies back to the system's.
    for entry in fs::read_dir(&libraries)? {
        let entry = entry?;
        let name = entry.file_name().display().to_string();
        if ["libpulse.so.", "libpulse-simple.so.", "libLLVM.so."].iter().any(|stem| name.starts_with(stem)) {
            patchelf().arg("--remove-rpath").arg(entry.path().canonicalize()?).run_aside()?;
        }
    }
    Ok(())
}

/// `DEBIAN_MIRROR`, else the mirror that the system uses.
fn mirror() -> String {
    let sources = fs::read_to_string("/etc/apt/sources.list.d/debian.sources").unwrap_or_default();
    let listed = sources.lines().find_map(|line| line.strip_prefix("URIs:")?.split_whitespace().next());
    env::var("DEBIAN_MIRROR").unwrap_or_else(|_| listed.unwrap_or("http://deb.debian.org/debian").to_owned())
}
