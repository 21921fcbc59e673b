//! Notable events. They are read from the record and the log, so they need no storing of their own.

use super::History;
use weald_lab::why::{Collapse, Inquest, Report};
use weald_sim::{Census, Command, Settings, SpeciesId};

/// A year's plant growth, as a share of the average, below which it is a drought.
const DROUGHT: f32 = 0.6;
/// A world settles from its founding numbers for this long before any of them counts as a record.
const SETTLING_YEARS: u64 = 2;

/// The weightiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MilestoneKind {
    Extinction,
    Crash,
    /// Settings were changed, or animals were released.
    Change,
    /// The most of a species that there have ever been.
    High,
    /// The fewest, of one that never died out.
    Low,
    Drought,
}

impl MilestoneKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Extinction => "extinction",
            Self::Crash => "crash",
            Self::Change => "change",
            Self::High => "high",
            Self::Low => "low",
            Self::Drought => "drought",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Milestone {
    pub tick: u64,
    pub kind: MilestoneKind,
    pub species: Option<SpeciesId>,
    /// One sentence.
    pub text: String,
}

impl History {
    /// The post-mortem of every extinction and of the deepest crashes, as `weald why` gives them.
    pub fn reports(&self, settings: &Settings) -> Vec<Report> {
        let (mut inquest, mut deaths) = (Inquest::new(settings), self.record().starvations().peekable());
        for census in self.record().censuses() {
            while let Some(&death) = deaths.next_if(|death| death.tick <= census.tick) {
                inquest.recall(death);
            }
            self.record()
                .ecology(census.tick)
                .into_iter()
                .for_each(|ecology| inquest.recall_ailments(ecology));
            inquest.note(census.clone());
        }
        inquest.finish().reports
    }

    /// Earliest first.
    pub fn milestones(&self, settings: &Settings) -> Vec<Milestone> {
        let censuses: Vec<&Census> = self.record().censuses().collect();
        let mut all: Vec<Milestone> = self.reports(settings).into_iter().map(collapse).collect();
        all.extend(self.changes(settings));
        all.extend(droughts(&censuses));
        for (species, name) in (0..=SpeciesId::MAX).zip(settings.species.keys()) {
            all.extend(extremes(&censuses, species, name, settings.tempo().ticks_per_year()));
        }
        all.sort_by_key(|milestone| (milestone.tick, milestone.kind));
        // A crash often ends on the lowest count, and says more.
        all.dedup_by(|later, earlier| {
            let is_of_the_same = later.species.is_some() && later.species == earlier.species;
            let repeats = later.text == earlier.text || is_of_the_same && later.kind != MilestoneKind::Change;
            later.tick == earlier.tick && repeats
        });
        all
    }

    fn changes(&self, settings: &Settings) -> impl Iterator<Item = Milestone> {
        self.line().log.iter().filter(|entry| entry.tick <= self.end()).filter_map(|entry| {
            let (species, text) = match entry.command {
                Command::Set(ref changes) => {
                    let changes: Vec<String> =
                        changes.iter().map(|(key, value)| format!("{key} = {value}")).collect();
                    (None, format!("Settings changed: {}.", changes.join(", ")))
                }
                Command::Release { species, count, .. } => {
                    let name = settings.species.keys().nth(species.into())?;
                    (Some(species), format!("A release added {count} to the {name} population."))
                }
                _ => return None,
            };
            Some(Milestone { tick: entry.tick, kind: MilestoneKind::Change, species, text })
        })
    }
}

fn collapse(report: Report) -> Milestone {
    let kind = match report.collapse {
        Collapse::Extinction => MilestoneKind::Extinction,
        Collapse::Crash => MilestoneKind::Crash,
    };
    Milestone { tick: report.tick, kind, species: Some(report.species_id), text: report.headline }
}

fn droughts(censuses: &[&Census]) -> impl Iterator<Item = Milestone> {
    let onsets = censuses.windows(2).filter(|pair| pair[0].weather >= DROUGHT && pair[1].weather < DROUGHT);
    onsets.map(|pair| Milestone {
        tick: pair[1].tick,
        kind: MilestoneKind::Drought,
        species: None,
        text: format!("A drought began: plants grew at {:.0}% of their usual rate.", pair[1].weather * 100.0),
    })
}

/// A record counts once a year has passed without a new one.
fn extremes(
    censuses: &[&Census],
    species: SpeciesId,
    name: &str,
    year: u64,
) -> impl Iterator<Item = Milestone> {
    let counts = censuses
        .iter()
        .filter_map(move |census| Some((census.species.get(usize::from(species))?.count, census.tick)));
    let high = counts.clone().max_by_key(|&(count, tick)| (count, std::cmp::Reverse(tick)));
    let low = counts.min();
    let last = censuses.last().map_or(0, |census| census.tick);
    let extremes = [(high, MilestoneKind::High, "highest"), (low, MilestoneKind::Low, "lowest")];
    extremes.into_iter().filter_map(move |(reading, kind, word)| {
        let (count, tick) = reading?;
        (count > 0 && tick >= SETTLING_YEARS * year && last - tick >= year).then(|| Milestone {
            tick,
            kind,
            species: Some(species),
            text: format!("The {name} population stood at {count}, its {word} on record."),
        })
    })
}
