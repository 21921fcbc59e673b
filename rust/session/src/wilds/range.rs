//! The ground that one herd of stand-ins keeps to.

use crate::Scene;
use crate::dice::Dice;
use weald_sim::{Ground, Vec2, World};

/// A disc with no water or rock in it, so that any straight walk within it is on land.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    pub centre: Vec2,
    pub radius: f32,
}

impl Range {
    pub const WIDEST: f32 = 6.0;
    const ROOMY: f32 = 4.5;
    const TRIES: usize = 24;
    /// Water and rock reach no further than this from the middle of a tile of theirs.
    const BANK: f32 = 1.5;

    /// It keeps this far from the centre of any range that it shuns.
    const BERTH: f32 = 3.5;

    /// Its centre is in the patch. There is none in a patch that is all water.
    pub fn find(
        world: &(impl Scene + ?Sized),
        column: u32,
        row: u32,
        mut dice: Dice,
        shunned: &[Self],
    ) -> Option<Self> {
        let corner = Vec2::new(column as f32, row as f32) * World::PATCH as f32;
        let size = (world.settings().map.size as f32 - corner).min(Vec2::splat(World::PATCH as f32));
        let mut best = Self { centre: corner, radius: 0.0 };
        for _ in 0..Self::TRIES {
            let mut tried = Self::around(world, corner + size * Vec2::new(dice.roll(), dice.roll()));
            for other in shunned {
                tried.radius = tried.radius.min((other.centre.distance(tried.centre) - Self::BERTH).max(1.0));
            }
            best = if tried.radius > best.radius { tried } else { best };
            if best.radius >= Self::ROOMY {
                break;
            }
        }
        (best.radius > 0.0).then_some(best)
    }

    fn around(world: &(impl Scene + ?Sized), centre: Vec2) -> Self {
        let size = world.settings().map.size;
        let mut radius = centre.min(size as f32 - centre).min_element().min(Self::WIDEST);
        let reach = radius + Self::BANK;
        let line = |along: f32| (along - reach) as u32..((along + reach) as u32 + 1).min(size);
        for (x, y) in line(centre.y).flat_map(|y| line(centre.x).map(move |x| (x, y))) {
            if matches!(world.ground(x, y), Ground::Water | Ground::Rock) {
                radius = radius.min(centre.distance(Vec2::new(x as f32, y as f32) + 0.5) - Self::BANK);
            }
        }
        Self { centre, radius }
    }
}
