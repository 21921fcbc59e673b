use super::Desk;

const WORLD: &str = "--size 24 --set species.wolf=false";

#[test]
fn tuning_finds_the_setting_that_made_a_file_of_counts() {
    let desk = Desk::new();
    desk.weald(&format!("run {WORLD} --seed 9 --years 1 --set species.deer.founders=50 --census counts.csv"));
    let search =
        format!("tune {WORLD} --vary species.deer.founders=5..100 --seeds 1 --check-seeds 2 --out found");
    let report = desk.json(&format!("{search} --generations 8 --target counts.csv"));
    let found = report["best"]["settings"]["species.deer.founders"].as_f64().unwrap();
    let [before, after] = ["before", "after"].map(|side| report[side]["misfit"].as_f64().unwrap());
    assert!((38.0..65.0).contains(&found) && after < before / 3.0, "{report}");
    assert_eq!(desk.json(&format!("{search} --generations 8 --target counts.csv")), report, "it resumes");

    desk.write("other.csv", "year,deer\n2000,5\n2001,6\n");
    desk.refuses(&format!("{search} --target other.csv"), "differs in its target");
    desk.refuses(&format!("{search} --target other.csv --years 0.5"), "no count between");
    desk.refuses(&search, "--years");
}

#[test]
fn counts_are_laid_over_a_plot() {
    let desk = Desk::new();
    desk.write("mine.csv", "Year;Deer\n1999;1\n2000;20\n2001;900\n2009;7\n");
    let dots = |options: &str| {
        desk.weald(&format!("run {WORLD} --years 1 --plot run.svg {options}"));
        desk.read("run.svg").matches("<circle").count() / 2
    };
    assert_eq!([dots(""), dots("--counts mine.csv --first-year 2000")], [0, 2]);
    assert!(desk.read("run.svg").contains("\n800\n"), "the axis makes room for them");
    desk.refuses(&format!("run {WORLD} --years 1 --plot mine.csv --counts mine.csv"), "the same file");
    desk.write("mine.csv", "Year;Deer\n1999;some 20\n");
    desk.refuses(&format!("run {WORLD} --years 1 --plot run.svg --counts mine.csv"), "mine.csv: line 2");
}
