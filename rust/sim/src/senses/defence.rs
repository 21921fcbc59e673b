//! What a hunted animal knows of its own wind, and of where safety lies.

use super::{Senses, Subject};
use crate::settings::Defence;
use crate::state::{Chase, Pointer};
use crate::units::Activity;
use glam::Vec2;

/// It runs to water only if the hunter is no more nearly that way than this cosine says.
const WATER_AHEAD: f32 = -0.3;
/// Water counts as deep if it is so this far beyond its shore.
const OUT_OF_DEPTH: f32 = 2.0;
/// A way is open if it is clear for this far, and near enough to its wish within this cosine.
const OPEN: f32 = 4.0;
const NEAR_ENOUGH: f32 = 0.7;
const NOT_TOWARD: f32 = 0.1;
const AT_ITS_HEELS: f32 = 2.0;

impl Senses<'_> {
    pub fn is_winded(&self) -> bool {
        self.view.animal.spent(self.view.kind, self.now()) >= 1.0
    }

    pub fn is_chased(&self) -> bool {
        Chase::find(&self.view.state.chases, self.id()).is_ok()
    }

    pub fn is_grown(&self) -> bool {
        !self.view.animal.is_young()
    }

    pub fn is_frail(&self) -> bool {
        self.view.animal.is_frail(self.view.kind, self.now())
    }

    /// Aims [`Pointer::Group`] the way to run: away from the threat, and toward its family or its herd.
    /// One that is hard pressed makes for deep water instead, if there is any that way.
    pub fn find_refuge(&mut self, rules: &Defence, is_hard_pressed: bool) {
        let away = self.resolve(Pointer::Away).offset;
        let water = || self.deep_water(rules.water_sense).filter(|water| water.dot(away) > WATER_AHEAD);
        let pull = match is_hard_pressed.then(water).flatten() {
            Some(water) => water * 2.0,
            None if rules.bunching > 0.0 && self.mother().or_else(|| self.herd()).is_some() => {
                let company = self.resolve(Pointer::Group).offset.clamp_length_max(2.0) / 2.0;
                // It closes up sideways, and never turns back.
                (company - away * company.dot(away).min(0.0)) * rules.bunching
            }
            None => Vec2::ZERO,
        };
        let wish = (away + pull).normalize_or(away);
        self.notice(Pointer::Group, self.line_to_hold(wish, away).unwrap_or(wish), Subject::Bearing);
    }

    /// A fugitive looks up on every beat, and its wish wavers at a shore, along a wall, and with several hunters at its heels.
    fn line_to_hold(&self, wish: Vec2, away: Vec2) -> Option<Vec2> {
        let view = &self.view;
        let course = (self.activity() == Activity::Flee).then(|| view.course())?;
        let is_upon_it = self.threat().is_some_and(|it| it < AT_ITS_HEELS);
        let is_open =
            |path| view.kind.ways.as_ref().is_none_or(|ways| ways.ray(view.position, path).is_none());
        let holds = if self.is_swimming() {
            (!is_upon_it || course.dot(away) > WATER_AHEAD) && is_open(course)
        } else {
            // Only the quarry jinks from the hunters on its flanks. The rest of the herd runs on between them.
            let is_bystander = is_upon_it && !self.is_chased();
            let is_near_enough = wish.dot(course) > if is_bystander { NOT_TOWARD } else { NEAR_ENOUGH };
            is_near_enough && (is_upon_it || !is_open(wish * OPEN)) && is_open(course * OPEN)
        };
        holds.then_some(course)
    }

    /// A unit vector toward water within range that it could swim in.
    fn deep_water(&self, range: f32) -> Option<Vec2> {
        let view = &self.view;
        let country = view.kind.swimming.as_ref().and(view.book.terrain.country.as_ref())?;
        let distance = Some(country.shore_distance(view.position)).filter(|&distance| distance < range)?;
        let toward = country.toward_water(view.position).filter(|_| range > 0.0 && !self.is_swimming())?;
        let beyond = view.space.contain(view.position + toward * (distance + OUT_OF_DEPTH).max(1.0));
        country.underfoot(beyond).cover.is_deep().then_some(toward)
    }
}
