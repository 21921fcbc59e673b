//! The census of every month, and of each tick at which a species died out or animals were released.
//! Beside them is a sample of the deaths from hunger, with the food that those animals could reach.

use crate::library::Part;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, OnceLock};
use weald_lab::files::CensusWriter;
use weald_lab::why::Starvation;
use weald_sim::{Cause, Census, Ecology, Event, EventKind, Settings, Tempo, World};

/// An autosave writes only the volumes that have changed, which is usually the last.
const VOLUME_TICKS: u64 = 10 * Tempo::USUAL.ticks_per_year();

/// It may have gaps, as before the tick at which a save was opened. A replay fills them.
#[derive(Default)]
pub struct Record {
    volumes: BTreeMap<u64, Arc<Volume>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Volume {
    /// In order of tick, like the starvations.
    pub censuses: Vec<Census>,
    pub starvations: Vec<Starvation>,
    /// One for each census at which it is not blank.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ecologies: Vec<Ecology>,
    /// The same as a file, once an autosave has needed it.
    #[serde(skip)]
    pub packed: OnceLock<Part>,
}

impl Record {
    /// Earliest first.
    pub fn censuses(&self) -> impl DoubleEndedIterator<Item = &Census> + Clone {
        self.volumes.values().flat_map(|volume| &volume.censuses)
    }

    /// What was taken with the census of this tick, unless it was blank.
    pub fn ecology(&self, tick: u64) -> Option<&Ecology> {
        let volume = self.volumes.get(&(tick / VOLUME_TICKS))?;
        volume.ecologies.get(volume.find_ecology(tick).ok()?)
    }

    /// All of it, as `weald run --census` writes it.
    pub fn to_csv(&self, settings: &Settings) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut writer = CensusWriter::new(&mut bytes, settings);
        let blank = Ecology::default();
        self.censuses()
            .try_for_each(|census| writer.write_with(census, self.ecology(census.tick).unwrap_or(&blank)))?;
        drop(writer);
        Ok(bytes)
    }

    /// About `most` evenly spaced censuses from `from` to `to`, with the first, the last and any extinction
    /// or release. It is for a world with months of the usual length.
    pub fn sample(&self, from: u64, to: u64, most: usize) -> Vec<&Census> {
        self.sample_with_tempo(from, to, most, Tempo::USUAL)
    }

    /// The same for any world.
    pub fn sample_with_tempo(&self, from: u64, to: u64, most: usize, tempo: Tempo) -> Vec<&Census> {
        let within: Vec<&Census> =
            self.censuses().filter(|census| (from..=to).contains(&census.tick)).collect();
        // A stride that divides a year, or is whole years, does not beat against the seasons.
        let needed = within.len().div_ceil(most.max(1)) as u64;
        let months = [1, 2, 3, 4, 6].into_iter().find(|&months| months >= needed);
        let stride = months.unwrap_or(needed.next_multiple_of(12)) * tempo.ticks_per_month();
        let wanted = |index: usize, tick: u64| {
            let at_an_end = index == 0 || index + 1 == within.len();
            at_an_end || tick.is_multiple_of(stride) || !tick.is_multiple_of(tempo.ticks_per_month())
        };
        let numbered = within.iter().copied().enumerate();
        numbered.filter(|(index, census)| wanted(*index, census.tick)).map(|(_, census)| census).collect()
    }

    /// A copy that costs nothing until one of the two is changed.
    pub(crate) fn shared(&self) -> Self {
        Self { volumes: self.volumes.clone() }
    }

    /// Keeps one copy of each volume that the two have in common.
    pub(crate) fn share_with(&mut self, other: &Self) {
        for (number, volume) in &mut self.volumes {
            if let Some(same) = other.volumes.get(number).filter(|theirs| {
                theirs.censuses == volume.censuses
                    && theirs.starvations == volume.starvations
                    && theirs.ecologies == volume.ecologies
            }) {
                *volume = Arc::clone(same);
            }
        }
    }

    pub(crate) fn has(&self, tick: u64) -> bool {
        self.volumes.get(&(tick / VOLUME_TICKS)).is_some_and(|volume| volume.find(tick).is_ok())
    }

    pub(crate) fn note(&mut self, census: Census) {
        let volume = self.volumes.entry(census.tick / VOLUME_TICKS).or_default();
        if let Err(place) = volume.find(census.tick) {
            Volume::edit(volume).censuses.insert(place, census);
        }
    }

    pub(crate) fn note_ecology(&mut self, ecology: Ecology) {
        if let Some(volume) =
            self.volumes.get_mut(&(ecology.tick / VOLUME_TICKS)).filter(|_| !ecology.is_blank())
            && let (Ok(_), Err(place)) = (volume.find(ecology.tick), volume.find_ecology(ecology.tick))
        {
            Volume::edit(volume).ecologies.insert(place, ecology);
        }
    }

    /// Examines a step's deaths from hunger, unless it has done so before.
    pub(crate) fn witness(&mut self, world: &World, events: &[Event]) {
        let is_starved =
            |event: &Event| matches!(event.kind, EventKind::Death { cause: Cause::Starvation, .. });
        if !events.iter().any(is_starved) {
            return;
        }
        let volume = self.volumes.entry(world.tick() / VOLUME_TICKS).or_default();
        let Err(mut place) = volume.starvations.binary_search_by_key(&world.tick(), |death| death.tick)
        else {
            return;
        };
        for event in events {
            if let Some(death) = Starvation::examine(world, event, volume.starvations[..place].iter().rev()) {
                Volume::edit(volume).starvations.insert(place, death);
                place += 1;
            }
        }
    }

    /// Takes in what a stored volume holds of a world, up to a tick.
    pub(crate) fn take_in(&mut self, volume: Volume, world: &World, end: u64) {
        let fits =
            |census: &Census| census.species.len() == world.settings().species.len() && census.tick <= end;
        volume.censuses.into_iter().filter(fits).for_each(|census| self.note(census));
        volume.ecologies.into_iter().for_each(|ecology| self.note_ecology(ecology));
        volume.starvations.into_iter().filter(|death| death.tick <= end).for_each(|death| self.recall(death));
    }

    /// Takes in a stored death, after any others of its tick.
    fn recall(&mut self, death: Starvation) {
        let deaths =
            &mut Volume::edit(self.volumes.entry(death.tick / VOLUME_TICKS).or_default()).starvations;
        deaths.insert(deaths.partition_point(|other| other.tick <= death.tick), death);
    }

    /// Earliest first.
    pub(crate) fn starvations(&self) -> impl Iterator<Item = &Starvation> {
        self.volumes.values().flat_map(|volume| &volume.starvations)
    }

    pub(crate) fn cut_after(&mut self, tick: u64) {
        self.volumes.retain(|&number, _| number <= tick / VOLUME_TICKS);
        if let Some(last) = self.volumes.values_mut().next_back()
            && (last.censuses.last().is_some_and(|census| census.tick > tick)
                || last.starvations.last().is_some_and(|death| death.tick > tick))
        {
            let last = Volume::edit(last);
            last.censuses.retain(|census| census.tick <= tick);
            last.ecologies.retain(|ecology| ecology.tick <= tick);
            last.starvations.retain(|death| death.tick <= tick);
        }
    }

    pub(crate) fn volumes(&self) -> impl Iterator<Item = Arc<Volume>> {
        self.volumes.values().cloned()
    }
}

impl Volume {
    fn find(&self, tick: u64) -> Result<usize, usize> {
        self.censuses.binary_search_by_key(&tick, |census| census.tick)
    }

    fn find_ecology(&self, tick: u64) -> Result<usize, usize> {
        self.ecologies.binary_search_by_key(&tick, |ecology| ecology.tick)
    }

    fn edit(this: &mut Arc<Self>) -> &mut Self {
        let volume = Arc::make_mut(this);
        volume.packed.take();
        volume
    }
}
