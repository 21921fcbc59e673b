//! Animals, living and dead.

use super::{Record, WealdFarRecord, objects, record};
use crate::convert::{ids, int, species_name, vector};
use godot::meta::PackedElement;
use godot::prelude::*;
use weald_render::paint::Posed;
use weald_session::wilds::StandIn;
use weald_session::{Actor, Conduct, Scene, Session};
use weald_sim::brain::{GENES, Lineage, Thought};
use weald_sim::{
    Activity, AnimalDetails, AnimalView, CarcassView, Event, EventKind, Id, Sex, Traits, Vitals,
};

record! {
    /// All that is known of one animal at one moment, from [method WealdWorld.read_animal].
    ///
    /// What is not known is 0, empty or null. The living have no [member motive], and none of the properties from [member age_months] to [member group_members], in their last two ticks or if they are stand-ins. The dead have a [member sex], [member heading], [member growth] and [member meat] only while their carcass lasts, and a [member killer], [member age_months] and [member vulnerable] only while the history remembers their death.
    WealdAnimal {
        /// Its id, which no other animal ever has.
        id: i64,
        /// The name of its species.
        species: GString,
        /// Whether it lives.
        alive: bool,
        /// `female` or `male`.
        sex: GString,
        /// Where it is, in tiles.
        position: Vector2,
        /// The unit vector along which it faces.
        heading: Vector2,
        /// One of [method WealdWorld.get_activity_names].
        activity: GString,
        /// `at_bay`, `swimming`, `carrying_food` (to the young at its den), `denned` or `hiding`, if any applies.
        conduct: GString,
        /// 1 when full, and 0 when starved.
        hunger: f64,
        /// 0 at birth, and 1 when grown.
        growth: f64,
        /// What it has inherited.
        traits: Option<Gd<WealdTraits>>,
        /// Its herd or pack, or 0.
        group: i64,
        /// Its age, or the age at which it died.
        age_months: f64,
        /// Why it does what it does, such as `hunger` or `fear`.
        motive: GString,
        /// Whether it needs to drink.
        thirsty: bool,
        /// The days of sleep that it owes.
        weariness: f64,
        /// Whether it has a wound.
        injured: bool,
        /// Whether it has its species' disease.
        ill: bool,
        /// Whether it has got over that disease, and cannot catch it.
        immune: bool,
        /// Its inbreeding coefficient, which is 0.25 for the young of two siblings. It is 0 unless its species' pedigree is kept.
        inbreeding: f64,
        /// Whether it carries young.
        pregnant: bool,
        /// Whether it is past its prime.
        old: bool,
        /// Whether it leads its pack.
        leads_pack: bool,
        /// The prey or carcass that it is after, or 0.
        target: i64,
        /// Its mother, who may be dead, or 0.
        mother: i64,
        /// Its father, who may be dead, or 0.
        father: i64,
        /// Its living offspring, oldest first.
        young: PackedInt64Array,
        /// The living members of its herd or pack, itself included.
        group_members: PackedInt64Array,
        /// What it died of, as in [signal WealdWorld.died].
        cause: GString,
        /// `disease` or `inbreeding`, if it died of one. Its [member cause] is then `injury`.
        ailment: GString,
        /// The tick at which it died.
        tick: i64,
        /// 1 for a whole carcass, and 0 for bones.
        meat: f64,
        /// The animal that killed it, or 0.
        killer: i64,
        /// Whether it died young, old or weak.
        vulnerable: bool,
        /// In a world with tiers, `active`, `distant` (its position is an estimate) or `far`. A far animal is a stand-in that [method WealdPainter.pick] found, and is wholly an estimate.
        tier: GString,
        /// For a stand-in, what the world really holds.
        record: Option<Gd<WealdFarRecord>>,
    }
}

#[godot_api]
impl WealdAnimal {
    /// An animal with the values of a dictionary like those of [method WealdWorld.inspect], for a test or a mock-up.
    #[func]
    fn from_dictionary(fields: VarDictionary) -> Gd<Self> {
        Self::from_fields(&fields).into_object()
    }
}

impl WealdAnimal {
    pub fn find(session: &Session, id: Id) -> Option<Self> {
        let showing = session.showing()?;
        let (world, mut animal) = (showing.world(), Self::default().id(id));
        if let Some(Actor { view, .. }) = showing.actor(id) {
            animal = animal.with_view(world, &view).with_tier(world, &view);
            if let Some(conduct) = Conduct::of(world, &showing.dens(), &view) {
                animal = animal.conduct(conduct.name());
            }
            if world.is_ill(&view) {
                animal = animal.ill(true);
            }
            animal = world.vitals(id).into_iter().fold(animal, Self::with_health);
            return Some(world.inspect(id).iter().fold(animal, Self::with_details));
        }
        let (remembered, carcass) = (session.remembered_death(id), showing.carcass(id));
        let death = showing.death_of(id).or(remembered.map(|death| &death.event));
        let species = death.map(|death| death.species).or(carcass.map(|carcass| carcass.species))?;
        animal = animal.species(species_name(world, species)).alive(false);
        let ailment = world.ailment(id).or(remembered.and_then(|death| death.ailment));
        animal = ailment.into_iter().fold(animal, |animal, ailment| animal.ailment(ailment.name()));
        Some(carcass.into_iter().fold(death.into_iter().fold(animal, Self::with_death), Self::with_carcass))
    }

    fn with_view(self, world: &dyn Scene, view: &AnimalView) -> Self {
        self.species(species_name(world, view.species))
            .alive(true)
            .sex(view.sex.name())
            .position(vector(view.position))
            .heading(vector(view.heading))
            .activity(view.activity.name())
            .hunger(view.hunger)
            .growth(view.growth)
            .traits(WealdTraits::of(view.traits))
            .group(view.group.unwrap_or(0))
    }

    fn with_details(self, details: &AnimalDetails) -> Self {
        self.age_months(details.age_months)
            .motive(details.motive.name())
            .thirsty(details.thirsty)
            .weariness(details.weariness)
            .injured(details.injured)
            .pregnant(details.pregnant)
            .old(details.old)
            .leads_pack(details.leads_pack)
            .target(details.target.unwrap_or(0))
            .mother(details.mother.unwrap_or(0))
            .father(details.father.unwrap_or(0))
            .young(ids(&details.young))
            .group_members(ids(&details.group_members))
    }

    fn with_health(self, vitals: Vitals) -> Self {
        self.ill(vitals.ill).immune(vitals.immune).inbreeding(vitals.inbreeding.unwrap_or(0.0))
    }

    fn with_tier(self, world: &dyn Scene, view: &AnimalView) -> Self {
        match StandIn::from_id(view.id).and_then(|who| WealdFarRecord::behind(world, who)) {
            Some(record) => self.tier("far").record(record.into_object()),
            None if view.activity == Activity::Distant => self.tier("distant"),
            None if world.settings().tiers.is_some() => self.tier("active"),
            None => self,
        }
    }

    fn with_death(self, death: &Event) -> Self {
        let EventKind::Death { cause, killer, age_months, vulnerable } = death.kind else { return self };
        self.cause(cause.name())
            .killer(killer.unwrap_or(0))
            .age_months(age_months)
            .vulnerable(vulnerable)
            .tick(int(death.tick))
            .position(vector(death.position))
    }

    fn with_carcass(self, carcass: &CarcassView) -> Self {
        self.position(vector(carcass.position))
            .heading(vector(carcass.heading))
            .sex(carcass.sex.name())
            .growth(carcass.growth)
            .cause(carcass.cause.name())
            .tick(int(carcass.died))
            .meat(carcass.meat)
    }
}

record! {
    /// What an animal inherits. Each trait is a multiple of the usual one for its species.
    WealdTraits {
        /// The size of its body.
        size: f64,
        /// How fast it runs.
        speed: f64,
        /// How readily it takes fright.
        wariness: f64,
    }
}

impl WealdTraits {
    pub fn of(traits: Traits) -> Gd<Self> {
        Self::default().size(traits.size).speed(traits.speed).wariness(traits.wariness).into_object()
    }
}

record! {
    /// A dead animal that still lies on the ground, from [method WealdWorld.read_carcasses].
    WealdCarcass {
        /// The id that it had in life.
        id: i64,
        /// The name of its species.
        species: GString,
        /// Where it lies, in tiles.
        position: Vector2,
        /// The unit vector along which it lies.
        heading: Vector2,
        /// `female` or `male`.
        sex: GString,
        /// 0 for a newborn, and 1 for a grown animal.
        growth: f64,
        /// What it died of, as in [signal WealdWorld.died].
        cause: GString,
        /// The tick at which it died.
        tick: i64,
        /// 1 when whole, and 0 for bones.
        meat: f64,
    }
}

impl WealdCarcass {
    pub fn of(world: &dyn Scene, carcass: &CarcassView) -> Self {
        Self::default()
            .id(carcass.id)
            .species(species_name(world, carcass.species))
            .position(vector(carcass.position))
            .heading(vector(carcass.heading))
            .sex(carcass.sex.name())
            .growth(carcass.growth)
            .cause(carcass.cause.name())
            .tick(int(carcass.died))
            .meat(carcass.meat)
    }
}

record! {
    /// Every living individual at one moment, from [method WealdWorld.read_frame]. The arrays are of equal length, and are ordered by species and then by id.
    WealdFrame {
        /// Each animal's id.
        ids: PackedInt64Array,
        /// Indices into [method WealdWorld.read_species].
        species: PackedByteArray,
        /// In tiles.
        positions: PackedVector2Array,
        /// Unit vectors.
        headings: PackedVector2Array,
        /// In tiles a second.
        velocities: PackedVector2Array,
        /// Indices into [method WealdWorld.get_activity_names].
        activities: PackedByteArray,
        /// 0 at birth, and 1 when grown.
        growth: PackedFloat32Array,
        /// 1 for a male, and 0 for a female.
        males: PackedByteArray,
        /// Each animal's herd or pack, or 0.
        groups: PackedInt64Array,
        /// What shows each animal best, as indices into [method WealdWorld.get_clip_names].
        clips: PackedByteArray,
        /// How far through its clip each is, from 0 to under 1. A gait goes by the ground covered since the last frame that was read, so feet do not slide.
        phases: PackedFloat32Array,
        /// The way that each faces in the game, by [member WealdWorld.tile_transform], as [member Node2D.rotation] measures it. It holds still while a heading only wavers, so a sprite that is chosen by it does not flicker.
        facings: PackedFloat32Array,
    }
}

impl WealdFrame {
    pub fn of(actors: &[Actor], poses: &[Posed]) -> Self {
        fn column<A, T: PackedElement>(all: &[A], field: impl Fn(&A) -> T) -> Vec<T> {
            all.iter().map(field).collect()
        }
        Self::default()
            .ids(column(actors, |actor| i64::from(actor.view.id)))
            .species(column(actors, |actor| actor.view.species))
            .positions(column(actors, |actor| vector(actor.view.position)))
            .headings(column(actors, |actor| vector(actor.view.heading)))
            .velocities(column(actors, |actor| vector(actor.velocity)))
            .activities(column(actors, |actor| actor.view.activity as u8))
            .growth(column(actors, |actor| actor.view.growth))
            .males(column(actors, |actor| u8::from(actor.view.sex == Sex::Male)))
            .groups(column(actors, |actor| i64::from(actor.view.group.unwrap_or(0))))
            .clips(column(poses, |posed| posed.clip as u8))
            .phases(column(poses, |posed| posed.phase))
            .facings(column(poses, |posed| posed.facing))
    }
}

record! {
    /// The outcome of [method WealdWorld.release].
    WealdRelease {
        /// The animals, which are there from the next tick.
        ids: PackedInt64Array,
        /// Why it was refused, or `""`.
        problem: GString,
    }
}

record! {
    /// The mind of a neural animal, from [method WealdWorld.read_thought].
    WealdThought {
        /// The rays with which it feels for obstacles.
        rays: Array<Gd<WealdRay>>,
        /// From the name of each direction that it could take to its probability at the last thought.
        pointers: VarDictionary,
        /// What it remembers from one thought to the next.
        registers: PackedFloat32Array,
    }
}

record! {
    /// One ray of a [WealdThought].
    WealdRay {
        /// From the animal to the ray's end, in tiles.
        offset: Vector2,
        /// Whether it met an obstacle.
        blocked: bool,
    }
}

impl WealdThought {
    pub fn of(thought: Thought) -> Self {
        let rays = (thought.rays.iter())
            .map(|&(offset, blocked)| WealdRay::default().offset(vector(offset)).blocked(blocked));
        let mut pointers = VarDictionary::new();
        thought.pointers.iter().for_each(|&(name, chance)| pointers.set(name, chance));
        Self::default().rays(objects(rays)).pointers(pointers).registers(&thought.registers[..])
    }
}

record! {
    /// One animal, or all the living that descend from one female through their mothers, in a species whose brains evolve.
    WealdLineage {
        /// The name of their species.
        species: GString,
        /// The id of the first of the line, who may be long dead.
        founder: i64,
        /// How many they are.
        living: i64,
        /// The mean number of births since the founder's.
        generation: f64,
        /// From the name of each gene to how theirs differs from that of the world's brain, on average.
        genes: VarDictionary,
    }
}

impl WealdLineage {
    pub fn of(species: &str, line: Lineage) -> Self {
        let mut genes = VarDictionary::new();
        GENES.into_iter().zip(line.genes).for_each(|(name, gene)| genes.set(name, gene));
        let record = Self::default().species(species).founder(line.founder).living(line.living);
        record.generation(line.generation).genes(genes)
    }
}
