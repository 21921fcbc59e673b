//! Chooses each animal's pose, frame and facing. Nothing here reaches the world.

use super::projection::{screen_turns, turns};
use weald_session::for_render::{order, shortest};
use weald_session::{Actor, Conduct};
use weald_sim::settings::Map;
use weald_sim::{Activity, Id, SpeciesId, TICKS_PER_SECOND, Vec2};

/// A change of pose dissolves over this many ticks.
pub(super) const BLEND_TICKS: f32 = 3.0;
/// Trees fade quickly for an animal that joins a hunt, and come back slowly, so that a pause does not flicker.
const EXPOSING_TICKS: f32 = 5.0;
const COVERING_TICKS: f32 = 30.0;
const KICK_SECONDS: f32 = 0.8;
/// A body moves to the side of a trunk in about this many ticks.
const SIDESTEP_TICKS: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pose {
    Idle,
    Walk,
    Trot,
    Run,
    Eat,
    Drink,
    Rest,
    Lunge,
    /// At bay, with its head down.
    Brace,
    Kick,
}

/// What an animal's surroundings mean for its pose.
#[derive(Clone, Copy, Default)]
pub(super) struct Plight {
    pub conduct: Option<Conduct>,
    /// A hunter is within reach of its forefeet.
    pub is_beset: bool,
}

impl Pose {
    pub const ALL: [Self; 10] = [
        Self::Idle,
        Self::Walk,
        Self::Trot,
        Self::Run,
        Self::Eat,
        Self::Drink,
        Self::Rest,
        Self::Lunge,
        Self::Brace,
        Self::Kick,
    ];

    /// The clips that can show it, best first.
    pub fn clips(self) -> &'static [&'static str] {
        match self {
            Self::Idle => &["idle"],
            Self::Walk => &["walk", "run", "idle"],
            Self::Trot => &["trot", "run", "walk", "idle"],
            Self::Run => &["run", "walk", "idle"],
            Self::Eat => &["eat", "idle"],
            Self::Drink => &["drink", "eat", "idle"],
            Self::Rest => &["rest", "idle"],
            Self::Lunge => &["lunge", "run", "idle"],
            Self::Brace | Self::Kick => &["lunge", "idle"],
        }
    }

    /// How far through its clip it is, after so many cycles. An animal at bay uses only the parts of a lunge
    /// in which its hind feet are down: the crouch, the rearing, the strike and the landing.
    pub fn progress(self, cycles: f32) -> f32 {
        let sixths: &[u8] = match self {
            Self::Brace => &[0],
            Self::Kick => &[0, 1, 1, 2, 2, 1, 5, 0],
            _ => return cycles,
        };
        (f32::from(sixths[(cycles * sixths.len() as f32) as usize % sixths.len()]) + 0.5) / 6.0
    }

    pub fn is_gait(self) -> bool {
        matches!(self, Self::Walk | Self::Trot | Self::Run)
    }

    /// `speed` is in tiles a second. Each threshold favours the current pose, so that gaits do not flicker.
    fn after(self, activity: Activity, plight: Plight, speed: f32) -> Self {
        match plight.conduct {
            Some(Conduct::AtBay) => return if plight.is_beset { Self::Kick } else { Self::Brace },
            // A swimmer paddles with its head up, however it came into the water.
            Some(Conduct::Swimming) => return Self::Walk,
            _ => {}
        }
        let above = |threshold: f32, already: bool| speed > threshold * if already { 0.85 } else { 1.0 };
        let busy = match activity {
            Activity::Lunge | Activity::Fight => return Self::Lunge,
            Activity::Graze | Activity::Feed => Self::Eat,
            Activity::Drink => Self::Drink,
            Activity::Rest | Activity::Sleep => Self::Rest,
            _ => Self::Idle,
        };
        if above(1.65, self == Self::Run) {
            Self::Run
        } else if above(1.05, matches!(self, Self::Run | Self::Trot)) {
            Self::Trot
        } else if above(if busy == Self::Idle { 0.1 } else { 0.25 }, self.is_gait()) {
            Self::Walk
        } else {
            busy
        }
    }
}

/// How the ground lies on the screen.
#[derive(Clone, Copy, Default)]
pub(super) enum Axes {
    #[default]
    Isometric,
    /// The steps on screen for a tile along x and a tile along y.
    Given([Vec2; 2]),
}

impl Axes {
    pub fn turns(self, heading: Vec2) -> f32 {
        match self {
            Self::Isometric => screen_turns(heading),
            Self::Given([x, y]) => turns(x * heading.x + y * heading.y),
        }
    }
}

/// How long one cycle of a clip is.
pub(super) enum Cycle {
    Tiles(f32),
    Seconds(f32),
}

/// What is remembered of an animal in view from one picture to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    key: (SpeciesId, Id),
    position: Vec2,
    heading: Vec2,
    /// On screen, in turns clockwise from the right.
    pub facing: f32,
    pub pose: Pose,
    /// Cycles of the pose played so far.
    pub cycles: f32,
    /// The pose that it is leaving, and where that stopped.
    pub leaving: (Pose, f32),
    pub ticks_in_pose: f32,
    /// How far it is drawn from its place, in tiles, to keep it out of a trunk.
    pub aside: Vec2,
    /// As a [`Sprite`](super::Sprite)'s.
    pub exposure: f32,
}

impl Motion {
    /// `offset`, from 0 to 1, keeps a herd from moving in step.
    fn new(actor: &Actor, plight: Plight, offset: f32, axes: Axes) -> Self {
        let view = &actor.view;
        let pose = match view.activity {
            // A world that has just been loaded has no earlier tick to take speeds from.
            Activity::Flee | Activity::Chase if actor.velocity == Vec2::ZERO => Pose::Run,
            Activity::Stalk | Activity::Travel | Activity::Wander if actor.velocity == Vec2::ZERO => {
                Pose::Walk
            }
            activity => Pose::Idle.after(activity, plight, actor.velocity.length()),
        };
        Self {
            key: order(view),
            position: view.position,
            heading: view.heading,
            facing: axes.turns(view.heading),
            pose,
            cycles: offset,
            leaving: (pose, offset),
            ticks_in_pose: BLEND_TICKS,
            aside: Vec2::ZERO,
            exposure: f32::from(is_in_a_hunt(view.activity)),
        }
    }

    fn advance(
        &mut self,
        actor: &Actor,
        plight: Plight,
        ticks: f32,
        (map, axes): (&Map, Axes),
        cycle: impl Fn(Pose) -> Cycle,
    ) {
        // Turning on the spot moves the feet too: they stand about this far from the body's middle.
        const FOOT_RADIUS: f32 = 0.15;
        // Beyond this many cycles in one picture, legs would seem to freeze or to run backwards.
        const MOST_CYCLES: f32 = 0.38;
        // A sixth of the step between 16 directions: enough that a wavering heading does not flicker.
        const FACING_SLACK: f32 = 0.01;

        let view = &actor.view;
        let seconds = ticks / TICKS_PER_SECOND as f32;
        let turned = self.heading.distance(view.heading) * FOOT_RADIUS;
        let covered = shortest(map, view.position - self.position).length().max(turned);
        (self.position, self.heading) = (view.position, view.heading);

        if turned > 0.0 {
            let actual = axes.turns(view.heading);
            let swing = actual - self.facing;
            self.facing = actual - (swing - swing.round()).clamp(-FACING_SLACK, FACING_SLACK);
        }

        self.ticks_in_pose += ticks;
        let pace = if is_in_a_hunt(view.activity) { 1.0 / EXPOSING_TICKS } else { -1.0 / COVERING_TICKS };
        self.exposure = (self.exposure + pace * ticks).clamp(0.0, 1.0);
        let pose = self.pose.after(view.activity, plight, actor.velocity.length().max(turned / seconds));
        // One that has reared comes down again before it does anything but run.
        let is_in_the_air = self.pose == Pose::Kick && pose == Pose::Brace && self.cycles < 0.85;
        if pose != self.pose && !is_in_the_air && (self.ticks_in_pose >= BLEND_TICKS || pose == Pose::Lunge) {
            let between_gaits = pose.is_gait() && self.pose.is_gait();
            self.leaving = (self.pose, self.cycles);
            self.cycles = if matches!(pose, Pose::Lunge | Pose::Kick) { 0.0 } else { self.cycles.fract() };
            // Two sets of moving legs at once look worse than a cut.
            self.ticks_in_pose = if between_gaits { BLEND_TICKS } else { ticks };
            self.pose = pose;
        }
        let cycles = match cycle(self.pose) {
            _ if self.pose == Pose::Kick => seconds / KICK_SECONDS,
            Cycle::Tiles(stride) => covered / stride,
            Cycle::Seconds(length) => seconds / length,
        };
        self.cycles += cycles.min(MOST_CYCLES);
        if self.cycles >= 1.0 && (self.pose != Pose::Lunge || view.activity == Activity::Fight) {
            self.cycles = self.cycles.fract();
        }
    }
}

fn is_in_a_hunt(activity: Activity) -> bool {
    use Activity::{Chase, Feed, Fight, Flee, Lunge, Stalk};
    matches!(activity, Stalk | Chase | Lunge | Flee | Fight | Feed)
}

/// Keeps a [`Motion`] for each animal in view. Animals must come in the playback's order.
#[derive(Default)]
pub(super) struct Animator {
    pub axes: Axes,
    previous: Vec<Motion>,
    current: Vec<Motion>,
    cursor: usize,
    time: f64,
    ticks: f32,
}

impl Animator {
    pub fn begin(&mut self, time: f64) {
        std::mem::swap(&mut self.previous, &mut self.current);
        self.current.clear();
        self.cursor = 0;
        self.ticks = (time - std::mem::replace(&mut self.time, time)) as f32;
    }

    /// How far from its place an animal was last drawn, unless it was in its place.
    pub fn aside(&self, id: Id) -> Option<Vec2> {
        self.current.iter().find(|motion| motion.key.1 == id && motion.aside != Vec2::ZERO).map(|it| it.aside)
    }

    /// `sidestep` is given how far aside the animal is and the share of the way that it may go, and moves it.
    pub fn animate(
        &mut self,
        (actor, plight): (&Actor, Plight),
        offset: f32,
        map: &Map,
        cycle: impl Fn(Pose) -> Cycle,
        sidestep: impl Fn(Vec2, f32) -> Vec2,
    ) -> Motion {
        let key = order(&actor.view);
        self.cursor += self.previous[self.cursor..].iter().take_while(|motion| motion.key < key).count();
        let motion = match self.previous.get(self.cursor).filter(|motion| motion.key == key).copied() {
            Some(mut motion) if self.ticks > 0.0 => {
                motion.advance(actor, plight, self.ticks, (map, self.axes), cycle);
                motion.aside = sidestep(motion.aside, (self.ticks / SIDESTEP_TICKS).min(1.0));
                motion
            }
            Some(motion) => motion,
            None => {
                Motion { aside: sidestep(Vec2::ZERO, 1.0), ..Motion::new(actor, plight, offset, self.axes) }
            }
        };
        self.current.push(motion);
        motion
    }
}
