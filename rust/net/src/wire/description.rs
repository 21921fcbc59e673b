//! What a server first says of its world, in terms that outlast a change of rules.

use super::{Decoded, Malformed, Region, require};
use serde::{Deserialize, Serialize};
use weald_sim::settings::{Hunting, Species};
use weald_sim::{Activity, Cause, FORMAT_VERSION, RULES_VERSION, Settings, Vec2, World};

/// A world beyond either of these is watched by frames.
const WIDEST_FOLLOWED: u32 = 1024;
const MOST_ANIMALS_FOLLOWED: u64 = 20_000;
const FOCUS_SAMPLE: usize = 1000;
const LONGEST: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Description {
    pub rules: u32,
    pub format: u32,
    /// Whether the server hands out snapshots.
    pub followable: bool,
    /// Text, since JSON would round it.
    pub seed: String,
    /// The seed of the land and its scenery, if that is another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub land_seed: Option<String>,
    pub name: String,
    pub size: u32,
    /// The map's columns and rows, unless they are both `size`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extent: Option<(u32, u32)>,
    /// Whether the server sends layers to a viewer that asks for them.
    #[serde(default)]
    pub layers: bool,
    pub torus: bool,
    /// Amid the animals, which in a vast world may all be in one part of it.
    pub focus: [f32; 2],
    /// A server of the first release does not give it.
    pub month_seconds: Option<u32>,
    pub day_seconds: f32,
    pub night_share: f32,
    pub rocks: bool,
    pub trees: bool,
    pub tiers: bool,
    pub species: Vec<Kind>,
    /// What the numbers in frames stand for.
    pub activities: Vec<String>,
    pub causes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kind {
    name: String,
    /// The female, the male and the young.
    models: [String; 3],
    packs: bool,
    grazing: Option<Plants>,
    hunting: Option<Flesh>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Plants {
    grass: bool,
    tree_reach: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Flesh {
    prey: Vec<String>,
    young_prey: Vec<String>,
    carrion: Vec<String>,
}

impl Description {
    pub fn of(world: &World) -> Self {
        let settings = world.settings();
        let kind = |(name, species): (&String, &Species)| Kind {
            name: name.clone(),
            models: [&species.look.female, &species.look.male, &species.look.young].map(String::clone),
            packs: species.pack.is_some(),
            grazing: (species.grazing.as_ref())
                .map(|diet| Plants { grass: diet.grass, tree_reach: diet.tree_reach }),
            hunting: species.hunting.clone().map(|Hunting { prey, young_prey, carrion, .. }| Flesh {
                prey,
                young_prey,
                carrion,
            }),
        };
        let animals: u64 = (0..=u8::MAX).map(|species| u64::from(world.head_count(species))).sum();
        let sample: Vec<_> = world.animals().take(FOCUS_SAMPLE).map(|animal| animal.position).collect();
        Self {
            rules: RULES_VERSION,
            format: FORMAT_VERSION,
            followable: settings.map.size <= WIDEST_FOLLOWED && animals <= MOST_ANIMALS_FOLLOWED,
            seed: world.seed().to_string(),
            land_seed: (world.land_seed() != world.seed()).then(|| world.land_seed().to_string()),
            name: settings.name.clone(),
            size: settings.map.size,
            extent: Some(world.extent()).filter(|(columns, rows)| columns != rows),
            layers: true,
            torus: settings.map.torus,
            focus: (sample.iter().sum::<Vec2>() / sample.len().max(1) as f32).round().into(),
            month_seconds: Some(settings.climate.month_seconds),
            day_seconds: settings.climate.day_seconds,
            night_share: settings.climate.night_share,
            rocks: settings.map.rocks > 0.0 || !settings.map.walls.is_empty() || world.has_relief(),
            trees: settings.trees.is_some(),
            tiers: settings.tiers.is_some(),
            species: settings.species.iter().map(kind).collect(),
            activities: Activity::ALL.map(|activity| activity.name().to_owned()).into(),
            causes: Cause::ALL.map(|cause| cause.name().to_owned()).into(),
        }
    }

    /// The corners of the whole map, or of as much round the focus as a region holds.
    pub fn opening_view(&self) -> (Vec2, Vec2) {
        let (focus, reach) = (Vec2::from(self.focus), Region::WIDEST_TILES as f32 / 2.0);
        match self.size {
            ..=Region::WIDEST_TILES => (Vec2::ZERO, Vec2::splat(self.size as f32)),
            _ => (focus - reach, focus + reach),
        }
    }

    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a description is plain data")
    }

    pub fn from_json(json: &[u8]) -> Decoded<Self> {
        require(json.len() <= LONGEST, "the description is too long")?;
        let mut read: Self =
            serde_json::from_slice(json).map_err(|_| Malformed("the description is unreadable"))?;
        require(read.species.is_sorted_by(|a, b| a.name < b.name), "the species are not in order of name")?;
        read.seed.parse::<u64>().map_err(|_| Malformed("the seed is no number"))?;
        read.settings()?.check().map_err(|_| Malformed("the description is of an impossible world"))?;
        let fits = |(columns, rows): (u32, u32)| columns.min(rows) > 0 && columns.max(rows) == read.size;
        require(read.extent.is_none_or(fits), "the map's extent does not agree with its size")?;
        read.followable &= read.size <= WIDEST_FOLLOWED;
        Ok(read)
    }

    /// Settings that agree with the description, for code that draws. Whatever it leaves out is borrowed
    /// from the built-in worlds, so no world should be founded on them.
    pub fn settings(&self) -> Decoded<Settings> {
        let built_in: Vec<_> =
            Settings::built_in_names().filter_map(|name| Settings::built_in(name).ok()).collect();
        let like = |wanted: fn(&Species) -> bool| {
            let found =
                built_in.iter().flat_map(|world| world.species.values()).find(|species| wanted(species));
            found.ok_or(Malformed("no built-in species is like this one"))
        };
        let grazer = like(|species| species.grazing.is_some())?;
        let hunter = like(|species| species.hunting.is_some() && species.pack.is_some())?;
        let species = |kind: &Kind| {
            let mut species = hunter.clone();
            species.founders = 0.0;
            [species.look.female, species.look.male, species.look.young] = kind.models.clone();
            species.grazing = grazer.grazing.clone().zip(kind.grazing.clone()).map(|(mut diet, plants)| {
                Plants { grass: diet.grass, tree_reach: diet.tree_reach } = plants;
                diet
            });
            if kind.grazing.is_some() {
                // What stand-ins go by.
                (species.founding_group, species.speed.stroll) = (grazer.founding_group, grazer.speed.stroll);
                species.life.rest_by_day = grazer.life.rest_by_day;
                species.life.rest_by_night = grazer.life.rest_by_night;
            }
            species.pack.take_if(|_| !kind.packs);
            species.hunting = species.hunting.zip(kind.hunting.clone()).map(|(mut diet, flesh)| {
                Flesh { prey: diet.prey, young_prey: diet.young_prey, carrion: diet.carrion } = flesh;
                diet
            });
            (kind.name.clone(), species)
        };
        let mut settings = built_in[0].clone();
        settings.name = self.name.clone();
        (settings.map.size, settings.map.torus) = (self.size, self.torus);
        (settings.climate.day_seconds, settings.climate.night_share) = (self.day_seconds, self.night_share);
        settings.climate.month_seconds = self.month_seconds.unwrap_or(settings.climate.month_seconds);
        settings.map.rocks = self.rocks.into();
        settings.trees = built_in.iter().find_map(|world| world.trees.clone()).filter(|_| self.trees);
        settings.tiers = built_in.iter().find_map(|world| world.tiers.clone()).filter(|_| self.tiers);
        settings.species = self.species.iter().map(species).collect();
        Ok(settings)
    }

    /// One that this version lacks is shown as standing or walking.
    pub(super) fn activity(&self, number: i32) -> Activity {
        let name = self.activities.get(number as usize).map_or("", String::as_str);
        Activity::ALL.into_iter().find(|known| known.name() == name).unwrap_or(Activity::Idle)
    }

    pub(super) fn cause(&self, number: i32) -> Cause {
        let name = self.causes.get(number as usize).map_or("", String::as_str);
        Cause::ALL.into_iter().find(|known| known.name() == name).unwrap_or(Cause::Removed)
    }
}
