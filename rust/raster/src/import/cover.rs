//! The ground of each tile, from a raster of classes or a painting.

use super::Legend;
use crate::majority::Votes;
use crate::painting::Canvas;
use crate::read::{Raster, Values};
use crate::{Result, refused};
use std::collections::BTreeSet;
use weald_sim::Cover;

/// A raster with more classes than this left out is probably not of land cover, and is refused at once.
const MOST_LISTED: usize = 60;
const FRESH_WATER: [Cover; 2] = [Cover::Water, Cover::Shallows];

/// A palette on a map that has a place is there to show classes, which a legend must explain.
pub(super) fn is_a_painting(raster: &Raster) -> bool {
    match raster.header.values {
        Values::Colours => true,
        Values::Palette(_) => raster.header.grid.is_none(),
        Values::Numbers => false,
    }
}

pub(super) fn of_painting(raster: Raster, tiles: (u32, u32)) -> Result<Vec<Cover>> {
    let (mut canvas, values) =
        (Canvas::new((raster.header.width, raster.header.height), tiles), raster.header.values.clone());
    raster.scan(|left, y, cells| {
        (left..).zip(cells).for_each(|(x, &cell)| canvas.add(x, y, values.colour(cell)));
        Ok(())
    })?;
    Ok(canvas.cover())
}

/// Also gives how many tiles hold some fresh water and came out dry. With `keeps_streams` they become shallows.
pub(super) fn of_classes(
    raster: Raster,
    tiles: (u32, u32),
    legend: &Legend,
    keeps_streams: bool,
) -> Result<(Vec<Cover>, usize)> {
    let mut votes = Votes::<{ Cover::ALL.len() }>::new((raster.header.width, raster.header.height), tiles);
    let (values, mut left_out) = (raster.header.values.clone(), BTreeSet::new());
    let mut last = (f64::NAN.to_bits(), Cover::Outside);
    raster.scan(|left, y, cells| {
        for (x, &cell) in (left..).zip(cells) {
            if cell.to_bits() != last.0 {
                if cell.fract().abs() > 0.0 {
                    return Err(refused(format!("it holds {cell}, and classes of land cover are whole numbers; heights go with --elevation")));
                }
                let cover = if cell.is_finite() { legend.cover(cell, &values) } else { Ok(Cover::Outside) };
                left_out.extend(cover.err());
                if left_out.len() >= MOST_LISTED {
                    return Err(legend.refusal(&left_out, false));
                }
                last = (cell.to_bits(), cover.unwrap_or(Cover::Outside));
            }
            votes.add(x, y, last.1 as usize);
        }
        Ok(())
    })?;
    if !left_out.is_empty() {
        return Err(legend.refusal(&left_out, true));
    }
    let mut streams = 0;
    let cover = votes.winners().map(|(winner, areas)| {
        let is_dry = matches!(
            Cover::ALL[winner],
            Cover::Grass | Cover::Forest | Cover::Dirt | Cover::Rock | Cover::Road
        );
        let has_a_stream = is_dry && FRESH_WATER.iter().any(|&water| areas[water as usize] > 0);
        streams += usize::from(has_a_stream);
        if has_a_stream && keeps_streams { Cover::Shallows } else { Cover::ALL[winner] }
    });
    Ok((cover.collect(), streams))
}
