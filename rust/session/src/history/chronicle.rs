//! What befell individuals: births, deaths, hunts, wounds, fights and packs. Only the latest are kept.

use crate::conduct::is_pressing_prey;
use crate::library::Part;
use crate::recent_ticks::shortest;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use weald_sim::{Ailment, AnimalView, Event, EventKind, Id, World};

/// Twelve minutes at normal speed. An autosave writes only the pages that have changed.
const PAGE_TICKS: u64 = 10_800;
const MOST_PAGES: usize = 64;
/// With these limits, twenty branches that share nothing take under 30 MB.
const MOST_HAPPENINGS: usize = 16_000;
const MOST_ON_A_PAGE: usize = 4_000;
/// The page that takes in what is known of cherished animals when older pages go.
const KEEPSAKES: u64 = 0;
/// Whoever is still running within this many tiles of a hunt's end took part in it.
const PARTY_REACH: f32 = 10.0;

/// An event, with what the world knew of it at the time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Happening {
    pub event: Event,
    /// Of a newborn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub father: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ailment: Option<Ailment>,
    /// The packmates that were running with the hunter when its hunt ended.
    #[serde(default, skip_serializing_if = "<[Id]>::is_empty")]
    pub companions: Box<[Id]>,
}

impl From<Event> for Happening {
    fn from(event: Event) -> Self {
        Self { event, father: None, ailment: None, companions: Box::default() }
    }
}

impl Happening {
    fn witness(world: &World, event: &Event) -> Option<Self> {
        let bare = Self::from(*event);
        match event.kind {
            EventKind::HuntBegan { .. } | EventKind::FeedBegan { .. } | EventKind::FeedEnded { .. } => None,
            EventKind::Birth { .. } => {
                Some(Self { father: world.vitals(event.id).and_then(|vitals| vitals.father), ..bare })
            }
            EventKind::Death { .. } => Some(Self { ailment: world.ailment(event.id), ..bare }),
            EventKind::HuntEnded { .. } => Some(Self { companions: companions(world, event), ..bare }),
            _ => Some(bare),
        }
    }

    /// Whether this animal had any part in it.
    pub fn concerns(&self, id: Id) -> bool {
        let other = match self.event.kind {
            EventKind::Birth { mother } => Some(mother),
            EventKind::Death { killer, .. } => killer,
            EventKind::HuntEnded { prey, .. } => Some(prey),
            EventKind::Fight { loser, .. } => Some(loser),
            _ => None,
        };
        [Some(self.event.id), other, self.father].contains(&Some(id)) || self.companions.contains(&id)
    }
}

fn companions(world: &World, hunt: &Event) -> Box<[Id]> {
    if world.hunt_report(hunt).is_none_or(|report| report.hunters < 2) {
        return Box::default();
    }
    let is_companion = |animal: &AnimalView| {
        animal.species == hunt.species
            && animal.id != hunt.id
            && shortest(&world.settings().map, animal.position - hunt.position).length() < PARTY_REACH
            && is_pressing_prey(world, animal)
    };
    world.animals().filter(is_companion).map(|animal| animal.id).collect()
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Page {
    number: u64,
    /// In order of tick.
    happenings: Vec<Happening>,
    /// The same as a file, once an autosave has needed it.
    #[serde(skip)]
    pub packed: OnceLock<Part>,
}

impl Page {
    fn edit(this: &mut Arc<Self>) -> &mut Vec<Happening> {
        let page = Arc::make_mut(this);
        page.packed.take();
        &mut page.happenings
    }

    /// Whether a page that was read from a file could have been written for this world.
    pub fn suits(&self, world: &World) -> bool {
        let species = world.settings().species.len();
        self.happenings.is_sorted_by_key(|it| it.event.tick)
            && self.happenings.iter().all(|it| usize::from(it.event.species) < species)
    }
}

/// A copy costs nothing until one of the two is changed.
#[derive(Clone, Default)]
pub(crate) struct Chronicle {
    pages: BTreeMap<u64, Arc<Page>>,
}

impl Chronicle {
    /// Earliest first, but for the keepsakes, which a replay may also have repeated.
    pub fn until(&self, tick: u64) -> impl DoubleEndedIterator<Item = &Happening> {
        self.pages.values().flat_map(move |page| {
            &page.happenings[..page.happenings.partition_point(|it| it.event.tick <= tick)]
        })
    }

    /// Takes in a step's events, unless it has done so before.
    pub fn witness(&mut self, world: &World, events: &[Event], cherished: &[Id]) {
        let Some(first) = events.first() else { return };
        let number = first.tick / PAGE_TICKS + 1;
        let page = self.page(number);
        let Err(place) = page.happenings.binary_search_by_key(&first.tick, |it| it.event.tick) else {
            return;
        };
        // In a crowd, a full page has room only for those that someone is asking after.
        let is_full = page.happenings.len() >= MOST_ON_A_PAGE;
        let is_cherished = |it: &Happening| cherished.iter().any(|&id| it.concerns(id));
        let news: Vec<Happening> = (events.iter())
            .filter(|&&event| !is_full || is_cherished(&event.into()))
            .filter_map(|event| Happening::witness(world, event))
            .collect();
        if !news.is_empty() {
            Page::edit(page).splice(place..place, news);
            self.forget_oldest(number, is_cherished);
        }
    }

    /// The page that is being written stays, with the one before it, however long ago they are.
    fn forget_oldest(&mut self, watched: u64, is_cherished: impl Fn(&Happening) -> bool) {
        while self.pages.len() > MOST_PAGES
            || self.pages.values().map(|page| page.happenings.len()).sum::<usize>() > MOST_HAPPENINGS
        {
            let may_go = |number: &u64| ![KEEPSAKES, watched - 1, watched].contains(number);
            let oldest = self.pages.keys().copied().find(may_go);
            let Some(page) = oldest.and_then(|number| self.pages.remove(&number)) else { return };
            for happening in page.happenings.iter().filter(|it| is_cherished(it)) {
                let keepsakes = Page::edit(self.page(KEEPSAKES));
                if !keepsakes.contains(happening) {
                    let place = keepsakes.partition_point(|it| it.event.tick <= happening.event.tick);
                    keepsakes.insert(place, happening.clone());
                    keepsakes.drain(..keepsakes.len().saturating_sub(MOST_ON_A_PAGE));
                }
            }
        }
    }

    pub fn cut_after(&mut self, tick: u64) {
        self.pages.retain(|&number, _| number <= tick / PAGE_TICKS + 1);
        for page in self.pages.values_mut() {
            if page.happenings.last().is_some_and(|last| last.event.tick > tick) {
                Page::edit(page).retain(|it| it.event.tick <= tick);
            }
        }
    }

    pub fn pages(&self) -> impl Iterator<Item = Arc<Page>> {
        self.pages.values().filter(|page| !page.happenings.is_empty()).cloned()
    }

    fn page(&mut self, number: u64) -> &mut Arc<Page> {
        self.pages.entry(number).or_insert_with(|| Arc::new(Page { number, ..Page::default() }))
    }
}

impl FromIterator<Arc<Page>> for Chronicle {
    fn from_iter<I: IntoIterator<Item = Arc<Page>>>(pages: I) -> Self {
        Self { pages: pages.into_iter().map(|page| (page.number, page)).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use weald_sim::{Settings, Vec2};

    #[test]
    fn a_long_history_keeps_its_latest_happenings_and_those_of_the_cherished() {
        let mut settings = Settings::built_in("forest").unwrap();
        settings.set("map.size", "8").unwrap();
        let (world, mut chronicle) = (World::new(settings, 1).unwrap(), Chronicle::default());
        let last = 5 * MOST_HAPPENINGS as Id;
        for id in 1..=last {
            let (tick, kind) = (u64::from(id) * 10, EventKind::Injured);
            chronicle.witness(&world, &[Event { tick, id, species: 0, position: Vec2::ZERO, kind }], &[7]);
        }
        let ids: Vec<Id> = chronicle.until(u64::MAX).map(|it| it.event.id).collect();
        assert!((MOST_HAPPENINGS * 9 / 10..=MOST_HAPPENINGS).contains(&ids.len()), "{}", ids.len());
        assert_eq!((ids[0], ids[1] > 4 * MOST_HAPPENINGS as Id, ids.last()), (7, true, Some(&last)));
        assert!(21 * MOST_HAPPENINGS * size_of::<Happening>() < 30_000_000);
    }
}
