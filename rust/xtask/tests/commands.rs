//! What xtask does before it needs a real Godot.

mod common;

use std::fs::{self, File};
use std::io::Read;

use common::{Outcome, xtask};
use tempfile::TempDir;
use xtask::{files, library, paths};

#[test]
fn bad_input_exits_2_and_names_the_cause() {
    for (arguments, cause) in [
        (&["plya"][..], "no command `plya`"),
        (&["test", "clipy"], "no stage `clipy`"),
        (&["build", "--fast"], "not `--fast`"),
        (&["export", "amiga"], "not `amiga`"),
        (&["export", "web", "--out"], "--out needs a path"),
        (&["export", "addon", "--library", "nowhere.dll"], "there is no file"),
        (&["export", "addon", "--library", "Cargo.toml"], "must be named"),
    ] {
        Outcome::of(&mut xtask(arguments)).exits(2).says(cause);
    }
}

#[test]
fn the_addon_names_a_library_for_both_processors_of_each_desktop() {
    let entries = files::read(&paths::project().join("addons/weald/weald.gdextension")).unwrap();
    for system in ["linux.x86_64", "linux.arm64", "windows.x86_64", "windows.arm64", "macos"] {
        assert!(entries.contains(&format!("\n{system} = \"bin/")), "{system}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_play_says_so_and_suggests_a_screenshot() {
    Outcome::of(&mut xtask(&["play"])).exits(1).says("no display").says("--screenshot");
}

#[cfg(unix)]
#[test]
fn the_named_godot_comes_before_the_path_and_must_be_new_enough() {
    let folder = TempDir::new().unwrap();
    for (name, version) in [("godot", "3.6.stable"), ("godot4", "4.6.1.stable"), ("mine", "4.7.stable")] {
        let body = format!("[ \"$2\" = --version ] && echo {version} && exit\necho {name} ran; exit 42");
        common::write_script(&folder.path().join(name), &body);
    }
    let run = |named: &str| Outcome::of(xtask(&["godot"]).env("PATH", folder.path()).env("GODOT", named));

    run("").exits(42).says("godot4 ran");
    run("mine").exits(42).says("mine ran");
    run("godot").exits(2).says("is Godot 3.6; Weald needs 4.6");
    run("nowhere").exits(2).says("GODOT: cannot start");
}

#[cfg(unix)]
#[test]
fn installing_a_library_leaves_the_loaded_one_untouched() {
    let project = TempDir::new().unwrap();
    let built = project.path().join("libweald_godot.so");
    fs::write(&built, "old").unwrap();
    let installed = library::install(&built, project.path()).unwrap();
    let mut loaded = File::open(&installed).unwrap();

    fs::write(&built, "new").unwrap();
    library::install(&built, project.path()).unwrap();

    let mut seen_by_the_editor = String::new();
    loaded.read_to_string(&mut seen_by_the_editor).unwrap();
    assert_eq!(seen_by_the_editor, "old");
    assert_eq!(files::read(&installed).unwrap(), "new");
    assert_eq!(files::under(&project.path().join("addons"), &[]).unwrap(), [installed]);
}

#[test]
fn the_viewer_has_the_workspaces_version() {
    let settings = files::read(&paths::project().join("project.godot")).unwrap();
    assert!(settings.contains(&format!("config/version=\"{}\"", xtask::export::VERSION)));
}
