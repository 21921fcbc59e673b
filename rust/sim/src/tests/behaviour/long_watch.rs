//! Years of the built-in worlds, watched at every tick for motion that would look wrong.

use super::stage::*;
use crate::state::{Carcass, Focus};
use crate::*;

/// What the watch remembers of one animal.
#[derive(Clone, Copy, Default)]
struct Trail {
    last: Option<AnimalView>,
    step: Vec2,
    turn: f32,
    /// Reversals of step or of turn, each within a fifth of a second of the one before.
    shakes: u32,
    last_shake: u64,
    /// Where it was, and when, as it last made half a tile or meant to be still.
    headway: (Vec2, u64),
    /// Where it was, and when, as it last made half a tile.
    spot: (Vec2, u64),
    circling: u64,
    swept: f32,
}

/// The worst case of one measure, and where to look for it.
#[derive(Default)]
struct Worst {
    value: u64,
    case: String,
}

impl std::fmt::Debug for Worst {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} at {}", self.value, self.case)
    }
}

impl Worst {
    fn note(&mut self, value: u64, tick: u64, animal: AnimalView) {
        if value > self.value {
            *self = Self { value, case: format!("tick {tick}: {animal:?}") };
        }
    }
}

#[derive(Default)]
struct Watch {
    shakes: Worst,
    ticks_stuck: Worst,
    ticks_in_one_spot: Worst,
    ticks_circling: Worst,
    degrees_circled: Worst,
    degrees_a_second: Worst,
    steps: u64,
    sideways_steps: u64,
    feeds: [u64; 2],
    /// Of the unfinished meals, those that ended with no meat left.
    too_late: u64,
}

impl Watch {
    fn observe(&mut self, world: &World, trail: &mut Trail, animal: AnimalView, carcass: Option<Vec2>) {
        let (tick, space) = (world.tick(), world.book.terrain.space);
        let Some(last) = trail.last.replace(animal) else {
            (trail.headway, trail.spot) = ((animal.position, tick), (animal.position, tick));
            return;
        };
        let (step, turn) =
            (space.offset(last.position, animal.position), last.heading.perp_dot(animal.heading));
        if step != Vec2::ZERO {
            let is_out_of_its_depth = match &world.book.kinds[usize::from(animal.species)].ways {
                Some(ways) => ways.obstacle_distance(animal.position) < 0.05,
                None => world.is_water(animal.position),
            };
            assert!(!is_out_of_its_depth, "in water or a fence at tick {tick}: {animal:?}");
            assert!(world.rock_distance(animal.position) > 0.0, "in rock at tick {tick}: {animal:?}");
            self.steps += 1;
            self.sideways_steps +=
                u64::from(step.length() > 0.015 && step.normalize().dot(animal.heading) < 0.7);
        }
        if turn.abs() > 0.5 {
            self.degrees_a_second.note(
                (degrees_between(last.heading, animal.heading).abs() * 15.0) as u64,
                tick,
                animal,
            );
        }
        let reverses = step.dot(trail.step) < -1e-5 || (turn.abs() > 0.05 && turn * trail.turn < 0.0);
        if reverses {
            trail.shakes = if tick - trail.last_shake <= 3 { trail.shakes + 1 } else { 1 };
            trail.last_shake = tick;
            self.shakes.note(u64::from(trail.shakes), tick, animal);
        }
        trail.step = step;
        if turn.abs() > 0.05 {
            trail.turn = turn;
        }

        use Activity::*;
        let means_to_move = matches!(animal.activity, Wander | Travel | Flee | Stalk | Chase);
        if !means_to_move || trail.headway.0.distance_squared(animal.position) > 0.25 {
            trail.headway = (animal.position, tick);
        }
        if trail.spot.0.distance_squared(animal.position) > 0.25 {
            trail.spot = (animal.position, tick);
        }
        self.ticks_stuck.note(tick - trail.headway.1, tick, animal);
        self.ticks_in_one_spot.note(tick - trail.spot.1, tick, animal);

        let outward = carcass
            .map(|carcass| space.offset(carcass, animal.position))
            .filter(|outward| outward.length() < 2.5);
        let circles = outward.is_some_and(|outward| outward.perp_dot(step).abs() > outward.dot(step).abs());
        // A kill on a shore may be reached only round the pond. That takes longer, but is never an orbit.
        let swept = outward.map_or(0.0, |outward| degrees_between(outward - step, outward).abs());
        trail.swept = if circles { trail.swept + swept } else { 0.0 };
        self.degrees_circled.note(trail.swept as u64, tick, animal);
        let skirts_obstacle = || {
            let to_a_fence =
                if world.has_relief() { world.book.terrain.obstacle_distance(animal.position) } else { 1.0 };
            world.shore_distance(animal.position).min(world.rock_distance(animal.position)).min(to_a_fence)
                < 1.0
        };
        trail.circling = if circles && !skirts_obstacle() { trail.circling + 1 } else { 0 };
        self.ticks_circling.note(trail.circling, tick, animal);
    }
}

#[test]
fn for_ten_years_every_animal_moves_well_and_meals_get_finished() {
    watch(forest_with(&[]), 10, 1000);
}

#[test]
fn so_do_they_among_the_planets_rocks() {
    watch(Settings::built_in("planet@1").unwrap(), 3, 500);
}

#[test]
fn so_do_they_on_the_planets_continents() {
    // Here whole packs come to one hare, and the last of them find nothing left.
    let watch = observe(Settings::built_in("planet").unwrap(), 2);
    let [incomplete, complete] = watch.feeds;
    assert!(complete > 300 && complete >= 9 * (incomplete - watch.too_late), "feeds: {:?}", watch.feeds);
}

#[test]
fn so_do_they_among_hills_and_rivers_where_they_swim() {
    let swimmers = ["deer.swimming={speed=0.5,range=4}", "wolf.swimming={speed=0.4,range=2}"];
    watch(forest_with(["land.sea=0.15", "land.cliffs=0.8"].iter().chain(&swimmers)), 4, 200);
}

#[test]
fn so_do_they_in_the_valley() {
    watch(Settings::built_in("valley").unwrap(), 3, 200);
}

#[test]
fn so_do_they_in_a_maze() {
    watch_on(&super::maps::maze());
}

#[test]
fn so_do_they_on_peninsulas() {
    watch_on(&super::maps::peninsulas());
}

#[test]
fn so_do_they_at_narrow_fords() {
    watch_on(&super::maps::narrow_fords());
}

fn watch_on(land: &Land) {
    let mut settings = forest_with(&[]);
    settings.set_land(land);
    watch(settings, 5, 100);
}

fn watch(settings: Settings, years: u64, fewest_feeds: u64) {
    let [incomplete, complete] = observe(settings, years).feeds;
    assert!(
        complete > fewest_feeds && complete >= 9 * incomplete,
        "{complete} feeds, {incomplete} cut short"
    );
}

/// Asserts that every animal moves well.
fn observe(settings: Settings, years: u64) -> Watch {
    let mut world = World::new(settings, 1).unwrap();
    let (mut watch, mut trails) = (Watch::default(), Vec::<Trail>::new());
    for _ in 0..years * TICKS_PER_YEAR {
        for event in world.step().to_vec() {
            if let EventKind::FeedEnded { complete, carcass } = event.kind {
                let is_bare = world.state.carcasses.iter().all(|it| it.id != carcass || it.meat == 0);
                watch.feeds[usize::from(complete)] += 1;
                watch.too_late += u64::from(!complete && is_bare);
            }
        }
        let state = &world.state;
        trails.resize(state.counters.last_animal as usize + 1, Trail::default());
        let animals =
            state.populations.iter().flat_map(|all| all.ids.oldest_first().map(|index| &all.animals[index]));
        for (view, animal) in world.animals().zip(animals) {
            let carcass = match animal.focus {
                Focus::Meal(meal) => {
                    Carcass::find(&state.carcasses, meal.carcass).map(|index| state.carcasses[index].position)
                }
                _ => None,
            };
            watch.observe(&world, &mut trails[view.id as usize], view, carcass);
        }
    }
    assert!((1..=SECOND).contains(&watch.ticks_circling.value), "circling: {:?}", watch.ticks_circling);
    assert!(watch.degrees_circled.value < 180, "orbiting: {:?}", watch.degrees_circled);
    assert!(watch.shakes.value <= 10, "vibrating: {:?}", watch.shakes);
    assert!(watch.ticks_stuck.value <= 8 * SECOND, "stuck: {:?}", watch.ticks_stuck);
    assert!(watch.ticks_in_one_spot.value <= 4 * TICKS_PER_MONTH, "frozen: {:?}", watch.ticks_in_one_spot);
    assert!((500..=540).contains(&watch.degrees_a_second.value), "turning: {:?}", watch.degrees_a_second);
    assert!(
        watch.sideways_steps * 200 < watch.steps,
        "{} of {} steps sideways",
        watch.sideways_steps,
        watch.steps
    );
    crate::fixtures::assert_books_balance(&world);
    watch
}
