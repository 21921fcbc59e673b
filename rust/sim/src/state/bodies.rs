//! Where animals are and where they are going, in blocks of eight so that movement is vector code.

use glam::Vec2;
use serde::{Deserialize, Serialize};

pub(crate) const LANES: usize = 8;

/// One vector for each animal of a block.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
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

/// Lanes past the last animal hold zeros, which movement leaves as they are.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Block {
    pub position: Vectors,
    pub heading: Vectors,
    pub goal: Vectors,
    /// Tiles per tick.
    pub speed: [f32; LANES],
    /// The most that it turns in a tick, as a rotation.
    pub turn: Vectors,
    /// A sideways part added to its direction, to steer round a neighbour.
    pub veer: [f32; LANES],
    /// Tiles per tick by which it eases away from neighbours.
    pub push: Vectors,
    /// How much further it can move before its footing needs checking.
    pub clearance: [f32; LANES],
    /// Beats to skip before it thinks again.
    pub think_in: [u8; LANES],
    pub young: [bool; LANES],
    pub swerves: [bool; LANES],
}

/// What thinking tells a body to do. With no speed it only turns to face the goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub goal: Vec2,
    pub speed: f32,
    pub turn: Vec2,
    /// Whether it steers round its neighbours. It does not where there is no room to.
    pub swerves: bool,
}

impl Course {
    pub const HALT: Self = Self { goal: Vec2::ZERO, speed: 0.0, turn: Vec2::ZERO, swerves: false };
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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

    #[inline]
    pub fn steer(&mut self, index: usize, course: Course) {
        let (block, lane) = self.at_mut(index);
        block.goal.set(lane, course.goal);
        block.speed[lane] = course.speed;
        block.turn.set(lane, course.turn);
        block.swerves[lane] = course.swerves;
        if !course.swerves {
            block.veer[lane] *= 0.5;
        }
    }

    #[inline]
    pub fn think_in(&mut self, index: usize, beats: u8) {
        let (block, lane) = self.at_mut(index);
        block.think_in[lane] = beats;
    }

    pub fn push(&mut self, position: Vec2, heading: Vec2, young: bool) {
        let index = self.len as usize;
        self.len += 1;
        self.blocks.resize((index + 1).div_ceil(LANES), Block::default());
        let (block, lane) = self.at_mut(index);
        block.position.set(lane, position);
        block.heading.set(lane, heading);
        block.think_in[lane] = 0;
        block.young[lane] = young;
    }

    /// Keeps all before `first`, and after it those that `keep` takes, in order.
    pub fn retain_from(&mut self, first: usize, keep: impl Fn(usize) -> bool) {
        let mut kept = first;
        for index in (first..self.len as usize).filter(|&index| keep(index)) {
            let (block, lane) = self.at(index);
            let body = Body::read(block, lane);
            let (block, lane) = self.at_mut(kept);
            body.write(block, lane);
            kept += 1;
        }
        self.len = kept as u32;
        self.blocks.truncate(kept.div_ceil(LANES));
        for index in kept..self.blocks.len() * LANES {
            let (block, lane) = self.at_mut(index);
            Body::default().write(block, lane);
        }
    }
}

/// One lane of a block, on its way to another.
#[derive(Default)]
struct Body {
    vectors: [Vec2; 5],
    numbers: [f32; 3],
    think_in: u8,
    flags: [bool; 2],
}

impl Body {
    fn read(block: &Block, lane: usize) -> Self {
        // No `..` here, so that a new field cannot be forgotten.
        let Block { position, heading, goal, speed, turn, veer, push, clearance, think_in, young, swerves } =
            block;
        Self {
            vectors: [position.get(lane), heading.get(lane), goal.get(lane), turn.get(lane), push.get(lane)],
            numbers: [speed[lane], veer[lane], clearance[lane]],
            think_in: think_in[lane],
            flags: [young[lane], swerves[lane]],
        }
    }

    fn write(self, block: &mut Block, lane: usize) {
        let Block { position, heading, goal, speed, turn, veer, push, clearance, think_in, young, swerves } =
            block;
        for (vectors, vector) in [position, heading, goal, turn, push].into_iter().zip(self.vectors) {
            vectors.set(lane, vector);
        }
        [speed[lane], veer[lane], clearance[lane]] = self.numbers;
        think_in[lane] = self.think_in;
        [young[lane], swerves[lane]] = self.flags;
    }
}
