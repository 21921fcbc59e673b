//! What the options `--controller` and `--brain` mean, for the command line and the viewer alike.

use weald_sim::Settings;
use weald_sim::brain::Brain;
use weald_sim::settings::BrainText;

const NEURAL: &str = "neural";

/// A controller and a brain, each in place of a world's or a scenario's own.
#[derive(Clone, Debug, Default)]
pub struct Minds {
    pub controller: Option<String>,
    pub brain: Option<Brain>,
}

/// A brain was given, and another controller for everyone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a brain needs the controller `{NEURAL}`, not `{0}`")]
pub struct UnusedBrain(String);

impl Minds {
    /// The controller for every species, then the `others`, which may make an exception of some, and
    /// last the brain. A brain that no species would use makes them all neural.
    pub fn changes(
        &self,
        world: &Settings,
        others: &[(String, String)],
    ) -> Result<Vec<(String, String)>, UnusedBrain> {
        let with = |controller: Option<&str>| -> Vec<(String, String)> {
            let keys = world.species.keys().map(|name| Settings::species_key(name, "mind.controller"));
            let unset = keys.filter(|key| others.iter().all(|(other, _)| other != key));
            unset.filter_map(|key| Some((key, controller?.to_owned()))).chain(others.to_vec()).collect()
        };
        let mut changes = with(self.controller.as_deref());
        let Some(brain) = &self.brain else { return Ok(changes) };
        let mut changed = world.clone();
        // A fault here is reported when the changes are made in earnest.
        changes.iter().for_each(|(key, value)| _ = changed.set(key, value));
        if changed.species.values().all(|kind| kind.mind.controller != NEURAL) {
            changes = with(self.for_everyone()?);
        }
        changes.push(("brain".to_owned(), BrainText::from(brain).to_string()));
        Ok(changes)
    }

    pub(crate) fn for_everyone(&self) -> Result<Option<&str>, UnusedBrain> {
        match (self.controller.as_deref(), &self.brain) {
            (None | Some(NEURAL), Some(_)) => Ok(Some(NEURAL)),
            (Some(other), Some(_)) => Err(UnusedBrain(other.to_owned())),
            (controller, None) => Ok(controller),
        }
    }
}
