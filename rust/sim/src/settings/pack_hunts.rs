//! The optional tables for hunting as a pack or by habit, for standing up to hunters or hiding from them, and for raising young at a den.

use super::Species;
use super::schema::sections;

sections! {
    Teamwork {
        /// It joins the chase of a packmate that is within this distance.
        rally: f32 = 0.0..=64.0,
        /// Before a chase it runs at a herd for this long, to see which animal is slowest.
        test_seconds: f32 = 0.0..=60.0,
        /// How far it misjudges an animal's speed, as a share of it.
        misjudgement: f32 = 0.0..=1.0,
        /// How far to the side of the prey those run that are not nearest to it.
        flank: f32 = 0.0..=8.0,
        /// No chase lasts longer than this.
        endurance_seconds: f32 = 1.0..=600.0,
        /// A lunge that succeeds is a bite, and this many bring down a grown animal with a `toughness` of 1.
        bites: f32 = 1.0..=100.0,
    }

    Defence {
        /// How long a fit adult takes to tire in a chase. A starving one takes a third as long.
        stamina_seconds: f32 = 1.0..=600.0,
        /// The stamina of the young, the old, the ill and the injured, as a share of that.
        frail_stamina: f32 = 0.01..=1.0,
        /// Its speed when it has tired, as a share of its best.
        winded_speed: f32 = 0.1..=1.0,
        /// The seconds of stamina that a bite takes from it.
        bite_seconds: f32 = 0.0..=600.0,
        /// How strongly it runs toward its herd as well as away from a hunter.
        bunching: f32 = 0.0..=2.0,
        /// When it is hard pressed, it makes for deep water within this distance, if it swims.
        water_sense: f32 = 0.0..=5.0,
        /// The chance that a fit adult stands at bay from the start. Any adult does once it has tired.
        stands: f32 = 0.0..=1.0,
        /// A hunter that lunges at the front of one at bay is kicked, which multiplies its chance of injury by this.
        kick: f32 = 0.0..=100.0,
    }

    Shelter {
        /// The mean distance between neighbouring thickets.
        spacing: f32 = 3.0..=256.0,
        /// How many animals can hide in one.
        holds: u32 = 1..=1000,
        /// It can hide until this age.
        until_months: f32 = 0.1..=6000.0,
        /// How far off it finds a thicket with room, and from how far it runs for its own.
        sense: f32 = 1.0..=32.0,
        /// When it has nothing else to do, it keeps within this distance of its own. So does its mother.
        range: f32 = 1.0..=16.0,
    }

    SearchImage {
        /// Any other kind of prey must be this share as near to catch its eye. With 1 it has no preference.
        others: f32 = 0.05..=1.0,
    }

    Den {
        /// Until this age the young stay at the middle of the pack's territory, and the adults bring food there.
        months: f32 = 0.1..=60.0,
    }
}

impl Species {
    /// The first of these tables that lacks another that it builds on, and that other.
    pub(super) fn first_unfounded_table(&self) -> Option<(&'static str, &'static str)> {
        let needs = [
            ("teamwork", self.teamwork.is_some(), "hunting", self.hunting.is_some()),
            ("teamwork", self.teamwork.is_some(), "pack", self.pack.is_some()),
            ("defence", self.defence.is_some(), "fleeing", self.fleeing.is_some()),
            ("shelter", self.shelter.is_some(), "fleeing", self.fleeing.is_some()),
            ("search_image", self.search_image.is_some(), "hunting", self.hunting.is_some()),
            ("den", self.den.is_some(), "pack", self.pack.is_some()),
        ];
        needs
            .into_iter()
            .find(|&(_, is_on, _, is_met)| is_on && !is_met)
            .map(|(table, _, need, _)| (table, need))
    }
}
