//! Post-mortems: censuses go in, and a report on each extinction and crash comes out.
//!
//! ```
//! use weald_lab::why::Inquest;
//! use weald_sim::{Settings, World};
//!
//! let mut settings = Settings::built_in("forest")?;
//! settings.set("map.size", "24")?;
//! settings.set("species.deer.founders", "0")?;
//! let mut world = World::new(settings, 1)?;
//! let mut inquest = Inquest::new(world.settings());
//! for _month in 0..24 {
//!     inquest.note(world.census());
//!     for _ in 0..world.tempo().ticks_per_month() {
//!         world.step();
//!     }
//! }
//! assert_eq!(inquest.finish().reports[0].species, "wolf");
//! # Ok::<(), weald_sim::SettingsError>(())
//! ```

mod diagnosis;
mod famine;
mod inquest;
mod period;
mod reach;
mod report;
#[cfg(test)]
mod tests;

pub use diagnosis::Finding;
pub use inquest::{Inquest, Verdict};
pub use period::Period;
#[cfg(feature = "plots")]
pub(crate) use period::hunts;
pub use reach::Starvation;
pub use report::{Collapse, Report, Row};

use weald_sim::{Census, Settings, Tempo};

/// Every collapse in a series of censuses. See [`Inquest::note`] for what the series should hold.
pub fn investigate(settings: &Settings, censuses: impl IntoIterator<Item = Census>) -> Verdict {
    let mut inquest = Inquest::new(settings);
    censuses.into_iter().for_each(|census| inquest.note(census));
    inquest.finish()
}

/// A length of time in words, such as "7 months" or "3.5 years".
fn duration(ticks: u64, tempo: Tempo) -> String {
    match (ticks + tempo.ticks_per_month() / 2) / tempo.ticks_per_month() {
        0 | 1 => "a month".to_owned(),
        12 => "a year".to_owned(),
        months @ ..24 => format!("{months} months"),
        _ => format!("{} years", (tempo.years(ticks) * 10.0).round() / 10.0),
    }
}
