//! All that one animal can know. Each sense has a range, and is worked out only when asked for.

mod alarms;
pub(crate) mod crowding;
mod defence;
mod food;
pub(crate) mod grid;
mod kin;
mod plants;
mod presences;
mod seats;
mod shelter;
mod survey;
mod teamwork;
mod water;
mod way;

pub(crate) use seats::{GUEST_RADIUS, Seat};
pub(crate) use survey::{SpeciesSurvey, Survey};

use crate::network::Genes;
use crate::state::{Animal, Individual, Kind, Now, Pointer, Population, Rulebook, State};
use crate::units::space::Space;
use crate::units::time::{Tick, seconds};
use crate::units::{Activity, Id, Motive, Sex, SpeciesId};
use glam::Vec2;
use std::f32::consts::FRAC_1_SQRT_2;

const HALF_LEFT: Vec2 = Vec2::new(FRAC_1_SQRT_2, -FRAC_1_SQRT_2);
const HALF_RIGHT: Vec2 = Vec2::new(FRAC_1_SQRT_2, FRAC_1_SQRT_2);
/// A pack with no territory stays this close to the place that it is trying.
const PROSPECT_SPREAD: f32 = 4.0;

/// What a pointer points at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    /// The way to it; for a [`Subject::Bearing`], a unit vector.
    pub offset: Vec2,
    pub subject: Subject,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject {
    Bearing,
    Place,
    Grass(Vec2),
    /// The index of a tree's site.
    Tree(usize),
    Shore(Vec2),
    /// An index into the carcasses.
    Carcass(usize),
    Prey {
        species: usize,
        index: usize,
    },
    /// The index of one of its own species.
    Fellow(usize),
    /// The id of a host's presence.
    Presence(u32),
}

#[derive(Clone)]
pub(crate) struct Senses<'a> {
    view: View<'a>,
    noticed: [Option<Target>; 6],
}

#[derive(Clone)]
struct View<'a> {
    pub state: &'a State,
    pub now: &'a Now<'a>,
    pub book: &'a Rulebook,
    pub everyone: &'a Survey,
    /// The part of that which is about its own species.
    pub survey: &'a SpeciesSurvey,
    pub population: &'a Population,
    pub kind: &'a Kind,
    pub animal: &'a Animal,
    pub space: Space,
    pub index: usize,
    pub id: Id,
    pub position: Vec2,
}

impl<'a> Senses<'a> {
    #[inline]
    pub fn new(me: &Individual<'a>, state: &'a State, everyone: &'a Survey) -> Self {
        let &Individual { now, population, kind, animal, index, position } = me;
        let (book, space, id, survey) = (now.book, now.space, me.id(), &everyone.species[me.who().species]);
        let view =
            View { state, now, book, everyone, survey, population, kind, animal, space, index, id, position };
        Self { view, noticed: [None; 6] }
    }

    /// Its species' settings: what it knows by instinct.
    pub fn instincts(&self) -> &'a Kind {
        self.view.kind
    }

    pub fn species(&self) -> SpeciesId {
        self.view.population.species
    }

    pub fn id(&self) -> Id {
        self.view.id
    }

    pub fn now(&self) -> Tick {
        self.view.now.tick
    }

    pub fn is_night(&self) -> bool {
        self.view.now.calendar.night
    }

    pub fn hunger(&self) -> f32 {
        self.view.animal.hunger(self.now())
    }

    /// Whether it feeds itself, and is empty enough to go after any of its foods.
    pub fn is_hungry(&self) -> bool {
        let (kind, hunger) = (self.view.kind, self.hunger());
        let would_hunt = kind.hunting.as_ref().is_some_and(|hunting| hunger < hunting.below_hunger);
        let would_graze = kind.grazing.as_ref().is_some_and(|grazing| hunger < grazing.below_hunger);
        self.is_weaned() && (would_hunt || would_graze)
    }

    /// How far from its pack's home it is still at home.
    pub fn home_range(&self) -> f32 {
        let settled = self.view.kind.pack.as_ref().filter(|_| self.has_territory());
        settled.map_or(PROSPECT_SPREAD, |pack| pack.territory_spacing / 2.0)
    }

    pub fn is_thirsty(&self) -> bool {
        self.view.animal.is_thirsty(self.view.kind, self.now())
    }

    /// The time since its last drink, as a share of that which makes it thirsty.
    pub fn dryness(&self) -> f32 {
        let View { kind, animal, now, .. } = self.view;
        let interval = kind.drinking.as_ref().map(|drinking| now.tempo.months(drinking.every_months));
        interval.map_or(0.0, |interval| (now.tick - animal.drank) as f32 / interval.max(1) as f32)
    }

    /// How its genes differ from those of its world's brain.
    pub fn genes(&self) -> Option<Genes> {
        self.view.animal.genome.as_ref().map(|genome| genome.genes)
    }

    pub fn is_sleepy(&self) -> bool {
        self.view.animal.is_sleepy(self.view.kind, self.is_night())
    }

    pub fn is_female(&self) -> bool {
        self.view.animal.sex == Sex::Female
    }

    pub fn is_weaned(&self) -> bool {
        self.view.animal.is_weaned(self.view.kind, self.now())
    }

    pub fn is_tired(&self) -> bool {
        self.now() < self.view.animal.tired_until
    }

    /// Whether it has been on the move for a while without getting anywhere.
    #[inline]
    pub fn is_milling(&self) -> bool {
        let View { animal, book, space, position, population, index, .. } = self.view;
        self.now() - animal.anchor.1 > seconds(book.settings.motion.milling_seconds)
            && !animal.makes_headway(space, position, population.bodies.speed(index))
    }

    pub fn activity(&self) -> Activity {
        self.view.animal.activity
    }

    pub fn motive(&self) -> Motive {
        self.view.animal.motive
    }

    /// The distance to the nearest hunter that alarms it.
    pub fn threat(&self) -> Option<f32> {
        self.view.threat().map(Vec2::length)
    }

    /// What a pointer stands for. One toward a thing stands for what that sense last found.
    #[inline]
    pub fn resolve(&self, pointer: Pointer) -> Target {
        let view = &self.view;
        let away =
            || view.threat().and_then(|threat| (-threat).try_normalize()).unwrap_or_else(|| view.course());
        let bearing = match pointer {
            Pointer::Food
            | Pointer::Water
            | Pointer::Mate
            | Pointer::Group
            | Pointer::Home
            | Pointer::Rival => match self.noticed[pointer as usize] {
                Some(target) => return target,
                None => view.course(),
            },
            Pointer::Away => away(),
            Pointer::AwayLeft => away().rotate(HALF_LEFT),
            Pointer::AwayRight => away().rotate(HALF_RIGHT),
            Pointer::Ahead => view.course(),
            Pointer::HalfLeft => view.course().rotate(HALF_LEFT),
            Pointer::HalfRight => view.course().rotate(HALF_RIGHT),
            Pointer::Left => -view.course().perp(),
            Pointer::Right => view.course().perp(),
            Pointer::Back => -view.course(),
            Pointer::WallLeft | Pointer::WallRight => {
                view.along_wall(pointer).unwrap_or_else(|| view.course())
            }
        };
        Target { offset: bearing, subject: Subject::Bearing }
    }

    /// Aims a pointer, and gives the distance along it.
    fn notice(&mut self, pointer: Pointer, offset: Vec2, subject: Subject) -> Option<f32> {
        self.noticed[pointer as usize] = Some(Target { offset, subject });
        Some(offset.length())
    }
}

impl View<'_> {
    pub fn toward(&self, point: Vec2) -> Vec2 {
        self.space.offset(self.position, point)
    }

    /// It takes no notice of what it can never reach, or of what lies in a zone that it avoids.
    #[inline]
    fn can_reach(&self, offset: Vec2) -> bool {
        self.has_a_way(offset) && !self.shuns(|| offset)
    }

    #[inline]
    fn has_a_way(&self, offset: Vec2) -> bool {
        self.kind
            .ways
            .as_ref()
            .is_none_or(|ways| ways.connects(self.position, self.space.contain(self.position + offset)))
    }

    /// On land with layers, whether it could not simply walk to what lies at an offset.
    #[inline]
    fn must_go_round(&self, offset: Vec2) -> bool {
        self.kind.ways.is_some() && self.ray(offset).is_some()
    }

    fn threat(&self) -> Option<Vec2> {
        self.survey.alarms.threat(self.index).map(|threat| threat.offset)
    }

    /// The way that it is going or turning to go; at rest, the way that it faces.
    fn course(&self) -> Vec2 {
        let (block, lane) = self.population.bodies.at(self.index);
        let heading = block.heading.get(lane);
        if block.speed[lane] > 0.0 {
            self.toward(block.goal.get(lane)).normalize_or(heading)
        } else {
            heading
        }
    }
}
