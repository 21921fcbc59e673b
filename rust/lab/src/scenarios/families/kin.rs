//! Finding a mate, a herd or a mother. They have minds of their own, and do not wait.

use super::{Family, Stage, everyone, the_sociable};
use crate::scenarios::judge::Task;
use weald_sim::{Sex, Vec2};

pub(super) const FAMILIES: &[Family] = &[
    Family {
        name: "mate-out-of-sight",
        situation: "It is the mating season, and the only male is behind a wall.",
        difficulty: 2,
        suits: everyone,
        stage: |stage| {
            let (x, beyond) = (stage.about(5.0), stage.graded([5.0, 6.0, 7.0]));
            screen(stage, x, [3.0, 4.5, 6.0]);
            stage.subject.sex = Sex::Female;
            stage.fellow((x + beyond, 0.0), Sex::Male);
            stage.must(Task::Mate, (x + beyond, 0.0));
        },
    },
    Family {
        name: "rejoin-the-herd",
        situation: "A wall has parted it from its herd or pack.",
        difficulty: 2,
        suits: the_sociable,
        stage: |stage| {
            let distance = stage.kind.herd.as_ref().map_or(14.0, |herd| herd.sense) * stage.about(0.72);
            screen(stage, distance / 2.0, [2.5, 3.5, 4.5]);
            for (x, y) in [(0.0, 0.0), (0.5, 1.0), (0.5, -1.0)] {
                stage.fellow((distance + x, y), Sex::Male);
            }
            stage.subject.joins = Some(1);
            stage.must(Task::Rejoin, (distance, 0.0));
        },
    },
    Family {
        name: "lost-young",
        situation: "It is too young to feed itself, and its mother is far off behind a wall.",
        difficulty: 1,
        suits: everyone,
        stage: |stage| {
            let distance = stage.graded([11.0, 15.0, 19.0]);
            screen(stage, 4.0, [2.0, 3.5, 5.0]);
            stage.fellow((distance, 0.0), Sex::Female);
            let subject = &mut stage.subject;
            (subject.joins, subject.age_months) = (Some(1), Some(stage.kind.life.weaned_months / 4.0));
            subject.heading = Vec2::NEG_X;
            stage.must(Task::Rejoin, (distance, 0.0));
        },
    },
];

fn screen(stage: &mut Stage, x: f32, halves: [f32; 3]) {
    let (left, right) = (stage.graded(halves), stage.graded(halves));
    stage.wall(&[(x, -left), (x, right)]);
}
