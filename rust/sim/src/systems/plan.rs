//! What deciding hands on: a plan for each animal that thought, and claims on what others may want too.

use crate::state::{Bite, Course, Focus, Memory, Now, Who};
use crate::units::energy::Energy;
use crate::units::time::Tick;
use crate::units::{Activity, Id, Motive};
use glam::Vec2;

/// What an animal does until it next thinks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deed {
    pub activity: Activity,
    pub course: Course,
    pub focus: Focus,
    /// Ticks until it thinks again, danger aside; otherwise at its calm interval.
    pub lasts: Option<Tick>,
}

impl Deed {
    pub fn new(activity: Activity, course: Course) -> Self {
        Self { activity, course, focus: Focus::Nothing, lasts: None }
    }

    pub fn still(activity: Activity) -> Self {
        Self::new(activity, Course::HALT)
    }

    /// Standing, and turning toward a point.
    pub fn facing(now: &Now, activity: Activity, point: Vec2) -> Self {
        Self::new(activity, Course { goal: point, turn: now.book.turn_with_goal, ..Course::HALT })
    }

    pub fn lasting(self, ticks: Tick) -> Self {
        Self { lasts: Some(ticks), ..self }
    }

    pub fn focused_on(self, focus: Focus) -> Self {
        Self { focus, ..self }
    }
}

/// All that one thought changes in the thinker alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub index: u32,
    pub activity: Activity,
    pub motive: Motive,
    pub course: Course,
    pub focus: Focus,
    pub burn: Energy,
    pub think_in: u8,
    pub memory: Memory,
    pub finding: Finding,
}

/// What a thought teaches an animal of the land.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Finding {
    Nothing,
    Water(Vec2),
    Food(Vec2),
    NoFoodHere,
}

/// What the thinkers of a beat want of the world and of each other, for the systems to settle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claims {
    /// With the spot, and with the tree's site.
    pub grass: Vec<(Who, Vec2)>,
    pub leaves: Vec<(Who, usize)>,
    pub pursuits: Vec<Pursuit>,
    pub meals: Vec<(Who, MealClaim)>,
    /// Each with the index of another of its species.
    pub courtships: Vec<(Who, usize)>,
    pub challenges: Vec<(Who, usize)>,
    pub bites: Vec<Bite>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pursuit {
    pub hunter: Who,
    pub prey: Who,
    pub prey_id: Id,
    pub prey_position: Vec2,
    pub distance: f32,
    /// Whether nobody was chasing that prey.
    pub begins: bool,
    /// Whether this hunter was not.
    pub joins: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum MealClaim {
    Arrive { carcass: Id },
    Swallow { carcass: usize },
    Leave { carcass: Id },
}

impl Claims {
    pub fn clear(&mut self) {
        let Self { grass, leaves, pursuits, meals, courtships, challenges, bites } = self;
        grass.clear();
        leaves.clear();
        pursuits.clear();
        meals.clear();
        courtships.clear();
        challenges.clear();
        bites.clear();
    }

    pub fn append(&mut self, more: &mut Self) {
        let Self { grass, leaves, pursuits, meals, courtships, challenges, bites } = more;
        self.grass.append(grass);
        self.leaves.append(leaves);
        self.pursuits.append(pursuits);
        self.meals.append(meals);
        self.courtships.append(courtships);
        self.challenges.append(challenges);
        self.bites.append(bites);
    }
}

/// The thoughts of one beat.
#[derive(Clone, Debug, Default)]
pub(crate) struct Decisions {
    /// One for each batch of each species, in order.
    pub batches: Vec<BatchDecisions>,
    pub claims: Claims,
}

/// It has cache lines of its own, since two threads fill neighbouring ones.
#[derive(Clone, Debug, Default)]
#[repr(align(128))]
pub(crate) struct BatchDecisions {
    pub thinkers: Vec<u32>,
    pub plans: Vec<Plan>,
    pub claims: Claims,
    /// The upkeep that they paid on taking up their plans.
    pub burnt: i128,
}
