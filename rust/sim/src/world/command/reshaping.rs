//! What a change to the land must satisfy.

use super::CommandError;
use crate::settings::Settings;
use crate::tiles::{Land, Shape};

const MOST_POINTS: usize = 256;
const WIDEST_LINE: f32 = 64.0;

pub(crate) fn check(shape: &Shape, settings: &Settings) -> Result<(), CommandError> {
    let refuse = |why: String| Err(CommandError::Reshape(why));
    let size = settings.map.size;
    if settings.tiers.is_some() {
        return refuse("a world with tiers keeps no far land to change".to_owned());
    }
    if size > Land::LARGEST {
        return refuse(format!("its `map.size` is {size}, and the limit is {}", Land::LARGEST));
    }
    match *shape {
        Shape::Circle { radius, .. } if !(radius > 0.0 && radius <= size as f32) => {
            refuse(format!("a circle's radius must be above 0 and at most {size}, not {radius}"))
        }
        Shape::Line { width, .. } if !(0.0..=WIDEST_LINE).contains(&width) => {
            refuse(format!("a line's width must be from 0 to {WIDEST_LINE}, not {width}"))
        }
        Shape::Line { ref points, .. } if !(2..=MOST_POINTS).contains(&points.len()) => {
            refuse(format!("a line has 2 to {MOST_POINTS} points, not {}", points.len()))
        }
        Shape::Tiles(ref points) if points.len() > (size * size) as usize => {
            refuse(format!("{} tiles are more than the map has", points.len()))
        }
        _ => shape.points().into_iter().try_for_each(|at| super::check_point(at, settings.extent())),
    }
}
