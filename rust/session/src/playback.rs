//! One clock for everything that is shown.

use crate::overture::is_open;
use crate::recent_ticks::{FRAMES_KEPT, RecentTicks, order};
use crate::wilds::StandIn;
use crate::{Actor, Ambience, Clock, LONGEST_FRAME, Scene, Steps};
use std::cmp::Ordering;
use std::collections::VecDeque;
use std::time::{Duration, Instant};
use weald_sim::{
    Activity, AnimalView, Bite, CarcassView, Command, CommandError, Event, EventKind, HuntReport, Id,
    SpeciesId, Vec2, World,
};

const DEATHS_REMEMBERED: usize = 4096;

/// A world, and the moment of it that is shown.
///
/// The curve between two ticks depends on the tick after them, so while playing, the world runs up to two
/// ticks ahead of [`time`](Self::time). Animals, carcasses, head counts and events are all held back to
/// that time. After [`new`](Self::new) or [`step`](Self::step) the two are equal.
pub struct Playback<W: ?Sized = World> {
    time: f64,
    recent: RecentTicks,
    ambience: Ambience,
    /// Each with the time at which it is shown.
    events: VecDeque<(u64, Event)>,
    /// Of the hunts that end in those events, and in the last one taken.
    hunts: VecDeque<(Event, HuntReport)>,
    /// Like the events, each with the time at which it is shown.
    bites: VecDeque<(u64, Bite)>,
    deaths: VecDeque<Event>,
    this_tick: Vec<Event>,
    /// The world is at a tick where play may be paused, and waits there until that has been shown.
    held: bool,
    world: W,
}

/// A playback of either kind, to be read. A reference to any [`Playback`] coerces to this.
pub type Showing = Playback<dyn Scene>;

impl Playback {
    /// Logs a command. See [`World::command_at`].
    pub fn command_at(&mut self, tick: u64, command: Command) -> Result<(), CommandError> {
        self.world.command_at(tick, command)
    }

    /// Drops the commands still to come, and gives the tick of the first.
    pub fn cancel_commands(&mut self) -> Option<u64> {
        let first = self.world.log().iter().map(|entry| entry.tick).find(|&tick| tick > self.world.tick());
        self.world.forget_future();
        first
    }
}

impl<W: Steps> Playback<W> {
    pub fn new(world: W) -> Self {
        Self {
            time: world.tick() as f64,
            recent: RecentTicks::new(&world),
            ambience: Ambience::of(&world),
            events: VecDeque::new(),
            hunts: VecDeque::new(),
            bites: VecDeque::new(),
            deaths: VecDeque::new(),
            this_tick: Vec::new(),
            held: false,
            world,
        }
    }

    pub(crate) fn world_mut(&mut self) -> &mut W {
        &mut self.world
    }

    pub(crate) fn into_world(self) -> W {
        self.world
    }

    /// Plays `seconds` of wall-clock time. `on_tick` sees the world after every tick that is stepped.
    ///
    /// Stepping stops once `budget` is spent, and the time that was not reached is dropped rather than
    /// owed, so a slow machine plays slowly and stays responsive. It also stops where the world
    /// [cannot step](Steps::can_step).
    pub fn advance(
        &mut self,
        clock: Clock,
        seconds: f64,
        budget: Duration,
        on_tick: impl FnMut(&W, &[Event]),
    ) {
        self.advance_to(self.time + clock.ticks_in(seconds), clock, seconds, budget, on_tick);
    }

    /// The same, toward a moment that something other than `clock` has chosen.
    pub(crate) fn advance_to(
        &mut self,
        target: f64,
        clock: Clock,
        seconds: f64,
        budget: Duration,
        mut on_tick: impl FnMut(&W, &[Event]),
    ) {
        self.play_to(target, budget, |world, events| {
            on_tick(world, events);
            false
        });
        self.ease_ambience(clock, seconds);
    }

    /// If `holds` is true of a tick, no later one is stepped before [`release`](Self::release).
    pub(crate) fn play_to(
        &mut self,
        target: f64,
        budget: Duration,
        mut holds: impl FnMut(&W, &[Event]) -> bool,
    ) {
        let started = Instant::now();
        let needed = if target > self.time { ticks_needed(target) } else { 0 };
        while self.world.tick() < needed && !self.held && self.world.can_step() {
            self.step_once();
            self.held = holds(&self.world, &self.this_tick);
            if needed - self.world.tick() < FRAMES_KEPT {
                self.recent.capture(&self.world);
            }
            if started.elapsed() >= budget {
                break;
            }
        }
        self.recent.capture(&self.world);
        self.time = target.clamp(self.recent.first_tick() as f64, self.world.tick() as f64);
    }

    /// Lets the world go on from a tick at which it is held, if that is now shown. Returns whether it did.
    pub(crate) fn release(&mut self) -> bool {
        self.time == self.world.tick() as f64 && std::mem::take(&mut self.held)
    }

    pub(crate) fn set_ambience(&mut self, ambience: Ambience) {
        self.ambience = ambience;
    }

    pub(crate) fn ease_ambience(&mut self, clock: Clock, seconds: f64) {
        if seconds > 0.0 {
            self.ambience.follow(&self.world, clock.rate(), seconds.min(LONGEST_FRAME));
        }
    }

    /// Steps the world `ticks` further, however long that takes, and shows exactly the tick that it reaches.
    /// It stops short only where the world [cannot step](Steps::can_step).
    pub fn step(&mut self, ticks: u64, mut on_tick: impl FnMut(&W, &[Event])) {
        for left in (0..ticks).rev() {
            if !self.world.can_step() {
                break;
            }
            self.step_once();
            on_tick(&self.world, &self.this_tick);
            // The tick before the last gives the animals their speeds.
            if left == 1 {
                self.recent.capture(&self.world);
            }
        }
        self.recent.capture(&self.world);
        (self.time, self.held) = (self.world.tick() as f64, false);
        self.ambience = Ambience::of(&self.world);
    }

    fn step_once(&mut self) {
        self.this_tick.clear();
        self.this_tick.extend_from_slice(self.world.step());
        self.bites.extend(self.world.bites().iter().map(|&bite| (self.world.tick(), bite)));
        for &event in &self.this_tick {
            self.events.push_back((self.world.tick(), event));
            self.hunts.extend(self.world.hunt_report(&event).map(|report| (event, report)));
            if matches!(event.kind, EventKind::Death { .. }) {
                if self.deaths.len() == DEATHS_REMEMBERED {
                    self.deaths.pop_front();
                }
                self.deaths.push_back(event);
            }
        }
    }
}

impl<W: Scene + ?Sized> Playback<W> {
    pub fn world(&self) -> &W {
        &self.world
    }

    /// The shown moment, in ticks.
    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn ambience(&self) -> Ambience {
        self.ambience
    }

    /// The oldest event that the shown time has reached. Events wait until they are taken.
    pub fn next_event(&mut self) -> Option<Event> {
        let (_, event) = self.events.pop_front_if(|(tick, _)| *tick as f64 <= self.time)?;
        self.hunts.drain(..self.hunts.partition_point(|(ended, _)| ended.tick < event.tick));
        Some(event)
    }

    /// The same for the bites that presences take.
    pub(crate) fn next_bite(&mut self) -> Option<Bite> {
        self.bites.pop_front_if(|(tick, _)| *tick as f64 <= self.time).map(|(_, bite)| bite)
    }

    /// If the event that was taken last is the end of a hunt, how that hunt went.
    pub fn hunt_report(&self, event: &Event) -> Option<HuntReport> {
        let mut of_its_tick = self.hunts.iter().take_while(|(ended, _)| ended.tick <= event.tick);
        of_its_tick.find(|(ended, _)| ended == event).map(|&(_, report)| report)
    }

    /// The individuals, by species and then by id. A distant one is shown strolling about the place that it holds.
    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        self.actors_where(|_| true)
    }

    /// `wanted` sees each animal at the last whole tick, before the cost of interpolating it.
    pub fn actors_where(&self, wanted: impl Fn(&AnimalView) -> bool) -> impl Iterator<Item = Actor> {
        self.recent.actors(self.time, wanted)
    }

    /// An individual, or a [`StandIn`].
    pub fn actor(&self, id: Id) -> Option<Actor> {
        self.recent.actor(self.time, id).or_else(|| StandIn::from_id(id)?.actor(&self.world, self.time))
    }

    /// An individual at the last whole tick. It is much quicker than [`actor`](Self::actor).
    pub(crate) fn view(&self, id: Id) -> Option<&AnimalView> {
        let frame = self.recent.frame_at(self.time);
        let find = |species| frame.animals.binary_search_by_key(&(species, id), order).ok();
        frame.animals.get((0..=SpeciesId::MAX).take(frame.head_counts.len()).find_map(find)?)
    }

    pub fn carcasses(&self) -> &[CarcassView] {
        &self.recent.frame_at(self.time).carcasses
    }

    pub fn carcass(&self, id: Id) -> Option<&CarcassView> {
        self.carcasses().iter().find(|carcass| carcass.id == id)
    }

    /// Where an animal or its carcass is.
    pub fn locate(&self, id: Id) -> Option<Vec2> {
        self.actor(id).map(|actor| actor.view.position).or_else(|| Some(self.carcass(id)?.position))
    }

    /// The event of an animal's death, if that was among the last few thousand played.
    pub fn death_of(&self, id: Id) -> Option<&Event> {
        self.deaths.iter().rev().find(|event| event.id == id)
    }

    /// Those in far records included.
    pub fn head_count(&self, species: SpeciesId) -> usize {
        self.recent
            .frame_at(self.time)
            .head_counts
            .get(usize::from(species))
            .map_or(0, |&count| count as usize)
    }

    /// The living animal nearest to `position`, within `radius` tiles.
    pub fn nearest(&self, position: Vec2, radius: f32) -> Option<Id> {
        self.offsets(position, None, |offset| offset.length() <= radius).min_by(nearer).map(|(_, id)| id)
    }

    /// The living animals, of one species or of all, that lie at an accepted offset from a point. The nearest is first.
    pub fn around(&self, point: Vec2, species: Option<SpeciesId>, accepts: impl Fn(Vec2) -> bool) -> Vec<Id> {
        let mut found: Vec<_> = self.offsets(point, species, accepts).collect();
        found.sort_by(nearer);
        found.into_iter().map(|(_, id)| id).collect()
    }

    fn offsets(
        &self,
        point: Vec2,
        species: Option<SpeciesId>,
        accepts: impl Fn(Vec2) -> bool,
    ) -> impl Iterator<Item = (Vec2, Id)> {
        self.actors_where(move |view| species.is_none_or(|species| view.species == species))
            .map(move |actor| (self.recent.shortest(actor.view.position - point), actor.view.id))
            .filter(move |&(offset, _)| accepts(offset))
    }

    /// The animal most worth watching now: one in a chase or a fight, else one with much company, and
    /// by choice one that no wood hides.
    pub fn most_watchable(&self) -> Option<Id> {
        const CANDIDATES: usize = 200;
        const NEAR: f32 = 6.0;
        let animals = &self.recent.frame_at(self.time).animals;
        let mut candidates: Vec<&AnimalView> = animals.iter().collect();
        if let Some(world) = self.world.tiered()
            && let Some((wanderer, tiers)) = world.wanderer().zip(world.settings().tiers.as_ref())
        {
            let central = |view: &&AnimalView| view.position.distance(wanderer) < tiers.active / 2.0;
            if candidates.iter().any(central) {
                candidates.retain(central);
            }
        }
        // Scoring company is quadratic, so only the most promising are scored.
        // The trees that hide a place are those between it and the viewer.
        let is_seen =
            |view: &AnimalView| [0.0, 2.0].iter().all(|&step| is_open(&self.world, view.position + step));
        candidates.sort_by_cached_key(|view| (-drama(view.activity), !is_seen(view)));
        candidates.truncate(CANDIDATES);
        let score = |view: &AnimalView| {
            let near = animals.iter().filter(|other| other.position.distance(view.position) < NEAR);
            let (kin, others): (Vec<&AnimalView>, Vec<_>) =
                near.filter(|other| is_seen(other)).partition(|other| other.species == view.species);
            // Founders are scattered at random, and a hunter at ease among its prey looks wrong.
            let mingling = if drama(view.activity) > 0 { 3 } else { -1 };
            let company = kin.len().min(12) as i32 + mingling * others.len().min(6) as i32;
            drama(view.activity) + company + 10 * i32::from(is_seen(view))
        };
        candidates.into_iter().max_by_key(|view| score(view)).map(|view| view.id)
    }
}

/// The tick that the world must have reached for a moment to be shown.
pub(crate) fn ticks_needed(time: f64) -> u64 {
    time as u64 + 2
}

fn nearer((a, _): &(Vec2, Id), (b, _): &(Vec2, Id)) -> Ordering {
    a.length_squared().total_cmp(&b.length_squared())
}

fn drama(activity: Activity) -> i32 {
    match activity {
        Activity::Chase | Activity::Lunge | Activity::Fight => 30,
        Activity::Stalk | Activity::Feed => 15,
        Activity::Rest | Activity::Sleep => -5,
        _ => 0,
    }
}
