//! Who eats what, and how much of it lately.

use crate::Scene;
use std::collections::VecDeque;
use weald_sim::settings::Species;
use weald_sim::{EnergyFlow, Settings, SpeciesId};

/// Kills are few and large, so a shorter time than this would show mostly chance.
const RECENT_MONTHS: u64 = 3;
const SAMPLES_A_MONTH: u64 = 3;

/// Something that energy passes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Member {
    Sun,
    Grass,
    Trees,
    Species(SpeciesId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub from: Member,
    pub to: Member,
    /// Energy a month, in a world file's units.
    pub flow: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FoodWeb {
    /// Each with its level: 0 for the sun, 1 for plants, 2 for what eats them, 3 for what eats only flesh, and
    /// 4 for what hunts those.
    pub members: Vec<(Member, u8)>,
    /// Every link that the settings allow, whether or not anything has passed along it.
    pub links: Vec<Link>,
    /// The time over which the flows are means.
    pub months: f64,
}

/// Remembers a world's running totals for the last few months.
#[derive(Clone, Debug)]
pub struct FlowMeter {
    /// Oldest first, and never empty.
    samples: VecDeque<(u64, EnergyFlow)>,
}

impl FlowMeter {
    pub fn new(scene: &dyn Scene) -> Self {
        Self { samples: [(scene.energy_tick(), scene.energy_flow())].into() }
    }

    /// Call it after each step. On most it does nothing.
    pub fn observe(&mut self, scene: &dyn Scene) {
        let month = scene.settings().tempo().ticks_per_month();
        if self.samples.back().is_some_and(|(tick, _)| scene.energy_tick() >= tick + month / SAMPLES_A_MONTH)
        {
            self.samples.push_back((scene.energy_tick(), scene.energy_flow()));
            while self.samples[1].0 + RECENT_MONTHS * month <= scene.energy_tick() {
                self.samples.pop_front();
            }
        }
    }

    /// A world that has only just been loaded has no recent past, so its flows are means since its founding.
    pub fn web(&self, scene: &dyn Scene) -> FoodWeb {
        let month = scene.settings().tempo().ticks_per_month();
        let founding = (0, EnergyFlow::default());
        let is_usable = |(tick, _): &&(u64, EnergyFlow)| {
            *tick == 0 || tick + month / SAMPLES_A_MONTH <= scene.energy_tick()
        };
        let (tick, before) = self.samples.front().filter(is_usable).unwrap_or(&founding);
        let (settings, now) = (scene.settings(), scene.energy_flow());
        let months = (scene.energy_tick() - tick) as f64 / month as f64;
        let members = members(settings);
        let mut links = Vec::new();
        for (&(from, _), &(to, _)) in members.iter().flat_map(|to| members.iter().map(move |from| (from, to)))
        {
            let passed = (total(&now, from, to) - total(before, from, to)).max(0.0);
            if passed > 0.0 || feeds(settings, from, to) {
                links.push(Link { from, to, flow: if months > 0.0 { passed / months } else { 0.0 } });
            }
        }
        FoodWeb { members, links, months }
    }
}

fn members(settings: &Settings) -> Vec<(Member, u8)> {
    let eats_only_flesh = |name: &String| settings.species.get(name).is_some_and(|it| it.grazing.is_none());
    let level = |own: &String, species: &Species| {
        let mut prey =
            species.hunting.iter().flat_map(|hunting| hunting.prey.iter().chain(&hunting.young_prey));
        match species.grazing {
            Some(_) => 2,
            None => 3 + u8::from(prey.any(|name| name != own && eats_only_flesh(name))),
        }
    };
    let mut members = vec![(Member::Sun, 0), (Member::Grass, 1)];
    members.extend(settings.trees.as_ref().map(|_| (Member::Trees, 1)));
    let species = (0..=SpeciesId::MAX).zip(&settings.species);
    members.extend(species.map(|(id, (name, species))| (Member::Species(id), level(name, species))));
    members
}

fn feeds(settings: &Settings, from: Member, to: Member) -> bool {
    let entry = |member| match member {
        Member::Species(id) => settings.species.iter().nth(id.into()),
        _ => None,
    };
    let Some((_, eater)) = entry(to) else { return from == Member::Sun && to != Member::Sun };
    match from {
        Member::Grass => eater.grazing.as_ref().is_some_and(|grazing| grazing.grass),
        Member::Trees => eater.grazing.as_ref().is_some_and(|grazing| grazing.tree_reach > 0.0),
        _ => entry(from).zip(eater.hunting.as_ref()).is_some_and(|((name, _), hunting)| {
            [&hunting.prey, &hunting.young_prey, &hunting.carrion].iter().any(|list| list.contains(name))
        }),
    }
}

fn total(flow: &EnergyFlow, from: Member, to: Member) -> f64 {
    let intake = match to {
        Member::Species(id) => flow.species.get(usize::from(id)),
        _ => None,
    };
    match (from, to, intake) {
        (Member::Sun, Member::Grass, _) => flow.sun_to_grass,
        (Member::Sun, Member::Trees, _) => flow.sun_to_trees,
        (Member::Grass, _, Some(intake)) => intake.grass,
        (Member::Trees, _, Some(intake)) => intake.trees,
        (Member::Species(id), _, Some(intake)) => intake.flesh.get(usize::from(id)).copied().unwrap_or(0.0),
        _ => 0.0,
    }
}
