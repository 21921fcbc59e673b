//! Where rain runs, and the valleys that it cuts.

use super::Draft;
use super::hills::{Lie, WORKING_HEIGHT};
use crate::tiles::{Cover, NOWHERE, Sheet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::FRAC_1_SQRT_2;

const ROUNDS_OF_EROSION: usize = 3;
/// How far a tile wears down toward the next in one round, for each square root of the land that drains through it.
const WEAR: f32 = 0.035;
/// The river from beyond the map carries the rain of this many tiles.
const INFLOW: f32 = 8000.0;
/// Bumps that are too small to see, and that make streams wind.
const ROUGHNESS: f32 = 0.16;

pub(super) struct Drainage {
    /// Every tile, each after the one that it drains into.
    pub upstream: Vec<u32>,
    /// For each tile, or `NOWHERE` for an outlet.
    pub next: Vec<u32>,
    /// How many tiles' rain passes through each.
    pub flow: Vec<f32>,
}

impl Draft<'_> {
    pub(super) fn erode(&mut self, lie: &Lie) -> Drainage {
        let bumps = self.waves(7, 7.0);
        let bumps = self.sheet.each(|tile| ROUGHNESS * (1.5 + bumps.at(self.sheet.centre(tile))));
        for _ in 0..ROUNDS_OF_EROSION {
            let drainage = self.drain(lie, &bumps);
            for &tile in drainage.upstream.iter().filter(|&&tile| drainage.next[tile as usize] != NOWHERE) {
                let (wear, below) =
                    (WEAR * drainage.flow[tile as usize].sqrt(), drainage.next[tile as usize]);
                self.heights[tile as usize] =
                    (self.heights[tile as usize] + wear * self.heights[below as usize]) / (1.0 + wear);
            }
            self.heights = self.sheet.blurred(&self.sheet.blurred(&self.heights));
        }
        let drainage = self.drain(lie, &bumps);
        let stretch = self.rules.relief * self.scale / WORKING_HEIGHT;
        for (height, cover) in self.heights.iter_mut().zip(&self.cover) {
            *height *= if *cover == Cover::Sea { 0.0 } else { stretch };
        }
        drainage
    }

    /// Climbs from the outlets, always at the lowest tile reached. So water leaves a hollow by its lowest pass.
    fn drain(&self, lie: &Lie, bumps: &[f32]) -> Drainage {
        let sheet = self.sheet;
        let heights = sheet.each(|tile| self.heights[tile].max(0.0) + bumps[tile].max(0.0));
        // The bits of a positive number rise with it.
        let entry = |tile: usize| Reverse(u64::from(heights[tile].to_bits()) << 32 | tile as u64);
        let mut waiting: BinaryHeap<_> = lie.outlets.iter().map(|&tile| entry(tile)).collect();
        let (mut next, mut upstream) = (vec![NOWHERE; sheet.len()], Vec::with_capacity(sheet.len()));
        let (mut is_reached, mut is_drained) = (vec![false; sheet.len()], vec![false; sheet.len()]);
        lie.outlets.iter().for_each(|&tile| is_reached[tile] = true);
        while let Some(Reverse(lowest)) = waiting.pop() {
            let (tile, mut steepest) = (lowest as u32 as usize, 0.0);
            for (step, other) in Sheet::STEPS.into_iter().zip(sheet.neighbours(tile)) {
                let Some(other) = other else { continue };
                let shortness = if step.length_squared() == 1 { 1.0 } else { FRAC_1_SQRT_2 };
                let fall = (heights[tile] - heights[other]) * shortness;
                if !std::mem::replace(&mut is_reached[other], true) {
                    next[other] = tile as u32;
                    waiting.push(entry(other));
                } else if is_drained[other] && fall > steepest && next[tile] != NOWHERE {
                    (next[tile], steepest) = (other as u32, fall);
                }
            }
            is_drained[tile] = true;
            upstream.push(tile as u32);
        }
        let mut flow = vec![1.0; sheet.len()];
        lie.inlet.into_iter().for_each(|inlet| flow[inlet] += INFLOW * self.scale * self.scale);
        for &tile in upstream.iter().rev().filter(|&&tile| next[tile as usize] != NOWHERE) {
            flow[next[tile as usize] as usize] += flow[tile as usize];
        }
        Drainage { upstream, next, flow }
    }
}
