//! One world, from its start until its agents are gone or its time is up.

use super::Task;
use crate::error::{LabError, refused};
use weald_sim::{Cause, Command, EventKind, Id, Order, Percept, World};
use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Debug)]
pub struct Episode {
    seed: u64,
    world: World,
    steps: u64,
    /// What each agent senses. There are none once it is over.
    rows: Vec<Percept>,
}

/// What became of one agent in a step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fate {
    pub death: Option<Cause>,
    /// Its row after the step, unless it died or its episode was cut short.
    pub next_row: Option<usize>,
    /// Young that were born with it as their mother or father.
    pub young: u32,
    pub kills: u32,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// One for each row that there was before the step.
    pub fates: Vec<Fate>,
    /// What each agent that was cut short sensed last, in the same order.
    pub last_percepts: Vec<Percept>,
}

/// Each agent's id and row, in order of id.
struct Roll(Vec<(Id, usize)>);

impl Roll {
    fn of(rows: &[Percept]) -> Self {
        let mut roll: Vec<_> = rows.iter().map(|percept| percept.id).zip(0..).collect();
        roll.sort_unstable();
        Self(roll)
    }

    fn row(&self, id: Id) -> Option<usize> {
        self.0.binary_search_by_key(&id, |&(id, _)| id).ok().map(|place| self.0[place].1)
    }
}

impl Episode {
    pub(super) fn begin(task: &Task, seed: u64) -> Result<Self, LabError> {
        let mut episode = Self { seed, world: task.origin.open(seed)?, steps: 0, rows: Vec::new() };
        let (wanted, found) = (task.agents.map_or(1, u32::from), episode.world.head_count(task.species));
        if found < wanted {
            let name = task.species_name();
            return Err(refused(format!(
                "with seed {seed} the world begins with {found} of `{name}`, and an episode needs at least {wanted}"
            )));
        }
        let ids = match task.agents {
            Some(_) => episode.understudies(task, &Roll(Vec::new())).take(wanted as usize).collect(),
            None => episode.living(task),
        };
        episode.rows = episode.world.perceive(&ids);
        Ok(episode)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn rows(&self) -> &[Percept] {
        &self.rows
    }

    /// The world at its start, with every order still to come. After the last, the animals think for themselves.
    pub fn replay(&self, task: &Task) -> Result<World, LabError> {
        let mut world = task.origin.open(self.seed)?;
        world.follow(self.world.log()).map_err(refused)?;
        let everyone = self.living(task).into_iter().map(|id| (id, None)).collect();
        world.command_at(self.world.tick() + 1, Command::Steer(everyone)).map_err(refused)?;
        Ok(world)
    }

    /// Takes an order for each row, where `None` leaves the animal to its own controller.
    pub(super) fn step(&mut self, task: &Task, orders: &[Option<Order>]) -> Result<Outcome, LabError> {
        if self.rows.is_empty() {
            return Ok(Outcome::default());
        }
        let roll = Roll::of(&self.rows);
        self.give(orders, &roll)?;
        let mut fates = self.live(task.ticks_per_step.get(), &roll);
        self.steps += 1;

        let goes_on = self.steps < task.step_limit() && self.world.limit_passed().is_none();
        let Some(ids) = goes_on.then(|| self.next_agents(task, &fates, &roll)).flatten() else {
            let ids: Vec<Id> = self.rows.drain(..).map(|percept| percept.id).collect();
            return Ok(Outcome { fates, last_percepts: self.world.perceive(&ids) });
        };
        self.rows = self.world.perceive(&ids);
        for (next_row, &id) in ids.iter().enumerate() {
            if let Some(row) = roll.row(id) {
                fates[row].next_row = Some(next_row);
            }
        }
        Ok(Outcome { fates, last_percepts: Vec::new() })
    }

    /// Only changes are logged, which keeps a save small.
    fn give(&mut self, orders: &[Option<Order>], roll: &Roll) -> Result<(), LabError> {
        let change = |&(id, row): &(Id, usize)| {
            let percept = &self.rows[row];
            let order = orders[row].map(|order| if percept.allows(order) { order } else { Order::STAND });
            (order != percept.order).then_some((id, order))
        };
        let changes: Vec<_> = roll.0.iter().filter_map(change).collect();
        if changes.is_empty() { Ok(()) } else { self.world.command(Command::Steer(changes)).map_err(refused) }
    }

    fn live(&mut self, ticks: u64, roll: &Roll) -> Vec<Fate> {
        let (mut fates, mut events) = (vec![Fate::default(); self.rows.len()], Vec::new());
        for _ in 0..ticks {
            self.world.step().clone_into(&mut events);
            for event in &events {
                match event.kind {
                    EventKind::Birth { mother } => {
                        let father = self.world.vitals(event.id).and_then(|newborn| newborn.father);
                        let parents = [Some(mother), father].into_iter().filter_map(|id| roll.row(id?));
                        parents.for_each(|row| fates[row].young += 1);
                    }
                    EventKind::Death { cause, killer, .. } => {
                        if let Some(row) = roll.row(event.id) {
                            fates[row].death = Some(cause);
                        }
                        if let Some(row) = killer.and_then(|id| roll.row(id)) {
                            fates[row].kills += 1;
                        }
                    }
                    _ => {}
                }
            }
        }
        fates
    }

    /// `None` if a row of a fixed number cannot be filled.
    fn next_agents(&self, task: &Task, fates: &[Fate], roll: &Roll) -> Option<Vec<Id>> {
        if task.agents.is_none() {
            return Some(self.living(task));
        }
        let mut understudies = None;
        let keep_or_replace = |(percept, fate): (&Percept, &Fate)| match fate.death {
            None => Some(percept.id),
            Some(_) => understudies.get_or_insert_with(|| self.understudies(task, roll)).next(),
        };
        self.rows.iter().zip(fates).map(keep_or_replace).collect()
    }

    /// In order of id.
    fn living(&self, task: &Task) -> Vec<Id> {
        self.world.animals().filter(|animal| animal.species == task.species).map(|animal| animal.id).collect()
    }

    /// The animals that are not agents, shuffled so that neither one herd nor one age is favoured.
    fn understudies(&self, task: &Task, roll: &Roll) -> std::vec::IntoIter<Id> {
        let mut ids = self.living(task);
        ids.retain(|&id| roll.row(id).is_none());
        ids.sort_by_cached_key(|id| xxh3_64_with_seed(&id.to_le_bytes(), self.seed ^ (self.steps << 32)));
        ids.into_iter()
    }
}
