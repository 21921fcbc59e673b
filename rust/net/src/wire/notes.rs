//! The rare parts of a frame. They are JSON, so that a viewer can pass over any that it does not know.

use super::{Decoded, Description, Frame, Malformed, require};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use weald_sim::{AnimalDetails, AnimalView, Census, EnergyFlow, Event, Id, Motive, Vec2, World};

const LONGEST: usize = 1 << 18;
const MOST_EVENTS: usize = 256;
/// Longer lists of young or of a group's members are cut.
const MOST_KIN: usize = 64;
const MOST_ILL: usize = 4096;
const DEEPEST_SNOW: f32 = 100.0;

#[derive(Default, Serialize)]
pub struct Notes<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<&'a Event>,
    #[serde(flatten)]
    pub month: Option<&'a Month>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub details: Option<&'a Details>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conditions: Option<&'a Conditions>,
}

/// Snow and illness. They are told when they change, and hold until then.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Conditions {
    /// The mean depth in metres, in a world whose rules have snow.
    pub snow: Option<f32>,
    /// In rising order.
    pub ill: Vec<Id>,
}

impl Conditions {
    /// The depth of snow to the nearest centimetre, so that it is seldom news.
    pub fn snow_of(world: &World) -> Option<f32> {
        const SAMPLES: u32 = 16;
        let spacing = world.settings().map.size as f32 / SAMPLES as f32;
        let depth =
            |nth: u32| world.snow_depth(Vec2::new((nth % SAMPLES) as f32, (nth / SAMPLES) as f32) * spacing);
        let mean = || (0..SAMPLES * SAMPLES).map(depth).sum::<f32>() / (SAMPLES * SAMPLES) as f32;
        world.settings().snow.is_some().then(|| (mean() * 100.0).round() / 100.0)
    }

    /// The animals that are ill, each with its position.
    pub fn ill_in(world: &World) -> Vec<(Id, Vec2)> {
        let has_disease: Vec<bool> =
            world.settings().species.values().map(|kind| kind.disease.is_some()).collect();
        if !has_disease.contains(&true) {
            return Vec::new();
        }
        let is_ill = |animal: &AnimalView| {
            has_disease[usize::from(animal.species)]
                && world.vitals(animal.id).is_some_and(|vitals| vitals.ill)
        };
        world.animals().filter(is_ill).map(|animal| (animal.id, animal.position)).collect()
    }

    pub fn new(snow: Option<f32>, ill: impl IntoIterator<Item = Id>) -> Self {
        let mut ill: Vec<Id> = ill.into_iter().take(MOST_ILL).collect();
        ill.sort_unstable();
        Self { snow: snow.map(|depth| depth.clamp(0.0, DEEPEST_SNOW)), ill }
    }
}

/// The whole world at a month's end.
#[derive(Clone, Debug, Serialize)]
pub struct Month {
    pub census: Census,
    energy: EnergyFlow,
}

impl Month {
    pub fn of(world: &World) -> Self {
        Self { census: world.census(), energy: world.energy_flow() }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Unread {
    events: Vec<Value>,
    census: Value,
    energy: Value,
    details: Value,
    conditions: Value,
}

impl Notes<'_> {
    pub(super) fn append_to(mut self, bytes: &mut Vec<u8>) {
        self.events.drain(..self.events.len().saturating_sub(MOST_EVENTS));
        if !self.events.is_empty()
            || self.month.is_some()
            || self.details.is_some()
            || self.conditions.is_some()
        {
            serde_json::to_writer(bytes, &self).expect("notes are plain data");
        }
    }
}

pub(super) fn read(json: &[u8], world: &Description, frame: &mut Frame) -> Decoded<()> {
    fn known<T: DeserializeOwned>(value: Value) -> Option<T> {
        serde_json::from_value(value).ok()
    }
    if json.is_empty() {
        return Ok(());
    }
    require(json.len() <= LONGEST, "a frame's notes are too long")?;
    let notes: Unread =
        serde_json::from_slice(json).map_err(|_| Malformed("a frame's notes are unreadable"))?;
    let is_possible = |event: &Event| {
        let on_map = event.position.clamp(Vec2::ZERO, Vec2::splat(world.size as f32)) == event.position;
        on_map && event.tick <= frame.tick && usize::from(event.species) < world.species.len()
    };
    frame.events = notes.events.into_iter().take(MOST_EVENTS).filter_map(known).filter(is_possible).collect();
    frame.census = known(notes.census)
        .filter(|census: &Census| census.tick <= frame.tick && census.species.len() == world.species.len());
    frame.details = known(notes.details).map(Details::cut);
    if let Some(Conditions { snow, ill }) = known(notes.conditions) {
        frame.conditions = Conditions::new(snow, ill);
    }
    frame.energy = known(notes.energy).filter(|flow: &EnergyFlow| {
        let lengths = flow.species.iter().map(|intake| intake.flesh.len());
        lengths.chain([flow.species.len()]).all(|length| length == world.species.len())
    });
    Ok(())
}

/// What an inspector shows of an animal, beyond what every frame says of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    pub id: Id,
    age_months: f32,
    motive: String,
    thirsty: bool,
    thirst: f32,
    weariness: f32,
    injured: bool,
    pregnant: bool,
    old: bool,
    leads_pack: bool,
    target: Option<Id>,
    mother: Option<Id>,
    father: Option<Id>,
    young: Vec<Id>,
    group_members: Vec<Id>,
}

impl Details {
    pub(crate) fn of(animal: AnimalDetails) -> Self {
        Self {
            id: animal.view.id,
            age_months: animal.age_months,
            motive: animal.motive.name().to_owned(),
            thirsty: animal.thirsty,
            thirst: animal.thirst,
            weariness: animal.weariness,
            injured: animal.injured,
            pregnant: animal.pregnant,
            old: animal.old,
            leads_pack: animal.leads_pack,
            target: animal.target,
            mother: animal.mother,
            father: animal.father,
            young: animal.young,
            group_members: animal.group_members,
        }
        .cut()
    }

    pub fn with(&self, view: AnimalView) -> AnimalDetails {
        let motive = Motive::ALL.into_iter().find(|known| known.name() == self.motive);
        let [age_months, thirst, weariness] =
            [self.age_months, self.thirst, self.weariness].map(|measure| measure.clamp(0.0, 1e6));
        AnimalDetails {
            view,
            age_months,
            thirst,
            weariness,
            motive: motive.unwrap_or(Motive::Content),
            thirsty: self.thirsty,
            injured: self.injured,
            pregnant: self.pregnant,
            old: self.old,
            leads_pack: self.leads_pack,
            target: self.target,
            mother: self.mother,
            father: self.father,
            young: self.young.clone(),
            group_members: self.group_members.clone(),
        }
    }

    fn cut(mut self) -> Self {
        self.young.truncate(MOST_KIN);
        self.group_members.truncate(MOST_KIN);
        self
    }
}
