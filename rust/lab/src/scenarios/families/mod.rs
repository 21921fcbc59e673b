//! The families. Each stages one situation for every species that it suits, at three levels.

mod danger;
mod food;
mod kin;
mod water;

use super::stage::{Stage, hunters_of};
use weald_sim::settings::Species;

#[derive(Debug)]
pub(super) struct Family {
    pub name: &'static str,
    /// One sentence, for someone about to watch it.
    pub situation: &'static str,
    /// Of its first level, from 1 to 3.
    pub difficulty: u8,
    pub suits: fn(&str, &Species) -> bool,
    pub stage: fn(&mut Stage),
}

pub(super) fn all() -> impl Iterator<Item = &'static Family> {
    [water::FAMILIES, food::FAMILIES, danger::FAMILIES, kin::FAMILIES].into_iter().flatten()
}

fn everyone(_: &str, _: &Species) -> bool {
    true
}

fn drinkers(_: &str, kind: &Species) -> bool {
    kind.drinking.is_some()
}

fn grazers(_: &str, kind: &Species) -> bool {
    kind.grazing.is_some()
}

fn meat_eaters(_: &str, kind: &Species) -> bool {
    kind.hunting.is_some()
}

fn hunters(_: &str, kind: &Species) -> bool {
    kind.hunting.as_ref().is_some_and(|hunting| !hunting.prey.is_empty())
}

fn the_hunted(name: &str, kind: &Species) -> bool {
    kind.fleeing.is_some() && hunters_of(name).next().is_some()
}

fn the_sociable(_: &str, kind: &Species) -> bool {
    kind.herd.is_some() || kind.pack.is_some()
}
