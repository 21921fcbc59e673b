//! Shows the animals that a tiered world does not simulate in full. All of it is derived from the world, and
//! none of it is written back.

mod range;
pub(crate) mod routine;
pub(crate) mod stand_in;
mod strays;

pub use stand_in::StandIn;
pub(crate) use strays::Strays;
pub use weald_net::DensityMap;

use crate::Scene;
use weald_sim::World;

/// Patches along each side of the map.
fn patches_a_side(world: &(impl Scene + ?Sized)) -> u32 {
    world.settings().map.size.div_ceil(World::PATCH)
}
