//! All that the first release could read of a world, as lines of `subject: facts`.
//!
//! The committed readings were written by this code, so a line's form never changes. It names each field,
//! so that fields added since do not show.

use std::collections::BTreeMap;
use std::path::Path;
use weald_sim::{AnimalDetails, Census, Command, Settings, Traits, Vec2, World};
use xxhash_rust::xxh3::xxh3_64;

/// A wider map is read at this many places along each side.
const MOST_TILES: u32 = 48;
const MOST_PATCHES: u32 = 8;
const SETTING: &str = "setting ";
const OPTIONAL_TABLES: [&str; 2] = ["trees", "tiers"];
const OPTIONAL_SPECIES_TABLES: [&str; 8] =
    ["drinking", "grazing", "hunting", "fleeing", "herd", "pack", "sleeping", "wayfinding"];

#[derive(Debug, Default, PartialEq)]
pub struct Reading(pub BTreeMap<String, String>);

/// Spells out some fields of a value, each as `name value`.
macro_rules! fields {
    ($value:expr; $($field:ident),+) => {
        [$(format!("{} {:?}", stringify!($field), $value.$field)),+].join(", ")
    };
}

impl Reading {
    /// What a code or a world file fixes: the settings, the land and the founders.
    pub fn of_founding(world: &World) -> Self {
        let mut reading = Self::default();
        reading.note("world", format!("seed {}, tick {}", world.seed(), world.tick()));
        reading.note_settings(world);
        reading.note_land(world);
        reading.note_animals(world);
        reading.note_tiers(world);
        reading
    }

    pub fn of(world: &World) -> Self {
        let mut reading = Self::of_founding(world);
        reading.note("code", format!("{:?}", world.code().ok().map(|code| code.to_string())));
        reading.note("energy", fields!(world.audit_energy(); inflow, stored, lost));
        let flow = world.energy_flow();
        reading.note("sunlight", fields!(flow; sun_to_grass, sun_to_trees));
        for (species, intake) in flow.species.iter().enumerate() {
            reading.note(format!("intake {species}"), fields!(intake; grass, trees, flesh));
        }
        for carcass in world.carcasses() {
            let (at, heading) = (point(carcass.position), point(carcass.heading));
            let rest = fields!(carcass; species, sex, growth, cause, died, meat, decay);
            reading.note(format!("carcass {:5}", carcass.id), format!("at {at}, heading {heading}, {rest}"));
        }
        for (place, entry) in world.log().iter().enumerate() {
            reading.note(
                format!("command {place:2}"),
                format!("tick {}, {}", entry.tick, command(&entry.command)),
            );
        }
        reading.note_census(&world.census());
        reading
    }

    pub fn note(&mut self, subject: impl Into<String>, facts: String) {
        let subject = subject.into();
        assert!(self.0.insert(subject.clone(), facts).is_none(), "there is more than one {subject}");
    }

    pub fn note_census(&mut self, census: &Census) {
        let subject = format!("census {:6}", census.tick);
        self.note(&subject, fields!(census; grass, weather));
        for (species, kind) in census.species.iter().enumerate() {
            let facts = [
                fields!(kind; count, mature_females, mature_males, mean_hunger, mean_age_months, packs, breeding_packs),
                traits(kind.mean_traits),
                fields!(kind.tally; births, released, deaths, hunts, kills, eaten),
            ];
            self.note(format!("{subject} species {species}"), facts.join(", "));
        }
    }

    /// Settings that have been added since the release are no difference.
    pub fn differences_from(&self, released: &Self) -> Vec<String> {
        let changed = released.0.iter().filter(|&(subject, then)| self.0.get(subject) != Some(then));
        let changed = changed.map(|(subject, then)| {
            format!("{subject}\n  was: {then}\n   is: {}", self.0.get(subject).map_or("gone", String::as_str))
        });
        let added = self
            .0
            .keys()
            .filter(|subject| !released.0.contains_key(*subject) && !subject.starts_with(SETTING));
        changed.chain(added.map(|subject| format!("{subject} was not there"))).collect()
    }

    pub fn from_file(path: &Path) -> Self {
        let text =
            std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let lines = text.lines().map(|line| line.split_once(": ").expect("a line has a subject"));
        Self(lines.map(|(subject, facts)| (subject.to_owned(), facts.to_owned())).collect())
    }

    pub fn assert_as_released(&self, path: &Path) {
        let differences = self.differences_from(&Self::from_file(path));
        let first = differences[..differences.len().min(8)].join("\n");
        assert!(differences.is_empty(), "{}: {} differences\n{first}", path.display(), differences.len());
    }

    fn note_settings(&mut self, world: &World) {
        self.note("species", world.species_names().collect::<Vec<_>>().join(", "));
        let (present, founding) = (flattened(world.settings()), flattened(world.founding_settings()));
        for (key, value) in founding.into_iter().filter(|(key, value)| present.get(key) != Some(value)) {
            self.note(format!("founded with {key}"), value);
        }
        for (key, value) in present {
            self.note(format!("{SETTING}{key}"), value);
        }
    }

    fn note_land(&mut self, world: &World) {
        let places = spread(world.settings().map.size, MOST_TILES);
        for &y in &places {
            let row = |read: &dyn Fn(u32) -> String| places.iter().map(|&x| read(x)).collect::<String>();
            let centre = |x: u32| Vec2::new(x as f32, y as f32) + 0.5;
            self.note(format!("ground {y:4}"), row(&|x| format!("{:?}", world.ground(x, y))[..1].to_owned()));
            self.note(format!("grass {y:4}"), row(&|x| format!("{:4.0}", 999.0 * world.grass(x, y))));
            let edges =
                |x| format!("{:.3} {:.3} ", world.shore_distance(centre(x)), world.rock_distance(centre(x)));
            self.note(format!("shores and rock {y:4}"), digest(&row(&edges)));
        }
        for tree in world.trees() {
            let facts = format!("at {}, {}", point(tree.position), fields!(tree; growth, foliage, dead));
            self.note(format!("tree {:5}", tree.id), facts);
        }
    }

    fn note_animals(&mut self, world: &World) {
        let heads = (0..).zip(world.species_names()).map(|(species, _)| world.head_count(species));
        self.note("heads", format!("{:?}", heads.collect::<Vec<_>>()));
        for view in world.animals() {
            let details = world.inspect(view.id).expect("a living animal can be inspected");
            assert_eq!(details.view, view);
            self.note(format!("animal {:5}", view.id), animal(details));
        }
        for territory in world.territories() {
            let facts =
                format!("at {}, {}", point(territory.centre), fields!(territory; species, radius, members));
            self.note(format!("territory {:5}", territory.pack), facts);
        }
    }

    fn note_tiers(&mut self, world: &World) {
        let (Some(tiers), Some(wanderer)) = (world.tiers(), world.wanderer()) else { return };
        self.note("tiers", fields!(tiers; active, distant, far, folds, rebuilds));
        self.note("wanderer", point(wanderer));
        for (founder, mut living) in world.shepherded() {
            living.sort_unstable();
            self.note(format!("line {founder:5}"), format!("{living:?}"));
        }
        let places = spread(world.settings().map.size.div_ceil(World::PATCH), MOST_PATCHES);
        for (column, row) in places.iter().flat_map(|&column| places.iter().map(move |&row| (column, row))) {
            let patch = world.patch(column, row).expect("the patch is on the map");
            self.note(format!("patch {column} {row}"), fields!(patch; folded, forest, fertility, grass));
            for (species, name) in (0..).zip(world.species_names()) {
                if let Some(record) = world.record(column, row, species) {
                    let (mean, spread) = (traits(record.mean_traits), traits(record.spread));
                    let facts =
                        format!("{}, mean {mean}, spread {spread}", fields!(record; count, young, hunger));
                    self.note(format!("record {column} {row} {name}"), facts);
                }
            }
        }
    }
}

fn animal(mut details: AnimalDetails) -> String {
    details.young.sort_unstable();
    details.group_members.sort_unstable();
    let view = details.view;
    let facts = [
        format!("at {}, heading {}, {}", point(view.position), point(view.heading), traits(view.traits)),
        fields!(view; species, sex, activity, hunger, growth, group),
        fields!(details; age_months, motive, thirsty, thirst, weariness, injured, pregnant, old, leads_pack),
        fields!(details; target, mother, father, young, group_members),
    ];
    facts.join(", ")
}

fn command(command: &Command) -> String {
    match command {
        Command::Set(changes) => {
            let changes = changes.iter().map(|(key, value)| format!(" {key}={}", shortened(value.clone())));
            format!("set{}", changes.collect::<String>())
        }
        Command::Scare { at, radius } => format!("scare at {}, radius {radius}", point(*at)),
        Command::Remove { id } => format!("remove {id}"),
        Command::Release { species, at, count } => format!("release {count} of {species} at {}", point(*at)),
        Command::Place(one) => {
            let remembers = [one.remembers_water, one.remembers_food].map(|place| place.map(point));
            let rest = fields!(one; species, sex, age_months, hunger, thirst, weariness, joins);
            format!(
                "place at {}, heading {}, remembers {remembers:?}, {rest}",
                point(one.at),
                point(one.heading)
            )
        }
        Command::LayCarcass { species, at } => format!("lay a carcass of {species} at {}", point(*at)),
        Command::Shepherd { id } => format!("shepherd {id}"),
        Command::LetGo { id } => format!("let go {id}"),
        newer => format!("{newer:?}"),
    }
}

/// Each key of the complete world file, and each optional table that it lacks.
fn flattened(settings: &Settings) -> BTreeMap<String, String> {
    fn add(prefix: &str, table: &toml::Table, keys: &mut BTreeMap<String, String>) {
        for (name, value) in table {
            match value {
                toml::Value::Table(inner) => add(&format!("{prefix}{name}."), inner, keys),
                plain => _ = keys.insert(format!("{prefix}{name}"), shortened(spelt(plain))),
            }
        }
    }
    let (file, mut keys): (toml::Table, _) = (settings.to_toml().parse().unwrap(), BTreeMap::new());
    add("", &file, &mut keys);
    let of_species = |name: &String| OPTIONAL_SPECIES_TABLES.map(|table| format!("species.{name}.{table}"));
    for table in settings.species.keys().flat_map(of_species).chain(OPTIONAL_TABLES.map(str::to_owned)) {
        if !keys.keys().any(|key| key.starts_with(&format!("{table}."))) {
            keys.insert(table, "absent".to_owned());
        }
    }
    keys
}

/// `18` and `18.0` are one setting.
fn spelt(value: &toml::Value) -> String {
    match value {
        toml::Value::Float(number) => (*number as f32).to_string(),
        toml::Value::String(text) => format!("{text:?}"),
        toml::Value::Array(items) => format!("[{}]", items.iter().map(spelt).collect::<Vec<_>>().join(", ")),
        other => other.to_string(),
    }
}

/// A brain is a setting too.
fn shortened(text: String) -> String {
    if text.len() > 1000 { digest(&text) } else { text }
}

pub fn digest(text: &str) -> String {
    format!("digest {:016x}", xxh3_64(text.as_bytes()))
}

fn spread(length: u32, most: u32) -> Vec<u32> {
    (0..length.min(most)).map(|index| index * length / length.min(most)).collect()
}

fn point(at: Vec2) -> String {
    format!("({}, {})", at.x, at.y)
}

fn traits(traits: Traits) -> String {
    format!("traits ({}, {}, {})", traits.size, traits.speed, traits.wariness)
}
