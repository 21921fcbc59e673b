//! In a tiered world animals come and go in plain sight: a patch folds or is rebuilt, or a record's count
//! changes. They fade instead of blinking.

use super::View;
use super::lens::Lens;
use weald_session::for_render::order;
use weald_session::wilds::StandIn;
use weald_session::{Actor, Showing};

const FADE_TICKS: f64 = 12.0;

/// An animal to draw.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    pub actor: Actor,
    pub alpha: f32,
    /// It is no longer there, and cannot be picked.
    pub gone: bool,
}

impl Figure {
    pub fn solid(actor: Actor) -> Self {
        Self { actor, alpha: 1.0, gone: false }
    }
}

#[derive(Default)]
pub(super) struct Fades {
    figures: Vec<Figure>,
    /// The time and the view of those.
    last: Option<(f64, View)>,
}

impl Fades {
    /// Takes all that `lens` sees, and adds those who have just gone. They come by species and then by id.
    pub fn blend(&mut self, mut actors: Vec<Actor>, playback: &Showing, lens: &Lens) -> &[Figure] {
        actors.sort_by_key(|actor| order(&actor.view));
        let last = self.last.replace((playback.time(), lens.view));
        let (then, old_view) = last.unwrap_or((playback.time(), lens.view));
        let step = ((playback.time() - then) / FADE_TICKS) as f32;
        let is_in =
            |view: View, actor: &Actor| lens.spots(actor.view.position).any(|it| view.rect.contains(it.foot));
        let leave = |figure: Figure| {
            let lingers = figure.alpha > step && is_in(lens.view, &figure.actor);
            let fading = Figure { alpha: figure.alpha - step, gone: true, ..figure };
            (lingers && playback.carcass(figure.actor.view.id).is_none()).then_some(fading)
        };

        let mut old =
            std::mem::replace(&mut self.figures, Vec::with_capacity(actors.len())).into_iter().peekable();
        for actor in actors {
            let key = order(&actor.view);
            while let Some(passed) = old.next_if(|figure| order(&figure.actor.view) < key) {
                self.figures.extend(leave(passed));
            }
            let alpha = match old.next_if(|figure| order(&figure.actor.view) == key) {
                Some(figure) if has_moved_herd(&figure.actor, &actor) => step,
                Some(figure) => figure.alpha + step,
                None if step > 0.0 && is_in(old_view, &actor) => step,
                // The camera has only now come to it.
                None => 1.0,
            };
            self.figures.push(Figure { actor, alpha: alpha.min(1.0), gone: false });
        }
        self.figures.extend(old.filter_map(leave));
        &self.figures
    }
}

/// A young stand-in takes another mother when its record's count of the grown changes.
fn has_moved_herd(before: &Actor, now: &Actor) -> bool {
    now.view.id >= StandIn::FIRST_ID && before.view.position.distance(now.view.position) > 1.5
}
