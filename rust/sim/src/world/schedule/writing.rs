//! A log of commands as a schedule file.

use super::{actions, timing};
use crate::settings::{Schedule, Settings, quoted};
use crate::state::{Order, Presence, Response};
use crate::tiles::Shape;
use crate::units::{Id, SpeciesId};
use crate::world::{Amount, Area, Command, LoggedCommand, Placement, Selection, split};
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};

impl Schedule {
    /// The schedule that gives the commands of a log that are later than the tick `since`, in a run that starts
    /// there. With 0, a world founded with the same settings and seed repeats the log's history exactly.
    pub fn from_log(log: &[LoggedCommand], settings: &Settings, since: u64) -> Self {
        let entry = |LoggedCommand { tick, command }: &LoggedCommand| {
            let mut text =
                "[[schedule]]\n".to_owned() + &timing::written("after", tick - since - 1, settings);
            if let Command::Repeat { every, times, .. } = *command {
                text += &timing::written("every", every, settings);
                text.extend(times.map(|times| format!("times = {times}\n")));
            }
            text + &action(command, settings) + "\n\n"
        };
        Self::written(split(log, since).1.iter().map(entry).collect())
    }
}

fn action(command: &Command, settings: &Settings) -> String {
    let species = |id: SpeciesId| format!("species = {}", species_name(id, settings));
    let (name, keys) = match *command {
        Command::Repeat { ref command, .. } => return action(command, settings),
        Command::Set(ref changes) => return format!("set = {}", assignments(changes)),
        Command::NewLuck { seed } => return format!("new_luck = {}", wide(seed)),
        Command::Release { species: id, at, count } => {
            ("release", vec![species(id), format!("count = {count}"), point("at", at)])
        }
        Command::Stock(chosen) => ("release", [vec![species(chosen.species)], selection(chosen)].concat()),
        Command::Cull(chosen) => ("cull", [vec![species(chosen.species)], selection(chosen)].concat()),
        Command::Drought { months, severity } => {
            ("drought", vec![amount("months", months), amount("severity", severity)])
        }
        Command::HardWinter { snowfall } => ("hard_winter", vec![amount("snowfall", snowfall)]),
        Command::Infect { species: id, count } => ("infect", vec![species(id), format!("count = {count}")]),
        Command::Scare { at, radius } => ("scare", vec![point("at", at), amount("radius", radius)]),
        Command::LayCarcass { species: id, at } => ("carcass", vec![species(id), point("at", at)]),
        Command::Place(animal) => ("place", [vec![species(animal.species)], placement(animal)].concat()),
        Command::Steer(ref orders) => ("steer", steering(orders)),
        Command::Remove { id } => ("remove", vec![format!("id = {id}")]),
        Command::Send { id, to, pace } => {
            ("send", vec![format!("id = {id}"), point("to", to), format!("pace = {}", quoted(pace.name()))])
        }
        Command::Wound { id, months, fatal } => {
            ("wound", vec![format!("id = {id}"), amount("months", months), format!("fatal = {fatal}")])
        }
        Command::Kill { id } => ("kill", vec![format!("id = {id}")]),
        Command::Feed { id, amount: food } => ("feed", vec![format!("id = {id}"), amount("amount", food)]),
        Command::Harvest { id, share } => ("harvest", vec![format!("id = {id}"), amount("share", share)]),
        Command::Appear(ref given) => ("appear", presence(given, settings)),
        Command::Vanish { id } => ("vanish", vec![format!("id = {id}")]),
        Command::Shepherd { id } => ("shepherd", vec![format!("id = {id}")]),
        Command::LetGo { id } => ("let_go", vec![format!("id = {id}")]),
        Command::Reshape { ref shape, cover } => {
            ("reshape", [vec![format!("ground = {}", quoted(cover.name()))], outline(shape)].concat())
        }
    };
    format!("{name} = {{ {} }}", keys.join(", "))
}

fn species_name(id: SpeciesId, settings: &Settings) -> String {
    settings.species.keys().nth(id.into()).map_or(id.to_string(), |name| quoted(name))
}

fn presence(presence: &Presence, settings: &Settings) -> Vec<String> {
    let mut keys = vec![format!("id = {}", presence.id), point("at", presence.at)];
    keys.extend(presence.amounts().map(|(key, value, _)| amount(key, value)));
    for &response in Response::ALL {
        let species = presence.responses.iter().filter(|(_, own)| *own == response);
        let names: Vec<String> = species.map(|&(id, _)| species_name(id, settings)).collect();
        keys.extend((!names.is_empty()).then(|| format!("{} = [{}]", response.name(), names.join(", "))));
    }
    keys
}

fn selection(Selection { amount: how_many, sex, age, area, species: _ }: Selection) -> Vec<String> {
    let mut keys = vec![match how_many {
        Amount::Count(count) => format!("count = {count}"),
        Amount::Share(share) => amount("share", share),
    }];
    keys.extend(sex.map(|sex| format!("sex = {}", quoted(sex.name()))));
    keys.extend(age.map(|age| format!("age = {}", quoted(age.name()))));
    keys.extend(area.into_iter().flat_map(|area| match area {
        Area::Circle { at, radius } => [point("at", at), amount("radius", radius)],
        Area::Box { from, to } => [point("from", from), point("to", to)],
    }));
    keys
}

fn steering(orders: &[(Id, Option<Order>)]) -> Vec<String> {
    let mut ids: BTreeMap<String, Vec<Id>> = BTreeMap::new();
    for &(id, order) in orders {
        ids.entry(order.map_or(actions::FREE.to_owned(), Order::name)).or_default().push(id);
    }
    ids.iter().map(|(order, ids)| format!("{order} = {ids:?}")).collect()
}

fn outline(shape: &Shape) -> Vec<String> {
    match *shape {
        Shape::Circle { at, radius } => vec![point("at", at), amount("radius", radius)],
        Shape::Line { points: ref line, width } => vec![points("line", line), amount("width", width)],
        Shape::Tiles(ref tiles) => vec![points("tiles", tiles)],
        Shape::Box { from, to } | Shape::Outline { from, to } => {
            let is_hollow = matches!(shape, Shape::Outline { .. });
            vec![point("from", from), point("to", to), format!("outline = {is_hollow}")]
        }
    }
}

fn placement(animal: Placement) -> Vec<String> {
    let Placement {
        species: _,
        at,
        heading,
        sex,
        age_months,
        hunger,
        thirst,
        weariness,
        joins,
        remembers_water,
        remembers_food,
    } = animal;
    let keys = [
        Some(point("at", at)),
        Some(point("heading", heading)),
        Some(format!("sex = {}", quoted(sex.name()))),
        age_months.map(|age| amount("age_months", age)),
        Some(amount("hunger", hunger)),
        Some(amount("thirst", thirst)),
        Some(amount("weariness", weariness)),
        joins.map(|id| format!("joins = {id}")),
        remembers_water.map(|water| point("remembers_water", water)),
        remembers_food.map(|food| point("remembers_food", food)),
    ];
    keys.into_iter().flatten().collect()
}

/// A table cannot hold one key twice, and a list of tables can.
fn assignments(changes: &[(String, String)]) -> String {
    let pair = |(key, value): &(String, String)| {
        let is_plain = value.parse::<bool>().is_ok()
            || value.parse::<f32>().is_ok_and(|number| number.abs() < 1e9 && number.to_string() == *value);
        format!("{} = {}", quoted(key), if is_plain { value.clone() } else { quoted(value) })
    };
    let pairs: Vec<String> = changes.iter().map(pair).collect();
    if changes.iter().map(|(key, _)| key).collect::<BTreeSet<_>>().len() == changes.len() {
        format!("{{ {} }}", pairs.join(", "))
    } else {
        format!("[{{ {} }}]", pairs.join(" }, { "))
    }
}

/// In quotes if it is past TOML's largest whole number.
pub(super) fn wide(number: u64) -> String {
    if i64::try_from(number).is_ok() { number.to_string() } else { format!("\"{number}\"") }
}

fn amount(key: &str, value: f32) -> String {
    format!("{key} = {value:?}")
}

fn point(key: &str, Vec2 { x, y }: Vec2) -> String {
    format!("{key} = [{x:?}, {y:?}]")
}

fn points(key: &str, all: &[Vec2]) -> String {
    format!("{key} = {:?}", all.iter().map(Vec2::to_array).collect::<Vec<_>>())
}
