//! A newcomer's first minutes, by the command line and by the editor. `cargo xtask test install` runs these.
#![cfg(target_os = "linux")]

mod common;

use std::fs;
use std::process::Command;
use std::time::{Duration, SystemTime};

use common::{Clone, Outcome, godot, install_plugin, set_modified};
use xtask::files;
use xtask::godot::display::VirtualDisplay;

/// Opens the clone in the editor and presses play.
fn press_play(clone: &Clone, set_up: impl FnOnce(&mut Command)) -> Outcome {
    let plugin = install_plugin(&clone.project(), include_str!("fixtures/press_play.gd"));
    let settings = clone.project().join("project.godot");
    let ours = "\"res://addons/weald_build/plugin.cfg\"";
    let both = format!("{ours}, {plugin}");
    let quit_soon = "\n[editor]\nrun/main_run_args=\"--audio-driver Dummy -- --size 24 --frames 2 --json\"\n";
    files::write(&settings, files::read(&settings).unwrap().replace(ours, &both) + quit_soon).unwrap();

    // The editor itself has no window, which is far quicker; the game that it starts has one.
    let mut editor = clone.adopt(godot().headless(&clone.project()));
    set_up(editor.arg("--editor"));
    let display = VirtualDisplay::start().unwrap();
    Outcome::of(display.host_godot(&mut editor))
}

fn without_rust(command: &mut Command) {
    command.env("PATH", "").env("CARGO_HOME", "/nonexistent");
}

#[test]
#[ignore = "needs Godot"]
fn a_cold_clone_imports_and_plays() {
    let clone = Clone::new();
    let played =
        Outcome::of(&mut clone.xtask(&["play", "--", "--size", "24", "--screenshot", "shot.png", "--json"]));
    played.exits(0).says("Importing").never_says("ERROR").drew_animals();
    assert!(fs::read(clone.home.path().join("shot.png")).unwrap().starts_with(b"\x89PNG"));

    let refused = Outcome::of(&mut clone.xtask(&["play", "--", "--frames", "1", "--seed", "seven"]));
    refused.exits(2).says("seven").never_says("Importing");
}

#[test]
#[ignore = "needs Godot"]
fn the_play_button_builds_a_missing_library() {
    let clone = Clone::new();
    press_play(&clone, |_| ())
        .never_says("SCRIPT ERROR")
        .says("The editor compiles the viewer: true")
        .drew_animals();
    assert!(clone.library().exists());
}

#[test]
#[ignore = "needs Godot"]
fn the_play_button_replaces_a_stale_library() {
    let clone = Clone::prepared();
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(86_400);
    set_modified(&clone.library(), long_ago);
    press_play(&clone, |_| ()).never_says("SCRIPT ERROR").drew_animals();
    assert!(clone.library().metadata().unwrap().modified().unwrap() > long_ago);
}

#[test]
#[ignore = "needs Godot"]
fn without_rust_the_play_button_says_what_to_install() {
    press_play(&Clone::new(), without_rust)
        .says("Weald needs Rust")
        .says("rustup.rs")
        .never_says("SCRIPT ERROR");
}

#[test]
#[ignore = "needs Godot"]
fn a_library_that_does_not_load_is_explained() {
    let clone = Clone::prepared();
    fs::write(clone.library(), "damaged").unwrap();
    let mut game = clone.adopt(godot().headless(&clone.project()));
    let outcome = Outcome::of(game.args(["--", "--frames", "1"]));
    outcome.exits(1).says("could not be loaded").says("Delete it").never_says("SCRIPT ERROR");
}

#[test]
#[ignore = "needs Godot"]
fn a_failed_build_shows_the_compilers_messages_and_starts_no_game() {
    let clone = Clone::new();
    fs::write(clone.root().join("rust/gdext/Cargo.toml"), "not a manifest").unwrap();
    press_play(&clone, |_| ())
        .says("not a manifest")
        .never_says("not built yet. Run")
        .never_says("SCRIPT ERROR");
}

#[test]
#[ignore = "needs Godot"]
fn an_untyped_script_that_nothing_uses_fails_the_checks() {
    let clone = Clone::new();
    for script in ["scripts/unused.gd", "addons/weald/unused.gd"] {
        fs::write(clone.project().join(script), "extends Node\n\nvar count = 1\n").unwrap();
    }
    Outcome::of(&mut clone.xtask(&["test", "scripts"]))
        .exits(1)
        .says("has no static type")
        .says(", 2 failed");
}
