//! What an entry of a schedule does.

use crate::settings::schedule::{Keys, Line};
use crate::settings::{Settings, SettingsError};
use crate::state::{Order, Pace, Presence, Response, Snowpack};
use crate::tiles::{Cover, Shape};
use crate::units::{Id, Sex, SpeciesId};
use crate::world::{AgeClass, Amount, Area, Command, Placement, Selection};
use glam::Vec2;

pub(super) const KEYS: &[&str] = &[
    "release",
    "cull",
    "set",
    "drought",
    "reshape",
    "new_luck",
    "scare",
    "carcass",
    "place",
    "remove",
    "shepherd",
    "let_go",
    "hard_winter",
    "infect",
    "steer",
    "send",
    "wound",
    "kill",
    "feed",
    "harvest",
    "appear",
    "vanish",
];
/// In `steer`, the key of the animals that are handed back to their controller.
pub(super) const FREE: &str = "free";
const SELECTION: &[&str] = &["species", "count", "share", "sex", "age", "at", "radius", "from", "to"];
const PLACEMENT: &[&str] = &[
    "species",
    "at",
    "heading",
    "sex",
    "age_months",
    "hunger",
    "thirst",
    "weariness",
    "joins",
    "remembers_water",
    "remembers_food",
];
const RESHAPING: &[&str] = &["ground", "at", "radius", "line", "width", "from", "to", "outline", "tiles"];
const PRESENCE: &[&str] = &["id", "at", "visibility", "noise", "radius", "flee", "hunt", "approach", "avoid"];
const USUAL_WIDTH: f32 = 1.0;
const USUAL_SEVERITY: f32 = 0.8;

type Read<T> = Result<T, SettingsError>;

/// The command under one of the [`KEYS`], and where each of its points was written.
pub(super) fn read<'a>(
    entry: &Keys<'a>,
    name: &'a str,
    settings: &Settings,
) -> Read<(Command, Vec<(Vec2, Line)>)> {
    let mut reader = Reader { settings, points: Vec::new() };
    let table = |known| entry.table(name, known);
    let command = match name {
        "release" => reader.release(&table(SELECTION)?)?,
        "cull" => reader.cull(&table(SELECTION)?)?,
        "set" => Command::Set(entry.need(name, Keys::assignments)?),
        "drought" => drought(&table(&["months", "severity"])?)?,
        "reshape" => reader.reshaping(&table(RESHAPING)?)?,
        "hard_winter" => {
            let snowfall = |keys: &Keys, key: &str| keys.amount(key, 0.0..=Snowpack::SEVEREST.into());
            Command::HardWinter { snowfall: table(&["snowfall"])?.need("snowfall", snowfall)? }
        }
        "infect" => {
            let keys = &table(&["species", "count"])?;
            Command::Infect {
                species: reader.species(keys)?,
                count: keys.whole("count", 0..=u32::MAX)?.unwrap_or(1),
            }
        }
        "steer" => steering(entry, name)?,
        "new_luck" => Command::NewLuck { seed: entry.need(name, Keys::wide)? },
        "scare" => {
            let keys = &table(&["at", "radius"])?;
            let radius =
                keys.need("radius", |keys, key| keys.amount(key, 0.0..=Command::WIDEST_SCARE.into()))?;
            Command::Scare { at: reader.needed_point(keys, "at")?, radius }
        }
        "carcass" => {
            let keys = &table(&["species", "at"])?;
            Command::LayCarcass { species: reader.species(keys)?, at: reader.needed_point(keys, "at")? }
        }
        "place" => Command::Place(reader.placement(&table(PLACEMENT)?)?),
        "remove" => Command::Remove { id: table(&["id"])?.need("id", id)? },
        "send" => {
            let keys = &table(&["id", "to", "pace"])?;
            let paces: Vec<&str> = Pace::ALL.iter().map(|pace| pace.name()).collect();
            let pace = keys.choice("pace", &paces)?.map_or(Pace::Walk, |place| Pace::ALL[place]);
            Command::Send { id: keys.need("id", id)?, to: reader.needed_point(keys, "to")?, pace }
        }
        "wound" => {
            let keys = &table(&["id", "months", "fatal"])?;
            let months =
                keys.need("months", |keys, key| keys.amount(key, 0.0..=Command::LONGEST_WOUND.into()))?;
            Command::Wound { id: keys.need("id", id)?, months, fatal: keys.switch("fatal")?.unwrap_or(false) }
        }
        "kill" => Command::Kill { id: table(&["id"])?.need("id", id)? },
        "feed" => {
            let keys = &table(&["id", "amount"])?;
            Command::Feed {
                id: keys.need("id", id)?,
                amount: keys.amount("amount", 0.0..=1.0)?.unwrap_or(1.0),
            }
        }
        "harvest" => {
            let keys = &table(&["id", "share"])?;
            Command::Harvest {
                id: keys.need("id", id)?,
                share: keys.amount("share", 0.0..=1.0)?.unwrap_or(1.0),
            }
        }
        "appear" => Command::Appear(reader.presence(&table(PRESENCE)?)?),
        "vanish" => Command::Vanish { id: table(&["id"])?.need("id", id)? },
        "shepherd" => Command::Shepherd { id: table(&["id"])?.need("id", id)? },
        _ => Command::LetGo { id: table(&["id"])?.need("id", id)? },
    };
    Ok((command, reader.points))
}

fn id(keys: &Keys, key: &str) -> Read<Option<Id>> {
    keys.whole(key, 0..=Id::MAX)
}

fn sex(keys: &Keys) -> Read<Option<Sex>> {
    Ok(keys.choice("sex", &Sex::ALL.map(Sex::name))?.map(|place| Sex::ALL[place]))
}

fn steering<'a>(entry: &Keys<'a>, name: &'a str) -> Read<Command> {
    let names: Vec<String> = Order::all().map(Order::name).collect();
    let known: Vec<&str> = names.iter().map(String::as_str).chain([FREE]).collect();
    let (keys, mut orders) = (entry.table(name, &known)?, Vec::new());
    for key in keys.names() {
        let order = Order::all().zip(&names).find(|(_, name)| *name == key).map(|(order, _)| order);
        orders.extend(keys.need(key, Keys::ids)?.into_iter().map(|id| (id, order)));
    }
    orders.sort_by_key(|&(id, _)| id);
    Ok(Command::Steer(orders))
}

fn drought(keys: &Keys) -> Read<Command> {
    Ok(Command::Drought {
        months: keys.need("months", |keys, key| keys.amount(key, 0.0..=Command::LONGEST_DROUGHT.into()))?,
        severity: keys.amount("severity", 0.0..=1.0)?.unwrap_or(USUAL_SEVERITY),
    })
}

struct Reader<'a> {
    settings: &'a Settings,
    points: Vec<(Vec2, Line)>,
}

impl Reader<'_> {
    fn release(&mut self, keys: &Keys) -> Read<Command> {
        Ok(match self.selection(keys, 1..=Command::MOST_RELEASED)? {
            Selection {
                species,
                amount: Amount::Count(count),
                sex: None,
                age: None,
                area: Some(Area::Circle { at, .. }),
            } if !keys.has("radius") => Command::Release { species, at, count },
            selection => Command::Stock(selection),
        })
    }

    fn cull(&mut self, keys: &Keys) -> Read<Command> {
        let selection = self.selection(keys, 0..=u32::MAX)?;
        if keys.has("at") && !keys.has("radius") {
            return Err(keys.fault("at", "a cull round a point needs a `radius`"));
        }
        Ok(Command::Cull(selection))
    }

    fn selection(&mut self, keys: &Keys, counts: std::ops::RangeInclusive<u32>) -> Read<Selection> {
        let species = self.species(keys)?;
        let amount = match (keys.whole("count", counts)?, keys.amount("share", 0.0..=1.0)?) {
            (Some(count), None) => Amount::Count(count),
            (None, Some(share)) => Amount::Share(share),
            (Some(_), Some(_)) => return Err(keys.fault("share", "give either `count` or `share`, not both")),
            (None, None) => return Err(keys.missing("count` or `share")),
        };
        let ages: Vec<&str> = AgeClass::ALL.iter().map(|age| age.name()).collect();
        let age = keys.choice("age", &ages)?.map(|place| AgeClass::ALL[place]);
        Ok(Selection { species, amount, sex: sex(keys)?, age, area: self.area(keys)? })
    }

    fn area(&mut self, keys: &Keys) -> Read<Option<Area>> {
        match (keys.has("at") || keys.has("radius"), keys.has("from") || keys.has("to")) {
            (false, false) => Ok(None),
            (true, false) => {
                let radius = keys.amount("radius", 0.0..=Area::WIDEST.into())?.unwrap_or(0.0);
                Ok(Some(Area::Circle { at: self.needed_point(keys, "at")?, radius }))
            }
            (false, true) => Ok(Some(Area::Box {
                from: self.needed_point(keys, "from")?,
                to: self.needed_point(keys, "to")?,
            })),
            (true, true) => Err(keys.fault(
                "from",
                "an area is a circle (`at` and `radius`) or a box (`from` and `to`), not both",
            )),
        }
    }

    fn reshaping(&mut self, keys: &Keys) -> Read<Command> {
        let grounds: Vec<&str> = Cover::ALL.iter().map(|cover| cover.name()).collect();
        let cover = Cover::ALL[keys.need("ground", |keys, key| keys.choice(key, &grounds))?];
        let length = |keys: &Keys, key: &str| keys.amount(key, 0.0..=Area::WIDEST.into());
        let has_any = |names: &[&str]| names.iter().any(|name| keys.has(name));
        let kinds = [&["at", "radius"][..], &["line", "width"], &["from", "to", "outline"], &["tiles"]];
        let shape = match kinds.map(has_any) {
            [true, false, false, false] => {
                Shape::Circle { at: self.needed_point(keys, "at")?, radius: keys.need("radius", length)? }
            }
            [false, true, false, false] => {
                let points = self.needed_points(keys, "line")?;
                Shape::Line { points, width: length(keys, "width")?.unwrap_or(USUAL_WIDTH) }
            }
            [false, false, false, true] => Shape::Tiles(self.needed_points(keys, "tiles")?),
            [false, false, true, false] => {
                let (from, to) = (self.needed_point(keys, "from")?, self.needed_point(keys, "to")?);
                // A fence goes round a plot, and other ground fills it.
                match keys.switch("outline")?.unwrap_or(cover == Cover::Fence) {
                    true => Shape::Outline { from, to },
                    false => Shape::Box { from, to },
                }
            }
            _ => {
                let fault = "`reshape` needs one shape: a circle (`at` and `radius`), a `line`, a box (`from` and `to`), or `tiles`";
                return Err(keys.fault("", fault));
            }
        };
        Ok(Command::Reshape { shape, cover })
    }

    fn placement(&mut self, keys: &Keys) -> Read<Placement> {
        let usual = Placement::new(self.species(keys)?, self.needed_point(keys, "at")?);
        let [age_months, hunger, thirst, weariness] =
            usual.amounts().map(|(key, _, most)| keys.amount(key, 0.0..=most.into()));
        Ok(Placement {
            heading: keys.point("heading")?.unwrap_or(usual.heading),
            sex: sex(keys)?.unwrap_or(usual.sex),
            age_months: age_months?,
            hunger: hunger?.unwrap_or(usual.hunger),
            thirst: thirst?.unwrap_or(usual.thirst),
            weariness: weariness?.unwrap_or(usual.weariness),
            joins: id(keys, "joins")?,
            remembers_water: self.point(keys, "remembers_water")?,
            remembers_food: self.point(keys, "remembers_food")?,
            ..usual
        })
    }

    fn presence(&mut self, keys: &Keys) -> Read<Presence> {
        let usual = Presence::new(keys.need("id", id)?, self.needed_point(keys, "at")?);
        let [visibility, noise, radius] = usual.amounts().map(|(key, usual, most)| {
            keys.amount(key, 0.0..=most.into()).map(|given| given.unwrap_or(usual))
        });
        let (names, mut responses) = (self.species_names(), Vec::new());
        for &response in Response::ALL {
            let species = keys.species(response.name(), &names)?;
            responses.extend(species.into_iter().map(|species| (species as SpeciesId, response)));
        }
        responses.sort_by_key(|&(species, _)| species);
        Ok(Presence { visibility: visibility?, noise: noise?, radius: radius?, responses, ..usual })
    }

    fn species_names(&self) -> Vec<&str> {
        self.settings.species.keys().map(String::as_str).collect()
    }

    fn species(&self, keys: &Keys) -> Read<SpeciesId> {
        Ok(keys.need("species", |keys, key| keys.choice(key, &self.species_names()))? as SpeciesId)
    }

    fn point(&mut self, keys: &Keys, key: &str) -> Read<Option<Vec2>> {
        let point = keys.point(key)?;
        self.points.extend(point.map(|point| (point, keys.line(key))));
        Ok(point)
    }

    fn needed_points(&mut self, keys: &Keys, key: &str) -> Read<Vec<Vec2>> {
        let points = keys.need(key, Keys::points)?;
        self.points.extend(points.iter().map(|&point| (point, keys.line(key))));
        Ok(points)
    }

    fn needed_point(&mut self, keys: &Keys, key: &str) -> Read<Vec2> {
        self.point(keys, key)?.ok_or_else(|| keys.missing(key))
    }
}
