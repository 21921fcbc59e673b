//! Turns a brain's outputs into an intent.

use super::inputs::has_an_appetite;
use crate::mind::{Action, Intent, timed};
use crate::network::{OUTPUTS, POINTERS};
use crate::senses::Senses;
use crate::state::{Cues, Pace, Pointer};
use crate::units::Motive;
use crate::units::chance::{Chance, Dice};
use std::array::from_fn;

/// A pointer whose score is further than this below the best is never drawn. Over hundreds of thoughts,
/// the unlikely ones would add up to a certain blunder.
const CONTENTION: f32 = 2.0;
/// Shortfalls are counted in this many steps to a unit of score.
const STEPS: f32 = 16.0;
/// The speed output for each pace is this times its rank.
pub(super) const PACE_STEP: f32 = 0.5;
const PACES: [Pace; 6] = [Pace::Still, Pace::Stroll, Pace::Walk, Pace::Trot, Pace::Run, Pace::Sprint];
/// Between standing and strolling, the width of the band in which it may do either.
const DITHER: f32 = 0.7;
/// It acts on an urge that is over this.
const URGE: f32 = 0.5;

pub(super) fn carry_out(
    senses: &Senses,
    cues: &mut Cues,
    outputs: &[f32; OUTPUTS],
    dice: &mut Dice,
) -> Intent {
    let best =
        outputs[..POINTERS].iter().fold(f32::MIN, |best, &score| if score > best { score } else { best });
    cues.shortfalls = from_fn(|pointer| ((best - outputs[pointer]) * STEPS) as u8);
    let [speed, eat, drink, mate, sleep, registers @ ..]: [f32; OUTPUTS - POINTERS] =
        from_fn(|value| outputs[POINTERS + value]);
    cues.registers = registers.map(|value| value.clamp(-1.0, 1.0));

    let (pointer, pace) = (draw(&cues.shortfalls, dice), pace(speed, dice));
    let (action, pace) = match cues.aim_of(pointer, pace) {
        Pointer::Food if eat > URGE => (Action::Eat, pace),
        Pointer::Water if drink > URGE => (Action::Drink, pace),
        Pointer::Mate if mate > URGE => (Action::Mate, pace),
        Pointer::Rival => (Action::Fight, pace),
        Pointer::Ahead if sleep > URGE => (Action::Sleep, Pace::Still),
        _ => (Action::None, pace),
    };
    intend(senses, cues, pointer, pace, action)
}

/// Gives a choice its motive and its timing, and records it in the cues.
#[inline]
pub(super) fn intend(
    senses: &Senses,
    cues: &mut Cues,
    pointer: Pointer,
    pace: Pace,
    action: Action,
) -> Intent {
    let aim = cues.aim_of(pointer, pace);
    let intent =
        Intent { pointer, pace, action, motive: motive(senses, cues, aim, pace, action), until: None };
    cues.record(senses, &intent);
    timed(senses, intent)
}

/// The softmax of a pointer's score, but for a common factor.
pub(super) fn odds(shortfall: u8) -> f32 {
    match shortfall {
        0 => 1.0,
        _ => libm::expf(-f32::from(shortfall) / STEPS),
    }
}

fn draw(shortfalls: &[u8; POINTERS], dice: &mut Dice) -> Pointer {
    let (mut drawn, mut total) = (Pointer::Ahead, 0.0);
    for (pointer, &shortfall) in Pointer::ALL.into_iter().zip(shortfalls) {
        if shortfall < (CONTENTION * STEPS) as u8 {
            let (odds, is_first) = (odds(shortfall), total == 0.0);
            total += odds;
            if is_first || dice.chance(odds / total) {
                drawn = pointer;
            }
        }
    }
    drawn
}

fn pace(speed: f32, dice: &mut Dice) -> Pace {
    let rank = speed / PACE_STEP;
    let dither = if rank < 1.0 { DITHER * (dice.unit() - 0.5) } else { 0.0 };
    PACES[usize::from((rank + dither + 0.5) as u8).min(PACES.len() - 1)]
}

/// A brain gives no reasons, so this is read from what it does.
fn motive(senses: &Senses, cues: &Cues, aim: Pointer, pace: Pace, action: Action) -> Motive {
    match aim {
        Pointer::Food => Motive::Hunger,
        Pointer::Water => Motive::Thirst,
        Pointer::Mate => Motive::Courtship,
        Pointer::Group if senses.clone().mother().is_some() => Motive::Mother,
        Pointer::Group => Motive::Company,
        Pointer::Home if senses.has_territory() => Motive::Home,
        Pointer::Home => Motive::NewGround,
        Pointer::Rival => Motive::Rival,
        Pointer::Away => Motive::Fear,
        _ if action == Action::Sleep && senses.is_tired() => Motive::Tired,
        _ if action == Action::Sleep => Motive::Sleep,
        _ if pace < Pace::Walk => Motive::Content,
        _ if senses.is_thirsty() => Motive::Thirst,
        _ if senses.wants_a_mate() => Motive::Courtship,
        _ if has_an_appetite(senses, cues) => Motive::Hunger,
        _ => Motive::Content,
    }
}
