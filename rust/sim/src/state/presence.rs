//! Things of a host's that animals sense, such as a player or a campfire.

use crate::units::{Id, SpeciesId};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// Something that is no animal, and that animals answer to. Begin with [`Presence::new`], and change what matters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Presence {
    /// The host's number for it, which is below [`Presence::MOST`].
    pub id: u32,
    pub at: Vec2,
    /// It is seen from this multiple of the distance at which an animal would be.
    pub visibility: f32,
    /// It is heard from this many tiles away, even through rock.
    pub noise: f32,
    /// How far it reaches, for those that approach or avoid it.
    pub radius: f32,
    /// In rising order of species. The others take no notice of it.
    pub responses: Vec<(SpeciesId, Response)>,
}

/// What a species does about a [`Presence`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Response {
    /// It runs from what it sees or hears, as from a hunter.
    Flee,
    /// When it is hungry and has no nearer prey, it stalks what it sees or hears, and bites.
    Hunt,
    /// Within the radius, it spends its idle time near the middle.
    Approach,
    /// It leaves the radius, goes round it, and takes no notice of what lies inside.
    Avoid,
}

/// A hunter has bitten a [`Presence`]. What that does is for the host to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bite {
    pub presence: u32,
    pub hunter: Id,
    pub species: SpeciesId,
}

#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub(crate) struct Presences {
    /// In order of id.
    pub all: Vec<Presence>,
    /// Those of this tick. Like its events, they do not outlive it.
    #[serde(skip)]
    pub bites: Vec<Bite>,
}

impl Presence {
    /// Every thought of every animal looks through them all, so there cannot be many.
    pub const MOST: u32 = 256;

    /// One that is in plain sight and silent, and that no species minds.
    pub fn new(id: u32, at: Vec2) -> Self {
        Self { id, at, visibility: 1.0, noise: 0.0, radius: 0.0, responses: Vec::new() }
    }

    /// Each with its name and the most that it can be.
    pub(crate) fn amounts(&self) -> [(&'static str, f32, f32); 3] {
        [("visibility", self.visibility, 16.0), ("noise", self.noise, 64.0), ("radius", self.radius, 256.0)]
    }
}

impl Response {
    pub(crate) const ALL: &[Self] = Self::VARIANTS;

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

impl Presences {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Those to which a species has this response.
    pub fn met_with(&self, species: SpeciesId, response: Response) -> impl Iterator<Item = &Presence> {
        self.all.iter().filter(move |presence| presence.responses.contains(&(species, response)))
    }

    pub fn put(&mut self, presence: &Presence) {
        match self.all.binary_search_by_key(&presence.id, |other| other.id) {
            Ok(place) => self.all[place] = presence.clone(),
            Err(place) => self.all.insert(place, presence.clone()),
        }
    }

    pub fn take_away(&mut self, id: u32) {
        self.all.retain(|presence| presence.id != id);
    }
}
