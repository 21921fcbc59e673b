//! What a chase takes out of an animal with a `defence` table, and how it stands at bay.

use super::plan::Deed;
use crate::state::{Chase, Individual, Now, Population, Who, locate};
use crate::units::Activity;
use crate::units::time::BEAT;
use glam::Vec2;

/// It faces the hunter that it would otherwise run from.
pub(super) fn plan_stand(me: &Individual, away: Vec2) -> Option<Deed> {
    me.kind.defence.as_ref()?;
    Some(Deed::facing(me.now, Activity::Fight, me.position - away).lasting(BEAT))
}

/// Whoever is running from a chase spends its stamina.
pub(crate) fn wind(now: &Now, chases: &[Chase], populations: &mut [Population]) {
    if now.book.kinds.iter().all(|kind| kind.defence.is_none()) {
        return;
    }
    for chase in chases {
        let is_running = |&who: &Who| populations[who].activity == Activity::Flee;
        if let Some(who) = locate(populations, chase.prey).filter(is_running) {
            populations[who].spend(&now.book.kinds[who.species], now.tick, BEAT);
        }
    }
}
