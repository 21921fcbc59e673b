use super::Desk;
use serde_json::Value;

/// The first two numbers in a step's first finding.
fn numbers_in(step: &Value) -> Vec<f64> {
    let words = step["findings"][0].as_str().unwrap().split(' ');
    words.filter_map(|word| word.trim_end_matches('.').parse().ok()).take(2).collect()
}

#[test]
fn the_lesson_on_selection_plays_to_its_end_and_speed_moves_only_with_wolves() {
    let desk = Desk::new();
    let played = desk.json("lesson selection --hand-in mine.html");
    let steps = played["lessons"][0]["steps"].as_array().unwrap();
    let of_kind = |kind: &'static str| steps.iter().filter(move |step| step["kind"] == kind);
    assert!(
        ["predict", "watch", "intervene", "compare", "explain"].iter().all(|kind| of_kind(kind).count() > 0)
    );
    let watched: Vec<_> = of_kind("watch").collect();
    let [hunted, safe] = [watched[1], watched[2]].map(|step| numbers_in(step)[1] - numbers_in(step)[0]);
    assert!(hunted >= 5.0 && safe.abs() <= 4.0, "speed gained {hunted} with wolves, and {safe} without");
    assert!(desk.read("mine.html").contains(watched[2]["findings"][0].as_str().unwrap()));
}

#[test]
fn a_wrong_lesson_is_refused_before_any_is_played() {
    let desk = Desk::new();
    desk.write("mine.toml", "format = 1\ntitle = \"Mine\"\n\n[[step]]\nkind = \"watch\"\ntitle = \"Look\"\n");
    desk.refuses("lesson selection mine.toml", "mine.toml: line 4: a step of the kind `watch` needs `until`");
    desk.refuses("lesson selektion", "the built-in lessons are");
    desk.refuses("lesson selection --option 9", "has 3");
    desk.refuses("lesson selection --hand-in no/such/folder.html", "cannot write");
}
