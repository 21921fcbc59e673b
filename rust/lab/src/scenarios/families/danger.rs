//! Getting away from hunters, which are lame but never miss and never tire.

use super::{Family, Stage, the_hunted};
use crate::scenarios::judge::Task;
use weald_sim::Vec2;

pub(super) const FAMILIES: &[Family] = &[
    Family {
        name: "hunter-in-the-open",
        situation: "It is facing a hunter on open ground.",
        difficulty: 1,
        suits: the_hunted,
        stage: |stage| {
            let distance = stage.graded([5.0, 3.5, 2.5]);
            survive(stage, distance);
        },
    },
    Family {
        name: "back-to-the-water",
        situation: "A hunter comes at it on the bank of a pond.",
        difficulty: 2,
        suits: the_hunted,
        stage: |stage| {
            let (radius, distance) = (stage.graded([3.0, 5.0, 7.0]), stage.about(5.5));
            // A shore lies anywhere from half to all of the radius out, and a wet start moves to the bank.
            stage.pond((-0.7 * radius, 0.0), radius);
            survive(stage, distance);
        },
    },
    Family {
        name: "cornered",
        situation: "A hunter comes at it in a corner of rock.",
        difficulty: 3,
        suits: the_hunted,
        stage: |stage| {
            let (behind, length) = (stage.graded([3.0, 2.5, 2.0]), stage.about(7.0));
            let arm = Vec2::from_angle(stage.by_level([65.0_f32, 55.0, 45.0]).to_radians()) * length;
            stage.wall(&[(arm.x - behind, -arm.y), (-behind, 0.0), (arm.x - behind, arm.y)]);
            let distance = stage.about(5.0);
            survive(stage, distance);
        },
    },
    Family {
        name: "between-two-hunters",
        situation: "Two hunters close in from different sides.",
        difficulty: 3,
        suits: the_hunted,
        stage: |stage| {
            let (first, second) = (stage.about(5.0), stage.about(5.0));
            let bearing = Vec2::from_angle(stage.by_level([100.0_f32, 140.0, 180.0]).to_radians());
            stage.hunter((bearing * second).into());
            survive(stage, first);
        },
    },
    Family {
        name: "sleep-then-threat",
        situation: "It is weary and it is time to sleep, but a hunter is on its way.",
        difficulty: 2,
        suits: |name, kind| the_hunted(name, kind) && kind.sleeping.is_some(),
        stage: |stage| {
            (stage.bedtime, stage.subject.weariness) = (true, 1.0);
            stage.goal.push(Task::Sleep);
            let distance = stage.graded([8.0, 7.0, 6.0]);
            survive(stage, distance);
        },
    },
];

fn survive(stage: &mut Stage, hunters_distance: f32) {
    stage.hunter((hunters_distance, 0.0));
    stage.goal.push(Task::Survive);
}
