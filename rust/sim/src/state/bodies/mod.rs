//! Where animals are and where they are going, in blocks of eight so that movement is vector code.

mod stride;

use crate::units::cache;
use glam::Vec2;
use serde::Serialize;

pub(crate) const LANES: usize = 8;

/// One vector for each animal of a block. It fills one cache line.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[repr(align(64))]
pub(crate) struct Vectors {
    pub x: [f32; LANES],
    pub y: [f32; LANES],
}

impl Vectors {
    #[inline]
    pub fn get(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x[lane], self.y[lane])
    }

    #[inline]
    pub fn set(&mut self, lane: usize, vector: Vec2) {
        (self.x[lane], self.y[lane]) = (vector.x, vector.y);
    }
}

/// Lanes past the last animal hold zeros, which movement leaves as they are. What a grid reads comes first.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[repr(C)]
pub(crate) struct Block {
    pub position: Vectors,
    pub speed: [f32; LANES],
    pub young: [bool; LANES],
    pub swerves: [bool; LANES],
    pub goal: Vectors,
    pub heading: Vectors,
    pub turn: Vectors,
    pub push: Vectors,
    pub veer: [f32; LANES],
    pub clearance: [f32; LANES],
}

/// One lane of a [`Block`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Body {
    pub position: Vec2,
    /// Tiles per tick.
    pub speed: f32,
    pub young: bool,
    pub swerves: bool,
    pub goal: Vec2,
    pub heading: Vec2,
    /// The most that it turns in a tick, as a rotation.
    pub turn: Vec2,
    /// Tiles per tick by which it eases away from neighbours.
    pub push: Vec2,
    /// A sideways part added to its direction, to steer round a neighbour.
    pub veer: f32,
    /// How much further it can move before its footing needs checking.
    pub clearance: f32,
}

/// What thinking tells a body to do. With no speed it only turns to face the goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub goal: Vec2,
    pub speed: f32,
    pub turn: Vec2,
    /// Whether it steers round its neighbours. It does not where there is no room to.
    pub swerves: bool,
    /// The land lets it keep to this course for no more than this many beats.
    pub beats: u8,
}

impl Course {
    pub const HALT: Self =
        Self { goal: Vec2::ZERO, speed: 0.0, turn: Vec2::ZERO, swerves: false, beats: u8::MAX };
}

impl Block {
    #[inline]
    pub fn steer(&mut self, lane: usize, course: Course) {
        self.goal.set(lane, course.goal);
        self.speed[lane] = course.speed;
        self.turn.set(lane, course.turn);
        self.swerves[lane] = course.swerves;
        self.veer[lane] *= if course.swerves { 1.0 } else { 0.5 };
    }

    /// The young on the move give way to everyone, and nobody else gives way to them.
    #[inline]
    pub fn is_underfoot(&self, lane: usize) -> bool {
        self.young[lane] & (self.speed[lane] > 0.0)
    }

    fn body(&self, lane: usize) -> Body {
        // No `..` here, so that a new field cannot be forgotten.
        let Self { position, speed, young, swerves, goal, heading, turn, push, veer, clearance } = self;
        Body {
            position: position.get(lane),
            speed: speed[lane],
            young: young[lane],
            swerves: swerves[lane],
            goal: goal.get(lane),
            heading: heading.get(lane),
            turn: turn.get(lane),
            push: push.get(lane),
            veer: veer[lane],
            clearance: clearance[lane],
        }
    }

    fn set_body(&mut self, lane: usize, body: Body) {
        let Body { position, speed, young, swerves, goal, heading, turn, push, veer, clearance } = body;
        self.position.set(lane, position);
        self.goal.set(lane, goal);
        self.heading.set(lane, heading);
        self.turn.set(lane, turn);
        self.push.set(lane, push);
        (self.speed[lane], self.veer[lane], self.clearance[lane]) = (speed, veer, clearance);
        (self.young[lane], self.swerves[lane]) = (young, swerves);
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Bodies {
    pub blocks: Vec<Block>,
    len: u32,
}

impl Bodies {
    pub fn len(&self) -> usize {
        self.len as usize
    }

    #[inline]
    pub fn at(&self, index: usize) -> (&Block, usize) {
        (&self.blocks[index / LANES], index % LANES)
    }

    #[inline]
    pub fn at_mut(&mut self, index: usize) -> (&mut Block, usize) {
        (&mut self.blocks[index / LANES], index % LANES)
    }

    #[inline]
    pub fn position(&self, index: usize) -> Vec2 {
        let (block, lane) = self.at(index);
        block.position.get(lane)
    }

    #[inline]
    pub fn heading(&self, index: usize) -> Vec2 {
        let (block, lane) = self.at(index);
        block.heading.get(lane)
    }

    #[inline]
    pub fn speed(&self, index: usize) -> f32 {
        let (block, lane) = self.at(index);
        block.speed[lane]
    }

    pub fn steer(&mut self, index: usize, course: Course) {
        let (block, lane) = self.at_mut(index);
        block.steer(lane, course);
    }

    /// Every block, for a pass that reads only positions, speeds and flags.
    #[inline]
    pub fn skim(&self) -> impl Iterator<Item = &Block> {
        /// The processor does not foresee a pass that reads a small part of each block.
        const LEAD: usize = 24;
        self.blocks.iter().enumerate().map(|(number, block)| {
            cache::fetch_start(&self.blocks, number + LEAD, std::mem::offset_of!(Block, goal));
            block
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = Body> {
        (0..self.len()).map(|index| self.get(index))
    }

    fn get(&self, index: usize) -> Body {
        self.blocks[index / LANES].body(index % LANES)
    }

    fn set(&mut self, index: usize, body: Body) {
        self.blocks[index / LANES].set_body(index % LANES, body);
    }

    pub(super) fn push(&mut self, body: Body) {
        self.len += 1;
        self.blocks.resize(self.len().div_ceil(LANES), Block::default());
        self.set(self.len() - 1, body);
    }

    /// `order` gives the old index of each new one.
    pub(super) fn reorder(&mut self, order: &[u32]) {
        let old: Vec<Body> = self.iter().collect();
        order.iter().enumerate().for_each(|(index, &from)| self.set(index, old[from as usize]));
        cache::use_huge_pages(&self.blocks);
    }

    pub(super) fn swap_remove(&mut self, index: usize) {
        self.len -= 1;
        self.set(index, self.get(self.len()));
        self.set(self.len(), Body::default());
        self.blocks.truncate(self.len().div_ceil(LANES));
    }
}

impl FromIterator<Body> for Bodies {
    fn from_iter<I: IntoIterator<Item = Body>>(all: I) -> Self {
        let mut bodies = Self::default();
        all.into_iter().for_each(|body| bodies.push(body));
        bodies
    }
}
