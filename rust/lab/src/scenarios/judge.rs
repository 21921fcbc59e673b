//! Goals, and whether an animal meets them. The judge sees only what any watcher of the world can.

use crate::space::{offset, on_the_map};
use weald_sim::{Activity, AnimalView, Id, World};

/// Two animals this near are together, if no rock is between them.
const TOGETHER: f32 = 2.5;

/// A goal is some of these, to be done in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    Drink,
    Eat,
    Sleep,
    Mate,
    /// Come together with any other animal of its species.
    Rejoin,
    /// Be alive when the time is up.
    Survive,
}

impl Task {
    fn verb(self) -> &'static str {
        match self {
            Self::Drink => "drink",
            Self::Eat => "eat",
            Self::Sleep => "fall asleep",
            Self::Mate => "mate",
            Self::Rejoin => "rejoin its kin",
            Self::Survive => "stay alive",
        }
    }
}

pub(super) fn in_words(goal: &[Task], seconds: u64) -> String {
    let tasks = goal.iter().map(|task| task.verb()).collect::<Vec<_>>().join(" and then ");
    format!("{tasks} {} {seconds} seconds", if goal.ends_with(&[Task::Survive]) { "for" } else { "within" })
}

/// How a scenario ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    pub passed: bool,
    pub tick: u64,
    /// A few words, such as "did not drink in time".
    pub reason: String,
}

/// Follows one playing of a scenario.
#[derive(Clone, Debug)]
pub struct Judge {
    subject: Id,
    goal: Vec<Task>,
    done: usize,
    limit: u64,
    outcome: Option<Outcome>,
}

impl Judge {
    pub(super) fn new(subject: Id, goal: Vec<Task>, limit: u64) -> Self {
        Self { subject, goal, done: 0, limit, outcome: None }
    }

    /// Call it after every step. Once it has decided, it keeps its answer.
    pub fn observe(&mut self, world: &World) -> Option<Outcome> {
        if self.outcome.is_none() && world.tick() > 0 {
            self.outcome =
                self.decide(world).map(|(passed, reason)| Outcome { passed, tick: world.tick(), reason });
        }
        self.outcome.clone()
    }

    fn decide(&mut self, world: &World) -> Option<(bool, String)> {
        let Some(subject) = world.animals().find(|animal| animal.id == self.subject) else {
            let cause = world.carcasses().find(|body| body.id == self.subject).map(|body| body.cause.name());
            return Some((
                false,
                cause.map_or("vanished".to_owned(), |cause| format!("died of {}", cause.replace('_', " "))),
            ));
        };
        let (next, time_is_up) = (self.goal[self.done], world.tick() >= self.limit);
        let is_doing = |task: &Task| match task {
            Task::Drink => subject.activity == Activity::Drink,
            Task::Eat => matches!(subject.activity, Activity::Graze | Activity::Feed),
            Task::Sleep => subject.activity == Activity::Sleep,
            // Only the one that arrives is seen to mate.
            Task::Mate => companions(world, subject)
                .any(|other| [subject, other].iter().any(|one| one.activity == Activity::Mate)),
            Task::Rejoin => companions(world, subject).next().is_some(),
            Task::Survive => time_is_up,
        };
        if is_doing(&next) {
            self.done += 1;
            return (self.done == self.goal.len()).then(|| (true, "met its goal".to_owned()));
        }
        if time_is_up {
            return Some((false, format!("did not {} in time", next.verb())));
        }
        let early = self.goal[self.done + 1..].iter().find(|task| is_doing(task))?;
        Some((false, format!("was to {} first, not {}", next.verb(), early.verb())))
    }
}

fn companions(world: &World, subject: AnimalView) -> impl Iterator<Item = AnimalView> {
    const SAMPLES: u8 = 8;
    let settings = world.settings();
    world.animals().filter(move |other| {
        if other.species != subject.species || other.id == subject.id {
            return false;
        }
        let way = offset(settings, subject.position, other.position);
        let between =
            |step| on_the_map(settings, subject.position + way * f32::from(step) / f32::from(SAMPLES));
        way.length() <= TOGETHER
            && (1..SAMPLES).filter_map(between).all(|point| world.rock_distance(point) > 0.0)
    })
}
