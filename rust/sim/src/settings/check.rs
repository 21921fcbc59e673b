//! What settings must satisfy before a world is made of them.

use super::mistakes::names;
use super::tree::{a_name, excerpt, is_a_name, join, nodes, spell};
use super::{Character, Settings, SettingsError, Species, Tiers};
use crate::units::time::Tempo;

/// Pairs of a species' keys, of which the first may not exceed the second.
pub(super) const ORDERED: &[(&str, &str)] = &[
    ("grazing.fewest_bites", "grazing.most_bites"),
    ("hunting.injury_least_months", "hunting.injury_most_months"),
    ("pack.smallest", "pack.largest"),
];

/// Every living tree and tile of lichen is state, so a map with them is smaller than one without can be.
const LARGEST_WOODED: u32 = 1024;
/// Dry land between a pool and the map's edge.
const POOL_MARGIN: f32 = 1.0;
const LEAST_POOL_RADIUS: f32 = 1.0;

impl Settings {
    pub const MOST_SPECIES: usize = 32;
    /// Of all species together.
    pub const MOST_FOUNDERS: u64 = 2_500_000;

    /// Checks every range, the limits, and that the settings agree with each other.
    pub fn check(&self) -> Result<(), SettingsError> {
        self.first_fault().map_err(SettingsError)
    }

    /// How many animals a world begins with, of all species together. On land with layers it has no more than this.
    pub fn founder_count(&self) -> u64 {
        self.species.values().map(|species| u64::from(species.founder_count(self.map.size))).sum()
    }

    fn first_fault(&self) -> Result<(), String> {
        check_species_count(self.species.len())?;
        let tree = self.tree();
        for node in nodes(&tree) {
            if let Some(value) = node.value.filter(|value| !node.field.allows(value)) {
                return Err(node.field.refusal(&node.key, &spell(value)));
            }
        }
        for (name, species) in &self.species {
            check_species_name(name)?;
            check_order(&join("species", name), &tree["species"][name])?;
            self.check_way_of_life(name, species)?;
        }
        self.check_layers()?;
        self.check_land()?;
        self.check_tiers()?;
        let (size, founders) = (self.map.size, self.founder_count());
        if founders > Self::MOST_FOUNDERS {
            return Err(format!(
                "these `founders` on a `map.size` of {size} come to {founders} animals, and the limit is {}",
                Self::MOST_FOUNDERS
            ));
        }
        Ok(())
    }

    fn check_land(&self) -> Result<(), String> {
        let (map, size) = (&self.map, self.map.size as f32);
        for (table, is_on) in [("trees", self.trees.is_some()), ("lichen", self.lichen.is_some())] {
            if is_on && map.size > LARGEST_WOODED {
                return Err(format!(
                    "a world with `{table}` has a `map.size` of at most {LARGEST_WOODED}, not {size}"
                ));
            }
        }
        if self.saplings.is_some() && self.trees.is_none() {
            return Err("`saplings` needs living `trees`, and this world has no such table".to_owned());
        }
        if let Some(wall) = map.walls.iter().find(|wall| wall.iter().any(|&along| along > size)) {
            return Err(format!("{wall:?} in `map.walls` is not on the map, which runs from 0 to {size}"));
        }
        for (key, circles) in [("meadows", &map.meadows), ("groves", &map.groves)] {
            if let Some(circle) = circles.iter().find(|[x, y, _]| x.max(*y) > size) {
                return Err(format!(
                    "{circle:?} in `map.{key}` is not on the map, which runs from 0 to {size}"
                ));
            }
        }
        map.pools.iter().try_for_each(|pool| check_pool(pool, size))
    }

    fn check_tiers(&self) -> Result<(), String> {
        let Some(Tiers { active, fold, reach, .. }) = self.tiers else { return Ok(()) };
        if self.trees.is_some() {
            Err("a world cannot have both `tiers` and living `trees`; set one of them to false".to_owned())
        } else if let Some(table) = self.first_table_beyond_tiers() {
            Err(format!("a world cannot have both `tiers` and `{table}`; set one of them to false"))
        } else if self.tempo() != Tempo::USUAL {
            Err(format!("a world with `tiers` needs a `climate.month_seconds` of {}", Tempo::USUAL_SECONDS))
        } else if active > fold {
            Err(format!("`tiers.active` ({active}) must not exceed `tiers.fold` ({fold})"))
        } else if reach < fold {
            Err(format!(
                "`tiers.reach` ({reach}) is shorter than `tiers.fold` ({fold}), so nothing would ever fold and be rebuilt"
            ))
        } else {
            Ok(())
        }
    }

    fn check_way_of_life(&self, name: &str, species: &Species) -> Result<(), String> {
        let key = join("species", name);
        if species.herd.is_some() && species.pack.is_some() {
            return Err(format!("`{key}` has both `herd` and `pack`; set one of them to false"));
        }
        if let Some((table, need)) = species.first_unfounded_table() {
            return Err(format!(
                "`{key}.{table}` needs `{key}.{need}`; add that table, or set this one to false"
            ));
        }
        Character::of(&species.mind).map_err(|(field, fault)| format!("`{key}.mind.{field}` {fault}"))?;
        let Some(hunting) = &species.hunting else { return Ok(()) };
        let lists =
            [("prey", &hunting.prey), ("young_prey", &hunting.young_prey), ("carrion", &hunting.carrion)];
        for (list, prey) in lists.iter().flat_map(|(list, names)| names.iter().map(move |name| (list, name)))
        {
            if prey == name && *list != "carrion" {
                return Err(format!("`{key}.hunting.{list}` names the hunter itself"));
            }
            if !self.species.contains_key(prey) {
                let known: Vec<&str> = self.species.keys().map(String::as_str).collect();
                return Err(format!(
                    "`{key}.hunting.{list}` names `{prey}`, but the species are: {}{}",
                    known.join(", "),
                    names::hint_for_list(prey, &known)
                ));
            }
        }
        Ok(())
    }
}

fn check_pool(pool: &[f32; 3], size: f32) -> Result<(), String> {
    let &[x, y, radius] = pool;
    let (least, most) = (radius + POOL_MARGIN, size - radius - POOL_MARGIN);
    let fault = if radius < LEAST_POOL_RADIUS {
        format!("is too small: its radius, the third number, must be {LEAST_POOL_RADIUS} or more")
    } else if x.min(y).min(size - x.max(y)) >= least {
        return Ok(());
    } else if least > most {
        format!("is too large: on a map of size {size} a radius is at most {}", size / 2.0 - POOL_MARGIN)
    } else {
        format!(
            "is too near the map's edge: a pool needs {POOL_MARGIN} tile of land between the two, \
             so with this radius its x and y must be from {least} to {most}"
        )
    };
    Err(format!("[{x}, {y}, {radius}] in `map.pools` {fault}"))
}

pub(super) fn check_species_count(count: usize) -> Result<(), String> {
    match count {
        1..=Settings::MOST_SPECIES => Ok(()),
        _ => Err(format!("a world has 1 to {} `species`, not {count}", Settings::MOST_SPECIES)),
    }
}

pub(super) fn check_species_name(name: &str) -> Result<(), String> {
    if is_a_name(name) {
        Ok(())
    } else {
        Err(format!("a species needs {}, not `{}`", a_name(), excerpt(name)))
    }
}

fn check_order(species_key: &str, species: &toml::Value) -> Result<(), String> {
    let find = |path: &str| path.split('.').try_fold(species, |table, name| table.get(name));
    let number = |value: &toml::Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
    for (least_key, most_key) in ORDERED {
        if let (Some(least), Some(most)) = (find(least_key), find(most_key))
            && number(least) > number(most)
        {
            return Err(format!(
                "`{species_key}.{least_key}` ({}) must not exceed `{species_key}.{most_key}` ({})",
                spell(least),
                spell(most)
            ));
        }
    }
    Ok(())
}
