//! Lands drawn for tests.

use crate::units::chance::{Chance, FoundingDice};
use crate::*;

pub fn painted(columns: u32, rows: u32, tile: impl Fn(u32, u32) -> (Cover, f32)) -> Land {
    let (cover, heights) =
        (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))).map(|(x, y)| tile(x, y)).unzip();
    Land::new(columns, rows, cover, Some(heights)).unwrap()
}

pub fn flat(columns: u32, rows: u32, cover: impl Fn(u32, u32) -> Cover) -> Land {
    painted(columns, rows, |x, y| (cover(x, y), 0.0))
}

/// Paths four tiles wide between fences and walls, with one way between any two places, and a puddle here and there.
pub fn maze() -> Land {
    const CELLS: u32 = 13;
    let (dice, mut doors) = (&mut FoundingDice::new(1, "maze"), Vec::new());
    let (mut path, mut visited) = (vec![glam::IVec2::ZERO], vec![glam::IVec2::ZERO]);
    while let Some(&cell) = path.last() {
        let is_new = |next: &glam::IVec2| next.as_uvec2().max_element() < CELLS && !visited.contains(next);
        let new: Vec<_> =
            crate::tiles::Sheet::STEPS[..4].iter().map(|step| cell + step).filter(is_new).collect();
        match new.get(dice.below(new.len() as u32) as usize) {
            Some(&next) => {
                doors.push((cell + next).as_uvec2());
                path.push(next);
                visited.push(next);
            }
            None => drop(path.pop()),
        }
    }
    flat(5 * CELLS - 1, 5 * CELLS - 1, |x, y| {
        let is_a_door = doors.contains(&glam::UVec2::new(x / 5 * 2 + x % 5 / 4, y / 5 * 2 + y % 5 / 4));
        match (x % 5 == 4 || y % 5 == 4, is_a_door) {
            (true, false) if x < 32 => Cover::Fence,
            (true, false) => Cover::Rock,
            _ if x % 15 == 6 && y % 15 == 6 => Cover::Shallows,
            _ => Cover::Grass,
        }
    })
}

/// A lake that leaves a shore along one side, and long crooked fingers of land.
pub fn peninsulas() -> Land {
    flat(96, 56, |x, y| {
        let across = (x as f32 + 4.0 * libm::sinf(y as f32 / 5.0)).rem_euclid(14.0);
        if y < 14 || (y < 52 && across < 9.5 - y as f32 / 7.0) { Cover::Grass } else { Cover::Water }
    })
}

/// Two deep winding rivers, each with fords one tile wide.
pub fn narrow_fords() -> Land {
    flat(72, 72, |x, y| {
        match ((x as f32 + 5.0 * libm::sinf(y as f32 / 7.0) - 20.0).rem_euclid(28.0) < 4.0, y % 30) {
            (true, 20) => Cover::Shallows,
            (true, _) => Cover::Water,
            _ => Cover::Grass,
        }
    })
}
