//! The sheet that a figure is drawn on.

use super::{INK, MUTED, PAPER};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// Plotters rounds to whole pixels, which makes lines jagged, so figures are drawn larger and shown smaller.
const FINENESS: f64 = 10.0;
/// Plotters divides every font size by this.
const FONT_CORRECTION: f64 = 1.24;
const FONT: &str = "Inter, 'Segoe UI', Helvetica, Arial, sans-serif";
pub(super) const MARGIN: f64 = 24.0;
const HEADING: f64 = 76.0;

/// Pixels as shown, in the units that are drawn in.
pub(super) fn px(pixels: f64) -> i32 {
    (pixels * FINENESS).round() as i32
}

pub(super) fn font(pixels: f64, colour: RGBColor) -> TextStyle<'static> {
    (FONT, pixels * FINENESS * FONT_CORRECTION).into_font().color(&colour)
}

pub(super) fn bold(pixels: f64, colour: RGBColor) -> TextStyle<'static> {
    (FONT, pixels * FINENESS * FONT_CORRECTION, FontStyle::Bold).into_font().color(&colour)
}

/// A generous guess, since no font is at hand to measure.
pub(super) fn text_width(text: &str, pixels: f64) -> f64 {
    text.chars().count() as f64 * pixels * 0.56
}

/// Text whose middle is at the height given.
pub(super) fn write(area: &Area, text: &str, style: TextStyle, align: HPos, (x, y): (f64, f64)) -> Drawn {
    let text = text.replace(char::is_control, " ");
    area.draw_text(&text, &style.pos(Pos::new(align, VPos::Center)), (px(x), px(y)))
}

pub(super) fn fill(area: &Area, colour: RGBColor, (x, y): (f64, f64), (width, height): (f64, f64)) -> Drawn {
    area.draw(&Rectangle::new([(px(x), px(y)), (px(x + width), px(y + height))], colour.filled()))
}

pub(super) fn part<'a>(area: &Area<'a>, (x, y): (f64, f64), (width, height): (f64, f64)) -> Area<'a> {
    area.clone().shrink((px(x), px(y)), (px(width), px(height)))
}

/// A titled figure whose body has the size given.
pub(super) fn page(
    title: &str,
    subtitle: &str,
    body: (f64, f64),
    draw: impl FnOnce(&Area) -> Drawn,
) -> String {
    let widest = body.0.max(text_width(title, 20.0)).max(text_width(subtitle, 12.5));
    let (width, height) = ((widest + 2.0 * MARGIN).ceil(), (body.1 + HEADING + MARGIN / 2.0).ceil());
    let mut svg = String::new();
    let sheet = SVGBackend::with_string(&mut svg, (px(width) as u32, px(height) as u32)).into_drawing_area();
    sheet
        .fill(&PAPER)
        .and_then(|()| write(&sheet, title, bold(20.0, INK), HPos::Left, (MARGIN, 30.0)))
        .and_then(|()| write(&sheet, subtitle, font(13.0, MUTED), HPos::Left, (MARGIN, 54.0)))
        .and_then(|()| draw(&part(&sheet, (MARGIN, HEADING), body)))
        .and_then(|()| sheet.present())
        .expect("drawing into a string cannot fail");
    drop(sheet);
    let as_drawn = format!(r#"width="{}" height="{}""#, px(width), px(height));
    svg.replacen(&as_drawn, &format!(r#"width="{width}" height="{height}" stroke-linejoin="round""#), 1)
        .replace(|letter| !is_allowed_in_xml(letter), "\u{fffd}")
}

/// The others cannot even be escaped, and one of them in a name would make the whole file unreadable.
fn is_allowed_in_xml(letter: char) -> bool {
    matches!(letter, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}
