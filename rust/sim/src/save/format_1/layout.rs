//! A save's contents as format 1 lays them out. Never change these. The public types among them are
//! released, so they cannot change either.

use super::settings::Settings;
use crate::save::parts::{Write, Writer, write_each, written};
use crate::state::{Tally, Traits};
use crate::units::{Activity, Cause, Motive, Sex};
use glam::Vec2;
use serde::Deserialize;

/// Structs whose fields became parts of the same names.
macro_rules! frozen {
    ($($type:ident { $($field:ident: $field_type:ty),* $(,)? })*) => {$(
        #[derive(Deserialize)]
        pub struct $type { $(pub $field: $field_type),* }

        written!($type { $($field),* });
    )*};
}

frozen! {
    Journal { founding: Settings, founded_under: u32, exact_since: u64, log: Vec<LoggedCommand> }
    LoggedCommand { tick: u64, command: Command }
    Placement {
        species: u8, at: Vec2, heading: Vec2, sex: Sex, age_months: Option<f32>, hunger: f32, thirst: f32,
        weariness: f32, joins: Option<u32>, remembers_water: Option<Vec2>, remembers_food: Option<Vec2>,
    }
    State {
        settings: Settings, seed: u64, tick: i64, counters: Counters, weather: Weather, pasture: Pasture,
        woods: Woods, populations: Vec<Population>, controller_dice: Dropped<Vec<Dice>>, brain: Option<Vec<f32>>,
        carcasses: Vec<Carcass>, chases: Vec<Chase>, far: Far, ledger: Ledger,
    }
    Counters { last_animal: u32, last_group: u32 }
    Ledger { founded: i128, lost: i128 }
    Weather { growth: f32, spell: f32, dice: Dropped<Dice> }
    Pasture {
        sunlight: i64, tallest: i64, forest: i64, bare_at: Vec<Vec<i64>>, tiered: bool, shed: i128,
        shaded: Vec<bool>, inflow_correction: i128,
    }
    Woods { side: u32, sites: Vec<Option<Tree>>, dice: Dropped<Dice>, inflow: i128, lost: i128 }
    Tree { planted: i64, growth: f32, leaves: i64, died: Option<i64> }
    Animal {
        sex: Sex, born: i64, mother: Option<u32>, father: Option<u32>, traits: Traits, group: u32,
        reserve: i64, charged: i64, flesh: i64, stature: f32, upkeep: i64, capacity: i64, sated: i64,
        burn: i64, starving_since: Option<i64>, weariness: f32, drank: i64, mated: i64, next_month: i64,
        pregnancy: Option<Pregnancy>, wound: Option<Wound>, dead: bool, activity: Activity, motive: Motive,
        focus: Focus, spurned: Option<u32>, tired_until: i64, anchor: (Vec2, i64), recall: Recall,
        memory: Memory,
    }
    Pregnancy { due: i64, father: Option<u32>, father_traits: Traits, litter: u32, energy: i64 }
    Wound { ends: i64, fatal: Option<Cause> }
    Meal { carcass: u32, last_progress: i64, arrived: bool, ate: bool, shifting: u32 }
    Recall { water: Option<Vec2>, food: Option<Vec2>, crumbs: [Vec2; 6], dropped: u8 }
    Notes {
        until: i64, routine: Routine, bites_left: u32, chews_until: i64, may_dodge_from: i64,
        starving: bool, route: Route,
    }
    Route { detour: Option<Detour>, given_up: Option<(Motive, i64)> }
    Detour { motive: Motive, hit: Vec2, since: i64, goes_left: bool, left_of_line: bool, strayed: bool }
    Cues {
        registers: [f32; 4], aim: Pointer, pace: Pace, wall: Option<(Pointer, Vec2)>, since: i64, bites: u8,
        last_bite: i64, shortfalls: [u8; 17],
    }
    Pack {
        id: u32, members: Vec<u32>, home: Vec2, settled: bool, pair: Option<(u32, u32)>, truce_until: i64,
    }
    Carcass {
        id: u32, species: u8, sex: Sex, position: Vec2, heading: Vec2, growth: f32, cause: Cause, died: i64,
        claimed_by: Option<u32>, meat: i64, whole: i64,
    }
    Chase {
        prey: u32, prey_position: Vec2, begun_by: u32, hunter_species: u8, lunges: u32, next_lunge: i64,
        closest: f32, last_progress: i64,
    }
    Far {
        side: u32, patches: Vec<Patch>, records: Vec<Record>, heads: Vec<u64>, unfolded: Vec<u32>,
        lines: Vec<Line>, dice: Dropped<Dice>, folds: u64, rebuilds: u64, inflow: i128, shed: i128,
    }
    Patch { richness: u32, cover: u8, grass: i64, sunlit: i64 }
    Record {
        count: u32, young: u32, growing: u32, growth: f32, unborn: u32, mated: i64, energy: i64,
        mean: Traits, spread: Traits,
    }
    Line { founder: u32, members: Vec<u32> }
}

/// Enums without data, each as the number of its variant.
type Routine = u32;
type Pace = u32;
type Pointer = u32;

/// A ChaCha generator's key, stream and position.
type Dice = ([u8; 32], u64, u128);

/// What is read past, and becomes no part.
#[derive(Deserialize)]
pub struct Dropped<T>(T);

#[derive(Deserialize)]
pub enum Command {
    Set(Vec<(String, String)>),
    Scare { at: Vec2, radius: f32 },
    Remove { id: u32 },
    Release { species: u8, at: Vec2, count: u32 },
    Place(Placement),
    LayCarcass { species: u8, at: Vec2 },
    Shepherd { id: u32 },
    LetGo { id: u32 },
}

written! { enum Command {
    Set { 0: changes },
    Scare { at: at, radius: radius },
    Remove { id: id },
    Release { species: species, at: at, count: count },
    Place { 0: placement },
    LayCarcass { species: species, at: at },
    Shepherd { id: id },
    LetGo { id: id }
} }

#[derive(Deserialize)]
pub enum Focus {
    Nothing,
    Grass(Vec2),
    Tree(u32),
    Water(Vec2),
    Quarry(u8, u32),
    Meal(Meal),
}

written! { enum Focus {
    Nothing {}, Grass { 0: spot }, Tree { 0: site }, Water { 0: spot }, Quarry { 0: species, 1: id }, Meal { 0: meal }
} }

#[derive(Deserialize)]
pub enum Memory {
    Written(Notes),
    Neural(Cues),
}

written! { enum Memory { Written { 0: notes }, Neural { 0: cues } } }

#[derive(Deserialize)]
pub struct Population {
    pub ids: Vec<u32>,
    pub animals: Vec<Animal>,
    pub blocks: Vec<Block>,
    pub bodies: u32,
    pub packs: Vec<Pack>,
    pub tally: Tally,
    pub intake: Vec<u64>,
    _life_and_combat_dice: [Dice; 2],
}

/// Eight bodies. Each vector is all eight of x, and then all eight of y.
#[derive(Deserialize)]
pub struct Block {
    pub position: [[f32; 8]; 2],
    pub heading: [[f32; 8]; 2],
    pub goal: [[f32; 8]; 2],
    pub speed: [f32; 8],
    pub turn: [[f32; 8]; 2],
    pub veer: [f32; 8],
    pub push: [[f32; 8]; 2],
    pub clearance: [f32; 8],
    pub think_in: [u8; 8],
    pub young: [bool; 8],
    pub swerves: [bool; 8],
}
