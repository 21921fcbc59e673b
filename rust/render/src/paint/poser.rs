//! The animals alone, for a game that draws its own land and sorts them among its own things.

use super::animator::{Animator, Axes, Cycle, Pose};
use super::atlas::{Atlas, Cell};
use super::herd::plight;
use super::look::{Body, Coat, Look};
use super::projection::PIXELS_PER_TILE;
use std::f32::consts::TAU;
use weald_session::{Actor, Showing};
use weald_sim::{AnimalView, CarcassView, Id, Sex, SpeciesId, Vec2};

/// What an animal can be shown doing. New names go at the end.
pub const CLIPS: [&str; 9] = ["idle", "walk", "trot", "run", "eat", "drink", "rest", "lunge", "carcass"];
const CARCASS: usize = 8;
/// Where no model says, a newborn is this share of an adult's length.
const NEWBORN: f32 = 0.55;

/// One animal or carcass at the shown moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Posed {
    pub id: Id,
    pub species: SpeciesId,
    pub sex: Sex,
    pub position: Vec2,
    /// Its length as a share of an adult's, which is under 1 until it is grown.
    pub stature: f32,
    /// An index into [`CLIPS`].
    pub clip: usize,
    /// How far through that clip it is, from 0 to under 1. A carcass goes through its clip as it is eaten.
    pub phase: f32,
    /// On screen, in radians clockwise from the right. It holds still while the heading only wavers.
    pub facing: f32,
    /// `None` unless the atlas has the models of its species.
    pub cutout: Option<Cutout>,
}

/// One frame of an [`Atlas`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cutout {
    pub layer: u32,
    /// In pixels of that layer.
    pub corner: Vec2,
    pub size: Vec2,
    /// The ground under the body, from that corner.
    pub pivot: Vec2,
    /// The tiles of length that one of those pixels stands for.
    pub scale: f32,
}

/// Poses the animals of one playback. It remembers their gaits, so make a new one for another world or after a seek.
#[derive(Default)]
pub struct Poser {
    animator: Animator,
}

/// The names under which a set of pictures may have one of the [`CLIPS`], best first.
pub fn clips_for(clip: usize) -> &'static [&'static str] {
    Pose::ALL.get(clip).filter(|_| clip != CARCASS).map_or(&["carcass", "rest", "idle"], |pose| pose.clips())
}

impl Poser {
    /// `axes` are the steps on screen for a tile along x and along y. `actors` must be in the playback's order.
    pub fn pose(
        &mut self,
        playback: &Showing,
        actors: &[Actor],
        atlas: &Atlas,
        axes: [Vec2; 2],
    ) -> Vec<Posed> {
        let (scene, looks) = (playback.world(), Look::of_each_species(atlas, playback.world()));
        let year_phase = playback.ambience().year_phase;
        self.animator.axes = Axes::Given(axes);
        self.animator.begin(playback.time());
        let pose = |actor: &Actor| {
            let AnimalView { id, species, sex, position, growth, .. } = actor.view;
            let (coat, stature) = (Coat::of(scene, id), stature(growth));
            let model = model(&looks, species, sex, growth, coat.build_of(&actor.view));
            let cycle =
                |pose| model.map_or(usual_cycle(pose, stature), |(body, length)| body.cycle(pose, length));
            let state = (actor, plight(playback, &[], &actor.view));
            let motion =
                self.animator.animate(state, coat.offset, &scene.settings().map, cycle, |_, _| Vec2::ZERO);
            let (pose, cycles, facing) = (motion.pose, motion.cycles, motion.facing);
            let posed = Posed {
                id,
                species,
                sex,
                position,
                stature,
                // An animal at bay is shown by parts of a lunge.
                clip: (pose as usize).min(Pose::Lunge as usize),
                phase: pose.progress(cycles).min(1.0_f32.next_down()),
                facing: facing * TAU,
                cutout: None,
            };
            let model = model.map(|(body, length)| (body.main_coat(&coat, year_phase), length));
            (posed, model.map(|(body, length)| (body.cell(pose, cycles, facing), body.scale(length))))
        };
        // The cells are seldom in the cache. Read in a loop of their own, their waits overlap.
        let all: Vec<_> = actors.iter().map(pose).collect();
        all.into_iter().map(|(posed, cell)| Posed { cutout: cell.map(cut_out), ..posed }).collect()
    }

    pub fn pose_carcasses(playback: &Showing, atlas: &Atlas, axes: [Vec2; 2]) -> Vec<Posed> {
        let looks = Look::of_each_species(atlas, playback.world());
        let pose = |carcass: &CarcassView| {
            let CarcassView { id, species, sex, position, heading, growth, meat, died, .. } = *carcass;
            let (facing, phase) = (Axes::Given(axes).turns(heading), (1.0 - meat).min(1.0_f32.next_down()));
            let cell = |body: Body| match body.carcass() {
                Some(clip) => *clip.cell(body.direction(facing), (phase * clip.frames as f32) as u32),
                None => *body.cell(Pose::Rest, 0.0, facing),
            };
            let coat = Coat::of(playback.world(), id);
            let cutout = model(&looks, species, sex, growth, coat.build).map(|(body, length)| {
                cut_out((&cell(body.coat_at_death(&coat, playback.world(), died)), body.scale(length)))
            });
            let (stature, facing) = (stature(growth), facing * TAU);
            Posed { id, species, sex, position, stature, clip: CARCASS, phase, facing, cutout }
        };
        playback.carcasses().iter().map(pose).collect()
    }
}

fn stature(growth: f32) -> f32 {
    NEWBORN + (1.0 - NEWBORN) * growth
}

/// The body that shows an animal, and that animal's length.
fn model<'a>(
    looks: &[Option<Look<'a>>],
    species: SpeciesId,
    sex: Sex,
    growth: f32,
    build: f32,
) -> Option<(Body<'a>, f32)> {
    let look = looks.get(usize::from(species))?.as_ref()?;
    Some((look.bodies(sex, growth).last()?.0, look.length(sex, growth) * build))
}

fn cut_out((&Cell { layer, corner, size, pivot }, scale): (&Cell, f32)) -> Cutout {
    Cutout { layer, corner, size, pivot, scale: scale / PIXELS_PER_TILE }
}

/// About those of the deer and the wolf.
fn usual_cycle(pose: Pose, stature: f32) -> Cycle {
    match pose {
        Pose::Walk => Cycle::Tiles(0.5 * stature),
        Pose::Trot => Cycle::Tiles(0.75 * stature),
        Pose::Run => Cycle::Tiles(1.25 * stature),
        Pose::Idle | Pose::Rest => Cycle::Seconds(3.0),
        Pose::Eat | Pose::Drink => Cycle::Seconds(1.5),
        Pose::Lunge | Pose::Brace | Pose::Kick => Cycle::Seconds(0.6),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_clip_is_sought_under_its_own_name_first() {
        assert_eq!(std::array::from_fn(|clip| clips_for(clip)[0]), CLIPS);
    }
}
