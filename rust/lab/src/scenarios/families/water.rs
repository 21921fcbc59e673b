//! Reaching water. These are also the tests of getting round rock.

use super::{Family, Stage, drinkers};
use crate::scenarios::stage::Seam;
use weald_sim::Vec2;

/// Any further, and the other way round the torus would be nearly as short.
const FARTHEST: f32 = 30.0;

pub(super) const FAMILIES: &[Family] = &[
    Family {
        name: "water-in-the-open",
        situation: "Water lies in plain view, behind its back.",
        difficulty: 1,
        suits: drinkers,
        stage: |stage| {
            let distance = sense(stage) * stage.graded([0.55, 0.7, 0.85]);
            stage.subject.heading = Vec2::NEG_X;
            stage.water((distance, 0.0));
        },
    },
    Family {
        name: "water-over-seam",
        situation: "The short way to water crosses the edge of the map.",
        difficulty: 1,
        suits: drinkers,
        stage: |stage| {
            let (near, far) = (stage.graded([3.0, 4.0, 3.0]), stage.graded([5.0, 6.0, 5.0]));
            let aside = stage.by_level([0.0, 3.0, near + far]);
            stage.seam = stage.by_level([Seam::Across(near), Seam::Across(near), Seam::Corner((near, near))]);
            stage.known_water((near + far, aside));
        },
    },
    Family {
        name: "water-remembered",
        situation: "The only water is beyond its senses, where it last drank.",
        difficulty: 1,
        suits: drinkers,
        stage: |stage| {
            let distance = (sense(stage) + stage.graded([6.0, 10.0, 14.0])).min(FARTHEST);
            stage.subject.heading = Vec2::Y;
            stage.known_water((distance, 0.0));
        },
    },
    Family {
        name: "water-behind-wall",
        situation: "A straight wall stands between it and water.",
        difficulty: 1,
        suits: drinkers,
        stage: |stage| {
            let (x, left, right) =
                (stage.about(4.0), stage.graded([3.0, 5.0, 8.0]), stage.graded([3.0, 5.0, 8.0]));
            stage.wall(&[(x, -left), (x, right)]);
            stage.known_water((x + 6.0, 0.0));
        },
    },
    Family {
        name: "water-past-boulders",
        situation: "Staggered rows of boulders stand between it and water.",
        difficulty: 2,
        suits: drinkers,
        stage: |stage| {
            let (rows, spacing) = (stage.by_level([2_u8, 3, 4]), stage.about(2.8));
            for row in 0..rows {
                for place in -2..=2_i8 {
                    let y = (f32::from(place) + f32::from(row % 2) / 2.0) * spacing + 0.4 * stage.jitter();
                    let x = 2.5 + f32::from(row) * spacing + 0.4 * stage.jitter();
                    stage.wall(&[(x, y)]);
                }
            }
            stage.known_water((4.5 + f32::from(rows) * spacing, 0.0));
        },
    },
    Family {
        name: "water-behind-u",
        situation: "It stands in a U-shaped wall that opens away from water.",
        difficulty: 2,
        suits: drinkers,
        stage: |stage| {
            let (x, half, depth) =
                (stage.about(2.5), stage.graded([2.5, 3.0, 4.0]), stage.graded([3.0, 5.5, 8.0]));
            stage.wall(&[(x - depth, -half), (x, -half), (x, half), (x - depth, half)]);
            stage.known_water((x + 6.0, 0.0));
        },
    },
    Family {
        name: "water-in-a-pen",
        situation: "Water lies in a pen that opens on the far side.",
        difficulty: 2,
        suits: drinkers,
        stage: |stage| {
            let (x, half, depth) =
                (stage.about(3.5), stage.graded([4.0, 4.2, 4.5]), stage.graded([4.0, 7.0, 9.0]));
            stage.wall(&[(x + depth, -half), (x, -half), (x, half), (x + depth, half)]);
            stage.known_water((x + 4.0, 0.0));
        },
    },
    Family {
        name: "water-through-gap",
        situation: "It is walled in, but for one gap.",
        difficulty: 2,
        suits: drinkers,
        stage: |stage| {
            let (half, gap) = (stage.about(4.0), stage.graded([3.4, 3.0, 2.6]));
            // The gap is in the front, a side or the back, near a corner.
            let turn = stage.by_level([Vec2::X, Vec2::Y, Vec2::NEG_X]);
            let path = [
                (half, half - 0.5),
                (half, half),
                (-half, half),
                (-half, -half),
                (half, -half),
                (half, half - 0.5 - gap),
            ];
            stage.wall(&path.map(|point| turn.rotate(point.into()).into()));
            stage.known_water((half + 6.0, -2.0));
        },
    },
    Family {
        name: "water-out-of-spiral",
        situation: "It stands at the heart of a spiral, and water lies outside.",
        difficulty: 3,
        suits: drinkers,
        stage: |stage| {
            let lane = stage.about(3.0);
            let (mut path, mut way) = (vec![(-lane / 2.0, -lane / 2.0)], Vec2::X);
            for leg in 0..stage.by_level([5_u8, 6, 7]) {
                path.push((Vec2::from(path[path.len() - 1]) + way * lane * f32::from(1 + leg / 2)).into());
                way = way.perp();
            }
            stage.wall(&path);
            stage.known_water((1.5 * lane + 5.0, 0.0));
        },
    },
    Family {
        name: "water-unknown",
        situation: "It faces the dead end of a gorge, and knows of no water. There is some at the other end.",
        difficulty: 3,
        suits: drinkers,
        stage: |stage| {
            let (half, behind) = (stage.about(3.0), stage.graded([3.0, 5.0, 7.0]));
            let distance = (sense(stage) + stage.graded([5.0, 7.0, 9.0])).min(FARTHEST);
            let mouth = distance - 5.0;
            stage.wall(&[(mouth, -half), (-behind, -half), (-behind, half), (mouth, half)]);
            stage.subject.heading = Vec2::NEG_X;
            stage.water((distance, 0.0));
        },
    },
];

fn sense(stage: &Stage) -> f32 {
    stage.kind.drinking.as_ref().map_or(0.0, |drinking| drinking.sense)
}
