//! Figures as SVG text. They name fonts and load none, so every machine writes the same bytes.

mod axis;
mod collapse;
#[cfg(feature = "sweep")]
pub(crate) mod comparison;
#[cfg(feature = "train")]
pub(crate) mod learning;
#[cfg(feature = "sweep")]
pub(crate) mod overlay;
mod page;
mod panel;
mod run;
mod scenarios;
#[cfg(feature = "sweep")]
pub(crate) mod survival;
#[cfg(feature = "sweep")]
pub(crate) mod sweep;
mod track;

pub use collapse::collapses;
pub use run::run;
#[cfg(feature = "files")]
pub use run::run_beside;
pub use scenarios::scenarios;
pub use track::Track;

use plotters::style::RGBColor;

const PAPER: RGBColor = RGBColor(0xff, 0xff, 0xff);
const INK: RGBColor = RGBColor(0x22, 0x27, 0x2b);
const MUTED: RGBColor = RGBColor(0x66, 0x6e, 0x75);
const GRID: RGBColor = RGBColor(0xe6, 0xe8, 0xea);

// Okabe and Ito's colours, which stay apart in every common kind of colour blindness.
const ORANGE: RGBColor = RGBColor(0xe6, 0x9f, 0x00);
const SKY: RGBColor = RGBColor(0x56, 0xb4, 0xe9);
const GREEN: RGBColor = RGBColor(0x00, 0x9e, 0x73);
const YELLOW: RGBColor = RGBColor(0xf0, 0xe4, 0x42);
const BLUE: RGBColor = RGBColor(0x00, 0x72, 0xb2);
const VERMILION: RGBColor = RGBColor(0xd5, 0x5e, 0x00);
const PURPLE: RGBColor = RGBColor(0xcc, 0x79, 0xa7);

const TIME_AXIS: &str = "Date";

/// Green is kept for grass.
fn species_colour(species: usize) -> RGBColor {
    let colours = [VERMILION, BLUE, PURPLE, ORANGE, SKY, INK];
    colours[species % colours.len()]
}
