//! Seeded chance: streams for the rules, and a stateless hash for the land.

use glam::Vec2;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// One named stream of a world's randomness. Drawing from one never shifts another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64, stream: &str) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(xxh3_64(stream.as_bytes()));
        Self(generator)
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        unit_from(self.0.next_u32())
    }

    pub fn chance(&mut self, chance: f32) -> bool {
        self.unit() < chance
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(count)) >> 32) as u32
    }

    /// Up or down, so that on average nothing is lost.
    pub fn round(&mut self, amount: f32) -> u32 {
        (amount + self.unit()) as u32
    }

    /// Bell-shaped, with mean 0 and standard deviation 1.
    pub fn bell(&mut self) -> f32 {
        (self.unit() + self.unit() + self.unit() - 1.5) * 2.0
    }

    pub fn direction(&mut self) -> Vec2 {
        rotation(self.between(0.0, 360.0))
    }

    /// Uniform over a disc round the origin.
    pub fn within(&mut self, radius: f32) -> Vec2 {
        self.direction() * radius * self.unit().sqrt()
    }
}

/// The unit vector that turns another by this angle under [`Vec2::rotate`].
pub(crate) fn rotation(degrees: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    Vec2::new(cos, sin)
}

/// A value from 0 to 1 that depends only on its arguments.
pub(crate) fn hashed(seed: u64, key: [u32; 3]) -> f32 {
    unit_from(xxh3_64_with_seed(key.map(u32::to_le_bytes).as_flattened(), seed) as u32)
}

/// A point in the square from −1 to 1 that is always the same for one animal.
/// It keeps animals with one goal from converging on one spot.
pub(crate) fn quirk(id: u32) -> Vec2 {
    Vec2::new(unit_from(id.wrapping_mul(0xC13F_A9A9)), unit_from(id.wrapping_mul(0x91E1_0DA5))) * 2.0 - 1.0
}

fn unit_from(bits: u32) -> f32 {
    (bits >> 8) as f32 * (1.0 / (1 << 24) as f32)
}
