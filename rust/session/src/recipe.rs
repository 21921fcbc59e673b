//! From a user's choices, as they were typed, to a new world.

use crate::{Refusal, room};
use weald_lab::Minds;
use weald_lab::scenarios::Scenario;
use weald_sim::brain::Brain;
use weald_sim::{Settings, World};

/// Reads the file at a path, or says why it cannot. It is also told what kind of file that is, such as
/// "brain file". The caller supplies it because an engine may keep its files in an archive.
pub type ReadFile<'a> = &'a dyn Fn(&str, &str) -> Result<Vec<u8>, String>;

/// All that is chosen before a world is founded. Fill in what is left with `..Recipe::default()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// The name of a built-in world, or the path of a world file.
    pub world: String,
    pub seed: String,
    /// The map's side in tiles, or 0 for the world's own.
    pub size: i64,
    /// Changes to the settings, each as `KEY=VALUE`.
    pub overrides: Vec<String>,
    /// What drives every species, or empty for the world's own choice.
    pub controller: String,
    /// The path of a brain file, or empty for the built-in brain.
    pub brain: String,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            world: "forest".to_owned(),
            seed: "1".to_owned(),
            size: 0,
            overrides: Vec::new(),
            controller: String::new(),
            brain: String::new(),
        }
    }
}

impl Recipe {
    pub fn found(&self, read: ReadFile) -> Result<World, Refusal> {
        self.found_from(self.base_settings(read)?, read)
    }

    /// The same from other settings than those that [`world`](Self::world) names.
    pub fn found_from(&self, settings: Settings, read: ReadFile) -> Result<World, Refusal> {
        let (settings, seed) = self.applied_to(settings, read)?;
        room::found(settings, seed).map_err(Refusal::new)
    }

    /// What [`found_from`](Self::found_from) would find wrong, without the cost of founding.
    pub fn check(&self, settings: Settings, read: ReadFile) -> Result<(), Refusal> {
        self.applied_to(settings, read)?.0.check().map_err(Refusal::new)
    }

    fn applied_to(&self, mut settings: Settings, read: ReadFile) -> Result<(Settings, u64), Refusal> {
        let seed = parse_seed("seed", &self.seed)?;
        if self.size != 0 {
            settings.set("map.size", &self.size.to_string()).map_err(Refusal::new)?;
        }
        for (key, value) in self.changes_to(&settings, read)? {
            settings.set(&key, &value).map_err(Refusal::new)?;
        }
        Ok((settings, seed))
    }

    /// What the controller, the brain and the overrides ask of some settings.
    pub fn changes_to(&self, settings: &Settings, read: ReadFile) -> Result<Vec<(String, String)>, Refusal> {
        let overrides = assignments(&self.overrides)?;
        self.minds(read)?.changes(settings, &overrides).map_err(Refusal::new)
    }

    /// One of the lab's scenarios, driven by the controller and the brain. An empty seed gives the base layout.
    pub fn scenario(&self, name: &str, layout_seed: &str, read: ReadFile) -> Result<Scenario, Refusal> {
        let minds = self.minds(read)?;
        let seed = (!layout_seed.is_empty()).then(|| parse_seed("layout seed", layout_seed)).transpose()?;
        Scenario::find(name, seed).and_then(|scenario| scenario.driven_by(&minds)).map_err(Refusal::new)
    }

    fn minds(&self, read: ReadFile) -> Result<Minds, Refusal> {
        let brain = || {
            let bytes = read(&self.brain, "brain file").map_err(Refusal::new)?;
            Brain::from_bytes(&bytes).map_err(|error| Refusal::new(format!("{}: {error}", self.brain)))
        };
        Ok(Minds {
            controller: (!self.controller.is_empty()).then(|| self.controller.clone()),
            brain: (!self.brain.is_empty()).then(brain).transpose()?,
        })
    }

    /// Those of the built-in world or the file that it names.
    pub fn base_settings(&self, read: ReadFile) -> Result<Settings, Refusal> {
        let name = &self.world;
        if !name.ends_with(".toml") && !name.contains(['/', '\\']) {
            return Settings::built_in(name).map_err(Refusal::new);
        }
        let bytes = read(name, "world file").map_err(Refusal::new)?;
        Settings::from_file_bytes(&bytes).map_err(|error| Refusal::new(format!("{name}: {error}")))
    }
}

/// Texts of the form `KEY=VALUE`, as pairs.
pub fn assignments(texts: &[String]) -> Result<Vec<(String, String)>, Refusal> {
    let split = |text: &String| match text.split_once('=') {
        Some((key, value)) => Ok((key.trim().to_owned(), value.trim().to_owned())),
        None => Err(Refusal::new(format!("`{text}` is not of the form KEY=VALUE"))),
    };
    texts.iter().map(split).collect()
}

fn parse_seed(what: &str, text: &str) -> Result<u64, Refusal> {
    let wrong = |_| format!("the {what} must be a whole number from 0 to {}, not `{text}`", u64::MAX);
    text.trim().parse().map_err(wrong).map_err(Refusal::new)
}
