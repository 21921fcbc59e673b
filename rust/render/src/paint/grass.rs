//! The grass near the view, on the playback's clock.

use super::region::Region;
use weald_session::{Scene, Showing};
use weald_sim::{Ground, Vec2};

/// A bite sinks in over about this many ticks, so that the grass shrinks instead of blinking.
const EASE_TICKS: f64 = 8.0;
/// Wide regions are read less often, to average at most this many tiles a frame.
const TILES_PER_FRAME: usize = 2048;

#[derive(Default)]
pub(super) struct Grass {
    region: Region,
    /// What is drawn, row by row: 0 is bare, 255 is full.
    pub texels: Vec<u8>,
    levels: Vec<f32>,
    targets: Vec<f32>,
    /// The world runs ahead of the picture, so a reading waits here until its tick is shown.
    reading: Vec<f32>,
    reading_tick: u64,
    waiting: bool,
    frames_since_reading: usize,
    time: f64,
}

impl Grass {
    /// Says whether the texels changed.
    pub fn update(&mut self, playback: &Showing, region: Region) -> bool {
        let (world, time) = (playback.world(), playback.time());
        let elapsed = time - std::mem::replace(&mut self.time, time);
        let moved = region != self.region;
        if moved {
            self.move_to(world, region);
        }
        self.release(time);
        self.frames_since_reading += 1;
        let due = self.frames_since_reading * TILES_PER_FRAME >= region.area() || time == world.tick() as f64;
        if due && !self.waiting && self.reading_tick != world.tick() {
            self.read(world);
            self.release(time);
        }

        let share = (elapsed / EASE_TICKS).clamp(0.0, 1.0) as f32;
        let mut changed = moved;
        for ((level, target), texel) in self.levels.iter_mut().zip(&self.targets).zip(&mut self.texels) {
            *level += (target - *level) * share;
            let byte = (*level * 255.0 + 0.5) as u8;
            changed |= std::mem::replace(texel, byte) != byte;
        }
        changed
    }

    pub fn level(&self, position: Vec2) -> f32 {
        self.region.index(position.x as u32, position.y as u32).map_or(0.0, |index| self.levels[index])
    }

    /// Tiles that stay in the region keep what they show; the others, still off screen, start from the world.
    fn move_to(&mut self, world: &dyn Scene, region: Region) {
        let old = std::mem::replace(&mut self.region, region);
        self.read(world);
        for values in [&mut self.levels, &mut self.targets] {
            let tiles = region.tiles().zip(&self.reading);
            *values =
                tiles.map(|((x, y), &read)| old.index(x, y).map_or(read, |index| values[index])).collect();
        }
        self.texels.resize(region.area(), 0);
    }

    fn read(&mut self, world: &dyn Scene) {
        let (columns, rows) = world.extent();
        self.reading.clear();
        self.reading.extend(self.region.tiles().map(|(x, y)| {
            let (x, y) = (x.min(columns - 1), y.min(rows - 1));
            let grass = world.grass(x, y);
            // Nothing grows in ponds or on dirt, but their tiles must not make their neighbours look grazed.
            if grass == 0.0 && matches!(world.ground(x, y), Ground::Water | Ground::Dirt | Ground::Rock) {
                0.7
            } else {
                grass
            }
        }));
        (self.reading_tick, self.waiting, self.frames_since_reading) = (world.tick(), true, 0);
    }

    fn release(&mut self, time: f64) {
        if self.waiting && self.reading_tick as f64 <= time {
            self.targets.clone_from(&self.reading);
            self.waiting = false;
        }
    }
}
