//! Which world to start from.

use crate::failure::bad_input;
use crate::minds::MindOptions;
use crate::schedules::Schedules;
use crate::text::remark;
use anyhow::Result;
use std::path::{Path, PathBuf};
use weald_sim::settings::Tiers;
use weald_sim::{Command, Expected, Settings, World, WorldCode};

const DEFAULT_WORLD: &str = "forest";
/// It lends its tiers to a world that has none.
const TIERED_WORLD: &str = "wilderness";
const DEFAULT_SEED: u64 = 1;
/// Limits on reading, so that naming the wrong file cannot fill the memory.
pub const LARGEST_WORLD_FILE: u64 = 8 << 20;
const LARGEST_SAVE: u64 = 1 << 30;

/// Everything about a world but its seed.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "World")]
pub struct Design {
    /// A built-in world, one edition of it such as forest@1, or a world file [default: forest]
    #[arg(long, value_name = "NAME|FILE")]
    world: Option<String>,
    /// Tiles along each side of the map
    #[arg(long, value_name = "N", value_parser = size, allow_negative_numbers = true)]
    size: Option<u32>,
    /// Change a setting, such as species.wolf.hunting.sense=12; `weald config` lists them
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Simulate in full only round the wanderer, as the wilderness does, or everywhere
    #[arg(long, value_name = "on|off", hide_possible_values = true)]
    tiers: Option<Switch>,
    #[command(flatten)]
    pub minds: MindOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Switch {
    On,
    Off,
}

impl Design {
    /// As if `--world` were the only option given.
    pub fn named(world: Option<String>) -> Self {
        Self { world, ..Self::default() }
    }

    pub fn name(&self) -> &str {
        self.world.as_deref().unwrap_or(DEFAULT_WORLD)
    }

    pub fn file(&self) -> Option<&Path> {
        let is_built_in = Settings::built_in_names().any(|name| name == self.name())
            || (Settings::built_in(self.name()).is_ok() && !Path::new(self.name()).is_file());
        (!is_built_in).then(|| Path::new(self.name()))
    }

    /// The world that it names, before any changes.
    pub fn world(&self) -> Result<Settings> {
        let looks_like_a_file = |path: &&Path| path.exists() || self.name().contains(['.', '/', '\\']);
        let Some(path) = self.file().filter(looks_like_a_file) else {
            return Settings::built_in(self.name()).map_err(bad_input);
        };
        let bytes = read(path, LARGEST_WORLD_FILE, "world file")?;
        if weald_sim::SaveInfo::read(&bytes).is_ok() {
            return Err(in_file(path, "this is no world file; a save opens with --load"));
        }
        Settings::from_file_bytes(&bytes).map_err(|cause| in_file(path, cause))
    }

    /// Every option but `--world`, as changes to the settings of a world yet to be founded.
    pub fn changes(&self, world: &Settings) -> Result<Vec<(String, String)>> {
        let size = self.size.map(|size| ("map.size", size.to_string()));
        let tiers = match self.tiers {
            Some(Switch::On) if world.tiers.is_none() => {
                Settings::built_in(TIERED_WORLD).map_err(bad_input)?.tiers.as_ref().map(inline)
            }
            Some(Switch::Off) if world.tiers.is_some() => Some("false".to_owned()),
            _ => None,
        };
        let land = size.into_iter().chain(tiers.map(|tiers| ("tiers", tiers)));
        Ok(land.map(|(key, value)| (key.to_owned(), value)).chain(self.mid_life_changes(world)?).collect())
    }

    pub fn mid_life_changes(&self, world: &Settings) -> Result<Vec<(String, String)>> {
        self.minds.read()?.changes(world, &self.set).map_err(bad_input)
    }

    pub fn settings(&self) -> Result<Settings> {
        self.changed(self.world()?)
    }

    fn changed(&self, world: Settings) -> Result<Settings> {
        let settings = self.applied_to(world)?;
        settings.check().map_err(bad_input)?;
        settings.schedule.check(&settings).map_err(|cause| in_file(Path::new(self.name()), cause))?;
        self.remark_on(&settings);
        Ok(settings)
    }

    pub fn applied_to(&self, mut world: Settings) -> Result<Settings> {
        self.changes(&world)?.iter().try_for_each(|(key, value)| world.set(key, value)).map_err(bad_input)?;
        Ok(world)
    }

    /// Says what is probably not meant in the settings that these options led to.
    pub fn remark_on(&self, settings: &Settings) {
        let size = settings.map.size;
        let overruled = self.size.filter(|&asked| asked != size).map(|asked| {
            format!(
                "--size {asked} and --set map.size={size} disagree, and {size} is used; keep only one of them"
            )
        });
        overruled.into_iter().chain(settings.notes()).for_each(|note| remark(&format!("note: {note}")));
    }

    /// A save's world and its bytes. `--world`, `--seed` and `--size` cannot change a save, so they must agree with it.
    pub fn load(&self, path: &Path, seed: Option<u64>) -> Result<(World, Vec<u8>)> {
        let bytes = read(path, LARGEST_SAVE, "save")?;
        let world = World::load_expecting(&bytes, Expected { seed, size: self.size })
            .map_err(|cause| in_file(path, cause))?;
        if self.tiers.is_some_and(|tiers| (tiers == Switch::On) != world.settings().tiers.is_some()) {
            return Err(in_file(path, "--tiers cannot change once a world is founded"));
        }
        if self.world.is_some() {
            self.agree_with_save(path, world.founding_settings())?;
        }
        Ok((world, bytes))
    }

    /// Logs the changes that these options make to a living world, and gives them.
    pub fn change_living(&self, world: &mut World) -> Result<Vec<(String, String)>> {
        let changes = self.mid_life_changes(world.settings())?;
        if !changes.is_empty() {
            world.command(Command::Set(changes.clone())).map_err(bad_input)?;
        }
        Ok(changes)
    }

    /// A save's own settings win over `--world`, which only has to name the same world. A built-in world
    /// is known by its name, whatever its edition; a file, which may have no name, by its land as well.
    fn agree_with_save(&self, path: &Path, founding: &Settings) -> Result<()> {
        let mut asked = self.world()?;
        asked.map.size = founding.map.size;
        if self.tiers.is_some() {
            asked.tiers.clone_from(&founding.tiers);
        }
        let mut keys = founding.differences(&asked);
        keys.retain(|key| self.set.iter().all(|(set, _)| set != key));
        let tells_apart =
            |key: &&String| *key == "name" || (self.file().is_some() && key.starts_with("map."));
        if let Some(key) = keys.iter().find(tells_apart) {
            let cause = match key.as_str() {
                "name" => format!("it is of the world {:?}", founding.name),
                _ => format!("its `{key}` differs"),
            };
            let name = self.name();
            return Err(in_file(
                path,
                format!("the save was not founded as the world {name}: {cause}; leave out --world"),
            ));
        }
        if let [first, others @ ..] = &keys[..] {
            let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
            remark(&format!(
                "note: the save keeps its own settings, which differ from those of {} in `{first}`{more}; --set changes them",
                self.name()
            ));
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Source {
    #[command(flatten)]
    design: Design,
    /// Any whole number below 2^64 [default: 1]
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Found the world that a world code names
    #[arg(long, value_name = "CODE", conflicts_with_all = ["world", "seed", "size", "load"])]
    code: Option<WorldCode>,
    /// Carry on from a save; with --set, branch it under new settings
    #[arg(long, value_name = "SAVE")]
    load: Option<PathBuf>,
    /// Give the same animals on the same land another run of luck, as each seed of a sweep from a save does
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    luck: Option<u64>,
    #[command(flatten)]
    schedules: Schedules,
}

impl Source {
    pub fn open(&self) -> Result<World> {
        let (schedules, mut world) = (self.schedules.read()?, self.found_or_load()?);
        self.luck.map(|seed| world.command(Command::NewLuck { seed })).transpose().map_err(bad_input)?;
        schedules.iter().try_for_each(|file| file.apply_to(&mut world))?;
        world.notes().iter().for_each(|note| remark(&format!("note: {note}")));
        Ok(world)
    }

    fn found_or_load(&self) -> Result<World> {
        match (&self.load, &self.code) {
            (Some(path), _) => {
                let (mut world, _) = self.design.load(path, self.seed)?;
                self.schedules.remark_on_save(&world);
                self.design.change_living(&mut world).map(|_| world)
            }
            (None, Some(code)) => {
                code.notice().inspect(|notice| remark(&format!("note: {notice}")));
                World::new(self.design.changed(code.settings().map_err(bad_input)?)?, code.seed())
                    .map_err(bad_input)
            }
            (None, None) => {
                World::new(self.design.settings()?, self.seed.unwrap_or(DEFAULT_SEED)).map_err(bad_input)
            }
        }
    }

    /// `seed`, and the keys of settings, for each that an option gave rather than a default.
    pub fn chosen_keys(&self, founding: &Settings) -> Result<Vec<String>> {
        let is_whole = self.code.is_some() || self.load.is_some();
        let named = [
            ("seed", is_whole || self.seed.is_some()),
            ("name", is_whole || self.design.world.is_some()),
            ("map.size", is_whole),
            ("tiers", self.design.tiers.is_some()),
        ];
        let named = named.into_iter().filter(|&(_, is_given)| is_given).map(|(key, _)| key.to_owned());
        Ok(self.design.changes(founding)?.into_iter().map(|(key, _)| key).chain(named).collect())
    }

    /// The files that it reads, each with its flag.
    pub fn files(&self) -> Vec<(&'static str, &Path)> {
        let files = [("--world", self.design.file()), ("--load", self.load.as_deref())];
        files
            .into_iter()
            .filter_map(|(flag, path)| Some((flag, path?)))
            .chain(self.design.minds.file())
            .chain(self.schedules.files())
            .collect()
    }

    /// The options that give this world to the viewer, from any folder.
    pub fn viewer_options(&self, world: &World) -> Vec<String> {
        let absolute =
            |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.into()).display().to_string();
        let founding = world.founding_settings();
        let mut options = match &self.load {
            Some(path) => vec![("--load", absolute(path))],
            None => {
                let name = match &self.code {
                    Some(code) => code.world_name(),
                    None => self.design.file().map_or(self.design.name().to_owned(), absolute),
                };
                vec![
                    ("--world", name),
                    ("--seed", world.seed().to_string()),
                    ("--size", founding.map.size.to_string()),
                ]
            }
        };
        if self.design.tiers.is_some() && self.load.is_none() {
            let tiers = founding.tiers.as_ref().map_or("false".to_owned(), inline);
            options.push(("--set", format!("tiers={tiers}")));
        }
        options.extend(self.design.minds.controller.clone().map(|name| ("--controller", name)));
        options.extend(self.design.minds.file().map(|(flag, path)| (flag, absolute(path))));
        options.extend(self.design.set.iter().map(|(key, value)| ("--set", format!("{key}={value}"))));
        options.extend(self.luck.map(|seed| ("--luck", seed.to_string())));
        options.extend(self.schedules.files().map(|(flag, path)| (flag, absolute(path))));
        options.into_iter().flat_map(|(flag, value)| [flag.to_owned(), value]).collect()
    }
}

/// As the value of a `--set`.
fn inline(tiers: &Tiers) -> String {
    serde_json::json!(tiers).to_string().replace('"', "").replace(':', "=")
}

pub fn read(path: &Path, limit: u64, kind: &str) -> Result<Vec<u8>> {
    weald_files::read_within(path, limit, kind).map_err(bad_input)
}

pub fn in_file(path: &Path, cause: impl std::fmt::Display) -> anyhow::Error {
    bad_input(format!("{}: {cause}", path.display()))
}

pub fn assignment(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

pub fn seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))
}

/// The settings know the allowed range.
fn size(text: &str) -> Result<u32, String> {
    let mut settings = Settings::built_in(DEFAULT_WORLD).map_err(|error| error.to_string())?;
    settings.set("map.size", text).map_err(|error| error.to_string())?;
    Ok(settings.map.size)
}
