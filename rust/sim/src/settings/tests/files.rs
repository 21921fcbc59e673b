//! Reading, writing and changing world files.

use crate::fixtures::{forest, seeded};
use crate::settings::check::ORDERED;
use crate::settings::mid_life::FIXED;
use crate::settings::schema::Shape;
use crate::settings::tree::nodes;
use crate::{Settings, World};
use proptest::prelude::*;

fn read(text: &str) -> Settings {
    Settings::from_toml(text).unwrap()
}

#[test]
fn every_built_in_world_is_valid_and_prints_exactly() {
    for name in Settings::built_in_names() {
        let settings = Settings::built_in(name).unwrap();
        assert_eq!((settings.name.as_str(), settings.check()), (name, Ok(())));
        assert_eq!(read(&settings.to_toml()), settings);
        assert_eq!(read(&format!("base = {:?}", settings.edition())), settings);
    }
}

#[test]
fn every_number_has_a_range_and_every_key_that_is_named_exists() {
    let trees = ["planet", "wilderness"].map(|name| Settings::built_in(name).unwrap().tree());
    let nodes: Vec<_> = trees.iter().flat_map(nodes).collect();
    for node in nodes.iter().filter(|node| matches!(node.field.shape, Shape::Number | Shape::Whole)) {
        assert!(node.field.range.is_some(), "{}", node.key);
    }
    let ordered =
        ORDERED.iter().flat_map(|&(least, most)| [least, most]).map(|key| format!("species.*.{key}"));
    for pattern in ordered.chain(FIXED.iter().map(|&key| key.to_owned())) {
        let exists = |name| nodes.iter().any(|node| node.key == pattern.replace('*', name));
        assert!(exists("deer") || exists("wolf"), "{pattern}");
    }
}

#[test]
fn a_file_needs_only_what_differs() {
    let mut expected = forest(&[]);
    assert_eq!(read(""), expected);
    (expected.map.size, expected.grass.growth) = (48, 18.0);
    for text in [
        "[map]\nsize = 48\n[grass]\ngrowth = 18.0\n",
        "\u{feff}# mine\r\n[map]\r\nsize = 48.0\r\n\r\n[grass]\r\ngrowth = 18\r\n",
        "base = 'forest'\nmap.size = 0x30\ngrass = { growth = 1.8e1 }",
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
}

#[test]
fn bytes_are_read_in_the_encodings_that_say_what_they_are() {
    let text = "\u{feff}map.size = 48\r\nname = 'forêt'\r\n";
    let [little, big] = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|order| text.encode_utf16().flat_map(order).collect::<Vec<u8>>());
    for bytes in [text.as_bytes(), &little, &big] {
        assert_eq!(Settings::from_file_bytes(bytes), Ok(read(text)));
    }
    let save = World::new(read(text), 7).unwrap().save();
    for (bytes, says) in [
        (&b"\nname = 'for\xeat'"[..], "line 2: this is not UTF-8"),
        (&big[..5], "line 1: this is not UTF-16BE text"),
        (&save, "is a save"),
    ] {
        assert!(Settings::from_file_bytes(bytes).unwrap_err().to_string().contains(says), "{says}");
    }
}

#[test]
fn species_and_tables_come_and_go() {
    let settings = read(
        "[species]\nwolf = false\ndeer.herd = false\n\
         [species.'a,\"b\"']\nlike = 'wolf'\nfounders = 2\nhunting.prey = 'deer'\n",
    );
    let mut expected = forest(&[]);
    let mut newcomer = expected.species.remove("wolf").unwrap();
    newcomer.founders = 2.0;
    expected.species.insert("a,\"b\"".to_owned(), newcomer);
    expected.species.get_mut("deer").unwrap().herd = None;
    assert_eq!(settings, expected);
    assert_eq!(read(&settings.to_toml()), expected);
}

#[test]
fn a_species_of_another_world_comes_with_the_prey_that_lives_here() {
    let mut lynx = Settings::built_in("planet@1").unwrap().species["lynx"].clone();
    let hunting = lynx.hunting.as_mut().unwrap();
    assert_eq!([&hunting.prey[..], &hunting.young_prey].concat(), ["hare", "boar", "deer"]);
    hunting.young_prey = vec!["deer".to_owned()];
    assert_eq!(read("species.lynx.like = 'lynx'\nspecies.hare.like = 'hare'").species["lynx"], lynx);
    lynx.hunting.as_mut().unwrap().prey.clear();
    assert_eq!(read("[species.lynx]\nlike = 'lynx'").species["lynx"], lynx);
    assert_eq!(forest(&[("species.cat.like", "lynx")]).species["cat"], lynx);
    // The base's own species comes before one of the same name elsewhere.
    let planet = read("base = 'planet'\nspecies.roe.like = 'deer'");
    assert_eq!(planet.species["roe"], planet.species["deer"]);
}

#[test]
fn pools_may_touch_the_margin_and_each_other() {
    assert_eq!(read("map.pools = [[4, 92, 3], [30, 30, 1], [35, 30, 4]]").notes(), [""; 0]);
}

#[test]
fn what_is_allowed_but_seldom_meant_gets_a_note() {
    for name in Settings::built_in_names() {
        assert_eq!(Settings::built_in(name).unwrap().notes(), [""; 0], "{name}");
    }
    for (text, begins, ends) in [
        (
            "species.deer.look.male = 'stagg'",
            "`species.deer.look.male` names the sprite `stagg`",
            "Did you mean `stag`?",
        ),
        (
            "species.wolf.look = { female = 'yeti', male = 'yeti' }",
            "`species.wolf.look.female`",
            "have baked it",
        ),
        (
            "species.moose = { like = 'moose', grazing.grass = false }",
            "`species.moose` has nothing to eat",
            "no prey",
        ),
        (
            "map.pools = [[10, 12, 3], [50, 50, 2], [14, 12, 3]]",
            "[14, 12, 3] in `map.pools` is too near the pool [10, 12, 3]",
            "6 tiles apart",
        ),
        ("species.wolf.hunting.prey = []", "`species.wolf` has nothing to eat", "no prey"),
    ] {
        let notes = read(text).notes();
        assert!(
            matches!(&notes[..], [note] if note.starts_with(begins) && note.ends_with(ends)),
            "{notes:?}"
        );
    }
}

#[test]
fn a_printed_file_can_be_edited_as_it_looks() {
    let printed = forest(&[("grass.growth", "0.1")]).to_toml();
    assert!(printed.contains("(0 to 10000)\ngrowth = 0.1\n"), "{printed}");
    assert_eq!(read(&printed.replace("growth = 0.1\n", "")), forest(&[]));
    assert!(read(&printed.replace("deer", "elk")).species.keys().eq(["elk", "wolf"]));
    let without_pack = &printed[..printed.find("\n[species.wolf.pack]").unwrap()];
    assert_eq!(read(without_pack).species["wolf"].pack, None);
}

#[test]
fn a_fault_is_named_with_its_line_and_its_cure() {
    for (text, says) in [
        ("\r\n[map]\r\nsise = 4", "line 3: unknown key `map.sise`; did you mean `map.size`?"),
        ("[gras]", "line 1: unknown key `gras`; did you mean `grass`?"),
        ("size = 48", "did you mean `map.size`?"),
        ("[species.wolf]\nlitter = 2", "did you mean `species.wolf.breeding.litter`?"),
        ("seed = 7", "the seed is not a setting"),
        ("bsae = 'forest'", "did you mean `base`?"),
        ("base = 'moon'", "line 1: there is no built-in world \"moon\"; the choices are: forest"),
        (
            "\n[species.wolves]\nfounders = 1",
            "line 2: there is no species `wolves`; the choices are: deer, wolf",
        ),
        ("species.elk.like = 'unicorn'", "there is no species `unicorn`; the choices are: bison, boar, deer"),
        ("\n[species.wolf.herd]\nsense = 3", "line 2: `species.wolf.herd` is new, so it also needs: spread"),
        ("map.size = 100000", "line 1: `map.size` must be a whole number from 8 to 8192, not 100000"),
        ("map.size = 48.5", "a whole number from 8 to 8192, not 48.5"),
        ("map.size = '48'", "a whole number from 8 to 8192, not '48'"),
        ("map.size = 99999999999999999999", "a whole number from 8 to 8192"),
        ("map.forest = nan", "a number from 0 to 1, not nan"),
        ("map.forest = -0.5", "a number from 0 to 1, not -0.5"),
        ("map.forest = 1e99", "a number from 0 to 1, not 1e99"),
        ("map.torus = 1", "true or false"),
        ("map = false", "`map` must be a table"),
        ("name = ''", "a name of 1 to 64"),
        ("\nmap.forest = 0,5", "line 2: "),
        ("map.size =\u{a0}9", "plain spaces and quotes, not \\u{a0}"),
        ("map.size = 9\nmap.size = 10", "line 2: duplicate key"),
        ("species.deer = false", "`species.wolf.hunting.prey` names `deer`, but the species are: wolf"),
        ("species.wolf.hunting.prey = ['wolf']", "names the hunter itself"),
        (
            "species.wolf.pack = { smallest = 9, largest = 8 }",
            "`species.wolf.pack.smallest` (9) must not exceed",
        ),
        ("species = { deer = false, wolf = false }", "1 to 32 `species`, not 0"),
        ("map.walls = [[1, 2, 3]]", "each of 4 numbers from 0 to 8192, not [[1, 2, 3]]"),
        ("map.walls = [[1, 2, 3, 97]]", "in `map.walls` is not on the map, which runs from 0 to 96"),
        ("map.groves = [[100, 2, 3]]", "in `map.groves` is not on the map"),
        ("map.pools = [[3, 30, 3]]", "[3, 30, 3] in `map.pools` is too near the map's edge"),
        (
            "map.pools = [[30, 30, 0]]",
            "in `map.pools` is too small: its radius, the third number, must be 1 or more",
        ),
        ("map.pools = [[30, 93, 3]]", "its x and y must be from 4 to 92"),
        ("map.pools = [[48, 48, 48]]", "is too large: on a map of size 96 a radius is at most 47"),
        ("base = 'planet'\nmap.size = 2000", "with `trees` has a `map.size` of at most 1024"),
        ("species.wolf.hunting.carrion = 'elk'", "`species.wolf.hunting.carrion` names `elk`"),
        (
            "species.deer.mind.controller = 'wise'",
            "mind.controller` names `wise`, but the choices are: rules",
        ),
        ("species.deer.mind.priorities = ['wander', 'food']", "must have `wander` at its end"),
        ("species.deer.mind.priorities = ['fod', 'wander']", "names `fod`, but the choices are: flee"),
        ("species.deer.mind.priorities = ['food', 'food', 'wander']", "names `food` twice"),
        ("map.size = 8192\nspecies.deer.founders = 500", "the limit is 2500000"),
    ] {
        let error = Settings::from_toml(text).map(drop).unwrap_err().to_string();
        assert!(error.contains(says) && !error.contains('\n'), "{text:?} gave: {error}");
    }
    let crowd: String = (0..40).map(|number| format!("species.s{number}.like = 'deer'\n")).collect();
    assert!(Settings::from_toml(&crowd).unwrap_err().to_string().contains("1 to 32 `species`, not 42"));
}

#[test]
fn settings_built_in_code_are_checked_too() {
    let mut settings = forest(&[]);
    settings.grass.growth = f32::NAN;
    assert!(World::new(settings, 7).unwrap_err().to_string().contains("`grass.growth` must be a number"));
    let mut settings = forest(&[]);
    settings.species.get_mut("wolf").unwrap().herd = settings.species["deer"].herd.clone();
    assert!(settings.check().unwrap_err().to_string().contains("both `herd` and `pack`"));
}

#[test]
fn set_takes_values_as_people_type_them() {
    for (key, value, file) in [
        ("map.forest", ".5", "map.forest = 0.5"),
        (" map.size ", " 048 ", "map.size = 48"),
        ("map.torus", "true", "map.torus = true"),
        ("name", "Isle \"B\"", "name = 'Isle \"B\"'"),
        ("name", "1984", "name = '1984'"),
        ("name", "'quoted'", "name = 'quoted'"),
        ("species.wolf.hunting.prey", "[]", "species.wolf.hunting.prey = []"),
        ("species.wolf.hunting.prey", "[deer]", "species.wolf.hunting.prey = ['deer']"),
        ("species.wolf", "false", "species.wolf = false"),
        ("species.elk.like", "deer", "species.elk.like = 'deer'"),
    ] {
        assert_eq!(forest(&[(key, value)]), read(file), "{key}");
    }
}

#[test]
fn a_refused_set_changes_nothing() {
    let mut settings = forest(&[]);
    for (key, value, says) in [
        ("map.size", "big", "`map.size` must be a whole number from 8 to 8192"),
        ("map.size", "", "`map.size` must be"),
        ("map.forest", "NaN", "a number from 0 to 1"),
        ("map.size", "9\nmap.torus = true", "`map.size` must be"),
        ("map..size", "9", "is not a key"),
        ("", "9", "is not a key"),
        ("base", "forest", "unknown key `base`"),
    ] {
        let error = settings.set(key, value).unwrap_err().to_string();
        assert!(error.contains(says), "{key}={value} gave: {error}");
    }
    assert_eq!(settings, forest(&[]));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_mangled_file_is_refused_in_one_line_or_is_valid(
        place: prop::sample::Index,
        cut in 0..12_usize,
        insert in r#".{0,4}|[\[\]{}=.,"'#\n\r\\0-9e-]{1,4}|false|like|nan"#,
    ) {
        let printed = forest(&[]).to_toml();
        let mut text: Vec<char> = printed.lines().filter(|line| !line.starts_with('#')).flat_map(|line| line.chars().chain(['\n'])).collect();
        let place = place.index(text.len() - cut);
        text.splice(place..place + cut, insert.chars());
        match Settings::from_toml(&text.into_iter().collect::<String>()) {
            Ok(settings) => prop_assert_eq!(read(&settings.to_toml()), settings),
            Err(error) => prop_assert!(!error.to_string().contains('\n')),
        }
    }

    #[test]
    fn any_name_survives_printing(name in r#"[a-z."'\\#= \[\]é狼]{0,9}[a-z=]"#) {
        let mut settings = forest(&[]);
        let wolf = settings.species.remove("wolf").unwrap();
        settings.species.insert(format!(".{name}"), wolf);
        settings.name = name;
        prop_assert_eq!(read(&settings.to_toml()), settings);
    }

    #[test]
    fn set_takes_or_refuses_any_text(key in "(map.size|name|species.wolf)?.{0,2}", value in ".{0,12}") {
        let mut settings = forest(&[]);
        if settings.set(&key, &value).is_err() {
            prop_assert_eq!(settings, forest(&[]));
        }
    }
}
