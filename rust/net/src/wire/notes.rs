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

#[derive(Default, Serialize)]
pub struct Notes<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<&'a Event>,
    #[serde(flatten)]
    pub month: Option<&'a Month>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub details: Option<&'a Details>,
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
}

impl Notes<'_> {
    pub(super) fn append_to(mut self, bytes: &mut Vec<u8>) {
        self.events.drain(..self.events.len().saturating_sub(MOST_EVENTS));
        if !self.events.is_empty() || self.month.is_some() || self.details.is_some() {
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
