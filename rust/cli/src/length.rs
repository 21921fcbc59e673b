//! How long to run.

use weald_sim::TICKS_PER_YEAR;

const MOST_YEARS: u64 = 1_000_000;

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Length {
    /// Run this many ticks; 15 make a second of viewing and 900 a month
    #[arg(long, value_name = "N", value_parser = ticks, allow_negative_numbers = true)]
    ticks: Option<u64>,
    /// Run this many years of 10,800 ticks; fractions are allowed
    #[arg(long, value_name = "N", value_parser = years_as_ticks, allow_negative_numbers = true)]
    years: Option<u64>,
}

impl Length {
    pub fn ticks(&self) -> u64 {
        self.ticks.or(self.years).unwrap_or_default()
    }
}

fn ticks(text: &str) -> Result<u64, String> {
    let most = MOST_YEARS * TICKS_PER_YEAR;
    let ticks = text.parse().ok().filter(|&ticks| ticks <= most);
    ticks.ok_or_else(|| format!("expected a whole number from 0 to {most}"))
}

pub fn years_as_ticks(text: &str) -> Result<u64, String> {
    let years = text.parse().ok().filter(|years| (0.0..=MOST_YEARS as f64).contains(years));
    let years: f64 = years.ok_or_else(|| format!("expected a number from 0 to {MOST_YEARS}"))?;
    Ok((years * TICKS_PER_YEAR as f64).round() as u64)
}
