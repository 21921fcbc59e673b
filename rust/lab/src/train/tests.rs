use super::evolution::{breed, cross};
use super::exam::grade;
use super::layouts::Split;
use super::*;
use crate::Minds;
use crate::scenarios::{Scenario, play_all};
use std::collections::BTreeSet;
use weald_sim::brain::{Brain, HIDDEN, INPUTS, Lesson, OUTPUTS, PARAMETERS};

fn request() -> Request {
    Request { filters: vec!["deer/1".to_owned()], layouts: 1, months: 0, ..Request::default() }
}

fn filled_with(value: f32) -> Brain {
    Brain::new(&[value; PARAMETERS]).unwrap()
}

fn some_lessons() -> Vec<Lesson> {
    lessons::gather(&request(), 0, None, &false.into()).unwrap()
}

#[test]
fn candles_forward_pass_agrees_with_the_simulations() {
    let inputs: Vec<_> = some_lessons().iter().map(|lesson| lesson.inputs).take(300).collect();
    assert_eq!(inputs.len(), 300);
    let untrained = Model::at_random(&mut request().rng("test", 0)).unwrap().brain().unwrap();
    for brain in [Brain::built_in(), untrained] {
        let ours = inputs.iter().flat_map(|inputs| brain.forward(inputs));
        let theirs = Model::of(&brain).unwrap().forward(&inputs).unwrap();
        assert_eq!(theirs.len(), inputs.len() * OUTPUTS);
        let worst = ours.zip(theirs).map(|(ours, theirs)| (ours - theirs).abs()).fold(0.0, f32::max);
        assert!(worst < 5e-3, "they differ by {worst}");
    }
}

#[test]
fn no_layout_is_in_two_splits() {
    let hashes = |split: Split, first_seed| -> BTreeSet<_> {
        split.layouts(&request().filters, 8, first_seed).unwrap().iter().map(Scenario::layout_hash).collect()
    };
    let splits = [Split::Training, Split::Validation, Split::Test].map(|split| hashes(split, 0));
    let each = 8 * Scenario::matching(&request().filters, None).unwrap().len();
    assert!(splits.iter().all(|split| split.len() == each));
    assert_eq!(splits.iter().flatten().collect::<BTreeSet<_>>().len(), 3 * each);
    assert!(hashes(Split::Training, 3).is_disjoint(&splits[2]));
}

#[test]
fn the_built_in_and_the_bred_brain_solve_98_in_100_test_layouts_for_every_species() {
    let layouts = Split::Test.layouts(&[], 8, 0).unwrap();
    let neural = Minds { controller: Some("neural".to_owned()), brain: None };
    let built_in = Grades::of(&layouts, &play_all(&layouts, &neural).unwrap());
    for grades in [built_in, grade(&layouts, &[Brain::bred()], &false.into()).unwrap().remove(0)] {
        assert_eq!(grades.by_species.len(), 8);
        for (species, count) in grades.by_species {
            assert!(count.total >= 500 && count.share() >= 0.98, "{species}: {count:?}");
        }
    }
}

#[test]
fn fitness_counts_difficulty_and_speed_and_a_brain_of_zeros_has_none() {
    let layouts = ["water-in-the-open/deer/1", "water-out-of-spiral/deer/3"]
        .map(|name| Scenario::find(name, None).unwrap());
    let solved = layouts.each_ref().map(Scenario::play);
    let fitness = |change: &dyn Fn(&mut [crate::scenarios::Outcome; 2])| {
        let mut outcomes = solved.clone();
        change(&mut outcomes);
        Grades::of(&layouts, &outcomes).fitness
    };
    let ranked = [
        fitness(&|all| all[1].passed = false),
        fitness(&|all| all[0].passed = false),
        fitness(&|all| all[1].tick += 100),
        fitness(&|_| {}),
    ];
    assert!(ranked.is_sorted_by(|a, b| a < b), "{ranked:?}");
    assert_eq!(grade(&layouts, &[filled_with(0.0)], &false.into()).unwrap()[0].fitness, 0.0);
}

#[test]
fn a_child_takes_whole_units_from_both_parents_and_the_fittest_live_on() {
    let (parents, rng) = ([1.0, 2.0, 3.0].map(filled_with), &mut request().rng("test", 0));
    let child = cross(&parents[0], &parents[1], rng);
    let (biases, outputs) =
        (&child[HIDDEN * INPUTS..][..HIDDEN], &child[HIDDEN * (INPUTS + 1)..][..OUTPUTS * HIDDEN]);
    assert!(biases.contains(&1.0) && biases.contains(&2.0));
    assert!(child.chunks(INPUTS).zip(biases).all(|(row, bias)| row.iter().all(|weight| weight == bias)));
    assert!(outputs.chunks(HIDDEN).all(|row| row == biases));

    let next = breed(&parents, 6, rng).unwrap();
    assert_eq!((next.len(), &next[..2]), (6, &parents[..2]));
    assert!(next[2..].iter().all(|child| child.parameters().iter().any(|weight| weight.fract() != 0.0)));
}

#[test]
fn live_worlds_give_lessons_for_every_species() {
    let staged = some_lessons();
    let all = lessons::gather(&Request { months: 1, ..request() }, 0, None, &false.into()).unwrap();
    let species =
        |lessons: &[Lesson]| lessons.iter().map(|lesson| lesson.species).collect::<BTreeSet<_>>().len();
    assert_eq!((species(&staged), species(&all)), (1, 8));
}
