//! What happens in a tick.

use super::{Record, record};
use crate::convert::{ids, int, species_name, vector};
use godot::prelude::*;
use weald_session::Scene;
use weald_session::history::Happening;
use weald_sim::{Event, EventKind};

record! {
    /// Something that happened to an animal, from [signal WealdWorld.event_occurred].
    ///
    /// Every event has a [member kind], [member tick], [member id], [member species] and [member position]. The other properties are 0 or empty except in the kinds that they name.
    WealdEvent {
        /// `birth`, `death`, `hunt_began`, `hunt_ended`, `injured`, `released`, `feed_began`, `feed_ended`, `fight`, `dispersed`, `pack_formed`, `pack_split`, `pack_vanished` or `extinction`.
        kind: GString,
        /// When it happened.
        tick: i64,
        /// The animal. In a hunt it is the hunter, and in a fight the winner.
        id: i64,
        /// The name of that animal's species.
        species: GString,
        /// Where it happened, in tiles.
        position: Vector2,
        /// In a `birth`, the mother.
        mother: i64,
        /// In a `birth` from the history, the father, or 0.
        father: i64,
        /// In a `death`, its cause, as in [signal WealdWorld.died].
        cause: GString,
        /// In a `death`, `disease` or `inbreeding` if it was from one. Its [member cause] is then `injury`.
        ailment: GString,
        /// In a `death`, the killer, or 0.
        killer: i64,
        /// In a `death`, the animal's age.
        age_months: f64,
        /// In a `death`, whether the animal was young, old or weak.
        vulnerable: bool,
        /// In `hunt_began` and `hunt_ended`, the prey.
        prey: i64,
        /// In `hunt_ended`, one of `kill`, `escaped` and `abandoned`.
        outcome: GString,
        /// In `hunt_ended`, how many lunges were made.
        lunges: i64,
        /// In `hunt_ended`, the most that chased the prey at once. A world that is watched by frames does not give it.
        hunters: i64,
        /// With [member hunters], the time from the first run at that prey to the end.
        seconds: f64,
        /// In a `hunt_ended` from the history, the packmates that ran with the hunter.
        companions: PackedInt64Array,
        /// In `feed_began` and `feed_ended`, the carcass.
        carcass: i64,
        /// In `feed_ended`, whether the animal ate until it was full or the meat was gone.
        complete: bool,
        /// In a `fight`, the loser.
        loser: i64,
        /// In a `fight`, whether the loser died.
        fatal: bool,
        /// In `dispersed`, `pack_formed`, `pack_split` and `pack_vanished`, the pack.
        pack: i64,
        /// In `pack_split`, the pack that left.
        new_pack: i64,
    }
}

#[godot_api]
impl WealdEvent {
    /// An event with the values of a dictionary like those of [signal WealdWorld.event_happened], for a test or a mock-up.
    #[func]
    fn from_dictionary(fields: VarDictionary) -> Gd<Self> {
        Self::from_fields(&fields).into_object()
    }
}

impl WealdEvent {
    pub fn remembered(world: &dyn Scene, happening: &Happening) -> Self {
        let event = Self::of(world, &happening.event);
        let ailment = happening.ailment.map_or("", |ailment| ailment.name());
        event.father(happening.father.unwrap_or(0)).ailment(ailment).companions(ids(&happening.companions))
    }

    pub fn of(world: &dyn Scene, event: &Event) -> Self {
        let common = Self::default()
            .kind(event.kind.name())
            .tick(int(event.tick))
            .id(event.id)
            .species(species_name(world, event.species))
            .position(vector(event.position));
        match event.kind {
            EventKind::Birth { mother } => common.mother(mother),
            EventKind::Death { cause, killer, age_months, vulnerable } => {
                (world.ailment(event.id).into_iter())
                    .fold(common, |death, ailment| death.ailment(ailment.name()))
                    .cause(cause.name())
                    .killer(killer.unwrap_or(0))
                    .age_months(age_months)
                    .vulnerable(vulnerable)
            }
            EventKind::HuntBegan { prey } => common.prey(prey),
            EventKind::HuntEnded { prey, outcome, lunges } => {
                common.prey(prey).outcome(outcome.name()).lunges(lunges)
            }
            EventKind::FeedBegan { carcass } => common.carcass(carcass),
            EventKind::FeedEnded { carcass, complete } => common.carcass(carcass).complete(complete),
            EventKind::Fight { loser, fatal } => common.loser(loser).fatal(fatal),
            EventKind::Dispersed { pack }
            | EventKind::PackFormed { pack }
            | EventKind::PackVanished { pack } => common.pack(pack),
            EventKind::PackSplit { pack, new_pack } => common.pack(pack).new_pack(new_pack),
            EventKind::Injured | EventKind::Released | EventKind::Extinction => common,
        }
    }
}
