use super::*;
use crate::wire::tests::world;
use std::fs;
use weald_sim::Settings;

const TICKS_PER_MONTH: u64 = Tempo::USUAL.ticks_per_month();

fn open(path: &Path, founded: World) -> Result<(Store, World, Clock), ServeError> {
    Store::open(Lock::take(path)?, founded, &Config::new(([127, 0, 0, 1], 0).into(), path.into()))
}

fn checkpoint(world: &World, clock: Clock) -> Checkpoint {
    Checkpoint { tick: world.tick(), save: world.save(), clock, censuses: vec![world.census()] }
}

fn assert_refused_intact(path: &Path, founded: World, cause: &str) {
    let before = fs::read(path).unwrap();
    let refusal = open(path, founded).err().expect("it is refused").to_string();
    assert!(refusal.contains(cause) && refusal.contains("world.db"), "{refusal}");
    assert!(fs::read(path).unwrap() == before, "{cause}: the store was changed");
}

#[test]
fn a_damaged_snapshot_gives_way_to_the_one_before() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.db");
    let (mut store, mut lived, clock) = open(&path, world("forest", 16)).unwrap();
    for _ in 0..3 {
        lived.step();
        store.write(&checkpoint(&lived, clock)).unwrap();
    }
    store.database.execute("UPDATE snapshots SET save = substr(save, 1, 500) WHERE tick = 3", []).unwrap();
    drop(store);

    let (store, mut resumed, same_clock) = open(&path, world("forest", 16)).unwrap();
    assert_eq!((resumed.tick(), same_clock), (2, clock));
    resumed.step();
    assert_eq!(resumed.hash(), lived.hash());
    store.database.execute("UPDATE snapshots SET save = x'00'", []).unwrap();
    drop(store);
    assert_refused_intact(&path, world("forest", 16), "none of this store's snapshots loads");
}

#[test]
fn other_files_databases_and_versions_are_refused_and_left_intact() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.db");
    let change = |sql| Connection::open(&path).unwrap().execute_batch(sql).unwrap();
    fs::write(&path, world("forest", 16).save()).unwrap();
    assert_refused_intact(&path, world("forest", 16), NOT_A_STORE);
    fs::remove_file(&path).unwrap();
    change("CREATE TABLE recipes (name)");
    assert_refused_intact(&path, world("forest", 16), NOT_A_STORE);

    fs::write(&path, "").unwrap();
    open(&path, world("forest", 16)).unwrap();
    let mut commanded = world("forest", 16);
    commanded.command(weald_sim::Command::Remove { id: 1 }).unwrap();
    assert_refused_intact(&path, commanded, "other commands");
    change("PRAGMA user_version = 2");
    assert_refused_intact(&path, world("forest", 16), "has version 2");
}

/// The store was made when the built-in forest had other grass and another animal.
#[test]
fn a_store_keeps_its_own_settings_unless_a_choice_contradicts_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.db");
    let forest = |changes: &str| {
        World::new(Settings::from_toml(&format!("map.size = 16\n{changes}")).unwrap(), 7).unwrap()
    };
    let earlier = forest("grass.growth = 9\nspecies.boar.like = 'deer'");
    open(&path, earlier.clone()).unwrap();

    for asked in ["", "grass.growth = 9"] {
        let (mut store, mut world, clock) = open(&path, forest(asked)).unwrap();
        assert_eq!((world.settings(), world.log().len()), (earlier.settings(), 0));
        world.step();
        store.write(&checkpoint(&world, clock)).unwrap();
        let query = "SELECT count FROM census WHERE tick = ? AND species = 'wolf'";
        let wolves: u32 = store.database.query_row(query, [world.tick()], |row| row.get(0)).unwrap();
        assert_eq!(wolves, world.head_count(2));
    }
    assert_refused_intact(&path, forest("grass.growth = 10"), "`grass.growth` is 9.0, not 10.0");
    assert_refused_intact(
        &path,
        forest("species.wolf.pack = false"),
        "`species.wolf.pack` is present, not absent",
    );
}

#[test]
fn the_store_stops_growing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.db");
    let (mut store, world, clock) = open(&path, world("forest", 16)).unwrap();
    let (census, mut sizes) = (world.census(), Vec::new());
    // Five thousand years, a century at a time.
    for century in 0..50 {
        let ticks = (1..=1200).map(|month| (century * 1200 + month) * TICKS_PER_MONTH);
        let censuses: Vec<_> = ticks.map(|tick| Census { tick, ..census.clone() }).collect();
        store.write(&Checkpoint { tick: censuses[1199].tick, save: world.save(), clock, censuses }).unwrap();
        sizes.push(fs::metadata(&path).unwrap().len());
    }
    let number = |query| store.database.query_row(query, [], |row| row.get::<_, u64>(0)).unwrap();
    let months = number("SELECT count(DISTINCT tick) FROM census");
    assert!((MONTHS_KEPT + 600..=2 * MONTHS_KEPT + 1).contains(&months), "{months} months");
    assert_eq!((number("SELECT min(tick) FROM census"), number("SELECT count(*) FROM snapshots")), (0, 2));
    assert!(sizes[49] <= sizes[24] * 11 / 10 && sizes[49] < 1 << 20, "{sizes:?}");
}
