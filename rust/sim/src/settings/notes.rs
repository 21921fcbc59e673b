//! What is allowed in settings, but is seldom meant.

use super::mistakes::names::closest;
use super::tree::join;
use super::{Editions, Look, Settings, Species};
use glam::Vec2;
use std::collections::BTreeSet;

impl Settings {
    /// One line for each thing that is probably a mistake, although the world will run.
    pub fn notes(&self) -> Vec<String> {
        let built_in = Editions::shipped().all().iter().flat_map(|edition| edition.settings.species.values());
        let shipped: BTreeSet<&str> =
            built_in.flat_map(|species| sprites(&species.look)).map(|(_, name)| name).collect();
        let mut notes = Vec::new();
        for (name, species) in &self.species {
            let key = join("species", name);
            let mut noted = shipped.clone();
            for (part, sprite) in
                sprites(&species.look).into_iter().filter(|(_, sprite)| noted.insert(sprite))
            {
                let hint = closest(sprite, shipped.iter().copied())
                    .map(|meant| format!(". Did you mean `{meant}`?"));
                notes.push(format!(
                    "`{key}.look.{part}` names the sprite `{sprite}`, which does not come with Weald, \
                     so the viewer cannot show this world unless you have baked it{}",
                    hint.unwrap_or_default()
                ));
            }
            if !self.has_food_for(species) {
                notes.push(format!(
                    "`{key}` has nothing to eat in this world: no plants in reach, and no prey"
                ));
            }
        }
        notes.extend(self.overlapping_pools());
        notes
    }

    /// An animal keeps out of the nearest pool only, so where two meet one can push it into the other.
    fn overlapping_pools(&self) -> Option<String> {
        let pools = &self.map.pools;
        let mut pairs =
            (0..pools.len()).flat_map(|later| (0..later).map(move |earlier| (pools[earlier], pools[later])));
        pairs.find_map(|([x1, y1, radius1], [x2, y2, radius2])| {
            let least = radius1 + radius2;
            (Vec2::new(x1, y1).distance(Vec2::new(x2, y2)) < least).then(|| {
                format!(
                    "[{x2}, {y2}, {radius2}] in `map.pools` is too near the pool [{x1}, {y1}, {radius1}]: where pools \
                     overlap, animals can stray into the water. Keep these centres at least {least} tiles apart"
                )
            })
        })
    }

    fn has_food_for(&self, species: &Species) -> bool {
        let has_trees = self.trees.is_some();
        species.grazing.as_ref().is_some_and(|diet| diet.grass || (has_trees && diet.tree_reach > 0.0))
            || (species.hunting.iter().flat_map(|diet| [&diet.prey, &diet.young_prey, &diet.carrion]))
                .any(|eaten| !eaten.is_empty())
    }
}

fn sprites(look: &Look) -> [(&'static str, &str); 3] {
    [("female", &look.female), ("male", &look.male), ("young", &look.young)]
}
