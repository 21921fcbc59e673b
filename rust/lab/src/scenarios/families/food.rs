//! Reaching food, catching it, and weighing it against water.

use super::{Family, Stage, drinkers, everyone, grazers, hunters, meat_eaters};
use crate::scenarios::stage::Seam;
use weald_sim::Vec2;

pub(super) const FAMILIES: &[Family] = &[
    Family {
        name: "food-remembered",
        situation: "The only food is beyond its senses, where it last ate.",
        difficulty: 1,
        suits: everyone,
        stage: |stage| {
            let distance = stage.graded([16.0, 20.0, 25.0]);
            stage.subject.heading = Vec2::NEG_X;
            stage.food((distance, 0.0));
        },
    },
    Family {
        name: "food-over-seam",
        situation: "The short way to food crosses the edge of the map.",
        difficulty: 1,
        suits: everyone,
        stage: |stage| {
            let (near, far) = (stage.graded([4.0, 6.0, 4.0]), stage.graded([6.0, 7.0, 6.0]));
            stage.seam = stage.by_level([Seam::Across(near), Seam::Across(near), Seam::Corner((near, near))]);
            stage.food((near + far, stage.by_level([0.0, 4.0, near + far])));
        },
    },
    Family {
        name: "food-round-pond",
        situation: "A pond lies between it and food.",
        difficulty: 1,
        suits: everyone,
        stage: |stage| {
            let radius = stage.graded([3.0, 4.5, 6.0]);
            stage.pond((radius + 1.5, 0.0), radius);
            stage.food((2.0 * radius + 5.5, 0.0));
        },
    },
    Family {
        name: "plants-behind-ridge",
        situation: "A ridge bends round it, and its plants grow on the other side.",
        difficulty: 2,
        suits: grazers,
        stage: |stage| {
            let beyond = ridge(stage) + 4.5;
            stage.food((beyond, 0.0));
        },
    },
    Family {
        name: "carrion-behind-ridge",
        situation: "A ridge bends round it, and a carcass lies just on the other side.",
        difficulty: 2,
        suits: meat_eaters,
        stage: |stage| {
            let beyond = ridge(stage) + 2.0;
            stage.carrion((beyond, 0.0));
        },
    },
    Family {
        name: "food-through-chicane",
        situation: "Overlapping walls stand between it and food.",
        difficulty: 2,
        suits: everyone,
        stage: |stage| {
            let (walls, lane) = (stage.by_level([2_u8, 3, 4]), stage.about(3.0));
            for wall in 1..=walls {
                let (x, side) = (f32::from(wall) * lane, if wall % 2 == 0 { 1.0 } else { -1.0 });
                let (short, long) = (stage.about(1.5), stage.about(5.0));
                stage.wall(&[(x, short * side), (x, -long * side)]);
            }
            stage.food((f32::from(walls) * lane + 5.0, 0.0));
        },
    },
    Family {
        name: "thirst-before-hunger",
        situation: "It is thirsty and hungry. Food is nearer than water, but can wait.",
        difficulty: 2,
        suits: drinkers,
        stage: |stage| {
            let (water, food) = (stage.graded([6.0, 8.0, 10.0]), stage.about(5.5));
            stage.known_water((water, 0.0));
            stage.food((-food, 0.0));
            stage.subject.heading = Vec2::NEG_X;
            stage.tiles += water;
        },
    },
    Family {
        name: "starving-before-thirst",
        situation: "It is thirsty and starving. Water is nearer than food, but can wait.",
        difficulty: 2,
        suits: |name, kind| drinkers(name, kind) && kind.mind.starving_below > 0.0,
        stage: |stage| {
            let (food, water) = (stage.graded([6.0, 7.0, 8.0]), stage.about(5.0));
            stage.food((food, 0.0));
            stage.known_water((-water, 0.0));
            (stage.subject.hunger, stage.subject.heading) =
                (0.95 * stage.kind.mind.starving_below, Vec2::NEG_X);
            // The way back, and as much again for the meal.
            stage.tiles += 2.0 * food + 10.0;
        },
    },
    Family {
        name: "prey-in-the-open",
        situation: "Lame prey is in view, behind its back.",
        difficulty: 1,
        suits: hunters,
        stage: |stage| {
            let distance = sight(stage) * stage.graded([0.6, 0.7, 0.8]);
            stage.subject.heading = Vec2::NEG_X;
            stage.prey((distance, 0.0));
        },
    },
    Family {
        name: "prey-over-seam",
        situation: "Lame prey is in view, across the edge of the map.",
        difficulty: 1,
        suits: hunters,
        stage: |stage| {
            let distance = sight(stage) * stage.graded([0.6, 0.7, 0.8]);
            stage.seam = Seam::Across(distance * stage.by_level([0.3, 0.6, 0.9]));
            stage.prey((distance, 0.0));
        },
    },
    Family {
        name: "prey-behind-ridge",
        situation: "It saw lame prey go behind a ridge.",
        difficulty: 3,
        suits: hunters,
        stage: |stage| {
            let beyond = ridge(stage) + 3.0;
            stage.prey((beyond, 0.0));
            stage.subject.remembers_food = Some(Vec2::new(beyond, 0.0));
        },
    },
];

/// An arc that is hollow toward the subject. Gives the x of its crest.
fn ridge(stage: &mut Stage) -> f32 {
    let (x, half, arm) = (stage.about(4.0), stage.graded([1.5, 2.0, 3.0]), stage.graded([1.5, 2.5, 3.0]));
    stage.wall(&[(x - arm, -half - arm), (x, -half), (x, half), (x - arm, half + arm)]);
    x
}

fn sight(stage: &Stage) -> f32 {
    stage.kind.hunting.as_ref().map_or(0.0, |hunting| hunting.sense)
}
