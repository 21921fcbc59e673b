//! Games that are made from the two zips alone. `cargo xtask test install` runs these, with the development
//! library in place of a release build.
#![cfg(target_os = "linux")]

mod common;

use std::path::{Path, PathBuf};

use common::{Outcome, built_library, godot, install_plugin};
use tempfile::TempDir;
use xtask::export::example;
use xtask::godot::give_home;
use xtask::{files, paths};

const MOST_LINES: usize = 300;

/// The example game with both zips unpacked in it, which Godot has never opened.
struct Game {
    home: TempDir,
}

impl Game {
    fn new() -> Self {
        let game = Self { home: TempDir::new().unwrap() };
        example::assemble(&game.project(), vec![built_library()]).unwrap();
        game
    }

    fn project(&self) -> PathBuf {
        self.home.path().join("my game")
    }

    fn run(&self, project: &Path, arguments: &[&str]) -> Outcome {
        Outcome::of(give_home(&mut godot().headless(project), self.home.path()).args(arguments))
    }

    #[track_caller]
    fn succeeds(&self, project: &Path, arguments: &[&str]) -> Outcome {
        let outcome = self.run(project, arguments);
        outcome.exits(0).never_says("ERROR").never_says("WARNING");
        outcome
    }

    /// Another project, which takes over the addons and has nothing else.
    fn emptied(&self) -> PathBuf {
        let project = self.home.path().join("empty");
        files::write(&project.join("project.godot"), "config_version=5\n").unwrap();
        std::fs::rename(self.project().join("addons"), project.join("addons")).unwrap();
        project
    }
}

fn fixture(name: &str) -> String {
    paths::root().join("rust/xtask/tests/fixtures").join(name).display().to_string()
}

#[test]
fn the_example_game_is_short() {
    let all = files::under(&paths::root().join("examples/homestead"), &[".godot", "addons"]).unwrap();
    let scripts = all.iter().filter(|file| file.extension() == Some("gd".as_ref()));
    let lines: usize = scripts.map(|script| files::read(script).unwrap().lines().count()).sum();
    assert!((1..MOST_LINES).contains(&lines), "{lines} lines");
}

#[test]
#[ignore = "needs Godot"]
fn the_example_game_imports_plays_as_exported_and_warns_in_the_editor() {
    let game = Game::new();
    let project = &game.project();
    game.succeeds(project, &["--import"]);

    // What the web export packs, played where none of the project's own files can be found.
    let shipped = &game.home.path().join("shipped");
    let library = Path::new("addons/weald/bin").join(built_library().file_name().unwrap());
    files::copy(&project.join(&library), &shipped.join(&library)).unwrap();
    let pack = shipped.join("game.pck").display().to_string();
    game.run(project, &["--export-pack", "Web", &pack]).exits(0);
    let play = ["--main-pack", &pack, "--fixed-fps", "60", "--script", &fixture("play_homestead.gd")];
    game.succeeds(shipped, &play).says("The game was played through");

    let plugin = install_plugin(project, include_str!("fixtures/edit_homestead.gd"));
    let settings = project.join("project.godot");
    let enabled = format!("\n[editor_plugins]\nenabled=PackedStringArray({plugin})\n");
    files::write(&settings, files::read(&settings).unwrap() + &enabled).unwrap();
    let edited = game.run(project, &["--editor", "res://game.tscn"]);
    edited.exits(0).never_says("SCRIPT ERROR").says("warned of at first: false");
    edited.says("The preview is of (56, 34) at tick 0");
    for warning in ["yeti", "`soil`", "Choose the world", "Node2D or"] {
        edited.says(warning);
    }
}

#[test]
#[ignore = "needs Godot"]
fn the_manuals_examples_run_in_an_empty_project() {
    let game = Game::new();
    let project = &game.emptied();
    assert!(
        files::read(&project.join("addons/weald/THIRD-PARTY-LICENSES.txt")).unwrap().contains("godot-core")
    );
    game.succeeds(project, &["--import"]);

    let guide = files::read(&paths::root().join("docs/guides/making-games.md")).unwrap();
    let examples: Vec<&str> =
        guide.split("```gdscript\n").skip(1).flat_map(|rest| rest.split("```").next()).collect();
    let signs = ["The world ran", "Animals were drawn", "A wolf bites"];
    assert_eq!(examples.len(), signs.len());
    for (example, sign) in examples.into_iter().zip(signs) {
        assert!(example.lines().count() < 40);
        files::write(&project.join("example.gd"), example).unwrap();
        let run = ["--fixed-fps", "60", "--script", &fixture("try_example.gd"), "--", "res://example.gd"];
        game.succeeds(project, &run).says(sign);
    }

    copy_the_viewers_stage(project);
    game.run(project, &["--import"]).exits(0).never_says("ERROR");
    game.succeeds(project, &["--script", &fixture("try_stage.gd")]).says("Animals were drawn");
}

/// Copies whatever the first two steps of the reference put in backticks.
fn copy_the_viewers_stage(project: &Path) {
    let reference = files::read(&paths::root().join("docs/reference/addon.md")).unwrap();
    let steps = reference.split("## The viewer's own picture").nth(1).unwrap();
    let named = |step: &str, end: &str| {
        let text = steps.split(step).nth(1).unwrap().split(end).next().unwrap();
        text.split('`').skip(1).step_by(2).map(str::to_owned).collect::<Vec<_>>()
    };
    for name in named("\n1. ", " from ") {
        let (from, to) = (paths::project().join(&name), project.join(&name));
        if from.is_dir() { files::copy_folder(&from, &to, &[]) } else { files::copy(&from, &to) }.unwrap();
    }
    let ours = files::read(&paths::project().join("project.godot")).unwrap();
    let mut settings = "config_version=5\n".to_owned();
    for section in named("\n2. ", " of ") {
        let body = ours.split(&format!("\n{section}\n")).nth(1).unwrap().split("\n\n[").next().unwrap();
        settings += &format!("\n{section}\n{body}\n");
    }
    files::write(&project.join("project.godot"), settings).unwrap();
}
