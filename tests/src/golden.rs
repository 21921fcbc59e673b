//! Runs that every build must repeat bit for bit, as text with head counts that a reviewer can read.

use weald_sim::settings::LayersText;
use weald_sim::{Command, Cover, FORMAT_VERSION, Placement, RULES_VERSION, Settings, Shape, Vec2, World};

const TICKS_PER_YEAR: u64 = weald_sim::Tempo::USUAL.ticks_per_year();

/// The report of the present code, and of the last release.
pub const CURRENT: &str = "golden/current.txt";
pub const RELEASED: &str = "golden/released.txt";

const YEARS: u64 = 10;
/// Larger built-in worlds run at this size, to keep the report quick.
const LARGEST: u32 = 96;
/// Enough animals for threads to share. A build that has none, such as the web's, must give the same hashes.
const CROWD: &str = "map.size = 224\nspecies.deer.founders = 48";
const EVOLVING: &str = "brain = 'bred'\nmap.size = 40\nspecies.wolf.mind.controller = 'neural'\n\
                        species.deer = { mind.controller = 'neural', evolution = { mutation = 0.2, inherited = true } }";
/// No rates are shipped for these wolves, so every build measures them for itself.
const MEASURED: &str =
    "base = 'wilderness'\nmap.size = 160\ntiers.trial_years = 2\nspecies.wolf.body.upkeep = 7";

/// Two lines of versions, then a line for each run and year.
pub fn report() -> String {
    let mut report = format!("rules {RULES_VERSION}\nformat {FORMAT_VERSION}\n");
    for name in Settings::built_in_names() {
        let mut settings = Settings::built_in(name).expect("it is built in");
        // A drawn land has only one size. A world with longer months runs for no more ticks than the others.
        let years = if settings.map.layers == LayersText::default() {
            settings.map.size = settings.map.size.min(LARGEST);
            YEARS * TICKS_PER_YEAR / settings.tempo().ticks_per_year()
        } else {
            1
        };
        report += &history(name, World::new(settings, 7).expect("built-in worlds are valid"), years);
    }
    report += &history("first-planet", from_file("base = 'planet@1'\nmap.size = 96"), YEARS);
    report += &history("commanded-torus", commanded_torus(), YEARS);
    report += &history("reshaped-island", reshaped_island(), 3);
    report += &history("neural-planet", neural_planet(), YEARS);
    report += &history("evolving-brains", from_file(EVOLVING), 5);
    report += &history("measured-tiers", from_file(MEASURED), 2);
    report + &history("crowd", from_file(CROWD), 1)
}

fn from_file(text: &str) -> World {
    World::new(Settings::from_toml(text).expect("these are valid"), 7).expect("those were checked")
}

/// Every species on the built-in brain but the deer, so that the two controllers meet.
pub fn neural_planet() -> World {
    let mut settings = Settings::built_in("planet@1").expect("it is built in");
    settings.map.size = 48;
    for (_, kind) in settings.species.iter_mut().filter(|(name, _)| *name != "deer") {
        kind.mind.controller = "neural".to_owned();
    }
    World::new(settings, 7).expect("built-in worlds are valid")
}

/// What the built-in worlds leave out: seams, ragged chunks, the largest seed and every command.
pub fn commanded_torus() -> World {
    let settings = Settings::from_toml("map = { size = 40, torus = true }").expect("these are valid");
    let mut world = World::new(settings, u64::MAX).expect("those were checked");
    let at = Vec2::new(39.0, 1.5);
    let commands = [
        (100, Command::Scare { at, radius: 12.0 }),
        (200, Command::Remove { id: 3 }),
        (5_000, Command::Release { species: 0, at, count: 10 }),
        (6_000, Command::Place(Placement::new(1, at))),
        (6_000, Command::LayCarcass { species: 0, at }),
        (20_000, Command::Set(vec![("climate.seasons".to_owned(), "0.3".to_owned())])),
        (50_000, Command::Release { species: 1, at, count: 4 }),
    ];
    for (tick, command) in commands {
        world.command_at(tick, command).expect("these are valid");
    }
    world
}

/// Generated land that is not square, with a sea to swim in and a fence across it.
fn reshaped_island() -> World {
    let file = "map.size = 80\nland = { sea = 0.3, island = 1, proportions = 1.4 }\n\
                species.deer.swimming = { speed = 0.5, range = 3 }";
    let mut world =
        World::new(Settings::from_toml(file).expect("these are valid"), 7).expect("those were checked");
    let shape = Shape::Line { points: vec![Vec2::new(10.0, 5.0), Vec2::new(50.0, 40.0)], width: 0.0 };
    world.command_at(4_000, Command::Reshape { shape, cover: Cover::Fence }).expect("this is valid");
    world
}

/// It goes through a save each year, so every build proves its saves too.
fn history(run: &str, mut world: World, years: u64) -> String {
    let mut lines = String::from("\n");
    for year in 0..=years {
        #[cfg(feature = "threads")]
        world.set_threads(3).expect("threads can be started");
        while world.tick() < year * world.tempo().ticks_per_year() {
            world.step();
        }
        world = World::load(&world.save()).expect("our own save loads");
        lines += &format!("{run}  year {year:2}  {:016x}  {}\n", world.hash(), head_counts(&world));
    }
    lines
}

pub fn head_counts(world: &World) -> String {
    let count = |(species, name)| format!("{name} {:4}", world.head_count(species));
    (0..).zip(world.species_names()).map(count).collect::<Vec<_>>().join("  ")
}
