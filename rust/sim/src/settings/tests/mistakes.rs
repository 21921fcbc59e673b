//! Files and assignments as people type them: each message names the cause and shows a line that works.

use crate::Settings;
use crate::fixtures::forest;

fn refusal(text: &str) -> String {
    Settings::from_toml(text).map(drop).unwrap_err().to_string()
}

/// The lines above the wrong one, the wrong one, the lines below, the cause, and the line as it should be.
#[rustfmt::skip]
const LINES: &[[&str; 5]] = &[
    ["[map]\n", "forest = 10%", "", "not a percentage", "forest = 0.1"],
    ["[map]\r\n", "forest = 12,5 %  # woods", "\r\nsize = 24\r\n", "not a percentage", "forest = 0.125"],
    ["[map]\n", "forest = \"10%\"", "", "not a percentage", "forest = 0.1"],
    ["[map]\n", "forest = 30", "", "not a percentage", "forest = 0.3"],
    ["[map]\n", "forest = 0,1", "", "a point, not a comma", "forest = 0.1"],
    ["[map]\n", "forest = 0,125", "", "a point, not a comma", "forest = 0.125"],
    ["[map]\n", "forest = .5", "", "a digit on each side", "forest = 0.5"],
    ["[map]\n", "forest = 1/4", "", "as a decimal", "forest = 0.25"],
    ["[map]\n", "size = 1,024", "", "thousands", "size = 1024"],
    ["[map]\n", "size = 1 024", "", "thousands", "size = 1024"],
    ["[grass]\n", "capacity = 1.200,5", "", "thousands", "capacity = 1200.5"],
    ["[map]\n", "size = \"48\"", "", "no quotes", "size = 48"],
    ["[map]\n", "size = 048", "", "begin with 0", "size = 48"],
    ["[map]\n", "size = 48 tiles", "", "no unit", "size = 48"],
    ["[species.deer.life]\n", "old_months = 90 months", "", "no unit", "old_months = 90"],
    ["[map]\n", "size = 48,", "", "ends a line", "size = 48"],
    ["[map]\n", "size = 48;", "", "ends a line", "size = 48"],
    ["[map]\n", "size: 48", "", "`=` goes between", "size = 48"],
    ["[map]\n", "size 48", "", "`=` goes between", "size = 48"],
    ["[map]\n", "size =\u{a0}48", "", "plain spaces", "size = 48"],
    ["[map]\n", "size = 48 // small", "", "begins with `#`", "size = 48 # small"],
    ["", "; my world", "\n[map]", "begins with `#`", "# my world"],
    ["", "My first world", "\n[map]", "begins with `#`", "# My first world"],
    ["[map]\n", "torus = True", "", "small letters", "torus = true"],
    ["[map]\n", "torus = yes", "", "`true` or `false`", "torus = true"],
    ["[map]\n", "torus = 0", "", "`true` or `false`", "torus = false"],
    ["[species]\n", "wolf = none", "", "`true` or `false`", "wolf = false"],
    ["", "name = high moor", "", "quotes", "name = \"high moor\""],
    ["", "name = Bob's wood", "", "quotes", "name = \"Bob's wood\""],
    ["", "name = \"moor", "\n[map]", "quotes", "name = \"moor\""],
    ["", "name = “moor”", "", "plain spaces and quotes", "name = \"moor\""],
    ["", "name = 1984", "", "quotes", "name = \"1984\""],
    ["", "base = planet", "", "quotes", "base = \"planet\""],
    ["", "base = \"Planet\"", "", "no built-in world", "base = \"planet\""],
    ["[species.elk]\n", "like = deer", "", "quotes", "like = \"deer\""],
    ["[species.elk]\n", "like = \"dear\"", "", "no species `dear`", "like = \"deer\""],
    ["[species.wolf.hunting]\n", "prey = [deer]", "", "names in quotes", "prey = [\"deer\"]"],
    ["[species.wolf.hunting]\n", "carrion = \"deer\", \"wolf\"", "", "square brackets", "carrion = [\"deer\", \"wolf\"]"],
    ["[species.wolf.hunting]\n", "carrion = [\n  deer, # fresh\n  wolf,\n]", "\nsense = 9", "names in quotes", "carrion = [\"deer\", \"wolf\"]"],
    ["[species.wolf.hunting]\n", "prey = [\"deer\"", "\nsense = 9", "square brackets", "prey = [\"deer\"]"],
    ["[map]\n", "pools = [30, 24, 2.5]", "", "its own square brackets", "pools = [[30, 24, 2.5]]"],
    ["[map]\n", "pools = [(30, 24, 2), (9, 9, 2)]", "", "its own square brackets", "pools = [[30, 24, 2], [9, 9, 2]]"],
    ["[species.deer]\n", "look = { female = doe, male = stag }", "", "quotes", "look = { female = \"doe\", male = \"stag\" }"],
    ["", "map = { forest = 0,1, size: 24 }", "", "not a comma", "map = { forest = 0.1, size = 24 }"],
    ["", "[species.élan]", "\nlike = \"deer\"", "`é` in it needs quotes", "[species.\"élan\"]"],
    ["", "[species.red deer]", "\nlike = \"deer\"", "space in it needs quotes", "[species.\"red deer\"]"],
    ["[species]\n", "grass snake.like = \"deer\"", "", "space in it needs quotes", "\"grass snake\".like = \"deer\""],
    ["", "[species wolf]", "\nfounders = 3", "a dot goes between", "[species.wolf]"],
    ["", "[species.wolf hunting]", "\nsense = 3", "a dot goes between", "[species.wolf.hunting]"],
    ["[climate]\n", "night share = 40%", "", "joined by `_`", "night_share = 0.4"],
    ["", "[map", "\nsize = 24", "between `[` and `]`", "[map]"],
    ["", "map:", "\n  size = 24", "between `[` and `]`", "[map]"],
    ["", "[[map]]", "\nsize = 24", "single brackets", "[map]"],
    ["", "[wolf]", "\nfounders = 3", "goes under `species`", "[species.wolf]"],
    ["", "[wolf.hunting]", "\nsense = 3", "goes under `species`", "[species.wolf.hunting]"],
    ["", "wolf.founders = 3", "", "goes under `species`", "species.wolf.founders = 3"],
    ["", "[elk]", "\nlike = \"deer\"", "goes under `species`", "[species.elk]"],
    ["", "[species.Wolf]", "\nfounders = 3", "no species `Wolf`", "[species.wolf]"],
    ["", "[Map]", "\nsize = 24", "did you mean `map`", "[map]"],
    ["[map]\n", "sise = 24 # small", "", "did you mean `map.size`", "size = 24"],
    ["[map]\n", "map.size = 24", "", "belongs to the `[table]` above", "size = 24"],
    ["", "\"map.size\" = 24", "", "quotes make it one name", "map.size = 24"],
    ["", "size = 24", "", "did you mean `map.size`", "map.size = 24"],
    ["[species.wolf]\n", "litter = 2", "", "`species.wolf.breeding.litter`", "breeding.litter = 2"],
    ["[species.wolf.breeding]\n", "gestation = 2", "", "did you mean", "gestation_months = 2"],
];

#[test]
fn a_mistyped_line_is_shown_as_it_should_be() {
    let mut wrong = Vec::new();
    for [above, typed, below, cause, right] in LINES {
        let message = refusal(&format!("{above}{typed}{below}"));
        let line = format!("line {}: ", 1 + above.lines().count());
        if !(message.starts_with(&line)
            && message.contains(cause)
            && message.ends_with(&format!("Write `{right}`")))
        {
            wrong.push(format!("{typed:?} gave: {message}"));
        }
        assert_eq!(Settings::from_toml(&format!("{above}{right}{below}")).err(), None, "{right}");
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_line_that_cannot_be_mended_where_it_stands_gets_its_cause() {
    let mut wrong = Vec::new();
    for (text, ends) in [
        (
            "[map]\nsize = 24\nbase = \"planet\"",
            "the `[table]` above it. Move `base = \"planet\"` above the first table",
        ),
        ("[species.wolf]\nname = 'moor'", "Move `name = 'moor'` above the first table"),
        ("[map]\ngrowth = 9", "did you mean one of `grass.growth`, `trees.growth`?"),
        ("[grass]\nmap.size = 24", "Write `size = 24` under `[map]`"),
        ("size = 24\n[map]\ntorus = true", "did you mean `map.size`? Write `size = 24` under `[map]`"),
        (
            "size = 24\n[map]\nsize = 48",
            "line 3 already gives `map.size`, so keep that line and delete this one",
        ),
        ("[map]\nsize = 24\nsize = 48", "line 2 already gives `map.size`; keep only one of the two"),
        (
            "map.size = 24\n[map]\ntorus = true",
            "line 1 already begins `map`; put all its keys under one `[map]`",
        ),
        ("[map] size = 24", "has a line to itself, so `size = 24` goes on the next"),
        ("[map]\nsize =\ntorus = true", "line 2: `map.size` has no value; give it one, or delete the line"),
        ("[grass]\ncapacity = 1,500", "Write `capacity = 1500` or `capacity = 1.5`"),
        ("[species.lynx]\nfounders = 1", "begin with `species.lynx.like = \"lynx\"`"),
        ("[species]\nfounders = 1", "go under its name, as in `[species.deer]`"),
        ("species.wolf.hunting.prey = 'dear'", "the species are: deer, wolf. Did you mean `deer`?"),
        ("species.wolf.hunting.carrion = 'deer, wolf'", "go in a list: `[\"deer\", \"wolf\"]`"),
        ("[map]\nforest = 10%\n[species.red deer]", "Write `forest = 0.1`"),
        ("# moor\r[map]\rsize = 24\r", "save the file with LF or CRLF line endings"),
        ("```toml\n[map]\nsize = 24\n```", "the page that this was copied from; delete the line"),
        // Any line that these suggested would change the meaning.
        ("[grass]\ngrowth = 50%", "line 2: `grass.growth` must be a number from 0 to 10000, not 50%"),
        ("[species.deer.life]\nold_months = 8 years", "must be a number from 1 to 6000, not 8 years"),
        ("[map]\nforest = 150%", "must be a number from 0 to 1, not 150%"),
    ] {
        let message = refusal(text);
        if !message.ends_with(ends) {
            wrong.push(format!("{text:?} gave: {message}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_mistake_far_down_a_long_list_is_reported_on_its_own_line() {
    let message = refusal(&format!("map.pools = [\n{}oops,\n]", "[9, 9, 2],\n".repeat(500)));
    assert!(message.starts_with("line 502: ") && message.ends_with("in `oops,`"), "{message}");
}

#[test]
fn a_name_is_suggested_only_when_it_is_close() {
    for text in
        ["rainfall = 3", "[map]\nwidth = 3", "[grass]\ncolour = 'green'", "[species.wolf]\nspeedy_legs = 2"]
    {
        let message = refusal(text);
        assert!(message.contains("; the choices there are: ") && !message.contains("mean"), "{message}");
    }
    assert!(refusal("[grass]\ncolour = 'green'").contains("growth, capacity, forest_share"));
}

#[test]
fn a_mistyped_assignment_is_shown_as_it_should_be() {
    let mut wrong = Vec::new();
    for (typed, cause, right) in [
        ("map.forest=10%", "not 10%; a share is a fraction of 1", "map.forest=0.1"),
        ("map.forest=0,1", "a point, not a comma", "map.forest=0.1"),
        ("map.size=1,024", "thousands", "map.size=1024"),
        ("map.torus=True", "small letters", "map.torus=true"),
        ("map.pools=30,24,2", "square brackets", "map.pools=[[30, 24, 2]]"),
        ("wolf.founders=3", "goes under `species`", "species.wolf.founders=3"),
        ("size=24", "did you mean `map.size`", "map.size=24"),
        ("map.sise=24", "did you mean `map.size`", "map.size=24"),
        ("grass.size=24", "did you mean `map.size`", "map.size=24"),
        ("species.Wolf.founders=3", "no species `Wolf`", "species.wolf.founders=3"),
        ("climate.night share=0.4", "joined by `_`", "climate.night_share=0.4"),
        ("species.élan.like=deer", "needs quotes", "species.\"élan\".like=deer"),
        ("species.red deer.like=deer", "needs quotes", "species.\"red deer\".like=deer"),
    ] {
        let set = |text: &str| text.split_once('=').map(|(key, value)| forest(&[]).set(key, value)).unwrap();
        let message = set(typed).unwrap_err().to_string();
        if !(message.contains(cause)
            && message.contains(&format!("Write `{right}`"))
            && !message.contains("line "))
        {
            wrong.push(format!("{typed} gave: {message}"));
        }
        assert_eq!(set(right), Ok(()));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
