//! The only ways to change a world from outside. Each is logged, so that a replay stays exact.

mod placement;
mod presence;
mod reshaping;
mod selection;
#[cfg(test)]
mod tests;

pub use placement::Placement;
pub(super) use reshaping::check as check_reshaping;
pub use selection::{AgeClass, Amount, Area, Selection};

use crate::settings::{Settings, SettingsError};
use crate::state::{Order, Pace, Presence, Snowpack};
use crate::tiles::{Cover, Shape};
use crate::units::{Id, SpeciesId};
use glam::Vec2;
use serde::{Deserialize, Serialize};

const MOST_RELEASED: u32 = 1000;

/// Something done to a world. See [`World::command`](crate::World::command).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Changes settings, all or none. Each pair is a key and a value as [`Settings::set`] takes them.
    Set(Vec<(String, String)>),
    /// Every animal within `radius` tiles drops what it is doing and bolts away from the point.
    Scare { at: Vec2, radius: f32 },
    /// Takes an animal away, with no carcass, as a death by [`Cause::Removed`](crate::Cause::Removed).
    /// Nothing happens if it has died by then.
    Remove { id: Id },
    /// Adds a herd or pack of well-fed young adults, female and male in turn, on the land nearest a point.
    Release { species: SpeciesId, at: Vec2, count: u32 },
    /// Adds one animal, exactly as described.
    Place(Placement),
    /// Adds the whole carcass of a well-fed adult, on the land nearest a point. It takes the next animal id.
    LayCarcass { species: SpeciesId, at: Vec2 },
    /// In a world with tiers, marks an animal and its descendants as a line that always lives in full.
    /// Nothing happens if by then it has died or folded, or all the lines are taken.
    Shepherd { id: Id },
    /// Ends the line that this animal began or belongs to.
    LetGo { id: Id },
    /// Takes animals away as [`Self::Remove`] does, chosen by chance from those that fit. A share is of those.
    Cull(Selection),
    /// Adds a herd or pack of a chosen sex or age, spread over an area or gathered in the middle of the map.
    /// A share is of the species' head count, and adds no more than one release can.
    Stock(Selection),
    /// Plants lose this share of their growth for so many months. It replaces any drought that is under way.
    Drought { months: f32, severity: f32 },
    /// Gives the same animals on the same land another run of luck, which follows from the old one and this seed.
    NewLuck { seed: u64 },
    /// Carries out another command now and after every so many ticks, so many times in all or for ever.
    Repeat { every: u64, times: Option<u32>, command: Box<Command> },
    /// Covers part of the land with something else: a fence, water, meadow, a road. Animals on it step aside.
    /// Nothing happens if it would leave nowhere to stand.
    Reshape { shape: Shape, cover: Cover },
    /// In a world with `snow`, makes the fall this multiple of the mean: for the rest of this winter if snow is
    /// falling, and otherwise for the next. Under 1 it makes a mild winter.
    HardWinter { snowfall: f32 },
    /// In a species with `disease`, makes this many animals ill, or all that can catch it if they are fewer.
    Infect { species: SpeciesId, count: u32 },
    /// Takes animals over from their species' controller. Each follows its order until it gets another, and
    /// `None` hands it back. The ids must rise, and those of the dead are passed over.
    Steer(Vec<(Id, Option<Order>)>),
    /// Takes an animal over, as [`Self::Steer`] does, and sends it to the land nearest a point. It waits there.
    Send { id: Id, to: Vec2, pace: Pace },
    /// Lames an animal for so many months. It then recovers, or dies of its injury if the wound is fatal.
    Wound { id: Id, months: f32, fatal: bool },
    /// Kills an animal, as a death by [`Cause::Injury`](crate::Cause::Injury), and leaves its whole carcass.
    Kill { id: Id },
    /// Gives an animal this share of what would take it from starved to full.
    Feed { id: Id, amount: f32 },
    /// Takes this share of a whole carcass out of the world, or all that is left of it.
    Harvest { id: Id, share: f32 },
    /// Adds a presence, or replaces the one with its id.
    Appear(Presence),
    /// Takes away the presence with this id, if there is one.
    Vanish { id: u32 },
}

/// A command, and the tick at whose start it is carried out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoggedCommand {
    pub tick: u64,
    pub command: Command,
}

/// Why a command was refused. A refused command changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("tick {asked} has passed; the world is at tick {now}")]
    Past { asked: u64, now: u64 },
    #[error("the point ({}, {}) is not on the map, which runs from 0 to {size}", at.x, at.y)]
    OffTheMap { at: Vec2, size: u32 },
    #[error("the point ({}, {}) is not on the map, which is {columns} by {rows} tiles", at.x, at.y)]
    OffTheLand { at: Vec2, columns: u32, rows: u32 },
    #[error("the land cannot be reshaped: {0}")]
    Reshape(String),
    #[error("a scare's radius must be above 0 and at most {}, not {radius}", Command::WIDEST_SCARE)]
    Radius { radius: f32 },
    #[error("no living animal has the id {0}")]
    NoSuchAnimal(Id),
    #[error("this world has no species number {0}")]
    NoSuchSpecies(SpeciesId),
    #[error("one release is of 1 to {MOST_RELEASED} animals, not {0}")]
    Count(u32),
    #[error("a placed animal's {what} must be from 0 to {most}, not {given}")]
    Placement { what: &'static str, most: f32, given: f32 },
    #[error("a placed animal's heading must be a direction, not ({}, {})", .0.x, .0.y)]
    Heading(Vec2),
    #[error("this world has no tiers, so every animal already lives in full")]
    NoTiers,
    #[error("at most {0} family lines can be shepherded at once; let one go first")]
    TooManyLines(u32),
    #[error("that log belongs to another history: it differs before tick {0}")]
    OtherHistory(u64),
    #[error("{what} must be from 0 to {most}, not {given}")]
    Range { what: &'static str, most: f32, given: f32 },
    #[error("a repeat happens at least once, at least a tick apart, and is not of another repeat")]
    Repeat,
    #[error("that needs the table `{0}`, which this world does not have")]
    NoTable(String),
    #[error("orders must name each animal once, in order of id")]
    Orders,
    #[error("no carcass has the id {0}")]
    NoSuchCarcass(Id),
    #[error("a world holds at most {} presences and zones, whose ids are below that", Presence::MOST)]
    TooManyPresences,
    #[error("a presence must name each species once, in order")]
    Responses,
}

impl CommandError {
    fn unless_within(what: &'static str, given: f32, most: f32) -> Result<(), Self> {
        if (0.0..=most).contains(&given) { Ok(()) } else { Err(Self::Range { what, most, given }) }
    }
}

impl Command {
    pub(crate) const WIDEST_SCARE: f32 = 64.0;
    pub(crate) const MOST_RELEASED: u32 = MOST_RELEASED;
    /// In months.
    pub(crate) const LONGEST_DROUGHT: f32 = 12_000.0;
    pub(crate) const LONGEST_WOUND: f32 = 1200.0;

    /// What it does on each of its ticks: the command that it repeats, or else itself.
    pub fn action(&self) -> &Self {
        if let Self::Repeat { command, .. } = self { command } else { self }
    }

    fn check_orders(orders: &[(Id, Option<Order>)]) -> Result<(), CommandError> {
        if orders.is_sorted_by(|a, b| a.0 < b.0) { Ok(()) } else { Err(CommandError::Orders) }
    }

    pub(crate) fn check_repeat(&self) -> Result<(), CommandError> {
        match (self, self.action()) {
            (Self::Repeat { every: 0, .. } | Self::Repeat { times: Some(0), .. }, _)
            | (_, Self::Repeat { .. }) => Err(CommandError::Repeat),
            _ => Ok(()),
        }
    }

    pub(super) fn takes_ids(&self) -> bool {
        matches!(self, Self::Release { .. } | Self::Stock(_) | Self::Place(_) | Self::LayCarcass { .. })
    }

    /// Whether it changes settings or needs a table that can come and go, and so must be tried among the others.
    pub(super) fn depends_on_others(&self) -> bool {
        matches!(self, Self::Set(_) | Self::HardWinter { .. } | Self::Infect { .. } | Self::Repeat { .. })
    }

    /// Checks it against the settings that it will meet, and leaves them as it would.
    pub(crate) fn rehearse(&self, settings: &mut Settings) -> Result<(), CommandError> {
        if let Self::Set(changes) = self.action() {
            *settings = settings.changed_mid_life(changes)?;
        }
        self.check(settings)
    }

    /// Checks all but a change of settings.
    pub(super) fn check(&self, settings: &Settings) -> Result<(), CommandError> {
        let on_the_map = |at: Vec2| check_point(at, settings.extent());
        let known = |species: SpeciesId| check_species(species, settings);
        match *self {
            Self::Scare { at, radius } => {
                on_the_map(at)?;
                if !(radius > 0.0 && radius <= Self::WIDEST_SCARE) {
                    return Err(CommandError::Radius { radius });
                }
            }
            Self::Shepherd { .. } | Self::LetGo { .. } if settings.tiers.is_none() => {
                return Err(CommandError::NoTiers);
            }
            Self::Remove { .. } | Self::Shepherd { .. } | Self::LetGo { .. } => {}
            Self::Release { species, at, count } => {
                on_the_map(at).and(known(species))?;
                if !(1..=MOST_RELEASED).contains(&count) {
                    return Err(CommandError::Count(count));
                }
            }
            Self::Place(ref placement) => {
                placement.points().try_for_each(on_the_map).and(known(placement.species))?;
                placement.check()?;
            }
            Self::HardWinter { snowfall } => {
                settings.snow.as_ref().ok_or(CommandError::NoTable("snow".to_owned()))?;
                CommandError::unless_within("a winter's snowfall", snowfall, Snowpack::SEVEREST)?;
            }
            Self::Infect { species, .. } => {
                let (name, kind) = settings
                    .species
                    .iter()
                    .nth(species.into())
                    .ok_or(CommandError::NoSuchSpecies(species))?;
                kind.disease.as_ref().ok_or(CommandError::NoTable(Settings::species_key(name, "disease")))?;
            }
            Self::LayCarcass { species, at } => on_the_map(at).and(known(species))?,
            Self::Cull(ref selection) => {
                selection.points().try_for_each(on_the_map).and(known(selection.species))?;
                selection.check()?;
            }
            Self::Stock(ref selection) => {
                selection.points().try_for_each(on_the_map).and(known(selection.species))?;
                selection.check_as_a_release()?;
            }
            Self::Drought { months, severity } => {
                CommandError::unless_within("a drought's months", months, Self::LONGEST_DROUGHT)?;
                CommandError::unless_within("a drought's severity", severity, 1.0)?;
            }
            Self::Set(_) | Self::NewLuck { .. } | Self::Kill { .. } | Self::Vanish { .. } => {}
            Self::Send { to, .. } => on_the_map(to)?,
            Self::Wound { months, .. } => {
                CommandError::unless_within("a wound's months", months, Self::LONGEST_WOUND)?
            }
            Self::Feed { amount, .. } => CommandError::unless_within("an amount of food", amount, 1.0)?,
            Self::Harvest { share, .. } => CommandError::unless_within("a share of a carcass", share, 1.0)?,
            Self::Appear(ref presence) => presence.check(settings)?,
            Self::Steer(ref orders) => Self::check_orders(orders)?,
            Self::Repeat { ref command, .. } => command.check(settings)?,
            Self::Reshape { ref shape, .. } => reshaping::check(shape, settings)?,
        }
        Ok(())
    }
}

fn check_species(species: SpeciesId, settings: &Settings) -> Result<(), CommandError> {
    if usize::from(species) < settings.species.len() {
        Ok(())
    } else {
        Err(CommandError::NoSuchSpecies(species))
    }
}

fn check_point(at: Vec2, (columns, rows): (u32, u32)) -> Result<(), CommandError> {
    match at.cmpge(Vec2::ZERO).all() && at.cmple(Vec2::new(columns as f32, rows as f32)).all() {
        true => Ok(()),
        false if columns == rows => Err(CommandError::OffTheMap { at, size: columns }),
        false => Err(CommandError::OffTheLand { at, columns, rows }),
    }
}
