//! A command, as properties that a script can fill in or read.

use crate::convert::{self, int, species_name, vec2, vector};
use godot::prelude::*;
use weald_session::{Refusal, Scene, Session, assignments};
use weald_sim::{AgeClass, Amount, Area, Command, Cover, LoggedCommand, Selection, Sex, Shape};

/// In tiles.
const ROAD_WIDTH: f32 = 2.0;
const AGES: [AgeClass; 3] = [AgeClass::Young, AgeClass::Adult, AgeClass::Old];

/// Something that can be done to a world, for [method WealdWorld.preview_change] and [method WealdWorld.make_change].
///
/// Set [member kind], and the properties that name that kind. The rest are ignored.
#[derive(GodotClass, Default)]
#[class(init, base = RefCounted)]
pub struct WealdChange {
    /// `release`, `cull`, `remove`, `scare`, `carcass`, `drought`, `setting`, `fence`, `pond`, `clearing` or `road`. From [method WealdWorld.read_changes] it may also be `hard_winter`, `outbreak`, `luck` or `other`, and a change to the land has no place.
    #[var]
    kind: GString,
    /// When it was made, if it is from [method WealdWorld.read_changes].
    #[var]
    tick: i64,
    /// The name of the species of a `release`, a `cull` or a `carcass`.
    #[var]
    species: GString,
    /// Where it happens, in tiles. For a `fence` it is one corner of the plot, and for a `road` one end.
    #[var]
    at: Vector2,
    /// The opposite corner of a `fence`, or the other end of a `road`.
    #[var]
    to: Vector2,
    /// How far a `scare`, a `pond`, a `clearing` or a `cull` reaches. A cull with none covers the whole map.
    #[var]
    radius: f32,
    /// The animals of a `release` or a `cull`. A cull of 0 goes by [member share].
    #[var]
    count: i64,
    /// The share of the animals that a `cull` takes, from 0 to 1.
    #[var]
    share: f32,
    /// Limits a `cull` to `female` or `male` animals, unless it is empty.
    #[var]
    sex: GString,
    /// Limits a `cull` to `young`, `adult` or `old` animals, unless it is empty.
    #[var]
    age: GString,
    /// The animal to `remove`.
    #[var]
    id: i64,
    /// How long a `drought` lasts.
    #[var]
    months: f32,
    /// The share of their growth that plants lose in a `drought`, from 0 to 1.
    #[var]
    severity: f32,
    /// What a `setting` changes, each as `KEY=VALUE`.
    #[var]
    settings: PackedStringArray,
}

impl WealdChange {
    pub fn to_command(&self, session: &Session) -> Result<Command, Refusal> {
        let species = || session.species_named(&self.species.to_string());
        let (at, to, radius) = (vec2(self.at), vec2(self.to), self.radius);
        let reshape = |shape, cover| Command::Reshape { shape, cover };
        let count =
            || u32::try_from(self.count).map_err(|_| Refusal::new(format!("{} is no count", self.count)));
        Ok(match self.kind.to_string().as_str() {
            "release" => Command::Release { species: species()?, at, count: count()? },
            "cull" => {
                let amount =
                    if self.count == 0 { Amount::Share(self.share) } else { Amount::Count(count()?) };
                let mut chosen = Selection::new(species()?, amount);
                chosen.sex = named("sex", &self.sex, Sex::ALL.map(|sex| (sex.name(), sex)))?;
                chosen.age = named("age", &self.age, AGES.map(|age| (age.name(), age)))?;
                chosen.area = (radius != 0.0).then_some(Area::Circle { at, radius });
                Command::Cull(chosen)
            }
            "remove" => Command::Remove { id: convert::id(self.id) },
            "scare" => Command::Scare { at, radius },
            "carcass" => Command::LayCarcass { species: species()?, at },
            "drought" => Command::Drought { months: self.months, severity: self.severity },
            "setting" => Command::Set(assignments(&convert::strings(&self.settings))?),
            "fence" => reshape(Shape::Outline { from: at, to }, Cover::Fence),
            "pond" => reshape(Shape::Circle { at, radius }, Cover::Water),
            "clearing" => reshape(Shape::Circle { at, radius }, Cover::Grass),
            "road" => reshape(Shape::Line { points: vec![at, to], width: ROAD_WIDTH }, Cover::Road),
            other => return Err(Refusal::new(format!("`{other}` is no kind of change"))),
        })
    }

    pub fn of(world: &dyn Scene, entry: &LoggedCommand) -> Self {
        let new = |kind: &str| Self { kind: kind.into(), tick: int(entry.tick), ..Self::default() };
        let name = |species| GString::from(species_name(world, species));
        match *entry.command.action() {
            Command::Release { species, at, count } => {
                Self { species: name(species), at: vector(at), count: count.into(), ..new("release") }
            }
            Command::Cull(chosen) => Self { species: name(chosen.species), ..new("cull") }.narrowed(chosen),
            Command::Remove { id } => Self { id: id.into(), ..new("remove") },
            Command::Scare { at, radius } => Self { at: vector(at), radius, ..new("scare") },
            Command::LayCarcass { species, at } => {
                Self { species: name(species), at: vector(at), ..new("carcass") }
            }
            Command::Drought { months, severity } => Self { months, severity, ..new("drought") },
            Command::Set(ref changes) => {
                let settings = changes.iter().map(|(key, value)| GString::from(&format!("{key}={value}")));
                Self { settings: settings.collect(), ..new("setting") }
            }
            Command::Reshape { cover: Cover::Fence, .. } => new("fence"),
            Command::Reshape { cover: Cover::Water, .. } => new("pond"),
            Command::Reshape { cover: Cover::Grass, .. } => new("clearing"),
            Command::Reshape { cover: Cover::Road, .. } => new("road"),
            Command::Stock(chosen) => {
                Self { species: name(chosen.species), ..new("release") }.narrowed(chosen)
            }
            Command::HardWinter { .. } => new("hard_winter"),
            Command::Infect { species, count } => {
                Self { species: name(species), count: count.into(), ..new("outbreak") }
            }
            Command::NewLuck { .. } => new("luck"),
            _ => new("other"),
        }
    }

    fn narrowed(mut self, chosen: Selection) -> Self {
        match chosen.amount {
            Amount::Count(count) => self.count = count.into(),
            Amount::Share(share) => self.share = share,
            _ => {}
        }
        match chosen.area {
            Some(Area::Circle { at, radius }) => (self.at, self.radius) = (vector(at), radius),
            Some(Area::Box { from, to }) => {
                (self.at, self.radius) = (vector(from.midpoint(to)), from.distance(to) / 2.0);
            }
            _ => {}
        }
        self.sex = chosen.sex.map_or("", Sex::name).into();
        self.age = chosen.age.map_or("", AgeClass::name).into();
        self
    }
}

/// The choice with this name, or none for an empty name.
fn named<T, const N: usize>(
    what: &str,
    name: &GString,
    choices: [(&str, T); N],
) -> Result<Option<T>, Refusal> {
    let name = name.to_string();
    let chosen = choices.into_iter().find(|(known, _)| *known == name).map(|(_, choice)| choice);
    if chosen.is_none() && !name.is_empty() {
        Err(Refusal::new(format!("`{name}` is no {what}")))
    } else {
        Ok(chosen)
    }
}
