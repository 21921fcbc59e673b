//! The whole loop of a tiered world: parking, folding and rebuilding, far records and shepherded lines.

use crate::fixtures::{assert_books_balance, run, set};
use crate::state::{Animal, PATCH, Record};
use crate::world::trial::Trial;
use crate::*;

const DEER: SpeciesId = 0;
const WOLF: SpeciesId = 1;
const PASS: u64 = TICKS_PER_SECOND;

/// A small wilderness, with a hasty wanderer and a ragged last row of patches.
fn wild(seed: u64, changes: &[&str]) -> World {
    let mut settings = Settings::built_in("wilderness").unwrap();
    for change in ["map.size=200", "tiers.active=12", "tiers.fold=16", "tiers.speed=2"].iter().chain(changes)
    {
        let (key, value) = change.split_once('=').unwrap();
        settings.set(key, value).unwrap();
    }
    if Trial::of(&settings).unwrap().shipped_rates().is_none() {
        settings.set("tiers.trial_years", "2").unwrap();
    }
    World::new(settings, seed).unwrap()
}

fn patrol(world: &World) -> u64 {
    world.book.wanderer.as_ref().unwrap().patrol() as u64
}

/// Heads that are not accounted for by births, releases and deaths. It must never change.
fn founders(world: &World) -> Vec<i64> {
    let unexplained = |SpeciesCensus { count, tally, .. }: &SpeciesCensus| {
        i64::from(*count) + tally.deaths.iter().sum::<u64>() as i64 - (tally.births + tally.released) as i64
    };
    world.census().species.iter().map(unexplained).collect()
}

fn place_of(point: Vec2) -> (u32, u32) {
    (point.x as u32 / PATCH, point.y as u32 / PATCH)
}

fn far_from_the_wanderer(world: &World) -> Vec2 {
    (world.wanderer().unwrap() + 100.0).map(|along| (along % 192.0 / 32.0).floor() * 32.0 + 16.0)
}

#[test]
fn many_patrols_fold_and_rebuild_and_conserve_every_head_and_all_energy() {
    for (seed, shape) in [(1, "map.torus=false"), (2, "map.torus=true")] {
        let mut world = wild(seed, &[shape]);
        let (at_first, mut most_individuals) = (founders(&world), 0);
        for _ in 0..12 * patrol(&world) / PASS {
            run(&mut world, PASS);
            let tiers = world.tiers().unwrap();
            assert_eq!(tiers.rebuilds - tiers.folds, world.state.far.unfolded.len() as u64);
            assert!(world.state.far.unfolded.len() <= 6 && world.state.carcasses.len() < 200, "{tiers:?}");
            assert!(tiers.active + tiers.distant < tiers.far / 3, "{tiers:?}");
            most_individuals = most_individuals.max(tiers.active.min(tiers.distant));
            if world.tick().is_multiple_of(20 * PASS) {
                assert_eq!(founders(&world), at_first, "at tick {}", world.tick());
                assert_books_balance(&world);
            }
        }
        let tiers = world.tiers().unwrap();
        assert!(tiers.folds > 100 && most_individuals > 10, "{tiers:?}");
        let packs = &world.state.populations[usize::from(WOLF)].packs;
        assert!(packs.len() <= world.individuals() as usize && world.state.chases.len() < 20);
        assert_eq!(World::load(&world.save()).unwrap().hash(), world.hash());
    }
}

#[test]
fn everything_near_the_wanderer_is_active_and_the_distant_hold_their_places() {
    let mut world = wild(3, &["tiers.speed=0.3", "tiers.active=20", "tiers.fold=28"]);
    let (mut active, mut held) = (0, 0);
    for _ in 0..300 {
        run(&mut world, 1);
        let (wanderer, before): (_, Vec<_>) = (world.wanderer().unwrap(), world.animals().collect());
        run(&mut world, PASS - 1);
        for animal in before {
            let distance = animal.position.distance(wanderer);
            let (column, row) = place_of(animal.position);
            assert!(!world.patch(column, row).unwrap().folded, "{animal:?} stands on a folded patch");
            if animal.activity == Activity::Distant {
                assert!(distance > 19.5, "{animal:?} is {distance} from the wanderer");
                assert!(world.inspect(animal.id).is_none_or(|later| later.view.position == animal.position));
                held += 1;
            } else {
                active += 1;
            }
        }
    }
    assert!(active > 3000 && held > 3000, "{active} and {held}");
}

#[test]
fn the_circle_holds_as_many_as_the_land_round_it_unless_it_has_no_rim() {
    let density_in_circle = |fold: &str| {
        let mut world = wild(7, &["map.variety=0", "tiers.active=24", "tiers.speed=0.2", fold]);
        let (mut inside, mut all) = ([0; 2], [0; 2]);
        for _ in 0..4 * 12 {
            run(&mut world, TICKS_PER_MONTH);
            let wanderer = world.wanderer().unwrap();
            for animal in world.animals().filter(|animal| animal.position.distance(wanderer) <= 24.0) {
                inside[usize::from(animal.species)] += 1;
            }
            all = [DEER, WOLF].map(|species| all[usize::from(species)] + world.head_count(species));
        }
        let share_of_map = std::f32::consts::PI * 24.0 * 24.0 / (200.0 * 200.0);
        [0, 1].map(|species| inside[species] as f32 / all[species] as f32 / share_of_map)
    };
    let (with_rim, without) = (density_in_circle("tiers.fold=32"), density_in_circle("tiers.fold=24"));
    assert!(with_rim.iter().all(|density| (0.8..1.25).contains(density)), "{with_rim:?}");
    assert!(without.iter().all(|&density| density < 0.7), "{without:?}");
}

#[test]
fn the_wilderness_has_millions_and_makes_individuals_only_round_the_wanderer() {
    let mut world = World::new(Settings::built_in("wilderness").unwrap(), 1).unwrap();
    run(&mut world, PASS + 1);
    let (tiers, wanderer) = (world.tiers().unwrap(), world.wanderer().unwrap());
    assert!(tiers.far > 2_000_000 && tiers.active > 100 && tiers.active + tiers.distant < 2000, "{tiers:?}");
    let mut near = world.animals().filter(|animal| animal.position.distance(wanderer) <= 48.0);
    assert!(near.all(|animal| animal.activity != Activity::Distant));
}

#[test]
fn distant_wolves_die_in_fights_more_often_where_they_are_crowded() {
    let fallen = |founders: &str| {
        let mut world = wild(1, &["tiers.speed=0.01", "tiers.active=1", "tiers.fold=40", founders]);
        let events = run(&mut world, TICKS_PER_YEAR);
        let has_fallen = |event: &&Event| matches!(event.kind, EventKind::Death { cause: Cause::Fight, .. });
        events.iter().filter(has_fallen).count() as f32
    };
    let (sparse, crowded) = (fallen("species.wolf.founders=3"), fallen("species.wolf.founders=12"));
    assert!(crowded > 5.0 && crowded / 12.0 > 1.5 * sparse / 3.0, "{sparse} and {crowded}");
}

#[test]
fn distant_animals_fare_as_far_ones_do_and_keep_their_names() {
    let after_years = |fold: &str| {
        let mut world = wild(2, &["map.size=128", "tiers.speed=0.01", "tiers.active=1", fold]);
        let events = run(&mut world, 4 * TICKS_PER_YEAR);
        assert_books_balance(&world);
        (world, events)
    };
    let ((distant, events), (far, _)) = (after_years("tiers.fold=190"), after_years("tiers.fold=1"));
    assert!(distant.tiers().unwrap().far == 0 && far.tiers().unwrap().far > 2 * far.individuals());
    for (ours, theirs) in distant.census().species.iter().zip(far.census().species) {
        for [ours, theirs] in
            [[ours.count, theirs.count].map(u64::from), [ours.tally.births, theirs.tally.births]]
        {
            assert!((0.8..1.25).contains(&(ours as f32 / theirs as f32)), "{ours} and {theirs}");
        }
    }
    let births = events.iter().filter(|event| event.kind.name() == "birth").count() as u64;
    assert_eq!(births, distant.census().species.iter().map(|species| species.tally.births).sum::<u64>());
    assert!((1..100).filter(|&id| distant.inspect(id).is_some()).count() > 10, "no founder is left");
}

#[test]
fn far_young_are_born_small_and_grow_so_that_a_birth_is_no_famine() {
    let mut world = wild(1, &["tiers.speed=0.01", "species.wolf.founders=0"]);
    let patch = world.state.far.patch_at(far_from_the_wanderer(&world));
    let (mut growths, mut hungers) = (Vec::new(), Vec::new());
    for _ in 0..12 {
        run(&mut world, TICKS_PER_MONTH);
        let record = world.state.far.record(patch, DEER.into());
        hungers.push(record.hunger(&world.book.kinds[0], world.state.tick));
        growths.extend((record.growing > 0).then_some(record.growth));
    }
    assert!(hungers.iter().all(|&hunger| hunger > 0.55), "{hungers:?}");
    let since_birth = &growths[growths.iter().position(|&growth| growth < 0.1).expect("none were born")..];
    assert!(since_birth.is_sorted() && since_birth[since_birth.len() - 1] > 0.7, "{growths:?}");
}

#[test]
fn a_parked_patch_is_rebuilt_once_however_long_the_wanderer_stays() {
    let mut world = wild(1, &["tiers.speed=0.01"]);
    let (before, individuals) = (world.tiers().unwrap(), world.individuals());
    let births = run(&mut world, 600).iter().filter(|event| event.kind.name() == "birth").count() as u64;
    assert!(before.rebuilds > 0 && world.tiers().unwrap().rebuilds == before.rebuilds);
    assert!(individuals > 0 && world.individuals() <= individuals + births);
}

#[test]
fn rebuilt_animals_are_the_record_and_are_born_by_the_worlds_clock() {
    let mut world = wild(4, &[]);
    run(&mut world, TICKS_PER_YEAR / 2);
    let (before, newest) = loop {
        let before = (world.clone(), world.state.counters.last_animal);
        world.step();
        if world.tiers().unwrap().rebuilds == before.0.tiers().unwrap().rebuilds + 1 {
            break before;
        }
    };
    let patch =
        *world.state.far.unfolded.iter().find(|patch| !before.state.far.unfolded.contains(patch)).unwrap();
    let record = before.state.far.record(patch as usize, DEER.into());
    let rebuilt: Vec<_> = (world.animals().filter(|animal| animal.id > newest && animal.species == DEER))
        .map(|animal| world.inspect(animal.id).unwrap())
        .collect();
    assert!(record.young > 0 && rebuilt.len() == record.count as usize, "{record:?}");
    assert_eq!(rebuilt.iter().filter(|animal| animal.age_months < 15.0).count(), record.young as usize);
    assert!(rebuilt.iter().all(|animal| animal.age_months >= 0.0));
    let size = rebuilt.iter().map(|animal| animal.view.traits.size).sum::<f32>() / rebuilt.len() as f32;
    assert!((size - record.mean.size).abs() < 0.03);
}

#[test]
fn a_straggler_joins_the_count_and_shifts_its_averages() {
    let mut world = wild(1, &["tiers.speed=0.01"]);
    run(&mut world, 4);
    let at = far_from_the_wanderer(&world);
    world.command(Command::Place(Placement::new(DEER, at))).unwrap();
    run(&mut world, PASS - 4);
    let mut without = world.clone();
    without.command(Command::Remove { id: world.state.counters.last_animal }).unwrap();
    world.state.populations[0].animals.edit(|animals| animals.last_mut().unwrap().traits.size = 1.4);
    let [with, without] = [world, without].map(|mut world| {
        world.step();
        assert_books_balance(&world);
        world.record(place_of(at).0, place_of(at).1, DEER).unwrap()
    });
    assert_eq!(with.count, without.count + 1);
    let shift = (1.4 - without.mean_traits.size) / with.count as f32;
    assert!((with.mean_traits.size - without.mean_traits.size - shift).abs() < 1e-5);
    assert!(with.spread.size > without.spread.size);
}

#[test]
fn a_record_has_the_mean_and_the_spread_of_those_folded_into_it() {
    let kind = &crate::state::Rulebook::new(&Settings::built_in("forest").unwrap(), 1, &[]).kinds[0];
    let mut record = Record::EMPTY;
    for size in [0.8, 0.9, 1.1, 1.4] {
        let animal = Animal::new(kind, Sex::Male, Traits { size, ..Traits::NORMAL }, 0, 0, 0);
        record.absorb(Record::of(&animal, kind, 0));
    }
    assert!((record.mean.size - 1.05).abs() < 1e-5 && (record.spread.size - 0.0525_f32.sqrt()).abs() < 1e-5);
}

#[test]
fn distant_animals_eat_the_grass_round_them_and_do_not_grow_hungry_together() {
    let after_half_a_year = |changes: &[&str]| {
        let mut world =
            wild(1, &[&["tiers.speed=0.01", "tiers.active=1", "tiers.fold=20"], changes].concat());
        run(&mut world, TICKS_PER_YEAR / 2);
        world
    };
    let world = after_half_a_year(&["grass.growth=0", "grass.capacity=400"]);
    let distant =
        || world.animals().filter(|animal| animal.activity == Activity::Distant && animal.species == DEER);
    let mut hungers: Vec<f32> = distant().filter(|deer| deer.growth == 1.0).map(|deer| deer.hunger).collect();
    hungers.sort_by(f32::total_cmp);
    let [lean, fat] = [1, 9].map(|tenths| hungers[hungers.len() * tenths / 10]);
    assert!(hungers.len() > 20 && lean > 0.3 && fat - lean > 0.1, "{hungers:?}");
    let grazed = |deer: &AnimalView| world.grass(deer.position.x as u32, deer.position.y as u32) < 0.99;
    assert!(distant().filter(grazed).count() > 10);

    let barren = after_half_a_year(&["map.clearings=1", "map.variety=0"]);
    assert!(barren.animals().all(|animal| animal.species != DEER), "they were fed from nothing");
}

/// The mean far head counts over a run.
fn far_life(years: u64, changes: &[&str]) -> ([u64; 2], World, Vec<Event>) {
    let mut world = wild(1, &[&["map.size=256", "tiers.active=1", "tiers.fold=1"], changes].concat());
    let (mut sums, mut events) = ([0; 2], Vec::new());
    for _ in 0..years {
        events.extend(
            run(&mut world, TICKS_PER_YEAR).into_iter().filter(|event| event.kind == EventKind::Extinction),
        );
        sums = [0, 1].map(|species| sums[species] + world.state.far.heads[species]);
    }
    assert_books_balance(&world);
    (sums.map(|sum| sum / years), world, events)
}

#[test]
fn far_records_crash_without_food() {
    let (_, world, extinctions) = far_life(8, &["grass.growth=0"]);
    assert_eq!([world.head_count(DEER), world.head_count(WOLF)], [0, 0]);
    assert!(extinctions.len() == 2 && extinctions[0].species != extinctions[1].species, "{extinctions:?}");
    assert!(world.census().species[0].tally.deaths[Cause::Starvation as usize] > 500);
}

#[test]
fn far_deer_rise_where_wolves_are_gone_and_follow_the_grass() {
    let ([deer, wolves], world, _) = far_life(10, &[]);
    let ([unhunted, _], ..) = far_life(10, &["species.wolf.founders=0"]);
    let ([hungry, _], ..) = far_life(10, &["species.wolf.founders=0", "grass.growth=6"]);
    assert!(wolves > 300 && world.census().species[1].tally.kills > 1000);
    assert!(unhunted * 10 > deer * 11 && hungry * 3 < unhunted * 2, "{deer}, {unhunted} and {hungry}");
}

#[test]
fn far_animals_spread_into_empty_land() {
    let mut world = wild(1, &["tiers.speed=0.01", "species.deer.founders=0", "species.wolf.founders=0"]);
    world.command(Command::Release { species: DEER, at: far_from_the_wanderer(&world), count: 60 }).unwrap();
    let settled = |world: &World| world.state.far.records_of(0).filter(|record| record.count > 0).count();
    run(&mut world, PASS + 1);
    let at_first = settled(&world);
    run(&mut world, 2 * TICKS_PER_YEAR);
    assert!(at_first <= 2 && settled(&world) >= 5, "{at_first} patches, then {}", settled(&world));
}

#[test]
fn looking_saving_and_the_size_of_steps_change_nothing() {
    let (mut plain, mut watched) = (wild(5, &[]), wild(5, &[]));
    run(&mut plain, 3000);
    for (nth, stride) in [1, 14, 450, 7, 1, 1, 900, 26].into_iter().cycle().enumerate() {
        let corner = (nth as u32 * 37 % 200, nth as u32 * 91 % 200);
        let _ = (
            watched.grass(corner.0, corner.1),
            watched.record(corner.0 / PATCH, corner.1 / PATCH, DEER),
            watched.census(),
        );
        let unfolded = watched.state.far.unfolded.clone();
        watched = World::load(&watched.save()).unwrap();
        assert_eq!(watched.state.far.unfolded, unfolded);
        let ticks = u64::min(stride, 3000 - watched.tick());
        if run(&mut watched, ticks).is_empty() && ticks == 0 {
            break;
        }
    }
    assert!(plain.tiers().unwrap().folds > 5);
    assert!(plain.save() == watched.save());
}

#[test]
fn the_wanderer_keeps_to_its_area_and_never_jumps() {
    let mut waypoint_counts = Vec::new();
    for seed in 0..40 {
        let mut rules = Settings::built_in("wilderness").unwrap().tiers.unwrap();
        (rules.reach, rules.speed) = (60.0, 3.0);
        let wanderer = crate::land::Wanderer::new(&rules, 400, seed);
        let path: Vec<Vec2> = (0..=wanderer.patrol() + 1).map(|tick| wanderer.at(tick)).collect();
        assert!(path.iter().all(|at| (*at - 200.0).abs().max_element() <= 60.001));
        let steps: Vec<f32> = path.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
        assert!(steps.iter().all(|step| *step < 0.35) && path.iter().any(|at| at.distance(path[0]) >= 60.0));
        waypoint_counts.push(wanderer.waypoints());
    }
    assert_eq!((waypoint_counts.iter().min(), waypoint_counts.iter().max()), (Some(&2), Some(&6)));
}

#[test]
fn a_reach_shorter_than_the_fold_is_refused_also_mid_life() {
    let refusal = Settings::from_toml("base = 'wilderness'\ntiers.reach = 40").unwrap_err().to_string();
    assert!(refusal.contains("`tiers.reach` (40) is shorter than `tiers.fold` (56)"), "{refusal}");
    assert!(
        wild(1, &[]).command(set("tiers.fold", "300")).unwrap_err().to_string().contains("is shorter than")
    );
}

#[test]
fn a_shepherded_line_lives_in_full_wherever_the_wanderer_goes_and_replays() {
    let mut world = wild(6, &["tiers.line_members=3", "species.wolf.founders=0"]);
    let does = world
        .animals()
        .filter_map(|animal| world.inspect(animal.id))
        .filter(|doe| doe.pregnant && doe.young.is_empty());
    let does: Vec<Id> = does.map(|doe| doe.view.id).collect();
    let mut unmarked = world.clone();
    for &id in &does[..3] {
        world.command(Command::Shepherd { id }).unwrap();
    }
    assert_eq!(world.command(Command::Shepherd { id: does[3] }), Err(CommandError::TooManyLines(3)));
    let (mut most_members, mut furthest) = (0, 0.0_f32);
    for _ in 0..TICKS_PER_YEAR / PASS {
        run(&mut world, PASS);
        for (_, members) in world.shepherded() {
            most_members = most_members.max(members.len());
            for member in members.into_iter().map(|id| world.inspect(id).unwrap().view) {
                assert_ne!(member.activity, Activity::Distant);
                furthest = furthest.max(member.position.distance(world.wanderer().unwrap()));
            }
        }
    }
    assert!(
        (2..=3).contains(&most_members) && furthest > 70.0,
        "{most_members} members, {furthest} tiles off"
    );
    run(&mut unmarked, TICKS_PER_YEAR);
    assert!(does[..3].iter().all(|&id| unmarked.inspect(id).is_none()), "they would not have folded anyway");

    let mut replay = World::load(&world.save()).unwrap().refound().unwrap();
    run(&mut replay, world.tick());
    assert_eq!(replay.hash(), world.hash());

    let lines: Vec<_> = world.shepherded().collect();
    for &(id, _) in &lines {
        world.command(Command::LetGo { id }).unwrap();
    }
    let ticks = patrol(&world);
    let died: Vec<Id> = run(&mut world, ticks)
        .iter()
        .filter(|event| event.kind.name() == "death")
        .map(|event| event.id)
        .collect();
    let has_folded = |id: &Id| world.inspect(*id).is_none() && !died.contains(id);
    assert!(lines.iter().flat_map(|(_, members)| members).any(has_folded) && world.shepherded().count() == 0);
    assert_books_balance(&world);
}

#[test]
fn only_a_tiered_world_has_tiers() {
    let mut forest = crate::fixtures::small_world(1);
    assert!(forest.tiers().is_none() && forest.wanderer().is_none() && forest.patch(0, 0).is_none());
    assert_eq!(forest.command(Command::Shepherd { id: 1 }), Err(CommandError::NoTiers));
}
