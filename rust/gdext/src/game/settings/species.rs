//! One species as a resource.

use super::form::{Form, Scope, could_have};
use super::{choices, tell_of_change};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
use std::cell::OnceCell;
use weald_session::Refusal;
use weald_sim::Settings;
use weald_sim::settings::Species;

/// One species, for [member WealdSettings.species].
///
/// Each of its settings is a property, as in `set("speed/sprint", 3)`. Those that are in no table are under `general`, as in `general/founders`.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct WealdSpeciesSettings {
    /// What it is called. With no name, it has that of the species that it is [member like].
    #[export]
    name: GString,
    /// The species that it starts from, as a built-in world and a name.
    #[export]
    #[var(set)]
    #[init(val = "forest/deer".into())]
    like: GString,
    /// The settings that differ from those of that species, each as `KEY=VALUE`. Only these are stored.
    #[var(set, usage_flags = [STORAGE])]
    changes: PackedStringArray,

    form: OnceCell<Form>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for WealdSpeciesSettings {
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
        if property.property_name == "like" {
            property.hint_info = choices(PropertyHint::ENUM, built_in_species());
        }
    }
}

#[godot_api]
impl WealdSpeciesSettings {
    #[func]
    fn set_like(&mut self, like: GString) {
        self.like = like;
        self.change(self.changes.clone(), true);
    }

    #[func]
    fn set_changes(&mut self, changes: PackedStringArray) {
        self.change(changes, true);
    }
}

impl WealdSpeciesSettings {
    pub(super) fn to_species(&self) -> Result<(String, Species), Refusal> {
        let (mut settings, model) = self.home()?;
        Scope::Species(model.clone()).apply(&mut settings, &self.changes)?;
        let species = settings.species.remove(&model).ok_or_else(|| self.unknown())?;
        Ok((if self.name.is_empty() { model } else { self.name.to_string() }, species))
    }

    /// The built-in world of the species that it is like, and that species' name.
    fn home(&self) -> Result<(Settings, String), Refusal> {
        let like = self.like.to_string();
        let (world, model) = like.split_once('/').ok_or_else(|| self.unknown())?;
        let settings = Settings::built_in(world).ok().filter(|settings| settings.species.contains_key(model));
        Ok((settings.ok_or_else(|| self.unknown())?, model.to_owned()))
    }

    fn unknown(&self) -> Refusal {
        let known = built_in_species().collect::<Vec<_>>().join(", ");
        Refusal::new(format!("there is no species `{}` to be like; the choices are: {known}", self.like))
    }

    fn form(&self) -> &Form {
        let form = |(settings, model)| Form::new(settings, &Scope::Species(model), &self.changes);
        self.form.get_or_init(|| self.home().map(form).unwrap_or_default())
    }

    fn change(&mut self, changes: PackedStringArray, has_other_properties: bool) {
        (self.changes, self.form) = (changes, OnceCell::new());
        tell_of_change(&mut self.base_mut(), has_other_properties);
    }
}

fn built_in_species() -> impl Iterator<Item = String> {
    Settings::built_in_names().flat_map(|world| {
        let species = Settings::built_in(world).into_iter().flat_map(|settings| settings.species.into_keys());
        species.map(move |name| format!("{world}/{name}"))
    })
}
