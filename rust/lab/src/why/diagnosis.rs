//! Names what drove a decline, and says it in plain words.

use super::{Period, duration, famine};
use serde::Serialize;
use weald_sim::{Ailment, Cause, Census};

/// The main reason for a collapse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finding {
    /// Hunters starved when their prey ran short.
    NoPrey,
    /// Hunters starved among prey that they could not catch.
    FailedHunts,
    NoGrass,
    /// A species that eats no grass starved.
    NoLeaves,
    /// A species that eats both grass and leaves starved.
    NoPlants,
    NoWater,
    Hunted,
    Injuries,
    Fighting,
    /// No pair could breed, so the dead were not replaced.
    NoMates,
    /// Pairs could breed, but births fell.
    FewBirths,
    OldAge,
    /// A command took them out of the world.
    Removed,
    /// They starved with food on the map, but little of it within their reach.
    OutOfReach,
    /// They starved although their food had not run short.
    StarvedInPlenty,
    /// A species that neither grazes nor hunts the living starved.
    NoFood,
    Disease,
    /// The young of relatives died.
    Inbreeding,
}

pub(super) fn diagnose(during: &Period, before: Option<&Period>) -> (Finding, String) {
    let finding = find(during, before);
    (finding, explain(finding, &Evidence { during, before }))
}

/// Blames whichever rate changed most for the worse: that of one cause of death, or that of births.
fn find(during: &Period, before: Option<&Period>) -> Finding {
    let rise = |total: &dyn Fn(&Period) -> u64| {
        during.rate(total(during)) - before.map_or(0.0, |before| before.rate(total(before)))
    };
    let rises = during.deaths.keys().map(|&cause| (cause, rise(&|period| period.plain_deaths_by(cause))));
    let fall_in_births = -rise(&|period| period.births);
    let worst = rises.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, rise)| rise >= fall_in_births);
    let greatest = worst.map_or(fall_in_births, |(_, rise)| rise).max(0.0);
    let ailments = [(Ailment::Disease, Finding::Disease), (Ailment::Inbreeding, Finding::Inbreeding)]
        .map(|(ailment, finding)| (finding, rise(&|period| period.deaths_from(ailment))));
    let deadliest = ailments.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
    if let Some((finding, _)) = deadliest.filter(|&(_, rise)| rise > greatest) {
        return finding;
    }
    // Within a year or two, even a species with mates may see no births.
    let unpaired = during.without_mates >= 0.5;
    let barren = unpaired && during.births == 0 && during.ticks() > 2 * during.tempo.ticks_per_year();
    match worst.map(|(cause, _)| cause) {
        Some(Cause::Starvation) => famine::find(during, before),
        Some(Cause::Thirst) => Finding::NoWater,
        Some(Cause::Removed) => Finding::Removed,
        _ if barren => Finding::NoMates,
        Some(Cause::Predation) => Finding::Hunted,
        Some(Cause::Injury) => Finding::Injuries,
        Some(Cause::Fight) => Finding::Fighting,
        _ if unpaired => Finding::NoMates,
        Some(Cause::OldAge) => Finding::OldAge,
        None => Finding::FewBirths,
    }
}

pub(super) struct Evidence<'a> {
    pub during: &'a Period,
    pub before: Option<&'a Period>,
}

impl Evidence<'_> {
    /// A figure, with its earlier value in brackets if there is one.
    pub fn figure(&self, show: impl Fn(&Period) -> String) -> String {
        match self.before {
            Some(before) => format!("{} ({} before)", show(self.during), show(before)),
            None => show(self.during),
        }
    }

    pub fn toll(&self, cause: Cause) -> String {
        self.share_of_deaths(self.during.plain_deaths_by(cause), noun(cause))
    }

    fn ailing(&self, ailment: Ailment) -> String {
        self.share_of_deaths(self.during.deaths_from(ailment), ailment.name())
    }

    fn share_of_deaths(&self, count: u64, noun: &str) -> String {
        let total = self.during.total_deaths();
        let share = match (count == total, total) {
            (true, 1) => "The one death was".to_owned(),
            (true, _) => format!("All {total} deaths were"),
            (false, _) => {
                format!("{count} of the {total} deaths {}", if count == 1 { "was" } else { "were" })
            }
        };
        format!("{share} from {noun}.")
    }

    fn balance(&self) -> String {
        let plural = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let (births, deaths) =
            (plural(self.during.births, "birth"), plural(self.during.total_deaths(), "death"));
        format!(
            "That left {births} against {deaths} in {}.",
            duration(self.during.ticks(), self.during.tempo)
        )
    }
}

fn explain(finding: Finding, evidence: &Evidence) -> String {
    let during = evidence.during;
    let toll = |cause| evidence.toll(cause);
    let hunger = evidence.figure(|period| format!("{:.2}", period.mean_hunger));
    let age = evidence.figure(|period| format!("{:.1}", period.mean_age_months / 12.0));
    let commonest =
        during.deaths.keys().max_by_key(|&&cause| during.plain_deaths_by(cause)).map(|&cause| toll(cause));
    let sentences = match finding {
        Finding::NoPrey
        | Finding::FailedHunts
        | Finding::NoGrass
        | Finding::NoLeaves
        | Finding::NoPlants
        | Finding::OutOfReach
        | Finding::StarvedInPlenty
        | Finding::NoFood => famine::explain(finding, evidence),
        Finding::Removed => vec!["They were taken out of the world.".to_owned(), toll(Cause::Removed)],
        Finding::NoWater => vec!["They could not reach water.".to_owned(), toll(Cause::Thirst)],
        Finding::Hunted => vec![
            "They were hunted faster than they could breed.".to_owned(),
            toll(Cause::Predation),
            format!(
                "For every hundred of them there were {} hunters.",
                evidence.figure(|period| format!(
                    "{:.1}",
                    100.0 * period.mean_hunters.unwrap_or(0.0) / period.mean_count
                )),
            ),
            evidence.balance(),
        ],
        Finding::Injuries => vec![
            "Hunting cost them more lives than they could replace.".to_owned(),
            toll(Cause::Injury),
            evidence.balance(),
        ],
        Finding::Disease => vec![
            "A disease ran through them.".to_owned(),
            evidence.ailing(Ailment::Disease),
            evidence.balance(),
        ],
        Finding::Inbreeding => vec![
            "They were so closely related that their young died.".to_owned(),
            evidence.ailing(Ailment::Inbreeding),
            evidence.balance(),
        ],
        Finding::Fighting => {
            vec!["They killed each other.".to_owned(), toll(Cause::Fight), evidence.balance()]
        }
        Finding::NoMates => vec![
            "They had no mates, so the dead were not replaced.".to_owned(),
            format!("For {} of the time there was no pair that could breed.", percent(during.without_mates)),
            evidence.balance(),
            commonest.unwrap_or_default(),
        ],
        Finding::FewBirths => vec![
            "Too few were born.".to_owned(),
            format!(
                "Yearly births for each animal came to {}, with hunger at {hunger}, where 1 is full.",
                evidence.figure(|period| format!("{:.2}", period.rate(period.births))),
            ),
            evidence.balance(),
            commonest.unwrap_or_default(),
        ],
        Finding::OldAge => vec![
            "They grew old with too few young to follow them.".to_owned(),
            toll(Cause::OldAge),
            if during.were_counted { format!("Their mean age in years was {age}.") } else { String::new() },
            evidence.balance(),
        ],
    };
    sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(" ")
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// What the very last died of, if the last two censuses leave no doubt.
pub(super) fn last_death(last_two: &[Census], species: usize, during: &Period) -> Option<String> {
    let [then, now] =
        [last_two.first()?, last_two.last()?].map(|census| census.species[species].tally.deaths);
    let mut causes = Cause::ALL.into_iter().filter(|&cause| now[cause as usize] > then[cause as usize]);
    let cause = causes.next().filter(|_| causes.next().is_none())?;
    let is_certain = during.plain_deaths_by(cause) == during.deaths_by(cause);
    is_certain.then(|| format!(" The last one died of {}.", noun(cause)))
}

fn noun(cause: Cause) -> &'static str {
    match cause {
        Cause::Predation => "predation",
        Cause::Starvation => "starvation",
        Cause::Thirst => "thirst",
        Cause::OldAge => "old age",
        Cause::Injury => "hunting wounds",
        Cause::Fight => "fighting",
        Cause::Removed => "an intervention",
    }
}
