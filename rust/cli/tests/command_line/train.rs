use super::Desk;

const SMALL: &str = "train water-in-the-open/deer/1 hunter-in-the-open/deer/1 --rounds 1 --steps 25 --months 0 --population 3";

#[test]
fn training_learns_and_neither_threads_nor_a_stop_change_its_brains() {
    let desk = Desk::new();
    let report = desk.json(&format!("{SMALL} --generations 2 --out whole"));
    for stage in ["imitated", "coached", "evolved"] {
        let test = &report["stages"][stage]["test"];
        assert_eq!((&test["total"], &test["by_species"]["deer"]["total"]), (&24.into(), &24.into()));
    }
    assert!(report["stages"]["evolved"]["test"]["passed"].as_u64().unwrap() >= 20, "{report}");
    assert!(desk.read("whole/learning.svg").contains("Learning curve"));
    assert_eq!(
        desk.json("scenarios water-in-the-open/deer/1 --brain whole/evolved.safetensors")["passed"],
        1
    );

    desk.weald(&format!("{SMALL} --generations 1 --threads 1 --out parts"));
    let resumed = desk.attempt(&format!("{SMALL} --generations 2 --out parts")).success();
    let news = String::from_utf8_lossy(&resumed.get_output().stderr);
    assert!(
        news.contains("resuming: 3") && news.contains("generation 2") && !news.contains("generation 1"),
        "{news}"
    );
    assert_eq!(desk.read("parts/checkpoint.json"), desk.read("whole/checkpoint.json"));

    desk.refuses(&format!("{SMALL} --seed 2 --out whole"), "differs in its seed");
    let mut checkpoint: serde_json::Value =
        serde_json::from_str(&desk.read("parts/checkpoint.json")).unwrap();
    checkpoint["rules"] = (weald_sim::RULES_VERSION - 1).into();
    desk.write("parts/checkpoint.json", checkpoint.to_string());
    desk.refuses(&format!("{SMALL} --out parts"), "its brains still work with --brain");
    desk.write("parts/checkpoint.json", "{");
    desk.refuses(&format!("{SMALL} --out parts"), "checkpoint.json");
    std::fs::remove_file(desk.path("parts/checkpoint.json")).unwrap();
    desk.refuses(&format!("{SMALL} --out parts"), "holds brains but no checkpoint");
}

#[test]
fn a_bad_request_is_refused_before_its_folder_is_made() {
    let desk = Desk::new();
    desk.refuses("train --out x --steps 0", "steps");
    desk.refuses("train --out x --population 1", "population");
    desk.refuses("train cornerd --out x", "did you mean `cornered`");
    assert!(!desk.path("x").exists());
}
