//! How long to run.

use weald_sim::Tempo;

const MOST_YEARS: u64 = 1_000_000;

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Length {
    /// Run this many ticks; 15 make a second of viewing, and usually 900 a month
    #[arg(long, value_name = "N", value_parser = ticks, allow_negative_numbers = true)]
    ticks: Option<u64>,
    /// Run this many of the world's years; fractions are allowed
    #[arg(long, value_name = "N", value_parser = years, allow_negative_numbers = true)]
    years: Option<f64>,
}

impl Length {
    pub fn is_given(&self) -> bool {
        self.ticks.is_some() || self.years.is_some()
    }

    pub fn ticks(&self, tempo: Tempo) -> u64 {
        self.ticks.or(self.years.map(|years| tempo.ticks_in_years(years))).unwrap_or_default()
    }
}

fn ticks(text: &str) -> Result<u64, String> {
    let most = MOST_YEARS * Tempo::USUAL.ticks_per_year();
    let ticks = text.parse().ok().filter(|&ticks| ticks <= most);
    ticks.ok_or_else(|| format!("expected a whole number from 0 to {most}"))
}

pub fn years(text: &str) -> Result<f64, String> {
    let years = text.parse().ok().filter(|years| (0.0..=MOST_YEARS as f64).contains(years));
    years.ok_or_else(|| format!("expected a number from 0 to {MOST_YEARS}"))
}
