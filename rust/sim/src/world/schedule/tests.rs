use crate::fixtures::{assert_books_balance, forest, run, small_world};
use crate::*;

const DEER: SpeciesId = 0;
const WOLF: SpeciesId = 1;
const MONTH: u64 = 900;

fn schedule(text: &str) -> Schedule {
    Schedule::from_toml(text).unwrap()
}

fn scheduled(mut world: World, text: &str) -> World {
    world.apply_schedule(&schedule(text)).unwrap();
    world
}

fn removed(events: &[Event]) -> Vec<&Event> {
    events
        .iter()
        .filter(|event| matches!(event.kind, EventKind::Death { cause: Cause::Removed, .. }))
        .collect()
}

fn small_wilderness() -> World {
    let mut settings = Settings::built_in("wilderness").unwrap();
    settings.map.size = 256;
    World::new(settings, 7).unwrap()
}

#[test]
fn entries_fall_on_the_ticks_that_they_name() {
    let ticks = |start: u64, when: &str| {
        let mut world = small_world(7);
        run(&mut world, start);
        let world = scheduled(world, &format!("[[schedule]]\n{when}\nnew_luck = 1"));
        let all = |entry| {
            std::iter::successors(Some(0), move |&tick| LoggedCommand::next_tick(entry, tick)).skip(1)
        };
        world.log().iter().flat_map(all).take(4).collect::<Vec<_>>()
    };
    assert_eq!(ticks(0, ""), [1]);
    assert_eq!(ticks(10, "after_years = 2\nafter_months = 0.5"), [10 + 24 * MONTH + 450 + 1]);
    assert_eq!(ticks(10, "month = 11\nevery_years = 1"), [7, 19, 31, 43].map(|month| month * MONTH));
    assert_eq!(ticks(0, "month = 3\nafter_years = 1"), [23 * MONTH]);
    assert_eq!(ticks(0, "month = 4\nevery_years = 1\ntimes = 3"), [1, 12 * MONTH, 24 * MONTH]);
    assert_eq!(ticks(0, "every_months = 6\nuntil_years = 1"), [1, 6 * MONTH + 1]);
}

#[test]
fn a_cull_takes_only_those_that_it_names() {
    let mut world = small_world(7);
    run(&mut world, 30);
    let area = Area::Box { from: Vec2::new(32.0, 0.0), to: Vec2::new(0.0, 20.0) };
    let females = Selection {
        sex: Some(Sex::Female),
        age: Some(AgeClass::Adult),
        area: Some(area),
        ..Selection::new(DEER, Amount::Share(1.0))
    };
    let mature_months = world.settings().species["deer"].life.mature_months;
    let fits = |animal: &AnimalView| {
        (animal.species, animal.sex) == (DEER, Sex::Female)
            && animal.position.y <= 20.0
            && world.inspect(animal.id).unwrap().age_months >= mature_months
    };
    let expected: Vec<Id> = world.animals().filter(fits).map(|animal| animal.id).collect();
    assert!(expected.len() > 3 && world.selectable(&females) == expected.len() as u64);

    world.command(Command::Cull(females)).unwrap();
    let mut taken: Vec<Id> = removed(world.step()).iter().map(|event| event.id).collect();
    taken.sort_unstable();
    assert_eq!(taken, expected);
    assert_eq!(world.census().species[0].tally.deaths[Cause::Removed as usize], expected.len() as u64);

    let left = world.head_count(DEER) as usize;
    for (amount, least, most) in [
        (Amount::Count(3), 3, 3),
        (Amount::Share(0.5), left / 2, left.div_ceil(2)),
        (Amount::Count(9999), left, left),
    ] {
        let mut world = world.clone();
        world.command(Command::Cull(Selection::new(DEER, amount))).unwrap();
        assert!((least..=most).contains(&removed(world.step()).len()), "{amount:?}");
        run(&mut world, 60);
        assert_books_balance(&world);
    }
}

#[test]
fn a_cull_reaches_the_far_records() {
    let mut world = small_wilderness();
    let taken = |world: &World, species: SpeciesId| {
        world.census().species[usize::from(species)].tally.deaths[Cause::Removed as usize]
    };
    let wolves = u64::from(world.head_count(WOLF));
    assert!(world.tiers().unwrap().far > 500 && wolves > 0);
    world.command(Command::Cull(Selection::new(DEER, Amount::Count(333)))).unwrap();
    world.command(Command::Cull(Selection::new(WOLF, Amount::Share(1.0)))).unwrap();
    let extinctions = world.step().iter().filter(|event| event.kind == EventKind::Extinction).count();
    assert_eq!(
        (taken(&world, DEER), taken(&world, WOLF), world.head_count(WOLF), extinctions),
        (333, wolves, 0, 1)
    );
    assert_books_balance(&world);
    assert_eq!(World::load(&world.save()).unwrap().hash(), world.hash());
}

#[test]
fn a_release_can_name_a_sex_an_age_and_an_area() {
    let text = "[[schedule]]\nrelease = { species = 'deer', count = 9, sex = 'male', age = 'old', from = [2, 2], to = [9, 30] }";
    let mut world = scheduled(small_world(7), text);
    let ids: Vec<Id> =
        world.step().iter().filter(|event| event.kind == EventKind::Released).map(|event| event.id).collect();
    let released: Vec<_> = ids.iter().map(|&id| world.inspect(id).unwrap()).collect();
    assert_eq!(released.len(), 9);
    assert!(
        released
            .iter()
            .all(|animal| animal.old && animal.view.sex == Sex::Male && animal.view.position.x < 13.0)
    );
    assert_books_balance(&world);
}

#[test]
fn a_drought_cuts_growth_for_its_months_and_leaves_the_weather_as_it_was() {
    let fickle = forest(&[("map.size", "32"), ("climate.weather_persistence", "0")]);
    let mut usual = World::new(fickle, 7).unwrap();
    let mut dry = scheduled(
        usual.clone(),
        "[[schedule]]\nafter_months = 10\ndrought = { months = 2, severity = 0.75 }",
    );
    for (ticks, share) in [(10 * MONTH, 1.0), (MONTH + 90, 0.25), (MONTH, 1.0)] {
        dry = World::load(&dry.save()).unwrap();
        run(&mut usual, ticks);
        run(&mut dry, ticks);
        assert_eq!(dry.census().weather, share * usual.census().weather, "at tick {}", dry.tick());
    }
    assert_ne!(usual.census().weather, 1.0, "the year's weather never changed");
    assert!(dry.census().grass < usual.census().grass);
    assert_books_balance(&dry);
}

#[test]
fn new_luck_follows_from_the_old_and_keeps_the_animals() {
    let places = |world_seed, luck: &str| {
        let mut world = scheduled(small_world(world_seed), luck);
        let founders: Vec<_> = world.animals().collect();
        run(&mut world, 200);
        (founders, world.state.luck, world.animals().map(|animal| animal.position).collect::<Vec<_>>())
    };
    let (usual, changed) = (places(7, ""), places(7, "[[schedule]]\nnew_luck = 7"));
    assert!(usual.0 == changed.0 && usual.2 != changed.2);
    assert_ne!(changed.1, places(8, "[[schedule]]\nnew_luck = 7").1);
}

const BUSY: &str = r#"
[[schedule]]
after_ticks = 40
every_ticks = 100
cull = { species = "deer", share = 0.1, age = "young", at = [16, 16.1], radius = 30 }

[[schedule]]
every_ticks = 70
times = 3
set = { grass.growth = 6, "species.wolf.hunting" = { sense = 9, prey = ["deer"] } }

[[schedule]]
after_ticks = 140
new_luck = "18446744073709551615"
drought = { months = 0.1 }
[schedule.release]
species = "wolf"
count = 3
at = [
    8, 8
]
"#;

#[test]
fn a_schedule_survives_every_save() {
    let mut straight = scheduled(small_world(7), BUSY);
    let (mut reloaded, mut culls) = (straight.clone(), 0);
    for _ in 0..12 {
        reloaded = World::load(&reloaded.save()).unwrap();
        culls += usize::from(!removed(&run(&mut straight, 35)).is_empty());
        run(&mut reloaded, 35);
        assert_eq!(straight.hash(), reloaded.hash(), "tick {}", straight.tick());
    }
    assert!(culls >= 3 && straight.settings().grass.growth == 6.0);
}

#[test]
fn the_same_tables_in_a_world_file_give_the_same_history() {
    let file = format!("base = 'forest@1'\n{BUSY}\n[map]\nsize = 32\n");
    let settings = Settings::from_toml(&file).unwrap();
    assert_eq!(Settings::from_toml(&settings.to_toml()).as_ref(), Ok(&settings));
    let (mut own, mut given) = (World::new(settings, 7).unwrap(), scheduled(small_world(7), BUSY));
    assert_eq!((own.own_commands(), own.log()), (given.log(), &[][..]));
    run(&mut own, 100);
    own = World::load(&own.save()).unwrap();
    run(&mut own, 300);
    run(&mut given, 400);
    let mut again = own.refound().unwrap();
    run(&mut again, 400);
    assert_eq!([own.hash(), again.hash()], [given.hash(); 2]);
}

#[test]
fn every_command_is_written_as_a_schedule_that_gives_it_back() {
    let (at, pair) =
        (Vec2::new(1.0 / 3.0, 7e-9), |key: &str, value: &str| (key.to_owned(), value.to_owned()));
    let some = Selection {
        sex: Some(Sex::Male),
        age: Some(AgeClass::Old),
        area: Some(Area::Box { from: at, to: at * 9.0 }),
        ..Selection::new(DEER, Amount::Share(0.3))
    };
    let placed = Placement {
        heading: Vec2::new(-0.0, 1.0),
        age_months: Some(3.3),
        joins: Some(4),
        remembers_water: Some(at),
        remembers_food: Some(at),
        ..Placement::new(WOLF, at)
    };
    let commands = [
        Command::Set(vec![pair("grass.growth", ".5"), pair("species.\"deer\".mind.controller", "still")]),
        Command::Set(vec![pair("grass.growth", "1"), pair("grass.growth", "2.5"), pair("winter", "false")]),
        Command::Set(Vec::new()),
        Command::Scare { at, radius: 64.0 },
        Command::Remove { id: 1 << 30 },
        Command::Release { species: WOLF, at, count: 2 },
        Command::Place(placed),
        Command::LayCarcass { species: DEER, at },
        Command::Shepherd { id: 3 },
        Command::LetGo { id: 3 },
        Command::Cull(some),
        Command::Stock(Selection {
            area: Some(Area::Circle { at, radius: 0.0 }),
            ..Selection::new(DEER, Amount::Count(2))
        }),
        Command::Drought { months: 0.7, severity: 0.1 },
        Command::Send { id: 3, to: at, pace: crate::Pace::Trot },
        Command::Wound { id: 3, months: 0.3, fatal: true },
        Command::Kill { id: 3 },
        Command::Feed { id: 3, amount: 0.1 },
        Command::Harvest { id: 3, share: 0.7 },
        Command::Appear(crate::Presence {
            noise: 0.1,
            responses: vec![(DEER, crate::Response::Avoid), (WOLF, crate::Response::Hunt)],
            ..crate::Presence::new(2, at)
        }),
        Command::Vanish { id: 2 },
        Command::Repeat {
            every: 24 * MONTH,
            times: Some(2),
            command: Box::new(Command::NewLuck { seed: u64::MAX }),
        },
    ];
    let log: Vec<_> = (0..)
        .zip(commands)
        .map(|(nth, command)| LoggedCommand { tick: 1 + nth / 2 * 450, command })
        .collect();
    let world = small_wilderness();
    let text = Schedule::from_log(&log, world.settings(), 0).to_string();
    let world = scheduled(world, &text);
    assert_eq!(format!("{:?}", world.log()), format!("{log:?}"), "{text}");
    assert_eq!(World::load(&world.save()).unwrap().log(), log);
}

#[test]
fn a_schedule_reshapes_the_land_and_is_written_back() {
    let text = "[[schedule]]\nreshape = { ground = 'fence', from = [2, 2], to = [9, 9] }\n\
                [[schedule]]\nreshape = { ground = 'fence', from = [2, 12], to = [5, 15], outline = false }\n\
                [[schedule]]\nreshape = { ground = 'water', at = [20, 6], radius = 2 }\n\
                [[schedule]]\nreshape = { ground = 'road', line = [[0, 25.5], [32, 25.5]] }\n\
                [[schedule]]\nreshape = { ground = 'marsh', tiles = [[30, 1], [28, 2]] }";
    let mut world = scheduled(small_world(7), text);
    world.step();
    let covers = [(2, 5), (3, 13), (20, 6), (17, 25)].map(|(x, y)| world.cover(x, y));
    assert!(
        covers == [Cover::Fence, Cover::Fence, Cover::Water, Cover::Road]
            && world.cover(5, 5) != Cover::Fence
    );
    assert_eq!(
        [(30, 1), (28, 2), (29, 1)].map(|(x, y)| world.cover(x, y) == Cover::Marsh),
        [true, true, false]
    );
    let written = Schedule::from_log(world.log(), world.settings(), 0).to_string();
    assert_eq!(scheduled(small_world(7), &written).log(), world.log());
}

#[test]
fn a_fault_is_refused_with_its_line_and_nothing_is_logged() {
    let mut world = small_world(7);
    for (entry, line, cause) in [
        ("cull = { species = 'wolves', count = 1 }", 5, "no species `wolves`; the choices are: deer, wolf"),
        ("cull = { species = 'deer', share = 20 }", 5, "from 0 to 1, not 20; a share is a fraction of 1"),
        ("[schedule.release]\nspecies = 'deer'\ncount = 1\nat = [33, 1]", 8, "not on the map"),
        ("release = { species = 'deer', count = 1, at = [nan, 1] }", 5, "not on the map"),
        ("cull = { species = 'deer' }", 5, "needs `count` or `share`"),
        ("cull = { species = 'deer', count = 1, at = [1, 1] }", 5, "needs a `radius`"),
        ("reshape = { ground = 'fence', at = [1, 1], line = [] }", 5, "needs one shape"),
        ("[schedule.reshape]\nground = 'road'\nline = [[1, 1], [1, 40]]", 7, "not on the map"),
        ("month = 13\nnew_luck = 1", 5, "from 1 to 12"),
        ("every_years = 0\nnew_luck = 1", 5, "a tick or more"),
        ("times = 2\nnew_luck = 1", 5, "needs `every_years`"),
        ("after_year = 1", 5, "did you mean `after_years`?"),
        ("after_years = 1", 4, "does nothing"),
        ("set = { 'map.size' = 40 }", 5, "`map.size` cannot change"),
        ("set = { schedule = 'x' }", 5, "[[schedule]]"),
        ("[grass]\ngrowth = 1", 5, "outside any `[[schedule]]`"),
        ("cull = { species = deer, count = 1 }", 5, "species = \"deer\""),
        (
            "every_years = 1\nset.species.deer.grazing = { fewest_bites = 20, most_bites = 30 }\n\
             [[schedule]]\nevery_years = 5\nafter_ticks = 9\nset.species.deer.grazing = { fewest_bites = 1, most_bites = 2 }\n\
             [[schedule]]\nevery_years = 1\nafter_ticks = 1\nset.species.deer.grazing.fewest_bites = 25\n\
             [[schedule]]\nafter_ticks = 10805\nset.species.deer.grazing.most_bites = 21",
            17,
            "must not exceed",
        ),
    ] {
        let text = format!("# Mine.\r\n[[schedule]]\nnew_luck = 1\n[[schedule]]\n{entry}");
        let fault =
            Schedule::from_toml(&text).and_then(|all| world.apply_schedule(&all)).unwrap_err().to_string();
        assert!(fault.starts_with(&format!("line {line}: ")) && fault.contains(cause), "{entry}: {fault}");
    }
    assert_eq!(world.log(), []);
    assert!(
        Schedule::from_toml("[schedule]\nnew_luck = 1").unwrap_err().to_string().contains("double brackets")
    );

    let mut shrunk =
        Settings::from_toml("\n\n[[schedule]]\ncarcass = { species = 'deer', at = [40, 40] }").unwrap();
    shrunk.set("map.size", "32").unwrap();
    assert!(World::new(shrunk, 1).unwrap_err().to_string().starts_with("line 4: the point (40, 40)"));
}

#[test]
fn the_land_can_be_held_still_while_luck_varies_and_the_reverse() {
    let world =
        |seed, land: &str| World::new(forest(&[("map.size", "32"), ("map.seed", land)]), seed).unwrap();
    let land =
        |world: &World| (0..32 * 32).map(|tile| world.ground(tile % 32, tile / 32)).collect::<Vec<_>>();
    let largest = u64::MAX.to_string();
    let (first, other_luck, other_land) = (world(1, &largest), world(2, &largest), world(1, "5"));
    assert!(land(&first) == land(&other_luck) && land(&first) == land(&small_world(u64::MAX)));
    assert!(land(&first) != land(&other_land) && first.state.luck == other_land.state.luck);
    assert!(!first.animals().eq(other_luck.animals()));
    assert_eq!(World::load(&first.save()).unwrap().land_seed(), u64::MAX);
    assert_eq!(Settings::from_toml(&first.settings().to_toml()).as_ref(), Ok(first.settings()));
}
