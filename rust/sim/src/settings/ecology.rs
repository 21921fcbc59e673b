//! The optional tables for slow plants, snow, disease and inheritance.

use super::Settings;
use super::schema::sections;

sections! {
    Saplings {
        /// From this share of its full height, a tree's leading shoot is beyond any browser. At 0.5 it joins the canopy.
        escape_height: f32 = 0.0..=0.5,
        /// The share of its height that a shorter one loses when it is stripped of all its leaves.
        setback: f32 = 0.0..=1.0,
        /// A browser likes its shoots this many times as well as the same energy in any other plant.
        liking: f32 = 0.0..=100.0,
    }

    Lichen {
        /// About what share of the land it grows on, in patches.
        cover: f32 = 0.0..=1.0,
        /// The most energy that a tile of it holds. It begins full.
        capacity: f32 = 1.0..=100000.0,
        /// How long a tile that was eaten bare takes to be nine tenths full again.
        recovery_years: f32 = 1.0..=1000.0,
        /// A grazer likes it this many times as well as the same energy in grass.
        liking: f32 = 0.0..=100.0,
        /// The depth of snow, in metres, at which no grazer can dig down to it.
        buried_at: f32 = 0.01..=100.0,
    }

    Snow {
        /// The month in which it begins to fall. 1 is January.
        first_month: u32 = 1..=12,
        /// How long it goes on falling.
        months: f32 = 0.1..=11.0,
        /// Its mean depth at the end of that time, in metres.
        depth: f32 = 0.0..=10.0,
        /// How much one winter's fall differs from another's, as the standard deviation of its logarithm.
        variation: f32 = 0.0..=1.0,
        /// How far drifts and windswept ground differ from the mean depth, as a share of it.
        drifts: f32 = 0.0..=1.0,
        /// The metres that melt in a month, once it has stopped falling.
        melt: f32 = 0.01..=100.0,
        /// The depth at which no grazer can dig down to the grass. Less snow hides it in proportion.
        buries_grass: f32 = 0.01..=100.0,
    }

    Disease {
        /// It passes between animals of the species that are within this distance.
        contact: f32 = 0.0..=16.0,
        /// On average, an animal in contact with one that is ill catches it after 1 ÷ this many months.
        spread: f32 = 0.0..=1000.0,
        /// The same rate for catching it from no animal at all. With 0, only a command brings it in.
        from_outside: f32 = 0.0..=10.0,
        /// How long an animal is ill, on average. The ill are as slow and as easily killed as the old.
        ill_months: f32 = 0.1..=120.0,
        /// The share of fit adults that die at the end of that time.
        fatal: f32 = 0.0..=1.0,
        /// The same for the young and the old.
        fatal_to_frail: f32 = 0.0..=1.0,
        /// How long a survivor cannot catch it again.
        immune_months: f32 = 0.0..=6000.0,
    }

    Inbreeding {
        /// Of the young with an inbreeding coefficient of F, a share of exp(−F × this) escape dying of it before they are grown.
        lethal_equivalents: f32 = 0.0..=100.0,
        /// The pedigree keeps the ancestors of the living for this many generations. More take longer in a large population.
        generations: u32 = 1..=100,
    }

    TraitSelection {
        /// How much of the speed trait shows in running. It is 0.2 without this table.
        running: f32 = 0.0..=1.0,
        /// Each 0.01 of speed above 1 moves the odds of a lunge its way by this many percent, as hunter or as prey.
        speed: f32 = 0.0..=50.0,
        /// The same for wariness.
        wariness: f32 = 0.0..=50.0,
        /// The same for size.
        size: f32 = 0.0..=50.0,
    }

    Evolution {
        /// The standard deviation of the change in each of a newborn's genes.
        mutation: f32 = 0.0..=1.0,
        /// Whether it starts from its parents' genes. If not, it starts from those of the world's brain, as a control.
        inherited: bool,
    }
}

impl Settings {
    /// The key of the first table that works only on individuals in full detail.
    pub(super) fn first_table_beyond_tiers(&self) -> Option<String> {
        let shared = [
            ("winter", self.winter.is_some()),
            ("snow", self.snow.is_some()),
            ("lichen", self.lichen.is_some()),
        ];
        let of_species = self.species.iter().flat_map(|(name, species)| {
            [
                ("teamwork", species.teamwork.is_some()),
                ("defence", species.defence.is_some()),
                ("den", species.den.is_some()),
                ("shelter", species.shelter.is_some()),
                ("search_image", species.search_image.is_some()),
                ("disease", species.disease.is_some()),
                ("inbreeding", species.inbreeding.is_some()),
                ("selection", species.selection.is_some()),
                ("evolution", species.evolution.is_some()),
            ]
            .map(|(table, is_on)| (Self::species_key(name, table), is_on))
        });
        let mut tables = shared.map(|(table, is_on)| (table.to_owned(), is_on)).into_iter().chain(of_species);
        tables.find_map(|(key, is_on)| is_on.then_some(key))
    }
}
