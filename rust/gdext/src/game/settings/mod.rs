//! A world's settings and species as resources.

mod form;
mod species;

use crate::world::read_file;
use form::{Form, Scope, could_have};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};
use species::WealdSpeciesSettings;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use weald_session::{Recipe, Refusal};
use weald_sim::Settings;

/// A world's settings, for [member WealdWorld.settings].
///
/// Each setting of its [member world] is a property, whose name is the setting's key with slashes for dots, as in `set("grass/growth", 6)`. An optional table has a switch called `enabled`. `weald config` prints what each setting means.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct WealdSettings {
    /// The built-in world, or the path of the `.toml` world file, that it starts from.
    #[export]
    #[var(set)]
    #[init(val = "forest".into())]
    world: GString,
    /// The species that live there. With none, those of [member world] do.
    #[export]
    species: Array<Option<Gd<WealdSpeciesSettings>>>,
    /// The settings that differ from those of [member world], each as `KEY=VALUE`. Only these are stored.
    #[var(set, usage_flags = [STORAGE])]
    changes: PackedStringArray,

    form: OnceCell<Form>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for WealdSettings {
    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        self.form().properties()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        could_have(&property).then(|| self.form().get(&property))?
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        could_have(&property).then(|| self.form().unchanged(&property))?
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let changed = could_have(&property).then(|| self.form().with(&property, &value)).flatten();
        changed.map(|(changes, has_other_properties)| self.change(changes, has_other_properties)).is_some()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "world" {
            property.hint_info =
                choices(PropertyHint::ENUM_SUGGESTION, Settings::built_in_names().map(String::from));
        }
    }
}

#[godot_api]
impl WealdSettings {
    #[func]
    fn set_world(&mut self, world: GString) {
        self.world = world;
        self.change(self.changes.clone(), true);
    }

    #[func]
    fn set_changes(&mut self, changes: PackedStringArray) {
        self.change(changes, true);
    }
}

impl WealdSettings {
    pub fn to_settings(&self) -> Result<Settings, Refusal> {
        let (mut settings, mut listed) = (self.unchanged()?, BTreeMap::new());
        Scope::World.apply(&mut settings, &self.changes)?;
        for species in self.species.iter_shared().flatten() {
            let (name, species) = species.bind().to_species()?;
            if listed.insert(name.clone(), species).is_some() {
                return Err(Refusal::new(format!("two species are called `{name}`")));
            }
        }
        if !listed.is_empty() {
            settings.species = listed;
        }
        Ok(settings)
    }

    fn unchanged(&self) -> Result<Settings, Refusal> {
        Recipe { world: self.world.to_string(), ..Recipe::default() }.base_settings(&read_file)
    }

    fn form(&self) -> &Form {
        let form = |settings| Form::new(settings, &Scope::World, &self.changes);
        self.form.get_or_init(|| self.unchanged().map(form).unwrap_or_default())
    }

    fn change(&mut self, changes: PackedStringArray, has_other_properties: bool) {
        (self.changes, self.form) = (changes, OnceCell::new());
        tell_of_change(&mut self.base_mut(), has_other_properties);
    }
}

fn tell_of_change(resource: &mut Gd<Resource>, has_other_properties: bool) {
    if has_other_properties {
        resource.notify_property_list_changed();
    }
    resource.emit_changed();
}

fn choices(hint: PropertyHint, names: impl Iterator<Item = String>) -> PropertyHintInfo {
    PropertyHintInfo { hint, hint_string: GString::from(&names.collect::<Vec<_>>().join(",")) }
}
