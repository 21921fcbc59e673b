//! A stage with the planet's species, set by the same commands that any user has.

use super::stage::Stage;
use crate::*;

impl Stage {
    /// A bare 48×48 torus with no founders. A species' name is short for its table.
    pub fn planet(changes: &[&str]) -> Self {
        let mut settings = Settings::built_in("planet@1").unwrap();
        settings.species.values_mut().for_each(|species| species.founders = 0.0);
        let bare = ["map.size=48", "map.forest=0", "map.clearings=1", "map.ponds=0", "map.rocks=0"];
        for change in bare.iter().chain(changes) {
            let (key, value) = change.split_once('=').unwrap();
            let is_species = settings.species.contains_key(key.split('.').next().unwrap());
            settings.set(&format!("{}{key}", if is_species { "species." } else { "" }), value).unwrap();
        }
        Self { world: World::new(settings, 1).unwrap(), events: Vec::new() }
    }

    pub fn species(&self, name: &str) -> SpeciesId {
        self.world.species_names().position(|known| known == name).unwrap() as SpeciesId
    }

    /// It takes one tick.
    pub fn place(&mut self, species: &str, x: f32, y: f32, adjust: impl FnOnce(&mut Placement)) -> Id {
        let mut placement = Placement::new(self.species(species), Vec2::new(x, y));
        adjust(&mut placement);
        self.world.command(Command::Place(placement)).unwrap();
        self.run(1);
        self.world.state.counters.last_animal
    }

    /// How many ticks pass before an animal is seen doing something.
    pub fn until_it(&mut self, id: Id, activity: Activity, limit: u64) -> Option<u64> {
        self.run_until(limit, |stage| stage.world.inspect(id).is_some_and(|it| it.view.activity == activity))
    }

    pub fn intake(&self, species: &str) -> Intake {
        self.world.energy_flow().species.swap_remove(self.species(species).into())
    }
}
