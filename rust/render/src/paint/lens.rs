//! Where the things of the map appear: once on a bounded map, once in each lap of a torus that the view
//! reaches, or on the near side of the globe.

use super::projection::Rect;
use super::{Globe, TALLEST, View, to_picture};
use weald_sim::Vec2;
use weald_sim::settings::Map;

/// A view that spans more laps of a torus than this is left empty beyond them.
const MOST_LAPS: i32 = 32;

/// One appearance of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub foot: Vec2,
    pub scale: f32,
    /// The cosine and sine of the angle, clockwise, by which whatever stands here leans.
    pub lean: Vec2,
    /// Added to a facing, in turns.
    pub turn: f32,
    pub alpha: f32,
}

pub(super) struct Lens {
    pub view: View,
    pub globe: Option<Globe>,
    /// Anything whose foot is outside this is out of view.
    near: Rect,
    /// The shift of each copy of the map, in the picture.
    laps: Vec<Vec2>,
}

impl Lens {
    pub fn on_ground(map: &Map, view: &View) -> Self {
        let (near, size) = (view.rect.grown(TALLEST), map.size as f32);
        let mut laps = vec![Vec2::ZERO];
        if map.torus {
            let [first, last] = near.tiles().map(|tile| (tile / size).floor().as_ivec2());
            let span = |first: i32, last: i32| first..=last.min(first.saturating_add(MOST_LAPS));
            let whole = to_picture(Vec2::X * size) * 2.0;
            laps = span(first.y, last.y)
                .flat_map(|y| span(first.x, last.x).map(move |x| Vec2::new(x as f32, y as f32)))
                .map(|lap| to_picture(lap * size))
                .filter(|shift| Rect::around(*shift + Vec2::Y * whole.y / 2.0, whole).overlaps(near))
                .collect();
        }
        Self { view: *view, globe: None, near, laps }
    }

    pub fn on_globe(map: &Map, view: &View) -> Self {
        let globe = Some(Globe::new(map.size, view.rect.centre()));
        Self { view: *view, globe, near: view.rect.grown(TALLEST), laps: vec![Vec2::ZERO] }
    }

    /// The lowest and the highest tile coordinates that may be seen. On a torus they are not wrapped.
    pub fn tiles(&self, map: &Map) -> [Vec2; 2] {
        if self.globe.is_some() { [Vec2::ZERO, Vec2::splat(map.size as f32)] } else { self.near.tiles() }
    }

    pub fn spots(&self, position: Vec2) -> impl Iterator<Item = Spot> {
        let foot = to_picture(position);
        let spots = self.laps.iter().filter_map(move |lap| match &self.globe {
            Some(globe) => globe.spot(position),
            None => Some(Spot { foot: foot + *lap, scale: 1.0, lean: Vec2::X, turn: 0.0, alpha: 1.0 }),
        });
        spots.filter(|spot| self.near.contains(spot.foot))
    }

    pub fn sees(&self, position: Vec2) -> bool {
        self.spots(position).next().is_some()
    }

    /// Whether anything may be seen of the square of tiles with this corner and side.
    pub fn sees_square(&self, corner: Vec2, side: f32) -> bool {
        let diamond = Rect::around(to_picture(corner + side / 2.0), to_picture(Vec2::X * side) * 2.0);
        let shifted = |lap: &Vec2| Rect { min: diamond.min + *lap, max: diamond.max + *lap };
        self.globe.is_some() || self.laps.iter().any(|lap| shifted(lap).overlaps(self.near))
    }
}
