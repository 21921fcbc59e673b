//! Seeded chance: keyed dice for the rules, streams for the founding, and a stateless hash for the land.

use super::time::Tick;
use glam::Vec2;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use xxhash_rust::const_xxh3;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// SplitMix64's step.
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// What some dice are thrown for. Each mechanism names its own, so none shifts another's luck.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Purpose(u64);

impl Purpose {
    pub const fn named(name: &str) -> Self {
        Self(const_xxh3::xxh3_64(name.as_bytes()))
    }
}

/// The luck of one thing for one purpose at one tick. It is no state, and no throw depends on who threw first.
#[derive(Clone, Debug)]
pub(crate) struct Dice(u64);

impl Dice {
    /// Each id has a stretch of 2³² throws of its own in one SplitMix64 sequence.
    #[inline]
    pub fn new(seed: u64, purpose: Purpose, id: u32, tick: Tick) -> Self {
        let sequence = mix(mix(seed ^ purpose.0).wrapping_add((tick as u64).wrapping_mul(GOLDEN_RATIO)));
        Self(sequence.wrapping_add((u64::from(id) << 32).wrapping_mul(GOLDEN_RATIO)))
    }
}

impl Dice {
    /// Dice for one of several things that are judged at once, so that their order does not matter.
    pub fn of(&self, id: u32) -> Self {
        Self(mix(self.0 ^ u64::from(id)))
    }
}

impl Chance for Dice {
    #[inline]
    fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        (mix(self.0) >> 32) as u32
    }
}

#[inline]
fn mix(value: u64) -> u64 {
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}

/// A named stream of throws for tick 0. A released world code keeps its founders only while these stay as they are.
#[derive(Clone, Debug)]
pub(crate) struct FoundingDice(ChaCha8Rng);

impl FoundingDice {
    pub fn new(seed: u64, stream: &str) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(xxh3_64(stream.as_bytes()));
        Self(generator)
    }
}

impl Chance for FoundingDice {
    fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }
}

pub(crate) trait Chance {
    fn bits(&mut self) -> u32;

    /// From 0 up to, but not including, 1.
    fn unit(&mut self) -> f32 {
        unit_from(self.bits())
    }

    fn chance(&mut self, chance: f32) -> bool {
        self.unit() < chance
    }

    /// [`chance`](Self::chance) rounds up to steps of one in 17 million, which is too coarse for a rare event.
    fn rare_chance(&mut self, chance: f32) -> bool {
        let roll = u64::from(self.bits()) << 32 | u64::from(self.bits());
        (roll as f64) < f64::from(chance) * u64::MAX as f64
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(count)) >> 32) as u32
    }

    /// Up or down, so that on average nothing is lost.
    fn round(&mut self, amount: f32) -> u32 {
        (amount + self.unit()) as u32
    }

    /// Bell-shaped, with mean 0 and standard deviation 1.
    fn bell(&mut self) -> f32 {
        (self.unit() + self.unit() + self.unit() - 1.5) * 2.0
    }

    fn direction(&mut self) -> Vec2 {
        rotation(self.between(0.0, 360.0))
    }

    /// Uniform over a disc round the origin.
    fn within(&mut self, radius: f32) -> Vec2 {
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

/// Luck that follows from the old, so that one seed does not give two worlds the same weather.
pub(crate) fn new_luck(old: u64, seed: u64) -> u64 {
    xxh3_64_with_seed(&seed.to_le_bytes(), old)
}

/// A point in the square from −1 to 1 that is always the same for one animal.
/// It keeps animals with one goal from converging on one spot.
pub(crate) fn quirk(id: u32) -> Vec2 {
    Vec2::new(unit_from(id.wrapping_mul(0xC13F_A9A9)), unit_from(id.wrapping_mul(0x91E1_0DA5))) * 2.0 - 1.0
}

fn unit_from(bits: u32) -> f32 {
    (bits >> 8) as f32 * (1.0 / (1 << 24) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Chance for std::array::IntoIter<u32, 2> {
        fn bits(&mut self) -> u32 {
            self.next().unwrap()
        }
    }

    #[test]
    fn a_rare_chance_is_not_rounded_up() {
        // This roll is 2.3 in a billion.
        let comes_up = |chance| [10, 0].into_iter().rare_chance(chance);
        assert_eq!([0.0, 2e-9, 3e-9, 1.0].map(comes_up), [false, false, true, true]);
    }

    #[test]
    fn each_part_of_the_key_gives_luck_of_its_own() {
        const THROWS: u32 = 20_000;
        let [first, second] = ["first", "second"].map(Purpose::named);
        let usual = |nth: u32| Dice::new(7, first, nth % 100, (nth / 100).into());
        let later_throw = |nth| {
            let mut dice = usual(nth);
            dice.bits();
            dice
        };
        let neighbours: [(&str, &dyn Fn(u32) -> Dice); 5] = [
            ("seed", &|nth| Dice::new(8, first, nth % 100, (nth / 100).into())),
            ("purpose", &|nth| Dice::new(7, second, nth % 100, (nth / 100).into())),
            ("id", &|nth| Dice::new(7, first, nth % 100 + 1, (nth / 100).into())),
            ("tick", &|nth| usual(nth + 100)),
            ("throw", &later_throw),
        ];
        for (part, neighbour) in neighbours {
            let mut squares = [0_u32; 16];
            for nth in 0..THROWS {
                squares[(usual(nth).below(4) * 4 + neighbour(nth).below(4)) as usize] += 1;
            }
            let even = |count: &u32| count.abs_diff(THROWS / 16) < 140;
            assert!(squares.iter().all(even), "with another {part}: {squares:?}");
        }
    }
}
