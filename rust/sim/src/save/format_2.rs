//! The parts of a save. The names here are the format: once released, none may change or go.

use super::Attached;
use super::parts::{Outcome, Read, Reader, Write, Writer, saved, whole, write_as, write_each, written};
use crate::network::Brain;
use crate::settings::Settings;
use crate::state::*;
use crate::tiles::{Change, Cover, Shape};
use crate::units::{Activity, Cause, Id, Motive, Sex};
use crate::world::{AgeClass, Amount, Area, Command, Journal, LoggedCommand, Placement, Selection};
use glam::Vec2;

pub(super) fn write(journal: &impl Write, state: &impl Write) -> Vec<u8> {
    let mut out = Writer::default();
    Write::write(&[journal], "journal", &mut out);
    Write::write(&[state], "state", &mut out);
    out.0
}

/// A host's own bytes, as parts that go after the others.
pub(super) fn write_attached(attached: &[Vec<u8>]) -> Vec<u8> {
    let mut out = Writer::default();
    if !attached.is_empty() {
        Write::write(&[attached], "host.attached", &mut out);
    }
    out.0
}

pub(super) fn read(contents: &[u8]) -> Result<(Journal, State, Attached), String> {
    let mut from = Reader::new(contents)?;
    let (journal, state) =
        (Journal::read(1, "journal", &mut from)?.remove(0), State::read(1, "state", &mut from)?.remove(0));
    let attached = from.field(1, ["host", "", "attached"], &[Attached::new])?.remove(0);
    from.finish().map(|()| (journal, state, attached))
}

whole!(Cover, Sex, Cause, Activity, Motive, Traits, Tally, Pointer, Pace, Routine, Ailment, Order, Response);

saved! { Journal { founded_under, exact_since, log, founding } }
saved! { LoggedCommand { tick, command } }
saved! { enum Command {
    Set { 0: changes },
    Scare { at: at, radius: radius },
    Remove { id: id },
    Release { species: species, at: at, count: count },
    Place { 0: placement },
    LayCarcass { species: species, at: at },
    Shepherd { id: id },
    LetGo { id: id },
    Cull { 0: selection },
    Stock { 0: selection },
    Drought { months: months, severity: severity },
    NewLuck { seed: seed },
    Repeat { every: every, times: times, command: command },
    Reshape { shape: shape, cover: cover },
    HardWinter { snowfall: snowfall },
    Infect { species: species, count: count },
    Steer { 0: orders },
    Send { id: id, to: to, pace: pace },
    Wound { id: id, months: months, fatal: fatal },
    Kill { id: id },
    Feed { id: id, amount: amount },
    Harvest { id: id, share: share },
    Appear { 0: presence },
    Vanish { id: id },
} }
saved! { Selection { species, amount, sex, age, area } }
saved! { enum Amount { Count { 0: count }, Share { 0: share } } }
saved! { enum AgeClass { Young {}, Adult {}, Old {} } }
saved! { enum Area { Circle { at: at, radius: radius }, Box { from: from, to: to } } }
saved! { enum Shape {
    Circle { at: at, radius: radius }, Line { points: points, width: width }, Box { from: first, to: second },
    Outline { from: first, to: second }, Tiles { 0: points },
} }
saved! { Presence { id, at, visibility, noise, radius, responses } }
saved! { Change { tile, cover, height } }
saved! { Placement {
    species, at, heading, sex, age_months, hunger, thirst, weariness, joins, remembers_water, remembers_food,
} }

saved! { State {
    settings, seed, luck, tick, counters, weather, pasture, woods, populations, brain, carcasses, chases, far,
    ledger, reshaped = Vec::new(), lichen = Mats::default(), snow = Snowpack::NONE,
    presences = Presences::default(),
} }
saved! { Counters { last_animal, last_group } }
saved! { Weather { growth, spell, drought = None } }
saved! { Drought { ends, severity, usual_growth } }
saved! { Ledger { founded, lost } }
saved! { Pasture { sunlight, tallest, forest, bare_at, tiered, shed, shaded, inflow_correction } }
saved! { Woods { side, sites, inflow, lost } }
saved! { Mats { tiles, inflow, lost } }
saved! { Snowpack { depth, severity, ordered } }
saved! { Tree { planted, growth, leaves, died } }
saved! { Carcass {
    id, species, sex, position, heading, growth, cause, died, claimed_by, meat, whole, ailment = None,
} }
saved! { Chase { prey, prey_position, begun_by, hunter_species, lunges, next_lunge, closest, last_progress, beats = 0, hunters = 1, bites = 0, sides_free = [0; 3] } }
saved! { Far { side, patches, records, heads, unfolded, lines, folds, rebuilds, inflow, shed, rates = Rates::default() } }
saved! { Rates { patchiness, species } }
saved! { SpeciesRates {
    burn, unevenness, grazing, steepness, catching, handling, scraps, well_fed, starving, thirst, ageing, fighting, injuries,
    hunts, fertility, territories, roaming,
} }
saved! { Patch { richness, cover, grass, sunlit } }
saved! { Record { count, young, growing, growth, unborn, mated, energy, mean, spread } }
saved! { Line { founder, members } }

saved! { Population {
    species, ids, animals, bodies, think_in, check_in, packs, tally, intake, lost, pedigree = Pedigree::default(),
    toll = Toll::default(),
} }
saved! { Pedigree { ancestors } }
saved! { Ancestor { id, mother, father, inbreeding } }
saved! { Toll { disease, inbreeding } }
saved! { Pack { id, members, home, settled, pair, truce_until } }
saved! { Body { position, heading, goal, speed, turn, veer, push, clearance, young, swerves } }
saved! { Animal {
    sex, born, mother, father, traits, group, reserve, charged, flesh, stature, upkeep, capacity, sated, burn,
    starving_since, weariness, drank, mated, next_month, pregnancy, wound, dead, activity, motive, focus,
    spurned, tired_until, anchor, recall, memory, health = Health::Susceptible, inbreeding = 0.0,
    shelter = None, search_image = None, genome = None,
} }
saved! { Genome { genes, founder, generation, sire } }
saved! { enum Health { Susceptible {}, Ill { until: until }, Immune { until: until } } }
saved! { Pregnancy { due, father, father_traits, litter, energy } }
saved! { Wound { ends, fatal } }
saved! { enum Focus {
    Nothing {}, Grass { 0: spot }, Tree { 0: site }, Water { 0: spot }, Quarry { 0: species, 1: id }, Meal { 0: meal },
} }
saved! { Meal { carcass, last_progress, arrived, ate, shifting } }
saved! { Recall { water, food, crumbs, dropped } }
saved! { enum Memory { Written { 0: notes }, Neural { 0: cues }, Steered { 0: reins }, Sent { 0: errand } } }
saved! { Errand { to, pace, route } }
saved! { Reins { order, aim, pace, wall, since, bites, last_bite } }
saved! { Notes { until, routine, bites_left, chews_until, may_dodge_from, starving, route } }
saved! { Route { detour, given_up } }
saved! { Detour { motive, hit, since, goes_left, left_of_line, strayed } }
saved! { Cues { registers, aim, pace, wall, since, bites, last_bite, shortfalls } }

/// Types that are stored as the plain thing that they wrap.
macro_rules! plain {
    ($($type:ty: |$item:ident| $borrow:expr, |$stored:ident: $stored_type:ty| $wrap:expr;)*) => {$(
        impl Write for $type {
            fn write(items: &[&Self], name: &str, out: &mut Writer) {
                Write::write(&items.iter().map(|&$item| $borrow).collect::<Vec<_>>(), name, out);
            }
        }

        impl Read for $type {
            fn read(count: usize, name: &str, from: &mut Reader) -> Outcome<Self> {
                Ok(<$stored_type>::read(count, name, from)?.into_iter().map(|$stored| $wrap).collect())
            }
        }
    )*};
}

plain! {
    Roll: |ids| &**ids, |ids: Vec<Id>| ids.into();
    Animals: |animals| &**animals, |animals: Vec<Animal>| animals.into();
    Packs: |packs| &**packs, |packs: Vec<Pack>| packs.into();
    Chases: |chases| &chases.running, |running: Vec<Chase>| Self { running, ended: Vec::new() };
    Presences: |presences| &presences.all, |all: Vec<Presence>| Self { all, bites: Vec::new() };
    Countdowns: |counts| &counts.0, |counts: Vec<u8>| Self(counts);
    LazyRecall: |recall| &**recall, |recall: Recall| recall.into();
    Box<Genome>: |genome| &**genome, |genome: Genome| Self::new(genome);
    Landmark: |landmark| &landmark.0, |place: Vec2| Self(place);
}

/// A command can hold another, so these must stop where there are none.
impl Write for Box<Command> {
    fn write(items: &[&Self], name: &str, out: &mut Writer) {
        if !items.is_empty() {
            Command::write(&items.iter().map(|command| &***command).collect::<Vec<_>>(), name, out);
        }
    }
}

impl Read for Box<Command> {
    fn read(count: usize, name: &str, from: &mut Reader) -> Outcome<Self> {
        match count {
            0 => Ok(Vec::new()),
            _ if name.matches("Repeat").count() > 1 => Err("its log repeats a repeat".to_owned()),
            _ => Ok(Command::read(count, name, from)?.into_iter().map(Self::new).collect()),
        }
    }
}

impl Write for Bodies {
    fn write(items: &[&Self], name: &str, out: &mut Writer) {
        write_as(items, name, out, |bodies| bodies.iter().collect::<Vec<_>>());
    }
}

impl Read for Bodies {
    fn read(count: usize, name: &str, from: &mut Reader) -> Outcome<Self> {
        Ok(Vec::<Body>::read(count, name, from)?.into_iter().map(Self::from_iter).collect())
    }
}

impl Write for Brain {
    fn write(items: &[&Self], name: &str, out: &mut Writer) {
        write_as(items, name, out, |brain| Vec::from(brain.clone()));
    }
}

impl Read for Brain {
    fn read(count: usize, name: &str, from: &mut Reader) -> Outcome<Self> {
        let brain = |parameters: Vec<f32>| Self::try_from(parameters).map_err(|error| error.to_string());
        Vec::read(count, name, from)?.into_iter().map(brain).collect()
    }
}

/// As TOML, in which keys go by name and newer ones take their defaults.
impl Write for Settings {
    fn write(items: &[&Self], name: &str, out: &mut Writer) {
        write_as(items, name, out, as_toml);
    }
}

impl Read for Settings {
    fn read(count: usize, name: &str, from: &mut Reader) -> Outcome<Self> {
        let parse = |text: String| {
            toml::from_str(&text).map_err(|error| format!("in its settings, {}", error.message()))
        };
        String::read(count, name, from)?.into_iter().map(parse).collect()
    }
}

/// By way of a table, which widens each number exactly, so that no rounding can change one.
pub(super) fn as_toml<T: serde::Serialize>(settings: &T) -> String {
    toml::Table::try_from(settings).expect("settings are tables of plain values").to_string()
}
