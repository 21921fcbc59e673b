//! A server of another version may name models that this viewer lacks.

use weald_sim::Settings;

/// Replaces each by the female of its species, or the whole species by one of the default world.
pub fn cast(settings: &mut Settings, models: &[String]) {
    let usual = Settings::built_in_names().next().and_then(|name| Settings::built_in(name).ok());
    for species in settings.species.values_mut() {
        let mut alike = usual.iter().flat_map(|world| world.species.values());
        let Some(alike) = alike.find(|other| other.grazing.is_some() == species.grazing.is_some()) else {
            continue;
        };
        let look = &mut species.look;
        if !models.contains(&look.female) {
            look.clone_from(&alike.look);
        }
        for model in [&mut look.male, &mut look.young] {
            if !models.contains(model) {
                model.clone_from(&look.female);
            }
        }
    }
}
