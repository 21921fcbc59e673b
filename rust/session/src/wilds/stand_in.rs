//! One moving figure for each head in a far record. Where it is and what it does follow from the seed, its
//! patch, its number and the time, so a record that gains or loses a head leaves the others as they were.

use super::patches_a_side;
use super::range::Range;
use super::routine::{BOUT, LEG_SECONDS, leg_at, pause, rests};
use crate::dice::Dice;
use crate::{Actor, Scene};
use std::collections::HashMap;
use std::f32::consts::TAU;
use weald_sim::settings::Species;
use weald_sim::{Activity, AnimalView, Id, RecordView, Sex, SpeciesId, Traits, Vec2, World};

/// What an id has room for. Any beyond these are counted and not drawn.
const SPECIES: usize = 16;
const MOST_OF_AN_AGE: u32 = 1024;
const RANGES_KEPT: usize = 8192;
const PACKS_SHUNNED: u32 = 3;
const TURN_SECONDS: f32 = 0.9;
/// A herd's members keep within the first of its middle, and each within the second of its own spot there.
const SPREAD: f32 = 2.7;
const ELBOW_ROOM: f32 = 0.9;

/// Names one stand-in. The grown and the young of a record are each numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StandIn {
    pub species: SpeciesId,
    pub column: u32,
    pub row: u32,
    pub young: bool,
    index: u32,
}

impl StandIn {
    /// Ids from this one up are stand-ins'.
    pub const FIRST_ID: Id = 1 << 31;

    pub fn from_id(id: Id) -> Option<Self> {
        (id >= Self::FIRST_ID).then_some(Self {
            species: (id >> 27 & 15) as SpeciesId,
            row: id >> 19 & 255,
            column: id >> 11 & 255,
            young: id >> 10 & 1 == 1,
            index: id % MOST_OF_AN_AGE,
        })
    }

    fn id(self) -> Id {
        let patch = self.row << 19 | self.column << 11;
        Self::FIRST_ID | Id::from(self.species) << 27 | patch | Id::from(self.young) << 10 | self.index
    }

    /// The record that it stands for, while that has a head for it.
    pub fn record(self, world: &(impl Scene + ?Sized)) -> Option<RecordView> {
        world
            .far_record(self.column, self.row, self.species)
            .filter(|record| self.index < heads(record, self.young))
    }

    pub(crate) fn actor(self, world: &(impl Scene + ?Sized), time: f64) -> Option<Actor> {
        let kind = world.settings().species.values().nth(self.species.into())?;
        StandIns::default().figure(world, kind, &self.record(world)?, self, time)
    }

    /// The grown one whose spot in the herd it takes: itself, or its mother. Even numbers are female.
    fn elder(self, record: &RecordView) -> u32 {
        match (self.young, heads(record, false)) {
            (true, grown @ 1..) => 2 * bucket(self.id(), grown.div_ceil(2)),
            _ => self.index,
        }
    }
}

fn heads(record: &RecordView, young: bool) -> u32 {
    let heads =
        if young { record.young.min(record.count) } else { record.count.saturating_sub(record.young) };
    heads.min(MOST_OF_AN_AGE)
}

/// Lamping and Veach's jump hash: with one bucket more, the only keys that move are those that go to it.
fn bucket(key: u32, buckets: u32) -> u32 {
    let (mut dice, mut chosen) = (Dice::new(0, key, 0), 0);
    loop {
        match ((chosen + 1) as f32 / (1.0 - dice.roll())) as u32 {
            next if next < buckets => chosen = next,
            _ => return chosen,
        }
    }
}

/// Any point of the unit disc.
pub(super) fn in_disc(dice: &mut Dice) -> Vec2 {
    loop {
        let point = Vec2::new(dice.between(-1.0, 1.0), dice.between(-1.0, 1.0));
        if point.length_squared() <= 1.0 {
            return point;
        }
    }
}

/// Makes the stand-ins of one world. It remembers herds' ranges only to save finding them again.
#[derive(Default)]
pub struct StandIns {
    ranges: HashMap<Id, Option<Range>>,
    /// Of the land that they were found on.
    land_revision: u64,
}

impl StandIns {
    /// Those of the patches whose stand-ins may be in a square that `seen` accepts, given its corner and side.
    /// Only patches near the tiles from `low` to `high` are asked about. They come by species and then by id.
    pub fn near(
        &mut self,
        world: &(impl Scene + ?Sized),
        time: f64,
        [low, high]: [Vec2; 2],
        seen: impl Fn(Vec2, f32) -> bool,
    ) -> Vec<Actor> {
        if self.ranges.len() > RANGES_KEPT || self.land_revision != world.land_revision() {
            self.ranges.clear();
            self.land_revision = world.land_revision();
        }
        let (map, patch) = (&world.settings().map, World::PATCH as f32);
        let line = |low: f32, high: f32| {
            let [first, last] = [low - Range::WIDEST, high + Range::WIDEST];
            let wraps = map.torus && (first < 0.0 || last >= map.size as f32);
            let side = patches_a_side(world);
            if wraps { 0..side } else { (first / patch) as u32..((last / patch) as u32).min(side - 1) + 1 }
        };
        let patches: Vec<(u32, u32)> = line(low.y, high.y)
            .flat_map(|row| line(low.x, high.x).map(move |column| (column, row)))
            .filter(|&(column, row)| {
                seen(
                    Vec2::new(column as f32, row as f32) * patch - Range::WIDEST,
                    patch + 2.0 * Range::WIDEST,
                )
            })
            .collect();
        let mut actors = Vec::new();
        for (kind, species) in world.settings().species.values().take(SPECIES).zip(0..) {
            for &(column, row) in &patches {
                let Some(record) = world.far_record(column, row, species) else { continue };
                for young in [false, true] {
                    let all = (0..heads(&record, young)).map(|index| StandIn {
                        species,
                        column,
                        row,
                        young,
                        index,
                    });
                    actors.extend(all.filter_map(|who| self.figure(world, kind, &record, who, time)));
                }
            }
        }
        actors
    }

    /// A herd is named as the stand-in whose number is its own. Grazers keep clear of the patch's first few
    /// packs, whether or not it has that many, so that no herd moves when a pack comes or goes.
    fn range(&mut self, world: &(impl Scene + ?Sized), kind: &Species, herd: StandIn) -> Option<Range> {
        if let Some(&known) = self.ranges.get(&herd.id()) {
            return known;
        }
        let mut kinds = world.settings().species.values().take(SPECIES).zip(0..);
        let hunters = kinds.find(|(other, _)| other.grazing.is_none() && kind.grazing.is_some());
        let packs =
            hunters.into_iter().flat_map(|hunters| (0..PACKS_SHUNNED).map(move |index| (hunters, index)));
        let shunned: Vec<Range> = packs
            .filter_map(|((other, species), index)| {
                self.range(world, other, StandIn { species, index, ..herd })
            })
            .collect();
        let dice = Dice::new(world.seed(), herd.id(), u32::MAX - 1);
        let range = Range::find(world, herd.column, herd.row, dice, &shunned);
        self.ranges.insert(herd.id(), range);
        range
    }

    fn figure(
        &mut self,
        world: &(impl Scene + ?Sized),
        kind: &Species,
        record: &RecordView,
        who: StandIn,
        time: f64,
    ) -> Option<Actor> {
        // Counted in grown animals, and so less than a whole herd or pack.
        let size = kind.pack.as_ref().map_or(kind.founding_group, |pack| pack.smallest).max(1);
        let elder = who.elder(record);
        let herd = StandIn { young: false, index: elder / size, ..who };
        let (range, herd) = (self.range(world, kind, herd)?, herd.id());

        let mut dice = Dice::new(world.seed(), who.id(), u32::MAX - 2);
        // The seeds of a sunflower, which are evenly spaced however many there are.
        let place = (elder % size) as f32;
        let spot = Vec2::from_angle(2.4 * place) * SPREAD * ((place + 0.5) / size as f32).sqrt();
        let aside = if who.young { Vec2::from_angle(dice.between(0.0, TAU)) } else { Vec2::ZERO };
        let spot = (spot + aside).clamp_length_max(SPREAD);
        let walker = Walker { world, kind, id: who.id(), herd, range, spot };
        let (position, heading, velocity, activity) = walker.at(leg_at(time, dice.roll()));
        let growth = if who.young { dice.between(0.15, 0.44) } else { 1.0 };
        let mut vary = |mean: f32, spread: f32| mean + spread * dice.between(-1.7, 1.7);
        let (mean, spread) = (record.mean_traits, record.spread);
        let view = AnimalView {
            id: who.id(),
            species: who.species,
            sex: if who.index.is_multiple_of(2) { Sex::Female } else { Sex::Male },
            position,
            heading,
            activity,
            hunger: record.hunger,
            growth,
            traits: Traits {
                size: vary(mean.size, spread.size),
                speed: vary(mean.speed, spread.speed),
                wariness: vary(mean.wariness, spread.wariness),
            },
            group: None,
        };
        Some(Actor { view, velocity })
    }
}

/// The path of one stand-in: straight walks between stops that drift with its herd.
struct Walker<'a, W: ?Sized> {
    world: &'a W,
    kind: &'a Species,
    id: Id,
    herd: Id,
    range: Range,
    /// From the middle of its herd.
    spot: Vec2,
}

impl<W: Scene + ?Sized> Walker<'_, W> {
    /// Its position, heading, velocity and activity, some seconds into a leg.
    fn at(&self, (leg, seconds): (u32, f32)) -> (Vec2, Vec2, Vec2, Activity) {
        let (walked, resting) = self.last_walk(leg);
        let earlier = self.last_walk(walked - 1).0;
        let (from, to) = (self.stop(earlier), self.stop(walked));
        let mut heading = (to - from).normalize_or(Vec2::X);
        let place = |offset: Vec2| self.range.centre + offset;
        if walked != leg {
            return (place(to), heading, Vec2::ZERO, Activity::Rest);
        }
        if seconds < TURN_SECONDS {
            let before = (from - self.stop(self.last_walk(earlier - 1).0)).normalize_or(Vec2::X);
            heading = Vec2::from_angle(before.angle_to(heading) * seconds / TURN_SECONDS).rotate(before);
            return (place(from), heading, Vec2::ZERO, Activity::Idle);
        }
        let duration = (from.distance(to) / self.kind.speed.stroll).clamp(0.1, LEG_SECONDS - TURN_SECONDS);
        match (seconds - TURN_SECONDS) / duration {
            share @ ..1.0 => (place(from.lerp(to, share)), heading, (to - from) / duration, Activity::Wander),
            _ if resting => (place(to), heading, Vec2::ZERO, Activity::Rest),
            _ => {
                let roll = Dice::new(self.world.seed(), self.id, !leg).roll();
                (place(to), heading, Vec2::ZERO, pause(self.kind, roll))
            }
        }
    }

    /// The latest leg in which it walked, and whether it then lay down. A rest begins with one walk.
    fn last_walk(&self, leg: u32) -> (u32, bool) {
        let resting = rests(self.world, self.kind, self.herd, leg);
        (if resting { leg / BOUT * BOUT } else { leg }, resting)
    }

    /// Where a leg ends, from the centre of the range.
    fn stop(&self, leg: u32) -> Vec2 {
        let seed = self.world.seed();
        let halt = |bout: u32| in_disc(&mut Dice::new(seed.wrapping_add(1), self.herd, bout));
        let middle = halt(leg / BOUT).lerp(halt(leg / BOUT + 1), (leg % BOUT) as f32 / BOUT as f32);
        let own = self.spot + in_disc(&mut Dice::new(seed, self.id, leg)) * ELBOW_ROOM;
        (middle * (Range::WIDEST - SPREAD - ELBOW_ROOM) + own) * self.range.radius / Range::WIDEST
    }
}
