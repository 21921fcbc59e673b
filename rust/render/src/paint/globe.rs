//! A torus wrapped on a sphere.
//!
//! Cut along its diagonal, a square torus is a strip twice as long as it is wide, lying along the rows of
//! the isometric picture. The strip goes once round the equator, and Mercator's projection carries its two
//! edges to the polar circles. So every tile is shown once, with its true shape and the way up that it has
//! on the ground. `globe.gdshaderinc` holds the inverse.

use super::lens::Spot;
use super::sprite::ramp;
use super::to_picture;
use std::f32::consts::{FRAC_PI_2, TAU};
use weald_sim::Vec2;

/// The side of the largest map that is shown as a globe, which needs all of its ground at once.
pub const LARGEST_GLOBE: u32 = 512;
/// What stands leans away from a point this many radii below the globe's middle.
const LEAN_FROM: f32 = 1.3;

/// The globe that touches the picture at the middle of a view, and has the picture's scale at its equator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Globe {
    centre: Vec2,
    /// The picture's shift for one lap of the map along x.
    lap: Vec2,
    longitude: f32,
    /// The cosine and sine of the latitude that faces the viewer.
    tilt: Vec2,
}

impl Globe {
    pub fn new(map_size: u32, centre: Vec2) -> Self {
        let lap = to_picture(Vec2::X * map_size as f32);
        let facing = mercator(lap, centre);
        Self { centre, lap, longitude: facing.x, tilt: latitude(facing.y) }
    }

    /// In pixels of the picture.
    pub fn radius(&self) -> f32 {
        2.0 * self.lap.x / TAU
    }

    /// The longitude and the latitude at the middle of the disc, in radians.
    pub fn facing(&self) -> Vec2 {
        Vec2::new(self.longitude, self.tilt.to_angle())
    }

    /// The point of the picture that shows a position in tiles, unless that is on the far side.
    pub fn show(&self, position: Vec2) -> Option<Vec2> {
        self.spot(position).map(|spot| spot.foot)
    }

    /// The position in tiles that a point of the picture shows, unless that is space or polar ice.
    pub fn tile_at(&self, point: Vec2) -> Option<Vec2> {
        let across = (point - self.centre) / self.radius();
        let toward = (1.0 - across.length_squared()).sqrt();
        let Vec2 { x: forward, y: north } = self.tilt.rotate(Vec2::new(toward, -across.y));
        let (longitude, height) = (self.longitude + across.x.atan2(forward), north.atanh());
        let point = Vec2::new(longitude, -height / 2.0) * self.radius() + Vec2::Y * self.lap.y;
        let size = super::to_tile(self.lap).x;
        (height.abs() <= FRAC_PI_2).then(|| super::to_tile(point).rem_euclid(Vec2::splat(size)))
    }

    pub(super) fn spot(&self, position: Vec2) -> Option<Spot> {
        let place = mercator(self.lap, to_picture(position));
        let (latitude, round) = (latitude(place.y), Vec2::from_angle(place.x - self.longitude));
        let untilt = Vec2::new(self.tilt.x, -self.tilt.y);
        let Vec2 { x: toward, y: up } = untilt.rotate(Vec2::new(latitude.x * round.x, latitude.y));
        (toward > 0.0).then(|| {
            let across = Vec2::new(latitude.x * round.y, -up);
            let lean = (across - Vec2::Y * LEAN_FROM).normalize().perp();
            let east = Vec2::new(round.x, -round.y * self.tilt.y);
            Spot {
                scale: latitude.x * (0.7 + 0.3 * toward),
                lean,
                turn: lean.angle_to(east) / TAU,
                alpha: ramp(0.0, 0.15, toward),
                ..Spot::upright(self.centre + across * self.radius())
            }
        })
    }
}

/// The longitude of a point of the picture, and its height on Mercator's chart: −π/2 to π/2, north up.
fn mercator(lap: Vec2, point: Vec2) -> Vec2 {
    let from_equator = point - Vec2::Y * lap.y;
    let on_strip = from_equator - (from_equator.y / lap.y).round() * lap;
    on_strip * Vec2::new(1.0, -2.0) * TAU / (2.0 * lap.x)
}

/// The cosine and sine of the latitude at a height on Mercator's chart.
fn latitude(height: f32) -> Vec2 {
    let grown = height.exp();
    Vec2::new(2.0 * grown, grown * grown - 1.0) / (grown * grown + 1.0)
}
