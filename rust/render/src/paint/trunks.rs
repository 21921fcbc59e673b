//! Keeps the pictures of animals out of the trunks of living trees. In the world itself, trees block nobody.

use super::region::Region;
use super::sprite::ramp;
use weald_sim::Vec2;

/// The middle of a body keeps this many tiles from the middle of a grown trunk.
const CLEARANCE: f32 = 0.3;
/// It is never nearer than this share of that.
const BARK: f32 = 0.55;
/// It begins to give way this far ahead of the trunk, and has done so by the time its nose gets there.
const APPROACH: [f32; 2] = [0.95, 0.3];
/// A tree is brushed aside until it has the first growth, and has a whole trunk from the second.
const STOUT: [f32; 2] = [0.15, 0.35];

/// The trunk on each tile of a region, with its clearance.
#[derive(Default)]
pub(super) struct Trunks {
    region: Region,
    tiles: Vec<Option<(Vec2, f32)>>,
}

impl Trunks {
    /// Takes the position and the growth of each tree.
    pub fn place(&mut self, region: Region, trees: impl Iterator<Item = (Vec2, f32)>) {
        self.region = region;
        self.tiles.clear();
        self.tiles.resize(region.area(), None);
        for (position, growth) in trees.filter(|&(_, growth)| growth > STOUT[0]) {
            if let Some(index) = region.index(position.x as u32, position.y as u32) {
                self.tiles[index] = Some((position, CLEARANCE * ramp(STOUT[0], STOUT[1], growth)));
            }
        }
    }

    /// Moves a body's offset from its place, by a share of the way to where it should be drawn. It keeps to the side
    /// of a trunk that `aside` has it on.
    pub fn sidestep(&self, position: Vec2, heading: Vec2, aside: Vec2, share: f32) -> Vec2 {
        if self.tiles.is_empty() {
            return Vec2::ZERO;
        }
        let span = |along: f32| (along as u32).saturating_sub(1)..=along as u32 + 1;
        let near = span(position.y).flat_map(|y| span(position.x).map(move |x| (x, y)));
        let near = near.filter_map(|(x, y)| self.tiles[self.region.index(x, y)?]);
        let across = heading.perp();
        let push = |(trunk, clearance): (Vec2, f32)| {
            let offset = position - trunk;
            let needed = clearance * ramp(APPROACH[0], APPROACH[1], offset.dot(heading).abs());
            let side = (offset + aside).dot(across).signum();
            side * (needed - side * offset.dot(across)).clamp(0.0, 2.0 * needed)
        };
        let wanted = across * near.clone().map(push).sum::<f32>();
        let nearer = aside.lerp(wanted, share);
        let eased = if nearer.abs_diff_eq(wanted, 1e-3) { wanted } else { nearer };
        // One that has turned may be left on a trunk's far side, and then slides round it.
        let slide = |aside: Vec2, (trunk, clearance): (Vec2, f32)| {
            let outward = position + aside - trunk;
            aside + outward.normalize_or_zero() * (BARK * clearance - outward.length()).max(0.0)
        };
        if eased == Vec2::ZERO { eased } else { near.fold(eased, slide) }
    }
}
