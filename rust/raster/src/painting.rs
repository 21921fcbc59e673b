//! Land from a picture that someone painted, with no legend but the colours that a child would choose.

use crate::majority::{Votes, extent};
use crate::{RasterError, check_dimensions, refused};
use weald_sim::{Cover, Land};

#[derive(Clone, Copy, PartialEq)]
enum Paint {
    Blue,
    DarkGreen,
    LightGreen,
    Yellow,
    Grey,
    /// Brown, red and the like. Black is here too, so that outlines do not become walls.
    Other,
    Paper,
}

const PAINTS: [Paint; 7] = [
    Paint::Blue,
    Paint::DarkGreen,
    Paint::LightGreen,
    Paint::Yellow,
    Paint::Grey,
    Paint::Other,
    Paint::Paper,
];
/// With less of the picture than this in light green, yellow is its meadow.
const LEAST_LIGHT_GREEN: f32 = 0.02;

/// Takes a picture's rows from the top, with a red, green, blue and alpha byte for each pixel. The land keeps its
/// proportions, with `size` tiles along the longer side.
///
/// Blue is water, dark green is forest, light green and blank paper are meadow, and grey is rock. Yellow is bare
/// ground, or meadow in a picture with no light green. Any other colour is bare ground.
pub fn painted_land(width: u32, height: u32, rgba: &[u8], size: u32) -> Result<Land, RasterError> {
    check_dimensions(width, height)?;
    if rgba.len() as u64 != 4 * u64::from(width) * u64::from(height) {
        return Err(refused(format!(
            "a picture of {width} by {height} pixels was given {} bytes",
            rgba.len()
        )));
    }
    let (columns, rows) = extent(size, f64::from(width) / f64::from(height))?;
    let mut canvas = Canvas::new((width, height), (columns, rows));
    for (pixel, &[red, green, blue, alpha]) in (0..).zip(rgba.as_chunks().0) {
        canvas.add(pixel % width, pixel / width, is_opaque(alpha).then_some([red, green, blue]));
    }
    Ok(Land::new(columns, rows, canvas.cover(), None)?)
}

pub(crate) fn is_opaque(alpha: u8) -> bool {
    alpha >= 128
}

pub(crate) struct Canvas(Votes<{ PAINTS.len() }>);

impl Canvas {
    pub fn new(pixels: (u32, u32), tiles: (u32, u32)) -> Self {
        Self(Votes::new(pixels, tiles))
    }

    /// `None` is a clear pixel.
    pub fn add(&mut self, x: u32, y: u32, colour: Option<[u8; 3]>) {
        self.0.add(x, y, colour.map_or(Paint::Paper, paint) as usize);
    }

    pub fn cover(&self) -> Vec<Cover> {
        let paints: Vec<Paint> = self.0.winners().map(|(winner, _)| PAINTS[winner]).collect();
        let light_green = paints.iter().filter(|&&paint| paint == Paint::LightGreen).count();
        let has_light_green = light_green as f32 >= LEAST_LIGHT_GREEN * paints.len() as f32;
        let cover = |paint| match paint {
            Paint::Blue => Cover::Water,
            Paint::DarkGreen => Cover::Forest,
            Paint::Yellow if has_light_green => Cover::Dirt,
            Paint::LightGreen | Paint::Yellow | Paint::Paper => Cover::Grass,
            Paint::Grey => Cover::Rock,
            Paint::Other => Cover::Dirt,
        };
        paints.into_iter().map(cover).collect()
    }
}

fn paint(colour: [u8; 3]) -> Paint {
    let [red, green, blue] = colour.map(f32::from);
    let (brightness, darkest) = (red.max(green).max(blue), red.min(green).min(blue));
    let chroma = brightness - darkest;
    if brightness < 45.0 {
        return Paint::Other;
    }
    // Pale colours are told from white by a little tint, and dull ones from grey by more.
    if chroma < 30.0 || (chroma < 36.0 && brightness < 180.0) {
        return if darkest > 215.0 { Paint::Paper } else { Paint::Grey };
    }
    let sixths = match brightness {
        most if most == red => (green - blue) / chroma,
        most if most == green => 2.0 + (blue - red) / chroma,
        _ => 4.0 + (red - green) / chroma,
    };
    match 60.0 * sixths {
        38.0..68.0 if brightness > 160.0 => Paint::Yellow,
        68.0..170.0 if brightness > 150.0 => Paint::LightGreen,
        55.0..170.0 => Paint::DarkGreen,
        170.0..265.0 => Paint::Blue,
        _ => Paint::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The land of a picture with a stripe of each colour, from west to east.
    fn stripes(colours: &[u32]) -> Vec<Cover> {
        let row = colours.iter().flat_map(|colour| [colour.to_be_bytes(); 30]).flatten().collect::<Vec<u8>>();
        let size = 4 * colours.len() as u32;
        let land = painted_land(30 * colours.len() as u32, 60, &row.repeat(60), size).unwrap();
        assert_eq!(land.extent(), (size, 8));
        (0..size).step_by(4).map(|x| land.cover(x, 3)).collect()
    }

    #[test]
    fn the_colours_of_a_paint_box_become_their_ground() {
        let groups = [
            (Cover::Water, &[0x0000ffff, 0x00a2e8ff, 0x99d9eaff, 0x000080ff, 0xadd8e6ff][..]),
            (Cover::Forest, &[0x008000ff, 0x228b22ff, 0x556b2fff]),
            (Cover::Grass, &[0x00ff00ff, 0x22b14cff, 0xb5e61dff, 0xffffffff, 0xf4f0e4ff, 0x00000000]),
            (Cover::Dirt, &[0xffff00ff, 0xefe4b0ff, 0xb97a57ff, 0x000000ff, 0xed1c24ff]),
            (Cover::Rock, &[0x7f7f7fff, 0xc3c3c3ff, 0xd3d3d3ff, 0x708090ff, 0x404040ff]),
        ];
        let (expected, colours): (Vec<Cover>, Vec<u32>) =
            groups.iter().flat_map(|(cover, colours)| colours.iter().map(|&colour| (*cover, colour))).unzip();
        assert_eq!(stripes(&colours), expected);
    }

    #[test]
    fn yellow_is_meadow_where_no_green_is() {
        assert_eq!(stripes(&[0x008000ff, 0xffff00ff]), [Cover::Forest, Cover::Grass]);
    }

    #[test]
    fn a_picture_that_makes_no_land_says_why() {
        let refusal = |width, rgba: &[u8], size| painted_land(width, 1, rgba, size).unwrap_err().to_string();
        assert!(refusal(1, &[0, 0, 255, 255], 32).contains("no ground to stand on"));
        assert!(refusal(2, &[255; 4], 32).contains("4 bytes"));
        assert!(refusal(1, &[255; 4], 5000).contains("not 5000"));
        assert!(refusal(100_000, &[], 32).contains("too large"));
    }
}
