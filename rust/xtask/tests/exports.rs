//! The Linux program and the addon, used away from the checkout. `cargo xtask test install` runs these,
//! with the development library in place of a release build.
#![cfg(target_os = "linux")]

mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{Clone, Outcome, built_library, godot};
use xtask::export::VERSION;
use xtask::files;
use xtask::godot::display::VirtualDisplay;
use xtask::process::Run;

fn export(clone: &Clone, target: &str) -> Outcome {
    Outcome::of(clone.xtask(&["export", target, "--out", "out", "--library"]).arg(built_library()))
}

#[track_caller]
fn assert_holds(file: &Path, texts: &[&str]) {
    let held = files::read(file).unwrap();
    for text in texts {
        assert!(held.contains(text), "{} lacks `{text}`", file.display());
    }
}

#[test]
#[ignore = "needs Godot"]
fn the_linux_archive_plays_the_same_world_with_no_checkout() {
    let clone = Clone::new();
    let home = clone.home.path();
    let options = ["--", "--seed", "7", "--size", "24", "--tick", "300", "--frames", "1", "--json"];
    let expected = Outcome::of(clone.xtask(&["play"]).args(options)).exits(0).drew_animals();
    export(&clone, "linux").exits(0);
    fs::remove_dir_all(clone.root()).unwrap();

    let name = format!("weald-{VERSION}-linux");
    Command::new("tar").current_dir(home).args(["-xf", &format!("out/{name}.tar.gz")]).run().unwrap();
    let folder = home.join(name);
    assert_holds(
        &folder.join("THIRD-PARTY-LICENSES.txt"),
        &["Godot Engine", "FreeType", "godot-core", "serde"],
    );
    assert_holds(&folder.join("REQUIREMENTS.txt"), &[VERSION, "glibc 2."]);
    assert_holds(&folder.join("weald.svg"), &["<svg"]);

    let display = VirtualDisplay::start().unwrap();
    let play = || {
        let mut program = Command::new(folder.join("weald.x86_64"));
        program.env_clear().env("HOME", home).env("PWD", home).current_dir(home);
        Outcome::of(display.host_godot(&mut program).args(options).args(["--screenshot", "shot.png"]))
    };
    let mut played = play();
    // Godot's release templates, when built by GCC, log this about their own containers (godot 94868).
    played.log = played.log.replace("ERROR: Attempt to disconnect a nonexistent connection", "");
    assert_eq!(played.exits(0).never_says("ERROR").drew_animals()["hash"], expected["hash"]);
    assert!(home.join("shot.png").exists());

    fs::remove_file(folder.join("libweald_godot.so")).unwrap();
    play().exits(1).says("could not be loaded").says("REQUIREMENTS.txt");
}

/// Godot checks a project's settings before it opens the template, so an empty one will do.
#[test]
#[ignore = "needs Godot"]
fn godot_accepts_the_projects_settings_for_macos() {
    let clone = Clone::prepared();
    let (template, presets) =
        (clone.home.path().join("macos.zip"), clone.project().join("export_presets.cfg"));
    files::write(&template, "").unwrap();
    let named = format!("custom_template/release={template:?}");
    files::write(&presets, files::read(&presets).unwrap().replace("custom_template/release=\"\"", &named))
        .unwrap();
    let export = || {
        let mut export = clone.adopt(godot().headless(&clone.project()));
        Outcome::of(export.args(["--export-release", "macOS"]).arg(clone.home.path().join("Weald.app")))
    };
    export().never_says("configuration errors").says("template app");

    let settings = clone.project().join("project.godot");
    files::write(
        &settings,
        files::read(&settings).unwrap().replace("import_etc2_astc=true", "import_etc2_astc=false"),
    )
    .unwrap();
    export().says("configuration errors").says("ETC2");
}

#[test]
#[ignore = "needs Godot"]
fn an_export_replaces_only_an_earlier_export() {
    let clone = Clone::new();
    export(&clone, "addon").exits(0);
    export(&clone, "addon").exits(0);

    let folder = clone.home.path().join("out/addon");
    files::empty_folder(&folder).unwrap();
    files::write(&folder.join("notes.txt"), "mine").unwrap();
    export(&clone, "addon").exits(2).says("left alone");
    assert_holds(&folder.join("notes.txt"), &["mine"]);
}
