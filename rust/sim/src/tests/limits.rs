//! The limits that end a run.

use crate::fixtures::{assert_books_balance, forest, run, set};
use crate::{Command, Placement, Settings, TICKS_PER_YEAR, Vec2, World};

fn message(world: &World) -> String {
    world.limit_passed().map(|passed| passed.to_string()).unwrap_or_default()
}

#[test]
fn a_limit_changes_no_history_and_can_be_raised() {
    let [mut free, mut limited] =
        [&[][..], &[("limits.animals", "340")]].map(|set| World::new(forest(set), 1).unwrap());
    while limited.limit_passed().is_none() {
        assert!(limited.tick() < TICKS_PER_YEAR && limited.individuals() <= 340);
        assert_eq!(limited.step(), free.step());
    }
    assert!(message(&limited).contains("limits.animals") && limited.individuals() > 340);
    assert_eq!(run(&mut limited, 900), run(&mut free, 900));
    limited.command(set("limits.animals", "5000")).unwrap();
    limited.step();
    assert_eq!(limited.limit_passed(), None);
}

#[test]
fn one_full_tile_passes_the_limit_on_an_empty_map() {
    let changes = [("species.deer.founders", "0"), ("species.wolf.founders", "0"), ("limits.per_tile", "20")];
    for (apart, passes) in [(0.01, true), (0.1, false)] {
        let mut world = World::new(forest(&changes), 1).unwrap();
        for nth in 0..21 {
            world
                .command(Command::Place(Placement::new(1, Vec2::new(0.5 + apart * nth as f32, 0.5))))
                .unwrap();
        }
        world.step();
        assert_eq!(message(&world).contains("21 of `wolf` on one tile"), passes, "{}", message(&world));
    }
}

#[test]
fn a_patch_too_full_to_unfold_stays_folded_and_passes_the_limit() {
    let text = "base = 'wilderness'\nmap.size = 256\ntiers = { active = 4, fold = 4, speed = 5 }";
    let mut world = World::new(Settings::from_toml(text).unwrap(), 1).unwrap();
    for patch in (0..64).filter(|&patch| !world.state.far.is_unfolded(patch)).collect::<Vec<_>>() {
        world.state.far.change(patch, 0, |record| record.count += 400_000);
    }
    while world.limit_passed().is_none() {
        assert!(world.tick() < 900);
        world.step();
    }
    assert!(message(&world).contains("limits.per_tile") && world.individuals() < 1000);
    assert_books_balance(&World::load(&world.save()).unwrap());
}
