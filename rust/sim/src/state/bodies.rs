//! Where animals are and where they are going, in blocks of eight so that movement is vector code.

use super::runs_after;
use crate::cache;
use glam::Vec2;
use serde::{Deserialize, Serialize};

pub(crate) const LANES: usize = 8;
/// The processor does not foresee a pass that reads a line or two of each block, so in a crowd such a pass
/// fetches this many blocks ahead.
const SKIMMING_LEAD: usize = 24;

/// One vector for each animal of a block. It fills one cache line.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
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

    /// [`Self::position`], for a pass over everyone in order.
    #[inline]
    pub fn position_in_turn(&self, index: usize) -> Vec2 {
        if index.is_multiple_of(LANES)
            && let Some(later) = self.worth_fetching_after(index / LANES)
        {
            cache::fetch(&later.position);
        }
        self.position(index)
    }

    #[inline]
    fn worth_fetching_after(&self, block: usize) -> Option<&Block> {
        self.blocks.get(block + SKIMMING_LEAD).filter(|_| cache::is_outgrown_by(self.len()))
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

    /// Fills `chosen` with the indices of those in some blocks that `choose` takes.
    #[inline]
    pub fn list(
        &self,
        blocks: impl Iterator<Item = usize>,
        chosen: &mut Vec<u32>,
        choose: impl Fn(&Block, usize) -> bool,
    ) {
        chosen.clear();
        for number in blocks {
            if let Some(later) = self.worth_fetching_after(number) {
                cache::fetch(&later.speed);
                cache::fetch(&later.think_in);
            }
            // Nobody can predict who is chosen, so every lane is written and only the count depends on it.
            let (block, mut indices, mut count) = (&self.blocks[number], [0; LANES], 0);
            for lane in 0..LANES {
                indices[count % LANES] = (number * LANES + lane) as u32;
                count += usize::from(choose(block, lane));
            }
            chosen.extend_from_slice(&indices);
            chosen.truncate(chosen.len() - LANES + count);
        }
        while chosen.pop_if(|index| *index >= self.len).is_some() {}
    }

    /// `indices` must rise. The rest keep their order.
    pub fn remove(&mut self, indices: &[usize]) {
        for (run, back) in runs_after(indices, self.len()) {
            let (mut to, end) = (run.start - back, run.end - back);
            while to < end {
                if to % LANES == 0 && to + LANES <= end {
                    self.blocks[to / LANES] = self.block_from(to + back);
                    to += LANES;
                } else {
                    let (block, lane) = self.at(to + back);
                    let body = Body::read(block, lane);
                    let (block, lane) = self.at_mut(to);
                    body.write(block, lane);
                    to += 1;
                }
            }
        }
        self.len -= indices.len() as u32;
        self.blocks.truncate(self.len().div_ceil(LANES));
        for index in self.len()..self.blocks.len() * LANES {
            let (block, lane) = self.at_mut(index);
            Body::default().write(block, lane);
        }
    }

    /// The eight bodies that begin at an index.
    #[inline]
    fn block_from(&self, index: usize) -> Block {
        let ((first, lane), (second, _)) = (self.at(index), self.at(index + LANES - 1));
        if let Some(later) = self.blocks.get(index / LANES + 8) {
            cache::fetch_whole(later);
        }
        // A lane that is known when compiling makes each copy a vector shuffle.
        match lane {
            0 => *first,
            1 => Block::across::<1>(first, second),
            2 => Block::across::<2>(first, second),
            3 => Block::across::<3>(first, second),
            4 => Block::across::<4>(first, second),
            5 => Block::across::<5>(first, second),
            6 => Block::across::<6>(first, second),
            _ => Block::across::<7>(first, second),
        }
    }
}

impl Block {
    /// The lanes of `a` from `FROM` on, then the first of `b`.
    #[inline(always)]
    fn across<const FROM: usize>(a: &Self, b: &Self) -> Self {
        #[inline(always)]
        fn join<T: Copy>(from: usize, a: &[T; LANES], b: &[T; LANES]) -> [T; LANES] {
            std::array::from_fn(
                |lane| if from + lane < LANES { a[from + lane] } else { b[from + lane - LANES] },
            )
        }
        let vectors =
            |a: &Vectors, b: &Vectors| Vectors { x: join(FROM, &a.x, &b.x), y: join(FROM, &a.y, &b.y) };
        Self {
            position: vectors(&a.position, &b.position),
            heading: vectors(&a.heading, &b.heading),
            goal: vectors(&a.goal, &b.goal),
            speed: join(FROM, &a.speed, &b.speed),
            turn: vectors(&a.turn, &b.turn),
            veer: join(FROM, &a.veer, &b.veer),
            push: vectors(&a.push, &b.push),
            clearance: join(FROM, &a.clearance, &b.clearance),
            think_in: join(FROM, &a.think_in, &b.think_in),
            young: join(FROM, &a.young, &b.young),
            swerves: join(FROM, &a.swerves, &b.swerves),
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
