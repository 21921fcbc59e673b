//! Where the things of the map appear: once on a bounded map, once in each lap of a torus that the view
//! reaches, or on the near side of the globe.

use super::projection::Rect;
use super::surface::Relief;
use super::{Globe, Horizon, TALLEST, View, to_picture};
use weald_session::Scene;
use weald_sim::Vec2;
use weald_sim::settings::Map;

/// A view that spans more laps of a torus than this is left empty beyond them.
const MOST_LAPS: i32 = 32;
/// At this zoom a deer is under twenty pixels long.
const DISTANT_ZOOM: f32 = 0.14;

/// One appearance of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub foot: Vec2,
    /// How near the viewer it is: the y that its foot would have on level ground.
    pub depth: f32,
    pub scale: f32,
    /// The cosine and sine of the angle, clockwise, by which whatever stands here leans.
    pub lean: Vec2,
    /// Added to a facing, in turns.
    pub turn: f32,
    pub alpha: f32,
    /// How far the ground falls for each pixel to the right.
    pub skew: f32,
    /// How many pixels of whatever stands here are under water.
    pub sunk: f32,
}

impl Spot {
    pub fn upright(foot: Vec2) -> Self {
        Self { foot, depth: foot.y, scale: 1.0, lean: Vec2::X, turn: 0.0, alpha: 1.0, skew: 0.0, sunk: 0.0 }
    }
}

pub(super) struct Lens<'a> {
    pub view: View,
    pub globe: Option<Globe>,
    /// `None` on level land.
    hills: Option<Relief<'a>>,
    /// The level ground that is lifted into `near`.
    ground: Rect,
    /// Anything whose foot is outside this is out of view.
    near: Rect,
    /// The shift of each copy of the map, in the picture.
    laps: Vec<Vec2>,
}

impl<'a> Lens<'a> {
    pub fn on_ground(scene: &'a dyn Scene, view: &View, horizon: Option<&Horizon>) -> Self {
        let map = &scene.settings().map;
        let (near, size) = (view.rect.grown(TALLEST), map.size as f32);
        let ground = horizon.map_or(near, |horizon| horizon.ground_of(near));
        let mut laps = vec![Vec2::ZERO];
        if map.torus {
            let [first, last] = ground.tiles().map(|tile| (tile / size).floor().as_ivec2());
            let span = |first: i32, last: i32| first..=last.min(first.saturating_add(MOST_LAPS));
            let whole = to_picture(Vec2::X * size) * 2.0;
            laps = span(first.y, last.y)
                .flat_map(|y| span(first.x, last.x).map(move |x| Vec2::new(x as f32, y as f32)))
                .map(|lap| to_picture(lap * size))
                .filter(|shift| Rect::around(*shift + Vec2::Y * whole.y / 2.0, whole).overlaps(ground))
                .collect();
        }
        Self { view: *view, globe: None, hills: horizon.map(|_| Relief::of(scene)), ground, near, laps }
    }

    pub fn on_globe(map: &Map, view: &View) -> Self {
        let globe = Some(Globe::new(map.size, view.rect.centre()));
        let near = view.rect.grown(TALLEST);
        Self { view: *view, globe, hills: None, ground: near, near, laps: vec![Vec2::ZERO] }
    }

    /// Whether animals are too small for their footing, their conduct or any motion but a gait to show.
    pub fn is_distant(&self) -> bool {
        self.view.zoom < DISTANT_ZOOM
    }

    pub fn has_hills(&self) -> bool {
        self.hills.is_some()
    }

    /// The lowest and the highest tile coordinates that may be seen. On a torus they are not wrapped.
    pub fn tiles(&self, map: &Map) -> [Vec2; 2] {
        if self.globe.is_some() { [Vec2::ZERO, Vec2::splat(map.size as f32)] } else { self.ground.tiles() }
    }

    pub fn spots(&self, position: Vec2) -> impl Iterator<Item = Spot> {
        let level = to_picture(position);
        let spots = self.laps.iter().filter_map(move |lap| match &self.globe {
            Some(globe) => globe.spot(position),
            None => self.ground.contains(level + *lap).then(|| self.lifted(level + *lap, position)),
        });
        spots.filter(|spot| self.near.contains(spot.foot))
    }

    /// Where a position appears in the same lap as the `spot` of one near it, whether or not that is in view.
    pub fn spot_beside(&self, spot: &Spot, of: Vec2, position: Vec2) -> Option<Spot> {
        let offset = to_picture(position - of);
        match &self.globe {
            // Neighbours on the map may be at opposite poles.
            Some(globe) => {
                globe.spot(position).filter(|it| it.foot.distance(spot.foot) < 3.0 * offset.length())
            }
            None => Some(self.lifted(spot.foot.with_y(spot.depth) + offset, position)),
        }
    }

    fn lifted(&self, level: Vec2, position: Vec2) -> Spot {
        let raised = self.hills.map_or(0.0, |hills| hills.lift(position));
        Spot { foot: level - Vec2::Y * raised, ..Spot::upright(level) }
    }

    /// Among hills it also lets through some positions that are a little out of view.
    pub fn sees(&self, position: Vec2) -> bool {
        match self.hills {
            Some(_) => self.laps.iter().any(|lap| self.ground.contains(to_picture(position) + *lap)),
            None => self.spots(position).next().is_some(),
        }
    }

    /// Whether anything may be seen of the square of tiles with this corner and side.
    pub fn sees_square(&self, corner: Vec2, side: f32) -> bool {
        let diamond = Rect::around(to_picture(corner + side / 2.0), to_picture(Vec2::X * side) * 2.0);
        let shifted = |lap: &Vec2| Rect { min: diamond.min + *lap, max: diamond.max + *lap };
        self.globe.is_some() || self.laps.iter().any(|lap| shifted(lap).overlaps(self.ground))
    }
}
