//! Turns animals and carcasses into sprites.

use super::animator::{Animator, BLEND_TICKS, Plight, Pose};
use super::atlas::{Atlas, Cell};
use super::fades::Figure;
use super::footing::{Footing, draught, ripples};
use super::lens::{Lens, Spot};
use super::look::{Coat, Look};
use super::projection::screen_turns;
use super::sprite::{Role, Sprite, dissolve, ramp};
use super::traces;
use super::trunks::Trunks;
use weald_session::for_render::is_pressing_prey;
use weald_session::{Conduct, Den, Showing};
use weald_sim::{AnimalView, Vec2};

/// An ill animal's coat is dull and grey.
const ILL_BRIGHTNESS: f32 = 0.8;
const ILL_WARMTH: f32 = -0.2;
/// An animal at bay kicks at a hunter that comes within this many tiles of its forefeet.
const KICK_REACH: f32 = 0.7;
const FALL_TICKS: f32 = 5.0;
/// On the globe, animals are drawn over all scenery: this much nearer than their feet.
const LIFT: f32 = 32_768.0;
/// The width of the mark under an animal on the globe, in pixels of the screen.
const MARK: f32 = 20.0;

/// From afar, animals are drawn larger than life, so that herds still read on the whole map.
fn emphasis(lens: &Lens) -> f32 {
    match lens.globe {
        Some(_) => (0.42 / lens.view.zoom).powf(0.65).clamp(1.0, 3.0),
        None => (0.35 / lens.view.zoom).sqrt().clamp(1.0, 1.7),
    }
}

/// Shows an animal's species where its body is too small to, and where it is in the dark.
fn mark(animal: &AnimalView, spot: &Spot, zoom: f32) -> Sprite {
    let cell = Cell { layer: 0, corner: Vec2::ZERO, size: Vec2::ONE, pivot: Vec2::splat(0.5) };
    let sprite = Sprite::new(Role::Mark, spot, cell, MARK / zoom).faded(ramp(0.45, 0.2, zoom));
    Sprite { tint: Vec2::new(animal.species.into(), 0.0), depth: spot.foot.y + LIFT / 2.0, ..sprite }
}

pub(super) fn plight(playback: &Showing, dens: &[Den], animal: &AnimalView) -> Plight {
    let conduct = Conduct::of(playback.world(), dens, animal);
    let forefeet = animal.position + animal.heading * 0.4;
    let is_upon_it = |other: &AnimalView| {
        other.position.distance(forefeet) < KICK_REACH && is_pressing_prey(playback.world(), other)
    };
    let is_beset = conduct == Some(Conduct::AtBay) && playback.actors_where(is_upon_it).next().is_some();
    Plight { conduct, is_beset }
}

/// Returns how many animals are in view.
pub(super) fn draw_animals(
    atlas: &Atlas,
    playback: &Showing,
    figures: impl Iterator<Item = Figure>,
    animator: &mut Animator,
    (dens, trunks): (&[Den], &Trunks),
    lens: &Lens,
    out: &mut Vec<Sprite>,
) -> usize {
    let looks = Look::of_each_species(atlas, playback.world());
    let (map, view) = (&playback.world().settings().map, &lens.view);
    let (mut drawn, emphasis) = (0, emphasis(lens));
    let lift = if lens.globe.is_some() { LIFT } else { 0.0 };
    let year_phase = playback.ambience().year_phase;
    animator.begin(playback.time());
    for Figure { actor, alpha: presence, gone } in figures {
        let animal = &actor.view;
        let Some(Some(look)) = looks.get(usize::from(animal.species)) else { continue };
        let Some((main, _)) = look.bodies(animal.sex, animal.growth).last() else { continue };
        let mut coat = Coat::of(playback.world(), animal.id);
        if playback.world().is_ill(animal) {
            coat.tint = coat.tint * ILL_BRIGHTNESS + Vec2::Y * ILL_WARMTH;
        }
        let build = coat.build_of(animal) * emphasis;
        let length = look.length(animal.sex, animal.growth) * build;
        let plight = if lens.is_distant() { Plight::default() } else { plight(playback, dens, animal) };
        let cycle = |pose| main.cycle(pose, length);
        let sidestep = |aside, share| trunks.sidestep(animal.position, animal.heading, aside, share);
        let motion = animator.animate((&actor, plight), coat.offset, map, cycle, sidestep);

        let mut seen = false;
        // A few frames stay in the processor's cache, where a whole herd's would not.
        let poses = [motion.leaving, (motion.pose, motion.cycles)]
            .map(|(pose, cycles)| (pose, if lens.is_distant() && !pose.is_gait() { 0.0 } else { cycles }));
        let shares = dissolve(motion.ticks_in_pose / BLEND_TICKS);
        let footing = Footing::at(playback.world(), lens, animal.position);
        for spot in lens.spots(animal.position + motion.aside) {
            // Toward the poles animals shrink less than the ground does.
            let scale = if lens.globe.is_some() { spot.scale.powf(0.75) } else { spot.scale };
            let spot = Spot { scale, alpha: spot.alpha * presence, ..spot };
            let spot = footing.settle(spot, draught(length, main.height(length)));
            if lens.globe.is_some() {
                out.push(mark(animal, &spot, view.zoom));
            } else {
                out.extend(ripples(&spot, length, coat.offset));
                if plight.conduct == Some(Conduct::CarryingFood) {
                    out.push(traces::meat(&spot, animal.heading, length, motion.cycles));
                }
            }
            let bodies = look.bodies(animal.sex, animal.growth).flat_map(|(body, alpha)| {
                body.coats(&coat, year_phase).map(move |(body, share)| (body, alpha * share))
            });
            for (body, alpha) in bodies {
                for ((pose, cycles), share) in poses.into_iter().zip(shares).filter(|(_, share)| *share > 0.0)
                {
                    let cell = *body.cell(pose, cycles, motion.facing + spot.turn);
                    let sprite = body.sprite(Role::Animal, &coat, &spot, length, cell);
                    if sprite.bounds().overlaps(view.rect) {
                        let id = if gone { 0 } else { sprite.id };
                        let (depth, exposure) = (sprite.depth + lift, motion.exposure);
                        out.push(Sprite { id, depth, exposure, ..sprite.faded(alpha * share) });
                        seen = true;
                    }
                }
            }
        }
        drawn += usize::from(seen && !gone);
    }
    drawn
}

pub(super) fn draw_carcasses(atlas: &Atlas, playback: &Showing, lens: &Lens, out: &mut Vec<Sprite>) {
    let looks = Look::of_each_species(atlas, playback.world());
    let carcasses = playback.carcasses().iter();
    for (carcass, spot) in carcasses.flat_map(|it| lens.spots(it.position).map(move |spot| (it, spot))) {
        let Some(Some(look)) = looks.get(usize::from(carcass.species)) else { continue };
        let Some((body, _)) = look.bodies(carcass.sex, carcass.growth).last() else { continue };
        let coat = Coat::of(playback.world(), carcass.id);
        let body = body.coat_at_death(&coat, playback.world(), carcass.died);
        let length = look.length(carcass.sex, carcass.growth) * coat.build;
        // The dead float.
        let spot = Footing::at(playback.world(), lens, carcass.position).settle(spot, length / 12.0);
        let facing = screen_turns(carcass.heading) + spot.turn;
        if lens.globe.is_none() {
            out.extend(traces::blood(carcass, &spot, length, playback.time(), coat.offset));
        }
        let mut add = |role, cell, alpha: f32| {
            if alpha > 0.0 {
                out.push(body.sprite(role, &coat, &spot, length, cell).faded(alpha));
            }
        };

        let [standing, fallen] = dissolve((playback.time() - carcass.died as f64) as f32 / FALL_TICKS);
        add(Role::Animal, *body.cell(Pose::Idle, 0.0, facing), standing);
        let alpha = fallen * (1.0 - ramp(0.85, 1.0, carcass.decay));
        match body.carcass() {
            Some(clip) => {
                let eaten = (1.0 - carcass.meat) * (clip.frames - 1) as f32;
                for (frame, share) in (eaten as u32..).zip(dissolve(ramp(0.4, 0.6, eaten.fract()))) {
                    add(Role::Flat, *clip.cell(body.direction(facing), frame), alpha * share);
                }
            }
            None => add(Role::Flat, *body.cell(Pose::Rest, 0.0, facing), alpha),
        }
    }
}
