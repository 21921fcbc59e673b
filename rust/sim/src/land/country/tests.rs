use super::*;
use crate::units::chance::{Chance, FoundingDice};

const SIDE: u32 = 40;

/// Blots of rock and stretches of fence.
fn cluttered(dice: &mut FoundingDice, torus: bool) -> Country {
    let mut land = Land::new(SIDE, SIDE, vec![Cover::Grass; (SIDE * SIDE) as usize], None).unwrap();
    for nth in 0..24 {
        let at = Vec2::new(dice.unit(), dice.unit()) * SIDE as f32;
        let shape = match nth % 2 {
            0 => crate::Shape::Circle { at, radius: dice.between(0.5, 3.5) },
            _ => crate::Shape::Line { points: vec![at, at + dice.within(22.0)], width: 0.0 },
        };
        land.change(&land.changes_by(&shape, [Cover::Rock, Cover::Fence][nth % 2], torus));
    }
    Country::new(land, Arc::default(), Space::new((SIDE, SIDE), torus))
}

#[test]
fn routes_arrive_wherever_a_search_of_every_tile_does_and_are_hardly_longer() {
    const STEP: f32 = 0.15;
    let (dice, mut barred, mut detours) = (&mut FoundingDice::new(1, "routes"), 0, Vec::new());
    for map in 0..24 {
        let country = cluttered(dice, map % 2 == 1);
        let (ways, sheet, space) = (&country.on_foot, country.sheet, country.space);
        let is_open = |tile: usize| country.land.cover[tile].is_walkable();
        let open: Vec<usize> = (0..sheet.len()).filter(|&tile| is_open(tile)).collect();
        for _ in 0..30 {
            let [start, goal] = [(); 2].map(|()| open[dice.below(open.len() as u32) as usize]);
            let shortest = sheet.spread(|tile| tile == goal, is_open).distance(start);
            let (mut at, goal, mut gone) = (sheet.centre(start), sheet.centre(goal), 0.0);
            assert_eq!(ways.connects(at, goal), shortest < 1e6, "map {map}: {at} to {goal}");
            while space.distance(at, goal) > STEP {
                let offset = space.offset(at, goal);
                let aim = match ways.ray(at, offset).map(|_| ways.way_round(at, offset)) {
                    None | Some(Way::Straight) => offset,
                    Some(Way::Round(corner)) => corner,
                    Some(Way::Barred) => break,
                };
                (at, gone) = (ways.foothold(at + aim.normalize() * STEP).0, gone + STEP);
                assert!(
                    gone < 1.5 * shortest + 10.0,
                    "map {map}: at {at}, {gone} of {shortest} toward {goal}"
                );
            }
            if shortest > 1e6 {
                barred += 1;
            } else if shortest > 1.3 * space.distance(sheet.centre(start), goal) {
                detours.push(gone / shortest);
            }
        }
    }
    let mean = detours.iter().sum::<f32>() / detours.len() as f32;
    assert!(
        barred > 20 && detours.len() > 150 && mean < 1.03,
        "{barred} barred; {} detours of {mean}",
        detours.len()
    );
}

#[test]
fn a_route_does_not_depend_on_which_were_asked_for_before() {
    let [fresh, used] = [(); 2].map(|()| cluttered(&mut FoundingDice::new(2, "routes"), false));
    let (dice, goal) = (&mut FoundingDice::new(2, "places"), fresh.on_foot.foothold(Vec2::splat(20.0)).0);
    let mut starts: Vec<Vec2> =
        (0..200).map(|_| fresh.on_foot.foothold(goal + dice.within(20.0)).0).collect();
    starts.sort_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)));
    let nearest_first: Vec<Way> =
        starts.iter().map(|&from| fresh.on_foot.way_round(from, goal - from)).collect();
    let mut furthest_first: Vec<Way> =
        starts.iter().rev().map(|&from| used.on_foot.way_round(from, goal - from)).collect();
    furthest_first.reverse();
    assert_eq!(nearest_first, furthest_first);
    assert!(nearest_first.iter().filter(|way| matches!(way, Way::Round(_))).count() > 50);
}

#[test]
fn no_step_of_a_sprint_crosses_a_fence() {
    let (dice, mut checked) = (&mut FoundingDice::new(3, "steps"), 0);
    for map in 0..20 {
        let country = cluttered(dice, map % 2 == 1);
        let ways = &country.on_foot;
        for _ in 0..50 {
            let mut at = ways.foothold(Vec2::new(dice.unit(), dice.unit()) * SIDE as f32).0;
            let (start, direction) = (at, dice.direction());
            for _ in 0..60 {
                let wished = at + (direction + dice.within(0.5)).normalize() * 0.4;
                at = ways.foothold(wished).0;
                checked += u32::from(at != country.space.contain(wished));
                assert!(
                    ways.connects(start, at) && ways.obstacle_distance(at) > 0.09,
                    "map {map}: {start} to {at}"
                );
            }
        }
    }
    assert!(checked > 10_000, "only {checked} steps met an obstacle");
}
