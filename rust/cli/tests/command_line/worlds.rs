//! Choosing a world: editions, saves that carry their own settings, and notes on what is seldom meant.

use crate::Desk;

/// What a command that succeeds says on standard error.
fn notes(desk: &Desk, arguments: &str) -> String {
    String::from_utf8_lossy(&desk.attempt(arguments).success().get_output().stderr).into_owned()
}

#[test]
fn a_saves_own_settings_win_over_the_world_that_is_named() {
    let desk = Desk::new();
    desk.write("moor.toml", "name = 'moor'\nmap.forest = 0.1");
    for world in ["forest", "forest@1", "moor.toml"] {
        desk.weald(&format!("run --world {world} --size 24 --set grass.growth=3 --ticks 30 --save s"));
        let alone = desk.json("run --load s --ticks 300");
        let named = format!("run --load s --world {world} --ticks 300");
        assert_eq!(desk.json(&named)["hash"], alone["hash"]);
        let said = notes(&desk, &named);
        assert!(
            said.contains("the save keeps its own settings") && said.contains("`grass.growth`"),
            "{said}"
        );
        assert!(!notes(&desk, &format!("{named} --set grass.growth=3")).contains("note:"));
        desk.refuses("run --load s --world planet --ticks 1", "was not founded as the world planet");
    }
    desk.write("moor.toml", "name = 'moor'\nmap.forest = 0.2");
    desk.refuses("run --load s --world moor.toml --ticks 1", "its `map.forest` differs");
}

#[test]
fn an_edition_can_be_named_and_config_names_it() {
    let desk = Desk::new();
    let printed = desk.weald("config --world planet@1");
    assert!(printed.contains("edition 1 of the built-in world planet.\nbase = \"planet@1\"\n"));
    desk.write("planet.toml", &printed);
    assert_eq!(desk.weald("config --world planet.toml"), printed);
    desk.refuses("config --world planet@99", "it has: planet@1");
}

#[test]
fn what_is_seldom_meant_gets_a_note_and_still_runs() {
    let desk = Desk::new();
    for command in ["config", "run --ticks 1", "sweep --seeds 1 --ticks 1"] {
        let said = notes(&desk, &format!("{command} --size 24 --set species.deer.look.male=stagg"));
        assert_eq!(said.matches("note:").count(), 1, "{command}: {said}");
        assert!(said.contains("sprite `stagg`") && said.contains("Did you mean `stag`?"), "{said}");
        let said = notes(&desk, &format!("{command} --size 24 --set map.size=16"));
        assert!(said.contains("16 is used; keep only one"), "{command}: {said}");
        assert!(!notes(&desk, &format!("{command} --size 16 --set map.size=16")).contains("note:"));
    }
}

#[test]
fn a_file_of_ranges_is_read_in_the_same_encodings_as_a_world_file() {
    let desk = Desk::new();
    let text = "\u{feff}grass.growth = [1, 2, 3]\r\n";
    desk.write("ranges.toml", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    desk.refuses("tune --ranges ranges.toml --years 1 --out found", "`grass.growth` must be two numbers");
}
