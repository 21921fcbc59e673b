//! Which ground each class of a raster stands for.

use crate::read::Values;
use crate::{RasterError, Result, refused};
use std::collections::{BTreeMap, BTreeSet};
use weald_sim::Cover;

type Named = (&'static str, &'static [(Cover, &'static [i64])]);

const NAMED: [Named; 2] = [
    (
        "nlcd",
        &[
            (Cover::Outside, &[0, 250]),
            (Cover::Water, &[11]),
            (Cover::Rock, &[12]),
            (Cover::Road, &[22, 23, 24]),
            (Cover::Dirt, &[31]),
            (Cover::Forest, &[41, 42, 43]),
            (Cover::Grass, &[21, 51, 52, 71, 72, 73, 74, 81, 82]),
            (Cover::Marsh, &[90, 95]),
        ],
    ),
    (
        "worldcover",
        &[
            (Cover::Outside, &[0]),
            (Cover::Forest, &[10, 95]),
            (Cover::Grass, &[20, 30, 40, 100]),
            (Cover::Road, &[50]),
            (Cover::Dirt, &[60]),
            (Cover::Rock, &[70]),
            (Cover::Water, &[80]),
            (Cover::Marsh, &[90]),
        ],
    ),
];
const OTHER: &str = "other";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    Number(i64),
    Colour([u8; 3]),
}

/// It parses from a list such as `1=water,2=forest`, `#0000ff=water,other=grass` or `nlcd,11=sea`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    classes: BTreeMap<Class, Cover>,
    other: Option<Cover>,
}

impl Legend {
    /// The ground of a cell that has data, or else the class that this legend leaves out.
    pub(super) fn cover(&self, value: f64, values: &Values) -> std::result::Result<Cover, Class> {
        let colour = values.colour(value);
        let number = match (values, colour) {
            // A table of numbers is often saved as a picture in greys.
            (Values::Colours, Some([red, green, blue])) => {
                (red == green && green == blue).then_some(red.into())
            }
            _ => Some(value as i64),
        };
        let classes = [number.map(Class::Number), colour.map(Class::Colour)];
        let known = classes.iter().flatten().find_map(|class| self.classes.get(class)).copied();
        known.or(self.other).ok_or(classes[0].or(classes[1]).unwrap_or(Class::Number(0)))
    }

    /// `is_all` is false if the search for them was given up.
    pub(super) fn refusal(&self, left_out: &BTreeSet<Class>, is_all: bool) -> RasterError {
        let list: Vec<String> = left_out.iter().map(Class::to_string).collect();
        let list = list.join(", ") + if is_all { "" } else { " and more" };
        let example = left_out.first().map(Class::to_string).unwrap_or_default();
        let grounds = Cover::ALL.iter().map(|cover| cover.name()).collect::<Vec<_>>().join(", ");
        let how = format!(
            "as in `{example}=grass`, or `{OTHER}=grass` for all the rest. The grounds are: {grounds}"
        );
        if *self != Self::default() {
            return refused(format!(
                "the legend leaves out these classes: {list}. Give each a ground, {how}"
            ));
        }
        let fits =
            |named: &&Named| left_out.iter().all(|class| classes_of(named).any(|(known, _)| known == *class));
        refused(match NAMED.iter().find(fits) {
            Some((name, _)) => format!("it needs a legend, and its classes ({list}) fit `--legend {name}`"),
            None => format!(
                "it needs a legend for its classes, which are {list}. Give each a ground with --legend, {how}"
            ),
        })
    }
}

fn classes_of((_, groups): &Named) -> impl Iterator<Item = (Class, Cover)> {
    groups
        .iter()
        .flat_map(|&(cover, numbers)| numbers.iter().map(move |&number| (Class::Number(number), cover)))
}

impl std::str::FromStr for Legend {
    type Err = RasterError;

    fn from_str(text: &str) -> Result<Self> {
        let (mut named, mut own, mut other) = (BTreeMap::new(), BTreeMap::new(), None);
        for part in text.split([',', ';', '\n']).map(str::trim).filter(|part| !part.is_empty()) {
            match part.split_once('=').map(|(class, ground)| (class.trim(), ground)) {
                None => named.extend(classes_of(find_named(part)?)),
                Some((OTHER, ground)) => other = Some(ground.parse()?),
                Some((class, ground)) => {
                    let cover: Cover = ground.parse()?;
                    if own.insert(class.parse::<Class>()?, cover).is_some_and(|earlier| earlier != cover) {
                        return Err(refused(format!("the class {class} is given two grounds")));
                    }
                }
            }
        }
        named.extend(own);
        Ok(Self { classes: named, other })
    }
}

fn find_named(name: &str) -> Result<&'static Named> {
    let plain = name.to_lowercase().replace(['-', '_', ' '], "");
    let plain = if plain == "esa" { "worldcover" } else { plain.trim_start_matches("esa") };
    NAMED.iter().find(|(known, _)| *known == plain).ok_or_else(|| {
        refused(format!(
            "{name:?} is neither CLASS=GROUND, as in 1=water, nor one of the legends nlcd and worldcover"
        ))
    })
}

impl std::str::FromStr for Class {
    type Err = RasterError;

    fn from_str(text: &str) -> Result<Self> {
        let hex = text
            .strip_prefix('#')
            .filter(|hex| hex.len() == 6)
            .and_then(|hex| u32::from_str_radix(hex, 16).ok());
        let colour = hex.and_then(|hex| Values::Colours.colour(hex.into())).map(Self::Colour);
        colour.or(text.parse().ok().map(Self::Number)).ok_or_else(|| {
            refused(format!(
                "a class is a whole number, a colour such as #0000ff, or `{OTHER}`, not {text:?}"
            ))
        })
    }
}

impl std::fmt::Display for Class {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Number(number) => write!(formatter, "{number}"),
            Self::Colour([red, green, blue]) => write!(formatter, "#{red:02x}{green:02x}{blue:02x}"),
        }
    }
}
