//! Built-in worlds change only by gaining editions.

use crate::settings::overlay::Source;
use crate::settings::{Editions, print};
use crate::{RULES_VERSION, Settings, WorldCode};

/// Each released edition with one of its codes, and what `weald config` printed for it, less the comments.
const RELEASED: [(&str, &str, &str); 3] = [
    ("forest@1", "0010-3007-ZVY2", include_str!("released/forest-1.toml")),
    ("planet@1", "1010-4007-N590", include_str!("released/planet-1.toml")),
    ("wilderness@1", "2018-0007-NWWG", include_str!("released/wilderness-1.toml")),
];

#[test]
fn released_editions_are_frozen() {
    for (name, _, printed) in RELEASED {
        let (then, now) = (Settings::from_toml(printed).unwrap(), Settings::built_in(name).unwrap());
        assert_eq!(now.differences(&then), [""; 0], "{name} is released: put the change in a new edition");
        assert_eq!(Settings::from_toml(&format!("base = {:?}", then.name)).as_ref(), Ok(&then));
    }
    assert_eq!(Settings::from_toml(""), Settings::from_toml(RELEASED[0].2));
}

#[test]
fn released_codes_keep_their_settings() {
    for (name, code, printed) in RELEASED {
        let code: WorldCode = code.parse().unwrap();
        assert_eq!(
            (code.seed(), code.settings().unwrap()),
            (7, Settings::from_toml(printed).unwrap()),
            "{name}"
        );
        assert_eq!(Settings::built_in(&code.world_name()), Settings::built_in(name));
        assert_eq!(code.notice().is_some(), RULES_VERSION > 1);
    }
}

#[test]
fn every_edition_bears_its_worlds_name_and_prints_its_own() {
    for edition in Editions::shipped().all() {
        assert_eq!(edition.settings.name, edition.world);
        let mut changed = edition.settings.clone();
        changed.map.size = 200;
        assert!(
            changed.to_toml().contains(&format!("\nbase = \"{}\"\n", edition.name())),
            "{}",
            edition.name()
        );
    }
}

#[test]
fn a_later_edition_is_for_new_worlds_and_leaves_stored_files_alone() {
    let later = Editions::of_a_later_weald();
    let read = |text: &str| Source::file(text, &later).read();
    let (first, second) = (Settings::built_in("forest@1").unwrap(), read("base = 'forest@2'").unwrap());
    assert_eq!(first.differences(&second), ["grass.growth", "map.ponds", "species.lynx"]);

    assert!(later.worlds().eq(["forest", "planet", "wilderness", "heath"]));
    assert_eq!(later.newest("forest").unwrap().settings, second);
    assert_eq!(later.newest("forest@1").unwrap().settings, first);
    assert_eq!(later.newest("heath").unwrap().settings.grass, second.grass);

    let stored = ["", "base = 'forest'", "base = 'wilderness'", "species.cat.like = 'lynx'"];
    for text in stored.into_iter().chain(RELEASED.map(|(_, _, printed)| printed)) {
        assert_eq!(read(text).unwrap(), Settings::from_toml(text).unwrap(), "{text}");
    }

    for (settings, name) in [(&first, "forest@1"), (&second, "forest@2")] {
        let printed = print::world_file(&settings.tree(), later.most_like(settings));
        assert!(printed.contains(&format!("\nbase = \"{name}\"\n")));
        let growth = format!("\ngrowth = {}\n", settings.grass.growth);
        assert!(printed.contains(&growth));
        assert_eq!(read(&printed.replace(&growth, "\n")).as_ref(), Ok(settings));
    }
    let refusal = read("base = 'forest@3'").unwrap_err().to_string();
    assert_eq!(refusal, "line 1: this Weald has no edition \"forest@3\"; it has: forest@1, forest@2");
}
