//! A lesson's chart as SVG. The lab's plots would not do, because their library does not link into the web viewer.

use crate::lesson::figure::Value;
use crate::lesson::{Chart, Role, Series};

const SIZE: [f64; 2] = [720.0, 230.0];
const LEFT: f64 = 52.0;
const RIGHT: f64 = 700.0;
const TOP: f64 = 10.0;
const FOOT: f64 = 206.0;
/// Okabe and Ito's, as in the lab's plots.
const SPECIES: [&str; 4] = ["#d55e00", "#0072b2", "#cc79a7", "#e69f00"];
const PLANTS: &str = "#009e73";
const INK: &str = "#22272b";
const MUTED: &str = "#666e75";

/// It holds numbers only, so nothing in it needs escaping.
pub(super) fn chart(chart: &Chart) -> String {
    let values = || chart.series.iter().flat_map(|series| &series.points).map(|point| point[1]);
    let highest = values().fold(1.0, f64::max);
    let lowest = if chart.starts_at_zero { 0.0 } else { values().fold(highest - 1.0, f64::min) };
    let step = round_step((highest - lowest) / 5.0);
    let (low, high) = ((lowest / step).floor() * step, (highest / step).ceil() * step);
    let [from, to] = chart.span;
    let place = |[x, y]: [f64; 2]| {
        [LEFT + (RIGHT - LEFT) * (x - from) / (to - from), FOOT - (FOOT - TOP) * (y - low) / (high - low)]
    };
    let mut svg = format!(r#"<svg role="img" viewBox="0 0 {} {}" fill="{MUTED}">"#, SIZE[0], SIZE[1]);
    for level in multiples(step, low, high) {
        let ([_, y], label) = (place([from, level]), Value::rounded(level).text);
        svg += &format!(r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#e6e8ea"/>"##);
        svg += &format!(r#"<text x="{}" y="{:.1}" text-anchor="end">{label}</text>"#, LEFT - 8.0, y + 4.0);
    }
    for mark in multiples(round_step((to - from) / 10.0).max(1.0), from, to) {
        let [x, _] = place([mark, low]);
        svg += &format!(r#"<text x="{x:.1}" y="{}" text-anchor="middle">{mark}</text>"#, FOOT + 18.0);
    }
    if let Some([x, _]) = chart.parting.map(|year| place([year, low])) {
        svg += &format!(r#"<path d="M{x:.1} {TOP}V{FOOT}" stroke="{MUTED}" stroke-opacity=".5"/>"#);
    }
    for series in &chart.series {
        svg += &marks(chart, series.role, &outline(chart, series).into_iter().map(place).collect::<Vec<_>>());
    }
    svg + "</svg>"
}

/// For a chart's key.
pub(super) fn sample(chart: &Chart, role: Role) -> String {
    let points: &[_] = if role == Role::Record { &[[13.0, 6.0]] } else { &[[1.0, 6.0], [25.0, 6.0]] };
    format!(r#"<svg viewBox="0 0 26 12">{}</svg>"#, marks(chart, role, points))
}

/// A histogram's goes round its bars.
fn outline(chart: &Chart, series: &Series) -> Vec<[f64; 2]> {
    let Some(half) = chart.bar_width.map(|width| width / 2.0) else { return series.points.clone() };
    let corners = |&[x, y]: &[f64; 2]| [[x - half, 0.0], [x - half, y], [x + half, y], [x + half, 0.0]];
    let mut outline: Vec<_> = Vec::new();
    for corner in series.points.iter().flat_map(corners) {
        // Two bars that touch have no wall between them.
        if outline.pop_if(|last| *last == corner).is_none() {
            outline.push(corner);
        }
    }
    outline
}

fn marks(chart: &Chart, role: Role, points: &[[f64; 2]]) -> String {
    let colour = chart.species.map_or(PLANTS, |species| SPECIES[usize::from(species) % SPECIES.len()]);
    let line = |style: &str| {
        let path: Vec<_> = points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        format!(r#"<polyline points="{}" stroke-linejoin="round" {style}/>"#, path.join(" "))
    };
    let dot = |[x, y]: &[f64; 2]| format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3.5" fill="{INK}"/>"#);
    let fill = if chart.bar_width.is_some() { colour } else { "none" };
    match role {
        Role::Main => {
            line(&format!(r#"stroke="{colour}" stroke-width="2" fill="{fill}" fill-opacity=".35""#))
        }
        Role::Control => {
            line(&format!(r#"stroke="{MUTED}" stroke-width="1.6" stroke-dasharray="6 4" fill="none""#))
        }
        Role::Record => {
            let joined = (chart.series.len() == 1).then(|| line(&format!(r#"stroke="{MUTED}" fill="none""#)));
            joined.into_iter().chain(points.iter().map(dot)).collect()
        }
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
fn round_step(rough: f64) -> f64 {
    let power = 10_f64.powf(rough.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|first| first * power).find(|&step| step >= rough).unwrap_or(10.0 * power)
}

fn multiples(step: f64, from: f64, to: f64) -> impl Iterator<Item = f64> {
    ((from / step - 1e-9).ceil() as i64..=(to / step + 1e-9) as i64).map(move |count| count as f64 * step)
}
