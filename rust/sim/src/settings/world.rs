//! The settings that a whole world shares.

use super::schema::sections;
use super::{BrainText, LayersText, Lichen, Saplings, Schedule, Snow, Species};
use crate::units::time::Tempo;
use std::collections::BTreeMap;

sections! {
    /// A world file. Distances are in tiles, times in seconds or months of normal speed,
    /// and energy in units whose only meaning is their ratio to each other.
    Settings {
        /// What the world is called.
        name: String,
        /// What thinks for every neural species: "built-in", "ungated", "bred", or a brain file in Base64, which --brain FILE puts here.
        brain: BrainText,
        /// The land.
        map: Map,
        /// With this table the land has hills, rivers, lakes and coasts. Without it the map is flat, with ponds.
        land: Option<Landscape>,
        /// Days, seasons and weather.
        climate: Climate,
        /// What grazers eat.
        grass: Grass,
        /// With this table trees live: they seed, shade the grass, are browsed and die. Without it they are scenery.
        trees: Option<Trees>,
        /// With this table young trees grow only as their leaves allow, and browsing cuts them back. It needs `trees`.
        saplings: Option<Saplings>,
        /// With this table a slow plant grows among the grass, and whatever eats grass eats it too.
        lichen: Option<Lichen>,
        /// How all animals steer.
        motion: Motion,
        /// What becomes of the dead.
        carcasses: Carcasses,
        /// With this table only the land round a wandering point is simulated in full.
        tiers: Option<Tiers>,
        /// With this table winters are cold, and keeping warm costs energy.
        winter: Option<Winter>,
        /// With this table snow falls, buries food and slows animals. A winter with more of it is also colder.
        snow: Option<Snow>,
        /// A run stops when it passes one of these, before it exhausts the machine. They never trim a population.
        #[serde(default)]
        limits: Limits,
        /// The animals.
        species: BTreeMap<String, Species>,
        /// Releases, culls and other things that are done to this world, each at its time.
        #[serde(default, skip_serializing_if = "Schedule::is_empty")]
        schedule: Schedule,
    }

    Map {
        /// Tiles along each side, or along the longer one.
        size: u32 = 8..=8192,
        /// The seed of the land alone, which holds it still while luck varies. Without it, the world's own seed.
        #[serde(default, skip_serializing_if = "Option::is_none", with = "super::seed")]
        seed: Option<u64>,
        /// Whether opposite edges join.
        torus: bool,
        /// About what share of the land is forest.
        forest: f32 = 0.0..=1.0,
        /// About what share of the land is bare dirt.
        clearings: f32 = 0.0..=1.0,
        /// How far those two shares differ between regions, which are a few hundred tiles across.
        variety: f32 = 0.0..=1.0,
        /// Ponds per 16×16 tiles. With `land`, how closely ponds dot the ground that is far from other water.
        ponds: f32 = 0.0..=1.0,
        /// Ridges of rock per 16×16 tiles, where a pond leaves room. Only a flat map has them.
        rocks: f32 = 0.0..=1.0,
        /// Straight walls of rock, one tile thick, each as [x1, y1, x2, y2].
        walls: Vec<[f32; 4]> = 0.0..=8192.0,
        /// More ponds, each as [x, y, radius].
        pools: Vec<[f32; 3]> = 0.0..=8192.0,
        /// Circles of meadow, each as [x, y, radius].
        meadows: Vec<[f32; 3]> = 0.0..=8192.0,
        /// Circles of forest, each as [x, y, radius].
        groves: Vec<[f32; 3]> = 0.0..=8192.0,
        /// The cover and height of every tile, as `weald import` writes them. When it is empty, the seed makes the land.
        #[serde(default)]
        layers: LayersText,
    }

    Landscape {
        /// The map's width as a multiple of its height. `map.size` is the longer side.
        #[serde(default = "one")]
        proportions: f32 = 0.1..=10.0,
        /// About how many tiles the hills rise.
        #[serde(default = "usual_relief")]
        relief: f32 = 0.0..=40.0,
        /// How much of the hillsides breaks into cliffs.
        #[serde(default = "half")]
        cliffs: f32 = 0.0..=1.0,
        /// How many streams there are, and how wide the rivers grow.
        #[serde(default = "half")]
        rivers: f32 = 0.0..=1.0,
        /// How many lakes there are.
        #[serde(default = "half")]
        lakes: f32 = 0.0..=1.0,
        /// How much of the low ground by fresh water is marsh.
        #[serde(default = "half")]
        marsh: f32 = 0.0..=1.0,
        /// About what share of the map is sea.
        #[serde(default)]
        sea: f32 = 0.0..=0.9,
        /// With 0 the sea lies along one coast, and with 1 it lies all round.
        #[serde(default)]
        island: f32 = 0.0..=1.0,
    }

    Climate {
        /// Length of a month. Animals move by the second and live by the month, so a longer one gives them more time to act.
        #[serde(default = "usual_month_seconds")]
        month_seconds: u32 = 10..=600,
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

    Trees {
        /// Energy that the sun adds to a grown tree's leaves in an average month.
        growth: f32 = 0.0..=10000.0,
        /// The most energy that its leaves hold.
        capacity: f32 = 1.0..=100000.0,
        /// Age at which a tree has its full size. From half of that it seeds, and shades its 2×2 tiles.
        grown_years: f32 = 0.1..=1000.0,
        /// Age from which it may die of age. On average it then lives a third as long again.
        old_years: f32 = 0.1..=10000.0,
        /// The monthly chance that a tree in full leaf drops a seed that would take on free forest ground.
        seeding: f32 = 0.0..=1.0,
        /// How far a seed falls.
        seed_range: f32 = 2.0..=64.0,
        /// The share of seeds that take on meadow.
        meadow_share: f32 = 0.0..=1.0,
        /// The monthly chance that a sapling dies with canopy all round it.
        shade_risk: f32 = 0.0..=1.0,
        /// The monthly chance that a sapling dies when stripped of its leaves.
        browsing_risk: f32 = 0.0..=1.0,
        /// How long a dead tree stands, and keeps seeds from its place.
        snag_years: f32 = 0.0..=100.0,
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

    Tiers {
        /// Animals within this distance of the wanderer live in full. Beyond it they hold their places.
        active: f32 = 1.0..=256.0,
        /// A patch of 32×32 tiles that is further than this from the wanderer folds into records.
        fold: f32 = 1.0..=512.0,
        /// How far the wanderer may roam from the middle of the map, each way.
        reach: f32 = 1.0..=4096.0,
        /// Its mean speed, in tiles a second.
        speed: f32 = 0.01..=20.0,
        /// The most family lines that can be shepherded at once.
        lines: u32 = 0..=3,
        /// The most living members of one line.
        line_members: u32 = 1..=100,
        /// Animals within this distance of a shepherded one live in full.
        escort: f32 = 1.0..=64.0,
        /// The coarse tiers take their rates from a small piece of this world that is first run in full for this long.
        #[serde(default = "usual_trial_years")]
        trial_years: u32 = 1..=100,
    }

    Winter {
        /// The month in which the cold sets in. 1 is January.
        first_month: u32 = 1..=12,
        /// How many months it lasts.
        months: u32 = 1..=12,
        /// What an adult burns to keep warm, as a share of its upkeep. The young lose more for their size.
        cold: f32 = 0.0..=10.0,
    }

    Limits {
        /// The most animals in full detail. Each takes about 700 bytes.
        animals: u32 = 1..=4000000000u32,
        /// The most animals of one species on one tile. A tick slows with the square of this.
        per_tile: u32 = 1..=4000000000u32,
    }

    Carcasses {
        /// How long a carcass lies before it is gone.
        last_months: f32 = 0.05..=24.0,
        /// The share of a body that can be eaten when the animal was not killed for food.
        carrion_share: f32 = 0.0..=1.0,
    }
}

fn usual_month_seconds() -> u32 {
    Tempo::USUAL_SECONDS
}

fn usual_trial_years() -> u32 {
    20
}

fn one() -> f32 {
    1.0
}

fn half() -> f32 {
    0.5
}

fn usual_relief() -> f32 {
    9.0
}

impl Default for Limits {
    fn default() -> Self {
        Self { animals: 2_000_000, per_tile: 300 }
    }
}
