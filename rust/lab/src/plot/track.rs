//! A run's head counts, thinned to what a figure can show.

use super::panel::Xy;
use weald_sim::{Census, Tempo};

/// Beyond this the seasons' sawtooth would be a blur, and years are drawn as a mean and a range.
const MOST_MONTHS: u64 = 60 * 12;
const MOST_YEARS: u64 = 1000;

/// Takes censuses as a run goes, in memory that does not depend on its length.
#[derive(Clone, Debug)]
pub struct Track {
    pub(super) fine: Series,
    /// Means of a year or more, which hide the seasons.
    pub(super) yearly: Series,
    /// Each species that was found gone, and the tick. One that is released again can go again.
    pub(super) extinctions: Vec<(usize, u64)>,
    last_counts: Vec<u32>,
    pub(super) tempo: Tempo,
    pub(super) first_tick: u64,
    pub(super) last_tick: u64,
}

/// Its columns are each species' count, then the percentage of grass.
#[derive(Clone, Debug)]
pub(super) struct Series {
    tempo: Tempo,
    stride: u64,
    spans: Vec<Span>,
}

#[derive(Clone, Debug)]
struct Span {
    number: u64,
    samples: f64,
    year_sum: f64,
    columns: Vec<Spread>,
}

#[derive(Clone, Copy, Debug)]
struct Spread {
    sum: f64,
    low: f64,
    high: f64,
}

impl Track {
    /// For a run of about this many ticks, in a world with months of the usual length.
    pub fn new(ticks: u64) -> Self {
        Self::with_tempo(ticks, Tempo::USUAL)
    }

    /// The same for any world.
    pub fn with_tempo(ticks: u64, tempo: Tempo) -> Self {
        let whole_years = ticks.div_ceil(MOST_YEARS * tempo.ticks_per_year()).max(1) * tempo.ticks_per_year();
        let series = |stride| Series { tempo, stride, spans: Vec::new() };
        Self {
            fine: series(if ticks <= MOST_MONTHS * tempo.ticks_per_month() { 1 } else { whole_years }),
            yearly: series(if ticks < 4 * tempo.ticks_per_year() { 1 } else { whole_years }),
            extinctions: Vec::new(),
            last_counts: Vec::new(),
            tempo,
            first_tick: 0,
            last_tick: 0,
        }
    }

    /// Takes a month's census.
    pub fn note(&mut self, census: &Census) {
        let counts: Vec<_> = census.species.iter().map(|species| species.count).collect();
        self.note_counts(census.tick, &counts, census.grass);
    }

    pub(crate) fn note_counts(&mut self, tick: u64, counts: &[u32], grass: f32) {
        if self.fine.spans.is_empty() {
            self.first_tick = tick;
        }
        self.last_tick = tick;
        let values: Vec<_> =
            counts.iter().map(|&count| count.into()).chain([f64::from(grass) * 100.0]).collect();
        self.fine.add(tick - self.first_tick, tick, &values);
        self.yearly.add(tick - self.first_tick, tick, &values);
        for (species, (&then, &now)) in self.last_counts.iter().zip(counts).enumerate() {
            if then > 0 && now == 0 {
                self.extinctions.push((species, tick));
            }
        }
        counts.clone_into(&mut self.last_counts);
    }
}

impl Series {
    /// The first sample stands alone, and each later span ends on a whole stride.
    fn add(&mut self, elapsed: u64, tick: u64, values: &[f64]) {
        let number = elapsed.div_ceil(self.stride);
        match self.spans.last_mut().filter(|span| span.number == number) {
            Some(span) => {
                span.samples += 1.0;
                span.year_sum += self.tempo.years(tick);
                for (spread, &value) in span.columns.iter_mut().zip(values) {
                    *spread = Spread {
                        sum: spread.sum + value,
                        low: spread.low.min(value),
                        high: spread.high.max(value),
                    };
                }
            }
            None => self.spans.push(Span {
                number,
                samples: 1.0,
                year_sum: self.tempo.years(tick),
                columns: values.iter().map(|&value| Spread { sum: value, low: value, high: value }).collect(),
            }),
        }
    }

    pub fn is_averaged(&self) -> bool {
        self.stride > 1
    }

    /// What one point stands for.
    pub fn caption(&self) -> String {
        match self.stride / self.tempo.ticks_per_year() {
            0 => "monthly counts".to_owned(),
            1 => "yearly means".to_owned(),
            years => format!("{years}-year means"),
        }
    }

    fn points(&self, column: usize, value: fn(&Spread, f64) -> f64) -> impl DoubleEndedIterator<Item = Xy> {
        let point = move |span: &Span| {
            Some((span.year_sum / span.samples, value(span.columns.get(column)?, span.samples)))
        };
        self.spans.iter().filter_map(point)
    }

    pub fn means(&self, column: usize) -> Vec<Xy> {
        self.points(column, |spread, samples| spread.sum / samples).collect()
    }

    /// The outline of the range between each span's least and greatest value.
    pub fn envelope(&self, column: usize) -> Vec<Xy> {
        self.points(column, |spread, _| spread.high)
            .chain(self.points(column, |spread, _| spread.low).rev())
            .collect()
    }

    pub fn highest(&self, column: usize) -> f64 {
        self.points(column, |spread, _| spread.high).map(|(_, high)| high).fold(0.0, f64::max)
    }

    /// One column against another.
    pub fn path(&self, across: usize, up: usize) -> Vec<Xy> {
        self.means(across).into_iter().zip(self.means(up)).map(|((_, x), (_, y))| (x, y)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_extinction_is_marked() {
        let mut track = Track::new(0);
        (0..).zip([0, 5, 0, 0, 8, 0]).for_each(|(tick, count)| track.note_counts(tick, &[count], 0.5));
        assert_eq!(track.extinctions, [(0, 2), (0, 5)]);
    }

    #[test]
    fn twenty_thousand_years_take_a_thousand_points_and_keep_their_extremes() {
        let months = 20_000 * 12;
        let mut track = Track::new(months * Tempo::USUAL.ticks_per_month());
        for month in 0..=months {
            let count = if month == 77_777 { 900 } else { 100 };
            track.note_counts(month * Tempo::USUAL.ticks_per_month(), &[count], 0.5);
        }
        assert_eq!((track.fine.spans.len(), track.yearly.spans.len()), (1001, 1001));
        assert_eq!(track.fine.highest(0), 900.0);
    }
}
