//! One animal's life, apart from where it is.

use super::{Genome, Health, Kind, LazyRecall, Memory, Now, Traits};
use crate::settings::Sleeping;
use crate::units::energy::{Energy, energy, share};
use crate::units::space::Space;
use crate::units::time::{LONG_AGO, Tick, seconds};
use crate::units::{Activity, Cause, Id, Motive, Sex, SpeciesId};
use glam::Vec2;
use serde::Serialize;

/// A newborn's appetite, as a share of an adult's.
pub(super) const NEWBORN_STATURE: f32 = 0.35;
/// Weariness at which an animal naps in its sleeping hours, at which it is worn out, and past which it cannot go.
const DROWSY: f32 = 0.2;
const WORN_OUT: f32 = 2.0;
const WEARIEST: f32 = 3.0;
/// Getting its breath back takes this many times as long as losing it.
const RECOVERY: Tick = 3;
/// The stamina of a starving animal, as a share of a full one's.
const STARVING_STAMINA: f32 = 1.0 / 3.0;
const THICKET_RADIUS: f32 = 0.9;
/// Leaving a circle of this radius counts as getting somewhere.
const MILLING_RADIUS: f32 = 0.7;

/// The fields lie in order of how often they are needed, so that a pass over a crowd fetches only the first.
#[derive(Clone, Debug, Serialize)]
#[repr(C)]
pub(crate) struct Animal {
    pub activity: Activity,
    pub motive: Motive,
    pub sex: Sex,
    /// Set only within a beat. The dead are removed at its end.
    pub dead: bool,
    /// Its herd or pack. An animal on its own is a group of one.
    pub group: Id,
    pub traits: Traits,
    /// The sleep that it owes, as it stood at `charged`. One day's is 1.
    pub weariness: f32,
    /// As it stood at `charged`; upkeep since then is still to be paid.
    pub reserve: Energy,
    pub charged: Tick,
    /// Energy per tick at its present pace.
    pub burn: Energy,
    pub drank: Tick,
    pub focus: Focus,
    /// Where it last stood or made headway from, and when.
    pub anchor: (Vec2, Tick),
    pub recall: LazyRecall,
    pub memory: Memory,

    /// Taking up a plan needs nothing from here on.
    pub born: Tick,
    pub mother: Option<Id>,
    /// These four follow its growth and are brought up to date monthly. `sated` is the reserve at which hunger reads 1.
    pub stature: f32,
    pub upkeep: Energy,
    pub sated: Energy,
    pub capacity: Energy,
    pub mated: Tick,
    /// When it will have got its breath back, from chasing or from being chased.
    pub tired_until: Tick,
    pub wound: Option<Wound>,
    pub health: Health,
    /// The prey that it last ate, in a species with a `search_image` table.
    pub search_image: Option<SpeciesId>,
    pub genome: Option<Box<Genome>>,

    /// Few thoughts need anything from here on. This is a carcass that it gave up on.
    pub spurned: Option<Id>,
    pub pregnancy: Option<Pregnancy>,
    pub father: Option<Id>,
    /// The kinship of its parents, in a species whose pedigree is kept.
    pub inbreeding: f32,
    /// The thicket that it holds or, once it is too old to hide, that one of its young does.
    pub shelter: Option<Vec2>,
    pub flesh: Energy,
    pub starving_since: Option<Tick>,
    pub next_month: Tick,
}

/// What an animal has set its mind on, so that it does not waver between two like things.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum Focus {
    Nothing,
    Grass(Vec2),
    /// The index of a tree's site.
    Tree(u32),
    Water(Vec2),
    Quarry(SpeciesId, Id),
    Meal(Meal),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Meal {
    pub carcass: Id,
    /// When it set out, or last swallowed.
    pub last_progress: Tick,
    pub arrived: bool,
    pub ate: bool,
    /// Beats since it began to move round the carcass.
    pub shifting: u32,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Pregnancy {
    pub due: Tick,
    /// Unknown if she conceived in a far record.
    pub father: Option<Id>,
    pub father_traits: Traits,
    pub litter: u32,
    /// What the mother has put by for the young so far.
    pub energy: Energy,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Wound {
    pub ends: Tick,
    /// What it will have died of, if the wound is fatal.
    pub fatal: Option<Cause>,
}

impl Pregnancy {
    pub const LARGEST_LITTER: u32 = 1000;
}

impl Animal {
    /// An animal with the flesh of its age and an empty reserve.
    pub fn new(species: &Kind, sex: Sex, traits: Traits, group: Id, born: Tick, now: Tick) -> Self {
        let mut animal = Self {
            sex,
            born,
            mother: None,
            father: None,
            traits,
            group,
            reserve: 0,
            charged: now,
            flesh: 0,
            stature: 1.0,
            upkeep: 0,
            capacity: 0,
            sated: 0,
            burn: 0,
            starving_since: None,
            weariness: 0.0,
            drank: now,
            mated: LONG_AGO,
            next_month: now + species.tempo.month() - (now - born) % species.tempo.month(),
            pregnancy: None,
            wound: None,
            health: Health::Susceptible,
            search_image: None,
            genome: None,
            inbreeding: 0.0,
            shelter: None,
            dead: false,
            activity: Activity::Idle,
            motive: Motive::Content,
            focus: Focus::Nothing,
            spurned: None,
            tired_until: now,
            anchor: (Vec2::ZERO, now),
            recall: LazyRecall::default(),
            memory: Memory::default(),
        };
        animal.fit_to_age(species, now);
        animal.flesh = animal.proper_flesh(species, now);
        animal
    }

    /// The flesh and first month's upkeep of one newborn of normal build.
    pub fn birth_cost(species: &Kind) -> Energy {
        energy(species.body.flesh * species.body.newborn_flesh + species.body.upkeep * NEWBORN_STATURE)
    }

    pub fn fit_to_age(&mut self, species: &Kind, now: Tick) {
        let body = &species.body;
        self.stature = 1.0 - (1.0 - NEWBORN_STATURE) * (1.0 - self.growth(species, now));
        let monthly = body.upkeep * self.stature;
        self.upkeep = (energy(monthly * self.traits.upkeep_factor(species)) / species.tempo.month()).max(1);
        self.burn = self.upkeep;
        self.sated = energy(monthly * self.traits.size * body.emptying_months).max(1);
        self.capacity = self.sated + energy(monthly * self.traits.size * body.full_months);
    }

    pub fn proper_flesh(&self, species: &Kind, now: Tick) -> Energy {
        let grown =
            species.body.newborn_flesh + (1.0 - species.body.newborn_flesh) * self.growth(species, now);
        energy(species.body.flesh * self.traits.size * grown)
    }

    /// All the energy that it holds.
    pub fn energy(&self) -> Energy {
        self.reserve + self.flesh + self.pregnancy.map_or(0, |pregnancy| pregnancy.energy)
    }

    pub fn reserve_at(&self, now: Tick) -> Energy {
        (self.reserve - self.burn * (now - self.charged)).max(0)
    }

    /// Upkeep and weariness accrue every tick, and are settled whenever the reserve or the pace is about to
    /// change. Gives the energy burnt.
    #[inline]
    pub fn pay_upkeep(&mut self, species: &Kind, now: &Now) -> Energy {
        if let Some(sleeping) = &species.sleeping {
            let day = seconds(now.book.settings.climate.day_seconds);
            self.tire(sleeping, (now.tick - self.charged) as f32 / day as f32);
        }
        let paid = self.reserve - self.reserve_at(now.tick);
        (self.reserve, self.charged) = (self.reserve - paid, now.tick);
        paid
    }

    /// Whether it is standing, or has left the spot where it was last seen to get anywhere.
    #[inline]
    pub fn makes_headway(&self, space: Space, position: Vec2, speed: f32) -> bool {
        !matches!(self.activity, Activity::Wander | Activity::Travel | Activity::Stalk)
            || (speed > 0.0
                && space.offset(self.anchor.0, position).length_squared() > MILLING_RADIUS * MILLING_RADIUS)
    }

    pub fn hunger(&self, now: Tick) -> f32 {
        (self.reserve_at(now) as f32 / self.sated as f32).min(1.0)
    }

    /// What it can give up and keep its hunger at `floor`.
    pub fn spare(&self, floor: f32, now: Tick) -> Energy {
        (self.reserve_at(now) - share(self.sated, floor)).max(0)
    }

    pub fn age_months(&self, species: &Kind, now: Tick) -> f32 {
        species.tempo.in_months(now - self.born)
    }

    pub fn growth(&self, species: &Kind, now: Tick) -> f32 {
        (self.age_months(species, now) / species.life.grown_months).min(1.0)
    }

    pub fn is_young(&self) -> bool {
        self.stature < 1.0
    }

    pub fn is_weaned(&self, species: &Kind, now: Tick) -> bool {
        self.age_months(species, now) >= species.life.weaned_months
    }

    pub fn is_mature(&self, species: &Kind, now: Tick) -> bool {
        self.age_months(species, now) >= species.life.mature_months
    }

    pub fn is_old(&self, species: &Kind, now: Tick) -> bool {
        self.age_months(species, now) >= species.life.old_months
    }

    pub fn is_frail(&self, species: &Kind, now: Tick) -> bool {
        self.is_young()
            || self.is_old(species, now)
            || self.wound.is_some()
            || self.health.is_ill()
            || self.weariness > WORN_OUT
    }

    #[inline]
    pub fn is_denned(&self, species: &Kind, now: Tick) -> bool {
        species.den.as_ref().is_some_and(|den| self.age_months(species, now) < den.months)
    }

    pub fn can_hide(&self, species: &Kind, now: Tick) -> bool {
        species.shelter.as_ref().is_some_and(|shelter| self.age_months(species, now) < shelter.until_months)
    }

    /// Whether it is inside its own thicket, where no hunter can get at it.
    #[inline]
    pub fn is_hidden(&self, species: &Kind, space: Space, now: Tick, position: Vec2) -> bool {
        self.can_hide(species, now)
            && self.shelter.is_some_and(|thicket| space.distance(position, thicket) <= THICKET_RADIUS)
    }

    /// Its speed at a run, as a share of a fit and fresh adult's. Anyone who sees it run can tell this.
    #[inline]
    pub fn vigour(&self, kind: &Kind, now: Tick) -> f32 {
        let frailty = if self.is_frail(kind, now) { kind.life.frail_speed } else { 1.0 };
        match &kind.defence {
            Some(defence) => frailty * (1.0 - (1.0 - defence.winded_speed) * self.spent(kind, now).min(1.0)),
            None => frailty,
        }
    }

    /// The share of its stamina that it has used, in a species with a `defence` table.
    pub fn spent(&self, kind: &Kind, now: Tick) -> f32 {
        let Some(defence) = kind.defence.as_ref().filter(|_| self.tired_until > now) else { return 0.0 };
        let condition = STARVING_STAMINA + (1.0 - STARVING_STAMINA) * self.hunger(now);
        let frailty = if self.is_frail(kind, now) { defence.frail_stamina } else { 1.0 };
        (self.tired_until - now) as f32
            / (RECOVERY * seconds(defence.stamina_seconds * condition * frailty).max(1)) as f32
    }

    /// Uses up some ticks of its stamina. However hard it is driven, it recovers as soon as from one and a half times all of it.
    pub fn spend(&mut self, kind: &Kind, now: Tick, ticks: Tick) {
        if let Some(defence) = &kind.defence {
            // It also makes up for the recovery that the passing of those ticks would bring.
            let until = self.tired_until.max(now) + (RECOVERY + 1) * ticks;
            self.tired_until = until.min(now + RECOVERY * seconds(1.5 * defence.stamina_seconds));
        }
    }

    /// It sleeps in its own hours until it owes nothing, and at any hour when it is worn out.
    pub fn is_sleepy(&self, species: &Kind, night: bool) -> bool {
        species.sleeping.as_ref().is_some_and(|sleeping| {
            self.weariness
                > match (sleeping.nocturnal != night, self.activity == Activity::Sleep) {
                    (true, true) => 0.0,
                    (true, false) => DROWSY,
                    (false, true) => WORN_OUT / 2.0,
                    (false, false) => WORN_OUT,
                }
        })
    }

    /// Adds some days, or parts of one, of what it is doing now.
    fn tire(&mut self, sleeping: &Sleeping, days: f32) {
        let rate =
            if self.activity == Activity::Sleep { -1.0 / sleeping.need } else { 1.0 / (1.0 - sleeping.need) };
        self.weariness = (self.weariness + rate * days).clamp(0.0, WEARIEST);
    }

    pub fn is_thirsty(&self, species: &Kind, now: Tick) -> bool {
        species
            .drinking
            .as_ref()
            .is_some_and(|drinking| now - self.drank >= species.tempo.months(drinking.every_months))
    }

    /// A wound never makes an earlier one milder.
    pub fn suffer(&mut self, wound: Wound) {
        let keeps_old = self
            .wound
            .is_some_and(|old| old.fatal.is_some() && (wound.fatal.is_none() || old.ends < wound.ends));
        if !keeps_old {
            self.wound = Some(wound);
        }
    }
}
