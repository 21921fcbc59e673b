//! Every example in the manual does what its text says.
//!
//! Each page has a function that takes its examples in order, so one that the function does not expect fails.
//! What is asserted must hold on nearly every seed, because a change of rules gives a seed another history.

mod adding_a_species;
mod example_files;
mod guides;
mod page;
mod reference;

use crate::Desk;
use page::{Example, Page, examples, files_under, read};

macro_rules! pages {
    ($($module:ident::$follow:ident: $path:literal,)*) => {
        const FOLLOWED: &[&str] = &[$($path),*];

        $(#[test]
        fn $follow() {
            let mut page = Page::open($path);
            $module::$follow(&mut page);
            page.close();
        })*
    };
}

pages! {
    guides::readme: "README.md",
    adding_a_species::adding_a_species: "docs/guides/adding-a-species.md",
    guides::contributing: "docs/guides/contributing.md",
    guides::experimenting: "docs/guides/experimenting.md",
    guides::making_games: "docs/guides/making-games.md",
    guides::python: "docs/guides/python.md",
    guides::teaching: "docs/guides/teaching.md",
    guides::watching: "docs/guides/watching.md",
    reference::brains: "docs/reference/brains.md",
    reference::command_line: "docs/reference/command-line.md",
    reference::lab: "docs/reference/lab.md",
    reference::land: "docs/reference/land.md",
    reference::maps: "docs/reference/maps.md",
    reference::mechanisms: "docs/reference/mechanisms.md",
    reference::saves: "docs/reference/saves.md",
    reference::scenarios: "docs/reference/scenarios.md",
    reference::schedules: "docs/reference/schedules.md",
    reference::server: "docs/reference/server.md",
    reference::sound: "docs/reference/sound.md",
    reference::sprites: "docs/reference/sprites.md",
    reference::viewer: "docs/reference/viewer.md",
    reference::wilderness: "docs/reference/wilderness.md",
    reference::world_files: "docs/reference/world-files.md",
    example_files::broken: "examples/tuning/broken.toml",
    example_files::planet_ranges: "examples/tuning/planet-ranges.toml",
    example_files::evolving: "examples/worlds/evolving.toml",
    example_files::no_safeguards: "examples/worlds/no-safeguards.toml",
}

fn all_pages() -> Vec<String> {
    let mut paths = [files_under("docs"), files_under("examples"), vec!["README.md".to_owned()]].concat();
    paths.retain(|path| path.ends_with(".md") || path.ends_with(".toml"));
    paths
}

#[test]
fn every_page_with_examples_is_followed() {
    let mut paths = all_pages();
    paths.retain(|path| path.starts_with("examples/worlds/") || !examples(path, &read(path)).is_empty());
    paths.retain(|path| !FOLLOWED.contains(&path.as_str()));
    assert!(paths.is_empty(), "no test follows the examples in {paths:?}");
}

/// The commands inside sentences say how a figure was measured, and take up to hours.
#[test]
fn every_run_that_a_sentence_names_can_start() {
    let mut started = 0;
    for path in all_pages().iter().filter(|path| path.ends_with(".md")) {
        let prose: String = read(path).split("```").step_by(2).collect();
        for quoted in prose.split('`').skip(1).step_by(2) {
            let mut words: Vec<&str> = quoted.split_whitespace().collect();
            let length = words.iter().position(|word| ["--years", "--ticks"].contains(word));
            if let (["weald", "run" | "why" | "sweep", ..], Some(length)) = (&words[..], length)
                && length + 1 < words.len()
            {
                words[length..length + 2].copy_from_slice(&["--ticks", "1"]);
                Desk::new().weald(&words[1..].join(" "));
                started += 1;
            }
        }
    }
    assert!(started > 0);
}

#[test]
fn examples_are_found_wherever_they_stand() {
    let command = |line: &str| Example::Command(line.to_owned());
    let page = "a\n```sh\nweald a \\\n  b # c\n\nls\n```\n```toml\nk = 1\n```\n```text\n1 + 1\n```\n```text\nweald d\n```";
    let expected =
        [command("weald a b"), command("ls"), Example::File("k = 1\n".to_owned()), command("weald d")];
    assert_eq!(examples("page.md", page), expected);
    assert_eq!(examples("a.toml", "# Run:\n#     weald a \\\n#         b\nk = 1"), [command("weald a b")]);
}

#[test]
#[should_panic(expected = "examples that no test follows")]
fn an_example_that_is_passed_over_fails() {
    Page::open("README.md").close();
}
