//! A map as a PNG, with a panel for the land and one for each species.

use super::{Kind, Layer, Map, colour_of};
use crate::{Result, refused};
use weald_sim::Cover;

/// About how many pixels a panel has along its longer side, where its cells are fewer.
const PANEL: u32 = 768;
const GAP: u32 = 12;
const PAPER: Colour = [255.0; 3];
const INK: Colour = [20.0; 3];
/// From little time to much. It darkens steadily, so that it reads in any kind of sight.
const HEAT: [Colour; 3] = [[254.0, 224.0, 120.0], [236.0, 104.0, 36.0], [122.0, 12.0, 70.0]];
/// A few cells hold far more time than the rest, so the darkest colour is that of this quantile.
const DARKEST_FROM: f32 = 0.99;

type Colour = [f32; 3];

impl Map {
    /// The names of the layers in each panel of its picture, in reading order.
    pub fn panel_names(&self) -> Vec<Vec<&str>> {
        self.panels().map(|layers| layers.iter().map(|layer| layer.name.as_str()).collect()).collect()
    }

    /// Hills are shaded on the ground, and a species' kills are dots on its time.
    fn panels(&self) -> impl Iterator<Item = &[Layer]> {
        self.layers.chunk_by(|first, second| {
            matches!((first.kind, second.kind), (Kind::Ground, Kind::Height) | (Kind::Time, Kind::Kills))
        })
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let (panels, cells) = (self.panels().count() as u32, self.cells);
        let scale = (PANEL / cells.columns.max(cells.rows)).max(1);
        let (across, size) = (
            if panels <= 3 { panels } else { (panels - 1).isqrt() + 1 },
            [cells.columns * scale, cells.rows * scale],
        );
        let (width, height) =
            (across * (size[0] + GAP) - GAP, panels.div_ceil(across) * (size[1] + GAP) - GAP);
        let mut pixels = vec![PAPER.map(|channel| channel as u8); width as usize * height as usize];
        for (panel, layers) in (0..).zip(self.panels()) {
            let (left, top) = (panel % across * (size[0] + GAP), panel / across * (size[1] + GAP));
            let (colours, kills) =
                (self.colours(&layers[0]), layers.iter().find(|layer| layer.kind == Kind::Kills));
            for (x, y) in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y))) {
                let cell = (y / scale * cells.columns + x / scale) as usize;
                let is_dotted =
                    kills.is_some_and(|kills| is_in_dot(kills.values[cell], [x % scale, y % scale], scale));
                let colour = if is_dotted { INK } else { colours[cell] };
                pixels[(top + y) as usize * width as usize + (left + x) as usize] =
                    colour.map(|channel| channel as u8);
            }
        }
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header().map_err(refused)?;
        writer.write_image_data(pixels.as_flattened()).and_then(|()| writer.finish()).map_err(refused)?;
        Ok(bytes)
    }

    fn colours(&self, layer: &Layer) -> Vec<Colour> {
        let mut used: Vec<f32> = layer.values.iter().copied().filter(|&value| value > 0.0).collect();
        used.sort_by(f32::total_cmp);
        let quantile = |share: f32| {
            used.get((used.len().saturating_sub(1) as f32 * share) as usize).copied().unwrap_or(1.0)
        };
        let (highest, busiest) = (quantile(1.0), quantile(DARKEST_FROM));
        let colour = |(cell, &value): (usize, &f32)| {
            let land = colour_of(self.cover[cell]).map(|channel| f32::from(channel) * self.light(cell));
            let faded = mix(land, PAPER, 0.6);
            match layer.kind {
                _ if self.cover[cell] == Cover::Outside => PAPER,
                Kind::Ground => land,
                Kind::Height => mix(INK, PAPER, value / highest),
                Kind::Time if value > 0.0 => {
                    let share = (value / busiest).min(1.0);
                    let heat = if share < 0.5 {
                        mix(HEAT[0], HEAT[1], 2.0 * share)
                    } else {
                        mix(HEAT[1], HEAT[2], 2.0 * share - 1.0)
                    };
                    mix(faded, heat, (0.3 + 2.0 * share).min(1.0))
                }
                Kind::Time | Kind::Kills => faded,
            }
        };
        layer.values.iter().enumerate().map(colour).collect()
    }

    /// From the north-west, as on most maps. Level ground has 1.
    fn light(&self, cell: usize) -> f32 {
        let (columns, rows) = (self.cells.columns as usize, self.cells.rows as usize);
        let (x, y) = (cell % columns, cell / columns);
        let height = |x: usize, y: usize| self.heights[y.min(rows - 1) * columns + x.min(columns - 1)];
        let rise = height(x + 1, y) - height(x.saturating_sub(1), y) + height(x, y + 1)
            - height(x, y.saturating_sub(1));
        if matches!(self.cover[cell], Cover::Water | Cover::Sea) {
            1.0
        } else {
            1.0 + 0.4 * (0.9 * rise).tanh()
        }
    }
}

/// A dot's area grows with the kills, until it fills its cell.
fn is_in_dot(kills: f32, pixel: [u32; 2], scale: u32) -> bool {
    let [x, y] = pixel.map(|along| along as f32 + 0.5 - scale as f32 / 2.0);
    kills > 0.0
        && x.hypot(y) <= (0.4 * scale as f32 * kills.sqrt()).clamp(0.75, 0.75_f32.max(0.55 * scale as f32))
}

fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * share)
}
