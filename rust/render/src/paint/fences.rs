//! A post on each tile of fence, with rails to its neighbours. The shader draws the timber.

use super::blend::cover_near;
use super::lens::Lens;
use super::projection::PIXELS_PER_HEIGHT;
use super::region::CHUNK;
use super::sprite::{Drawn, Sprite};
use weald_session::Scene;
use weald_session::for_render::Dice;
use weald_sim::{Cover, Vec2};

/// Heights in tiles, and widths in pixels of the picture.
const POST_HEIGHT: f32 = 0.7;
const RAIL_HEIGHTS: [f32; 3] = [0.17, 0.37, 0.57];
const POST_WIDTH: f32 = 9.0;
const RAIL_WIDTH: f32 = 5.5;
/// Where the shadow of something one tile up falls, in pixels. It is as the baked sprites have it.
const SHADOW: Vec2 = Vec2::new(62.0, -24.0);

type Step = (i32, i32);

const STEPS: [Step; 8] = [(1, 0), (0, 1), (1, 1), (-1, 1), (-1, 0), (0, -1), (-1, -1), (1, -1)];

pub(super) struct Post {
    position: Vec2,
    /// The posts that its rails go to. Of two neighbours, only the first in the map's order has the rails.
    rails: Vec<Vec2>,
    luck: f32,
}

pub(super) fn posts(scene: &dyn Scene, left: u32, top: u32) -> Vec<Post> {
    let (columns, rows) = scene.extent();
    let tiles =
        (top..rows.min(top + CHUNK)).flat_map(|y| (left..columns.min(left + CHUNK)).map(move |x| (x, y)));
    let post = |(x, y): (u32, u32)| {
        let tile = (x as i32, y as i32);
        let onward = links(scene, tile).filter(|step| STEPS[..4].contains(step));
        let rails = onward.map(|step| stand(scene, beside(tile, step))).collect();
        Post { position: stand(scene, tile), rails, luck: Dice::new(scene.land_seed(), x, y).roll() }
    };
    tiles.filter(|&(x, y)| scene.cover(x, y) == Cover::Fence).map(post).collect()
}

fn beside((x, y): Step, (dx, dy): Step) -> Step {
    (x + dx, y + dy)
}

fn is_fence(scene: &dyn Scene, (x, y): Step) -> bool {
    let (columns, rows) = scene.extent();
    let on_map = scene.settings().map.torus || (x as u32) < columns && (y as u32) < rows;
    on_map && cover_near(scene, x, y) == Cover::Fence
}

/// The steps to the neighbours that it joins. A corner is joined only if no side leads there.
fn links(scene: &dyn Scene, tile: Step) -> impl Iterator<Item = Step> {
    let has = move |step| is_fence(scene, beside(tile, step));
    STEPS
        .into_iter()
        .filter(move |&(dx, dy)| has((dx, dy)) && (dx * dy == 0 || !has((dx, 0)) && !has((0, dy))))
}

/// Where a tile's post stands. On a staircase of tiles it moves toward its neighbours, so that a slanting
/// fence runs straight. The corner of two straight runs stays sharp.
fn stand(scene: &dyn Scene, tile: Step) -> Vec2 {
    let as_vector = |(x, y): Step| Vec2::new(x as f32, y as f32);
    let runs_on = |(dx, dy): Step| (2..=3).all(|far| is_fence(scene, beside(tile, (dx * far, dy * far))));
    let pull = match links(scene, tile).collect::<Vec<_>>()[..] {
        [one, other] if !(runs_on(one) && runs_on(other)) => (as_vector(one) + as_vector(other)) / 4.0,
        _ => Vec2::ZERO,
    };
    as_vector(tile) + 0.5 + pull
}

pub(super) fn draw(posts: &[Post], lens: &Lens, out: &mut Vec<Sprite>) {
    // From afar a fence keeps a pixel's width, or it would flicker away.
    let least_width = 1.3 / lens.view.zoom;
    for post in posts {
        for spot in lens.spots(post.position) {
            let up = spot.lean.perp() * -PIXELS_PER_HEIGHT * spot.scale;
            let mut timber = |feet: [Vec2; 2], heights: [f32; 2], width: f32, depth: f32, luck: f32| {
                let width = (width * spot.scale).max(least_width);
                let ends = |rise: Vec2| [0, 1].map(|end| feet[end] + rise * heights[end]);
                let wood = Sprite::stroke(Drawn::Timber, &spot, ends(up), width);
                out.push(Sprite { depth, tint: Vec2::new(0.88 + 0.24 * luck.fract(), 0.0), ..wood });
                if lens.globe.is_none() {
                    out.push(Sprite::stroke(Drawn::Shadow, &spot, ends(SHADOW), width * 1.2));
                }
            };
            for &other in &post.rails {
                let Some(end) = lens.spot_beside(&spot, post.position, other) else { continue };
                for (nth, height) in (2..).zip(RAIL_HEIGHTS) {
                    let luck = post.luck * 7.3 * nth as f32;
                    let sag = (luck.fract() - 0.5) * 0.035;
                    let depth = spot.depth.min(end.depth) - 0.5;
                    timber([spot.foot, end.foot], [height + sag, height - sag], RAIL_WIDTH, depth, luck);
                }
            }
            let height = POST_HEIGHT * (0.95 + 0.12 * post.luck);
            timber([spot.foot; 2], [0.0, height], POST_WIDTH, spot.depth, post.luck * 0.5);
        }
    }
}
