//! What lessons and classes show.

use super::{objects, record};
use crate::convert::int;
use godot::prelude::*;
use weald_session::lesson::{Chart, Page, Role, Series, Student};

fn texts<'a>(all: impl IntoIterator<Item = &'a String>) -> PackedStringArray {
    all.into_iter().map(GString::from).collect()
}

record! {
    /// One step of a lesson, from [method WealdLesson.read_page]. Its text is plain, and in the lesson's own language.
    WealdLessonPage {
        /// From 1.
        number: i64,
        /// The number of the last page, which is for handing in.
        last: i64,
        /// `read`, `predict`, `watch`, `intervene`, `compare`, `explain` or `hand_in`.
        kind: GString,
        /// Its heading.
        title: GString,
        /// What the lesson says to every student.
        text: GString,
        /// What it says of this student's runs.
        findings: PackedStringArray,
        /// What it asks, or `""`.
        question: GString,
        /// The answers on offer. With none, the answer is typed.
        choices: PackedStringArray,
        /// Whether a typed answer must be a number.
        wants_number: bool,
        /// What the student has typed or chosen. On the last page it is their name.
        answer: GString,
        /// Whether the answer is a prediction that can no longer be changed.
        locked: bool,
        /// Whether the student may go on.
        done: bool,
        /// The year to which a step that is watched runs, or 0.
        until_year: i64,
        /// The tick of that year's April, or 0.
        until_tick: i64,
        /// For a comparison, the branches of the first run and the changed one. Otherwise it is empty.
        compared: PackedInt64Array,
        /// Its charts.
        charts: Array<Gd<WealdChart>>,
    }
}

impl WealdLessonPage {
    pub fn of(page: Page) -> Self {
        let (year, tick) = page.until.unwrap_or_default();
        let compared = page.compared.iter().flatten().map(|branch| i64::from(branch.0));
        Self::default()
            .number(page.number as i64)
            .last(page.last as i64)
            .kind(page.kind.name())
            .title(&page.title)
            .text(&page.text)
            .findings(texts(&page.findings))
            .question(&page.question.unwrap_or_default())
            .choices(texts(&page.choices))
            .wants_number(page.wants_number)
            .answer(&page.answer)
            .locked(page.is_locked)
            .done(page.is_done)
            .until_year(year)
            .until_tick(int(tick))
            .compared(compared.collect::<PackedInt64Array>())
            .charts(objects(page.charts.iter().map(WealdChart::of)))
    }
}

record! {
    /// Lines over the years, or a histogram, of a [WealdLesson] or a [WealdClass].
    WealdChart {
        /// What it shows, and in which unit.
        title: GString,
        /// The index of the species that it is about, or -1.
        species: i64,
        /// Whether it is that species' head count.
        counts_heads: bool,
        /// The width of a histogram's bars, whose points are the middles of their tops. Otherwise 0.
        bar_width: f64,
        /// The ends of the level axis.
        span: Vector2,
        /// Otherwise the upright axis need span only the values.
        starts_at_zero: bool,
        /// The year in which the two runs part, or -1.
        parting: f64,
        /// What is drawn on it.
        series: Array<Gd<WealdChartSeries>>,
        /// Where its published figures come from, or `""`.
        source: GString,
    }
}

impl WealdChart {
    pub fn of(chart: &Chart) -> Self {
        Self::default()
            .title(&chart.title)
            .species(chart.species.map_or(-1, i64::from))
            .counts_heads(chart.counts_heads)
            .bar_width(chart.bar_width.unwrap_or_default())
            .span(point(&chart.span))
            .starts_at_zero(chart.starts_at_zero)
            .parting(chart.parting.unwrap_or(-1.0))
            .series(objects(chart.series.iter().map(WealdChartSeries::of)))
            .source(&chart.source)
    }
}

fn point(&[x, y]: &[f64; 2]) -> Vector2 {
    Vector2::new(x as f32, y as f32)
}

record! {
    /// One run or record on a [WealdChart].
    WealdChartSeries {
        /// For the chart's key. Several may share one.
        name: GString,
        /// `main`, `control` for what that is held against, or `record` for published figures.
        role: GString,
        /// From left to right.
        points: PackedVector2Array,
        /// Its owner's place in [method WealdClass.read_students], or -1.
        student: i64,
    }
}

impl WealdChartSeries {
    fn of(series: &Series) -> Self {
        let role = match series.role {
            Role::Control => "control",
            Role::Record => "record",
            _ => "main",
        };
        Self::default()
            .name(&series.name)
            .role(role)
            .points(series.points.iter().map(point).collect::<PackedVector2Array>())
            .student(series.student.map_or(-1, |place| place as i64))
    }
}

record! {
    /// One who has handed a lesson in, from [method WealdClass.read_students].
    WealdStudent {
        /// As they typed it.
        name: GString,
        /// Their world's seed.
        seed: GString,
        /// What they were asked, in order.
        questions: PackedStringArray,
        /// Their answer to each.
        answers: PackedStringArray,
    }
}

impl WealdStudent {
    pub fn of(student: &Student) -> Self {
        Self::default()
            .name(&student.name)
            .seed(&student.seed)
            .questions(texts(student.answers.iter().map(|answer| &answer.question)))
            .answers(texts(student.answers.iter().map(|answer| &answer.text)))
    }
}
