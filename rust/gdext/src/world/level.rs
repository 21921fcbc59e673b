//! A game's own land, and where the world lies in the game.

use super::WealdWorld;
use crate::convert::{problem, strings, vec2};
use godot::prelude::*;
use weald_session::Refusal;
use weald_sim::{Command, Cover, Land, LandError, Shape};

#[godot_api(secondary)]
impl WealdWorld {
    /// Gives [method start] a land of `dimensions` tiles, in place of [member size] and of the land that the seed would make. A [WealdLevel] calls it for a [TileMapLayer] or an [Image].
    ///
    /// `covers` lists the rows from the north, with a name for each tile as in [method get_cover]. `heights` does the same in tiles, or is empty for level land. With no dimensions, the seed makes the land again. Returns `""`, or what is wrong.
    #[func]
    fn set_land(
        &mut self,
        dimensions: Vector2i,
        covers: PackedStringArray,
        heights: PackedFloat32Array,
    ) -> GString {
        let land = || -> Result<Land, LandError> {
            let [columns, rows] = dimensions.to_array().map(|side| u32::try_from(side).unwrap_or(0));
            let covers = strings(&covers).iter().map(|name| name.parse()).collect::<Result<_, _>>()?;
            Land::new(columns, rows, covers, (!heights.is_empty()).then(|| heights.to_vec()))
        };
        problem((dimensions != Vector2i::ZERO).then(land).transpose().map(|land| self.land = land))
    }

    /// Covers some tiles with something else, such as `fence` for a shut gate or `road` for a bridge. Animals on them step aside. Each call works out the ways over the whole map again, so give it all the tiles at once. A command, like [method scare].
    #[func]
    fn change_land(&mut self, tiles: Array<Vector2i>, cover: GString) -> GString {
        let shape = Shape::Tiles(tiles.iter_shared().map(|tile| vec2(tile.to_vector2()) + 0.5).collect());
        let cover = cover.to_string().parse::<Cover>().map_err(Refusal::new);
        problem(cover.and_then(|cover| self.command(Command::Reshape { shape, cover }, 0)))
    }

    /// The point of the game at a position in tiles, by [member tile_transform].
    #[func]
    fn to_game(&self, position: Vector2) -> Vector2 {
        self.tile_transform * position
    }

    /// The position in tiles at a point of the game. It is `Vector2.INF` if [member tile_transform] gives tiles no area.
    #[func]
    pub(crate) fn to_tiles(&self, point: Vector2) -> Vector2 {
        let Transform2D { a, b, origin } = self.tile_transform;
        let (offset, area) = (point - origin, a.cross(b));
        if area == 0.0 { Vector2::INF } else { Vector2::new(offset.cross(b), a.cross(offset)) / area }
    }
}
