//! The settings that a whole world shares.

use super::Species;
use super::schema::sections;
use std::collections::BTreeMap;

sections! {
    /// A world file. Distances are in tiles, times in seconds or months of normal speed,
    /// and energy in units whose only meaning is their ratio to each other.
    Settings {
        /// What the world is called.
        name: String,
        /// The land.
        map: Map,
        /// Days, seasons and weather.
        climate: Climate,
        /// What grazers eat.
        grass: Grass,
        /// How all animals steer.
        motion: Motion,
        /// What becomes of the dead.
        carcasses: Carcasses,
        /// The animals.
        species: BTreeMap<String, Species>,
    }

    Map {
        /// Tiles along each side.
        size: u32 = 8..=8192,
        /// Whether opposite edges join.
        torus: bool,
        /// About what share of the land is forest.
        forest: f32 = 0.0..=1.0,
        /// About what share of the land is bare dirt.
        clearings: f32 = 0.0..=1.0,
        /// Ponds per 16×16 tiles.
        ponds: f32 = 0.0..=1.0,
    }

    Climate {
        /// Length of a day and its night.
        day_seconds: f32 = 10.0..=100000.0,
        /// The part of it that is night.
        night_share: f32 = 0.0..=1.0,
        /// How far plant growth rises in July and falls in January, as a share of its mean.
        seasons: f32 = 0.0..=1.0,
        /// How far a year's plant growth can stray from the mean, as a share of it.
        weather: f32 = 0.0..=1.0,
        /// The chance that a good or bad spell goes on for another year.
        weather_persistence: f32 = 0.0..=1.0,
        /// The most that plant growth changes from one year to the next, as a share of its mean.
        weather_step: f32 = 0.0..=2.0,
    }

    Grass {
        /// Energy that the sun adds to a tile of meadow in an average month.
        growth: f32 = 0.0..=10000.0,
        /// The most energy that a tile of meadow holds.
        capacity: f32 = 1.0..=100000.0,
        /// Growth and capacity under trees, as a share of a meadow's.
        forest_share: f32 = 0.0..=1.0,
    }

    Motion {
        /// Degrees a second that a calm animal can turn.
        turn_calm: f32 = 10.0..=1350.0,
        /// The same for an animal with a goal.
        turn_with_goal: f32 = 10.0..=1350.0,
        /// The same in flight or in a chase.
        turn_in_panic: f32 = 10.0..=1350.0,
        /// Moving animals ease away from their own kind within this distance.
        personal_space: f32 = 0.0..=2.0,
        /// The fastest that they ease away, in tiles a second.
        push_speed: f32 = 0.0..=2.0,
        /// They steer round their own kind this far ahead.
        look_ahead: f32 = 0.0..=4.0,
        /// An animal that moves this long without leaving one spot takes a rest.
        milling_seconds: f32 = 1.0..=1000.0,
    }

    Carcasses {
        /// How long a carcass lies before it is gone.
        last_months: f32 = 0.05..=24.0,
        /// The share of a body that can be eaten when the animal was not killed for food.
        carrion_share: f32 = 0.0..=1.0,
    }
}
