use super::Desk;
use weald_sim::brain::{Brain, PARAMETERS};

const PLANET: &str = "--world planet --size 32";

fn desk_with_zeros() -> Desk {
    let desk = Desk::new();
    desk.write("zeros.safetensors", Brain::new(&[0.0; PARAMETERS]).unwrap().to_bytes());
    desk
}

#[test]
fn a_brain_of_zeros_fails_the_scenarios_that_the_built_in_one_passes() {
    let desk = desk_with_zeros();
    assert_eq!(desk.json("scenarios 1 --controller neural --brain zeros.safetensors")["passed"], 0);
    let trained = desk.json("scenarios 1 --controller neural");
    assert!(trained["passed"].as_f64().unwrap() >= 0.98 * trained["total"].as_f64().unwrap(), "{trained}");
}

#[test]
fn a_brain_drives_only_the_neural_species_and_travels_in_saves_world_files_and_sweeps() {
    let desk = desk_with_zeros();
    let mixed = format!("{PLANET} --set species.hare.mind.controller=neural --brain zeros.safetensors");
    let whole = desk.json(&format!("run {mixed} --years 1"));
    assert!(whole["population"]["hare"] == 0 && whole["population"]["deer"] != 0, "{whole}");
    assert_eq!(desk.json(&format!("sweep {mixed} --seeds 1..1 --years 1"))["runs"][0]["hash"], whole["hash"]);
    desk.weald(&format!("run {mixed} --ticks 800 --save part.weald"));
    desk.write("mixed.toml", desk.weald(&format!("config {mixed}")));

    std::fs::remove_file(desk.path("zeros.safetensors")).unwrap();
    assert_eq!(desk.json("run --load part.weald --ticks 10000")["hash"], whole["hash"]);
    assert_eq!(desk.json("run --world mixed.toml --years 1")["hash"], whole["hash"]);
}

#[test]
fn a_save_branches_onto_a_brain() {
    let desk = desk_with_zeros();
    desk.weald(&format!("run {PLANET} --ticks 100 --save start.weald"));
    let deer = |options: &str| {
        desk.json(&format!("run --load start.weald --years 1 {options}"))["population"]["deer"].clone()
    };
    assert_eq!(deer("--brain zeros.safetensors"), 0);
    assert_ne!(deer("--controller neural"), 0);
}

#[test]
fn a_bad_brain_is_refused_by_name() {
    let desk = desk_with_zeros();
    let mut bytes = Brain::built_in().to_bytes();
    let end = bytes.len();
    desk.write("short.safetensors", &bytes[..end - 1]);
    bytes[end - 4..].copy_from_slice(&f32::NAN.to_le_bytes());
    desk.write("nan.safetensors", bytes);
    for command in ["run --ticks 1", "scenarios", "sweep --seeds 1..1 --ticks 1"] {
        desk.refuses(
            &format!("{command} --brain nan.safetensors"),
            "nan.safetensors: `output.weight` holds NaN",
        );
        desk.refuses(
            &format!("{command} --brain short.safetensors"),
            "short.safetensors: this is not a whole",
        );
        desk.refuses(&format!("{command} --brain absent.safetensors"), "absent.safetensors");
        desk.refuses(
            &format!("{command} --brain zeros.safetensors --controller rules"),
            "needs the controller `neural`",
        );
        desk.refuses(&format!("{command} --controller clever"), "rules, neural");
    }
    desk.refuses("run --ticks 1 --set brain=zeros.safetensors", "--brain FILE");
    desk.refuses("run --ticks 1 --brain zeros.safetensors --save zeros.safetensors", "--brain");
}

#[test]
fn a_contest_counts_grandchildren_and_refuses_what_it_cannot_hold() {
    let desk = desk_with_zeros();
    let contest = "contest --size 32 --settle 0 --seeds 1..2 --years 4";
    let result = desk.json(&format!("{contest} --species deer --challenger zeros.safetensors"));
    assert!(result["grandchildren"][0] == 0 && result["grandchildren"][1] != 0, "{result}");
    assert_eq!((result["ratio"]["value"].as_f64(), result["seeds"][1].as_str()), (Some(0.0), Some("2")));
    desk.refuses(&format!("{contest} --species elk"), "there is no species `elk`");
    desk.refuses(&format!("{contest} --species deer --challenger bread"), "bread");
    desk.refuses(&format!("{contest} --species deer --tiers on"), "without `tiers`");
    desk.refuses(&format!("{contest} --species deer --evolve 1"), "needs an `evolution` table");
}

#[cfg(feature = "train")]
#[test]
fn breeding_writes_the_same_network_with_new_genes() {
    let desk = Desk::new();
    desk.write("deer.toml", "map.size = 32\nspecies.wolf = false");
    let breed = "breed --world deer.toml --seeds 1 --years 4 --out new.safetensors";
    desk.refuses(breed, "ungated senses");
    let result = desk.json(&format!("{breed} --set brain=ungated"));
    let brain = Brain::from_bytes(&std::fs::read(desk.path("new.safetensors")).unwrap()).unwrap();
    assert_eq!((brain.parameters(), brain.genes(true)), (Brain::bred().parameters(), [0.0; 8]));
    let kept = brain.genes(false)[0];
    assert!(kept != 0.0 && result["species"]["deer"]["kept"]["appetite"] == kept, "{result}");
}

#[test]
fn a_brain_that_comes_with_weald_can_be_named_but_a_file_comes_first() {
    let desk = desk_with_zeros();
    let hash = |brain: &str| desk.json(&format!("run --size 24 --ticks 300 --brain {brain}"))["hash"].clone();
    let (bred, zeros) = (hash("bred"), hash("zeros.safetensors"));
    assert!(bred != zeros && bred != hash("ungated"));
    std::fs::copy(desk.path("zeros.safetensors"), desk.path("bred")).unwrap();
    assert_eq!(hash("bred"), zeros);
}
