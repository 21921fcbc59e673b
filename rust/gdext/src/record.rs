//! Censuses over time, and the reports made from them, as Godot's types.

use crate::convert::{int, species_names};
use godot::prelude::*;
use weald_playback::Scene;
use weald_playback::history::{Collapse, Report};
use weald_sim::{Cause, Census, SpeciesCensus};

/// A packed array for each measure, ready for a chart.
pub fn columns(world: &dyn Scene, censuses: &[&Census]) -> VarDictionary {
    let column = |measure: &dyn Fn(&Census) -> f64| {
        PackedFloat64Array::from(censuses.iter().map(|census| measure(census)).collect::<Vec<_>>())
    };
    let mut by_name = VarDictionary::new();
    for (index, name) in species_names(world).enumerate() {
        let own = |measure: &dyn Fn(&SpeciesCensus) -> f64| {
            column(&|census| census.species.get(index).map_or(0.0, measure))
        };
        let mut deaths = VarDictionary::new();
        for cause in Cause::ALL {
            deaths.set(cause.name(), &own(&|own| own.tally.deaths[cause as usize] as f64));
        }
        let measures = vdict! {
            "count" => &own(&|own| own.count.into()),
            "packs" => &own(&|own| own.packs.into()),
            "mean_hunger" => &own(&|own| own.mean_hunger.into()),
            "mean_age_months" => &own(&|own| own.mean_age_months.into()),
            "size" => &own(&|own| own.mean_traits.size.into()),
            "speed" => &own(&|own| own.mean_traits.speed.into()),
            "wariness" => &own(&|own| own.mean_traits.wariness.into()),
            "births" => &own(&|own| own.tally.births as f64),
            "hunts" => &own(&|own| own.tally.hunts as f64),
            "kills" => &own(&|own| own.tally.kills as f64),
            "deaths" => &deaths,
        };
        by_name.set(name, &measures);
    }
    vdict! {
        "ticks" => &censuses.iter().map(|census| int(census.tick)).collect::<PackedInt64Array>(),
        "grass" => &column(&|census| census.grass.into()),
        "weather" => &column(&|census| census.weather.into()),
        "species" => &by_name,
    }
}

pub fn post_mortem(world: &dyn Scene, report: &Report) -> VarDictionary {
    let rows: Array<PackedStringArray> = (report.rows().iter())
        .map(|row| {
            [&row.label, &row.before, &row.during]
                .into_iter()
                .map(GString::from)
                .collect::<PackedStringArray>()
        })
        .collect();
    vdict! {
        "species" => report.species.as_str(),
        "extinct" => report.collapse == Collapse::Extinction,
        "tick" => int(report.tick),
        "headline" => report.headline.as_str(),
        "diagnosis" => report.diagnosis.as_str(),
        "decline_tick" => int(report.during.from_tick),
        "replay_tick" => int(report.replay_tick),
        "rows" => &rows,
        "record" => &columns(world, &report.history.iter().collect::<Vec<_>>()),
    }
}
