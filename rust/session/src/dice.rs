//! Repeatable variety for things that are only drawn. The world's own random streams are never touched.

pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64, x: u32, y: u32) -> Self {
        let mut dice = Self(seed);
        dice.0 = dice.next() ^ (u64::from(x) << 32 | u64::from(y));
        dice.0 = dice.next();
        dice
    }

    /// SplitMix64.
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// From 0 up to 1.
    pub fn roll(&mut self) -> f32 {
        (self.next() >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.roll()
    }

    pub fn chance(&mut self, chance: f32) -> bool {
        self.roll() < chance
    }
}
