//! The written controller as a teacher.
//!
//! Its own memory would follow the choices that it would have made, and so drift from the pupil's life.
//! Each time it is asked, it gets a memory that fits what the pupil has really done.

use super::leisure::{LEG_SECONDS, pastime_seconds};
use super::needs::{DODGE_SECONDS, MILLING_REST_SECONDS, SECONDS_BETWEEN_DODGES, zig_ticks};
use super::wayfinding::find_way;
use super::{Intent, Notes, Pace, Pointer, Routine, Senses, wish};
use crate::network::REGISTERS;
use crate::state::{Cues, Route};
use crate::units::chance::{Chance, Dice};
use crate::units::time::{LONG_AGO, Tick, seconds};
use crate::units::{Activity, Motive};

/// A register that is over this is set.
const SET: f32 = 0.5;

/// Its answer, and the part of its memory that the pupil should keep in its registers: whether it is
/// starving, whether it is resting after milling, the side of its zig-zag, and whether it is dodging.
pub(crate) fn advise(senses: &mut Senses, cues: &Cues, dice: &mut Dice) -> (Intent, [f32; REGISTERS]) {
    let mut memory = memory_to_fit(senses, cues, dice);
    let wish = wish(senses, &mut memory, dice);
    // A brain follows a wall toward its last aim, so a new aim comes one thought before its wall.
    let is_new = cues.aim_of(wish.pointer, wish.pace) != cues.aim;
    let intent = if is_new { wish } else { find_way(senses, &mut memory.route, wish) };
    let (now, fleeing) = (senses.now(), intent.motive == Motive::Fear);
    let zig = f32::from(memory.routine == Routine::ZigRight) - f32::from(memory.routine == Routine::ZigLeft);
    let registers = [
        f32::from(memory.starving),
        f32::from(memory.routine == Routine::Recover && now < memory.until),
        if fleeing { zig } else { 0.0 },
        f32::from(fleeing && memory.until == memory.may_dodge_from + dodge_tail()),
    ];
    (intent, registers)
}

/// From when a dodger may dodge again until its dodge ends.
fn dodge_tail() -> Tick {
    seconds(DODGE_SECONDS) - seconds(SECONDS_BETWEEN_DODGES)
}

fn memory_to_fit(senses: &Senses, cues: &Cues, dice: &mut Dice) -> Notes {
    let [starving, resting, zig, dodging] = cues.registers;
    let kind = senses.instincts();
    let mut between = |(least, most)| seconds(dice.between(least, most));
    let side = if zig < 0.0 { Routine::ZigLeft } else { Routine::ZigRight };
    let is_dodging = cues.aim == Pointer::Away && dodging > SET;
    let (routine, lasts) = match (cues.aim, cues.pace) {
        _ if is_dodging => (side, seconds(DODGE_SECONDS)),
        (Pointer::Away, _) => (side, kind.fleeing.as_ref().map_or(0, zig_ticks)),
        (Pointer::Ahead, Pace::Still) if resting > SET => (Routine::Recover, seconds(MILLING_REST_SECONDS)),
        (Pointer::Ahead, Pace::Still | Pace::Stroll) => {
            let routine = match senses.activity() {
                Activity::Sleep | Activity::Rest => Routine::Lie,
                _ if cues.pace == Pace::Stroll => Routine::Stroll,
                _ => Routine::Stand,
            };
            (routine, between(pastime_seconds(routine)))
        }
        (Pointer::Ahead, _) => (Routine::Search, between(LEG_SECONDS)),
        _ => (Routine::Stand, 0),
    };
    let bites_left = kind.grazing.as_ref().filter(|_| cues.bites > 0).map_or(0, |grazing| {
        // The controller has yet to count a bite that has just ended.
        let counted = u32::from(cues.bites) - u32::from(senses.activity() == Activity::Graze);
        let fewest = grazing.fewest_bites.max(counted + 1);
        fewest + dice.below(grazing.most_bites.saturating_sub(fewest) + 1) - counted
    });
    Notes {
        until: cues.since + lasts,
        routine,
        bites_left,
        chews_until: cues.chews_until(senses),
        may_dodge_from: if is_dodging { cues.since + lasts - dodge_tail() } else { LONG_AGO },
        starving: starving > SET,
        route: cues
            .wall
            .map_or_else(Route::default, |(side, met)| Route::along(side, met, senses.motive(), cues.since)),
    }
}
