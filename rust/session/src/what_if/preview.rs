//! What a command would do, found by trying it on a copy of the world.

use crate::Refusal;
use crate::recent_ticks::shortest;
use std::collections::BTreeSet;
use weald_sim::{Cause, Command, Cover, Event, EventKind, Id, Vec2, World};

/// What a command would touch at the next tick.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Preview {
    /// How many animals, tiles or settings. In a world with tiers it counts far animals too.
    pub count: u64,
    /// Where the animals are that it would take or scare, or where those that it adds would be.
    pub animals: Vec<Vec2>,
    /// The tiles whose ground it would change.
    pub tiles: Vec<(u32, u32)>,
}

impl Preview {
    /// It refuses whatever the world would.
    pub(crate) fn new(world: &World, command: Command) -> Result<Self, Refusal> {
        let mut copy = world.clone();
        copy.forget_future();
        copy.command(command.clone()).map_err(Refusal::new)?;
        Ok(match command {
            Command::Scare { at, radius } => {
                let is_near = |place: &Vec2| shortest(&world.settings().map, *place - at).length() <= radius;
                Self::of_animals(world.animals().map(|animal| animal.position).filter(is_near))
            }
            Command::Set(changes) => {
                let mut settings = world.settings().clone();
                changes.iter().try_for_each(|(key, value)| settings.set(key, value)).map_err(Refusal::new)?;
                Self { count: settings.differences(world.settings()).len() as u64, ..Self::default() }
            }
            Command::Reshape { shape, cover } => {
                let mut tiles = world.tiles_in(&shape);
                tiles.retain(|&(x, y)| ![cover, Cover::Outside].contains(&world.cover(x, y)));
                Self { count: tiles.len() as u64, tiles, ..Self::default() }
            }
            Command::LayCarcass { .. } => {
                copy.step();
                let carcasses = world.carcasses().map(|carcass| carcass.id);
                let known: BTreeSet<Id> = world.animals().map(|animal| animal.id).chain(carcasses).collect();
                let laid = copy.carcasses().filter(|carcass| !known.contains(&carcass.id));
                Self::of_animals(laid.map(|carcass| carcass.position))
            }
            _ => {
                let touched = copy.step().iter().filter(|event| is_by_command(event));
                let preview = Self::of_animals(touched.map(|event| event.position));
                Self { count: moved_by_commands(&copy) - moved_by_commands(world), ..preview }
            }
        })
    }

    fn of_animals(places: impl Iterator<Item = Vec2>) -> Self {
        let animals: Vec<Vec2> = places.collect();
        Self { count: animals.len() as u64, animals, tiles: Vec::new() }
    }
}

fn is_by_command(event: &Event) -> bool {
    matches!(event.kind, EventKind::Released | EventKind::Death { cause: Cause::Removed, .. })
}

/// The animals that have ever been released or removed.
fn moved_by_commands(world: &World) -> u64 {
    let tallies = world.census().species.into_iter().map(|species| species.tally);
    tallies.map(|tally| tally.released + tally.deaths[Cause::Removed as usize]).sum()
}
