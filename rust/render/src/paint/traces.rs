//! What hunting leaves to be seen: blood round a kill, meat on its way to the young, their den, and the thickets
//! in which prey hides.

use super::lens::{Lens, Spot};
use super::projection::{PIXELS_PER_HEIGHT, PIXELS_PER_TILE, to_picture};
use super::scenery::{Kind, Prop, Wardrobe};
use super::sprite::{Drawn, Sprite, ramp};
use weald_session::for_render::Dice;
use weald_session::{Den, Scene};
use weald_sim::{CarcassView, Cause, Vec2};

/// The earth of a den, in pixels of the picture.
const DEN_SIZE: Vec2 = Vec2::new(230.0, 124.0);
/// The stones round its mouth: where each is from the den, in tiles, and its size.
const DEN_STONES: [(Vec2, f32); 3] =
    [(Vec2::new(-0.62, 0.08), 1.25), (Vec2::new(0.02, -0.66), 1.05), (Vec2::new(-0.55, -0.55), 1.7)];
/// The bushes of a thicket, in the same way. Those in front are low, so that whoever lies among them can be seen.
const THICKET_BUSHES: [(Vec2, f32); 7] = [
    (Vec2::new(-0.6, -0.6), 1.9),
    (Vec2::new(0.2, -0.85), 1.6),
    (Vec2::new(-0.85, 0.2), 1.6),
    (Vec2::new(0.8, -0.45), 1.25),
    (Vec2::new(-0.45, 0.8), 1.25),
    (Vec2::new(0.85, 0.3), 0.8),
    (Vec2::new(0.3, 0.85), 0.8),
];
/// Darker than the bushes that are only scenery.
const THICKET_TINT: Vec2 = Vec2::new(0.8, 0.0);
/// Where a jaw is, ahead of the body's middle and above the ground, in lengths of the body.
const JAW: Vec2 = Vec2::new(0.44, 0.3);
const BLEEDING_TICKS: f32 = 60.0;

fn patch(drawn: Drawn, spot: &Spot, middle: Vec2, size: Vec2, luck: f32) -> Sprite {
    let reach = Vec2::new(1.0, spot.skew) * size.x * spot.scale / 2.0;
    let patch = Sprite::stroke(drawn, spot, [middle - reach, middle + reach], size.y * spot.scale);
    Sprite { tint: Vec2::new(1.0, luck), ..patch }
}

pub(super) fn draw_dens(dens: &[Den], wardrobe: &Wardrobe, lens: &Lens, out: &mut Vec<Sprite>) {
    for den in dens {
        let mut dice = Dice::new(0, den.pack, 0);
        let luck = dice.roll();
        out.extend(lens.spots(den.position).map(|spot| patch(Drawn::Den, &spot, spot.foot, DEN_SIZE, luck)));
        draw_ring((Kind::Rock, Vec2::X), den.position, &DEN_STONES, dice, wardrobe, lens, out);
    }
}

pub(super) fn draw_thickets(scene: &dyn Scene, wardrobe: &Wardrobe, lens: &Lens, out: &mut Vec<Sprite>) {
    let [least, most] = lens.tiles(&scene.settings().map);
    for thicket in scene.shelters(least, most) {
        let dice = Dice::new(0, thicket.x.to_bits(), thicket.y.to_bits());
        draw_ring((Kind::Bush, THICKET_TINT), thicket, &THICKET_BUSHES, dice, wardrobe, lens, out);
    }
}

fn draw_ring(
    (kind, tint): (Kind, Vec2),
    middle: Vec2,
    ring: &[(Vec2, f32)],
    mut dice: Dice,
    wardrobe: &Wardrobe,
    lens: &Lens,
    out: &mut Vec<Sprite>,
) {
    for &(offset, scale) in ring {
        let (position, variant) = (middle + offset, (dice.roll() * 1024.0) as u32);
        let prop = Prop { kind, position, variant, scale, tint, lateness: 0.0 };
        for spot in lens.spots(position) {
            out.extend(wardrobe.dress(&prop, &spot, Vec2::ONE, false));
        }
    }
}

/// In the jaws of a body that is `length` tiles long. `cycles` is how far its stride has come.
pub(super) fn meat(spot: &Spot, heading: Vec2, length: f32, cycles: f32) -> Sprite {
    let ahead = to_picture(heading * length * JAW.x) * spot.scale;
    let nod = (cycles * 2.0 * std::f32::consts::TAU).sin() * 0.012;
    let height = (JAW.y + nod) * length * PIXELS_PER_HEIGHT * spot.scale - spot.sunk - spot.skew * ahead.x;
    let size = Vec2::new(0.2, 0.17) * length * PIXELS_PER_TILE;
    let piece = patch(Drawn::Meat, spot, spot.foot + ahead - Vec2::Y * height, size, 0.0);
    Sprite { depth: spot.depth + 0.01_f32.copysign(ahead.y + 8.0), ..piece }
}

/// It spreads from an animal that was killed or has been fed on, and soaks away as that rots.
pub(super) fn blood(carcass: &CarcassView, spot: &Spot, length: f32, time: f64, luck: f32) -> Option<Sprite> {
    let bled = ramp(0.0, BLEEDING_TICKS, (time - carcass.died as f64) as f32);
    let spread = if carcass.cause == Cause::Predation { bled } else { ramp(0.95, 0.7, carcass.meat) };
    let size = Vec2::new(2.5, 1.25) * length * PIXELS_PER_TILE * (0.5 + 0.5 * spread);
    let alpha = spread * ramp(0.8, 0.2, carcass.decay);
    (alpha > 0.0 && spot.sunk == 0.0).then(|| Sprite {
        depth: spot.depth - size.y,
        ..patch(Drawn::Blood, spot, spot.foot, size, luck).faded(alpha)
    })
}
