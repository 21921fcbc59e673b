//! One pair of axes and what is drawn on it.

use super::axis::Axis;
use super::page::{Area, Drawn, bold, fill, font, px, text_width, write};
use super::{GRID, INK, MUTED, PAPER};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use std::ops::Range;

pub(super) type Xy = (f64, f64);

pub(super) enum Mark {
    Line {
        points: Vec<Xy>,
        colour: RGBAColor,
        width: f64,
    },
    Shape {
        outline: Vec<Xy>,
        colour: RGBAColor,
    },
    Dot {
        at: Xy,
        colour: RGBColor,
    },
    /// Where a species died out.
    Cross {
        at: Xy,
    },
}

impl Mark {
    pub fn block(x: Range<f64>, y: Range<f64>, colour: RGBAColor) -> Self {
        let outline = vec![(x.start, y.start), (x.end, y.start), (x.end, y.end), (x.start, y.end)];
        Self::Shape { outline, colour }
    }
}

/// Its vertical axis always includes zero.
#[derive(Default)]
pub(super) struct Panel {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub x: Axis,
    /// The greatest value that must fit.
    pub top: f64,
    /// The least, if that is below zero.
    pub bottom: f64,
    pub marks: Vec<Mark>,
    pub legend: Vec<(String, RGBColor)>,
}

impl Panel {
    pub fn draw(&self, area: &Area) -> Drawn {
        write(area, &self.title, bold(13.0, INK), HPos::Left, (0.0, 12.0))?;
        let mut left = text_width(&self.title, 13.0) + 24.0;
        for (name, colour) in &self.legend {
            fill(area, *colour, (left, 7.0), (10.0, 10.0))?;
            write(area, name, font(11.5, MUTED), HPos::Left, (left + 14.0, 12.0))?;
            left += text_width(name, 11.5) + 26.0;
        }

        let (width, height) = area.dim_in_pixel();
        let x_labels = self.x.most_labels(width);
        let mut chart = ChartBuilder::on(area)
            .margin_top(px(30.0))
            .margin_right(px(32.0))
            .x_label_area_size(px(if self.x_label.is_empty() { 26.0 } else { 44.0 }))
            .y_label_area_size(px(if self.y_label.is_empty() { 44.0 } else { 58.0 }))
            .build_cartesian_2d(self.x.clone(), self.bottom * 1.04..self.top.max(1.0) * 1.04)?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID.stroke_width(px(1.0) as u32))
            .axis_style(TRANSPARENT)
            .set_all_tick_mark_size(px(4.0))
            .x_labels(x_labels)
            .y_labels((height / px(34.0) as u32).max(4) as usize)
            .x_label_formatter(&|&at| self.x.label(at, x_labels))
            .y_label_formatter(&number)
            .label_style(font(11.0, MUTED))
            .axis_desc_style(font(12.0, MUTED))
            .x_desc(&self.x_label)
            .y_desc(&self.y_label)
            .draw()?;

        let plot = chart.plotting_area();
        for mark in &self.marks {
            match mark {
                Mark::Line { points, colour, width } => {
                    plot.draw(&PathElement::new(points.clone(), colour.stroke_width(px(*width) as u32)))?
                }
                Mark::Shape { outline, colour } => plot.draw(&Polygon::new(outline.clone(), colour))?,
                Mark::Dot { at, colour } => {
                    plot.draw(&Circle::new(*at, px(5.0), PAPER.filled()))?;
                    plot.draw(&Circle::new(*at, px(3.5), colour.filled()))?;
                }
                Mark::Cross { at } => {
                    plot.draw(&Cross::new(*at, px(4.0), INK.stroke_width(px(1.8) as u32)))?
                }
            }
        }
        Ok(())
    }
}

/// With no more decimals than it needs.
pub(super) fn number(value: &f64) -> String {
    format!("{}", (value * 1000.0).round() / 1000.0 + 0.0)
}
