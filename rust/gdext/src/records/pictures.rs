//! Buffers and images for drawing.

use super::{objects, record};
use godot::prelude::*;
use weald_render::paint::{Atlas, LAYER_SIZE};
use weald_session::wilds::DensityMap;

record! {
    /// One frame's buffers, from [method WealdPainter.paint_picture].
    WealdPicture {
        /// The buffer of a 2D [MultiMesh] of unit squares with colours and custom data, back to front. The colour holds role × 64 + layer, brightness, warmth and alpha, and the custom data holds the frame's rectangle on its layer. The transform's two spare numbers hold the y that its foot would have if hills were level, and the share of it that is under water. Role 10 is the outline of its frame. Roles 7 to 9 and 11 to 13 have no frame: they are a fence's timber, its shadow, ripples, a den, a piece of meat, and blood.
        sprites: PackedFloat32Array,
        /// How many of the sprites are animals, with the stand-ins for a tiered world's far records.
        animals: i64,
        /// How far from its place the animal in focus is drawn, in tiles, as it steps round a trunk.
        focus_aside: Vector2,
        /// The time of day. It follows the calendar, but holds still at speeds where it would flash.
        day_phase: f64,
        /// The time of year, which holds still in the same way.
        year_phase: f64,
        /// The tiles that [member land] and [member grass] cover. On a torus it carries on across the seam.
        region: Rect2i,
        /// For a globe, the longitude and latitude that face the viewer, and its radius in the picture. Otherwise it is zero.
        globe: Vector3,
        /// An RGBA8 image at [constant WealdPainter.LAND_TEXELS_PER_TILE], which holds the distance to the shore from −2 to 2 tiles, forest, dirt, and the distance to rock. It is empty unless it has changed.
        land: PackedByteArray,
        /// An R8 image at one texel a tile. It is empty unless it has changed.
        grass: PackedByteArray,
        /// An RG8 image at one texel a tile, of how much of it snow hides and of its lichen. It is empty unless it has changed.
        mantle: PackedByteArray,
        /// Whether the world's rules have snow, so that [member mantle] says where it lies. Otherwise it goes by the season.
        has_snowpack: bool,
        /// Three more images like [member land], which come with it if the land is generated, imported or reshaped. The first holds road, marsh, nearness to the sea, and land outside the data. The second holds the root of the water's depth (up to 4 tiles), its current along x and y, and shallows. The third holds the root of the slope along x and y (up to 4), the shadow of hills, and height over the surroundings. Where a value has a sign, 128 stands for 0.
        layers: Array<PackedByteArray>,
        /// An RGBA8 image of what hills hide. Each texel stands for a point of level ground. Its red and green are the high and low byte of how far above that point the highest ground between it and the viewer is drawn, within [method WealdSurface.get_lifts]. Blue and alpha are the same for the next column. It is empty on level land, and unless it has changed.
        horizon: PackedByteArray,
        /// The width of [member horizon].
        horizon_columns: i64,
        /// The point of the picture that its first texel stands for, and the step to the next.
        horizon_grid: Vector4,
    }
}

record! {
    /// What the head of a picture's file says, from [method WealdWorld.probe_picture].
    WealdPictureFile {
        /// `png`, `jpeg`, `webp` or `bmp`.
        kind: GString,
        /// In pixels.
        size: Vector2i,
    }
}

record! {
    /// Where sprites go on a texture array, from [method WealdPainter.lay_out_models]. If the manifests are faulty it has only an [member error].
    WealdAtlasLayout {
        /// What is wrong with the manifests, or `""`.
        error: GString,
        /// How many layers the array needs.
        layers: i64,
        /// The size of each, in pixels.
        layer_size: Vector2i,
        /// The files that the manifests name.
        pages: PackedStringArray,
        /// Eight numbers for each rectangle to copy: its page, x, y, width and height, and then its layer, x and y.
        blits: PackedInt32Array,
    }
}

impl WealdAtlasLayout {
    /// Replaces an atlas with one of these manifests, unless they are faulty.
    pub fn lay_out(manifests: &VarDictionary, atlas: &mut Atlas) -> Self {
        let texts: Vec<_> =
            manifests.iter_shared().map(|(name, text)| (name.to_string(), text.to_string())).collect();
        match Atlas::new(texts.iter().map(|(name, text)| (name.as_str(), text.as_str()))) {
            Ok(new) => *atlas = new,
            Err(error) => return Self::default().error(&error.to_string()),
        }
        Self::of(atlas)
    }

    fn of(atlas: &Atlas) -> Self {
        let blits = atlas.blits.iter().flat_map(|blit| {
            let ([x, y], [width, height]) = (blit.from, blit.size);
            [blit.page, x, y, width, height, blit.layer, blit.to[0], blit.to[1]].map(|number| number as i32)
        });
        Self::default()
            .layers(atlas.layers)
            .layer_size(Vector2i::new(LAYER_SIZE as i32, atlas.layer_height as i32))
            .pages(atlas.pages.iter().map(GString::from).collect::<PackedStringArray>())
            .blits(blits.collect::<Vec<_>>())
    }
}

record! {
    /// A world with tiers as square images of one texel a patch, from [method WealdMinimap.read_density].
    WealdDensity {
        /// The width of the images.
        side: i64,
        /// An RGB8 image of the share of forest, the fertility and the standing grass.
        land: PackedByteArray,
        /// In the order of [method WealdWorld.read_species].
        species: Array<Gd<WealdSpeciesDensity>>,
    }
}

record! {
    /// One species in a [WealdDensity].
    WealdSpeciesDensity {
        /// An R8 image of how crowded each patch is.
        shades: PackedByteArray,
        /// The heads on a patch that a full texel stands for.
        fullest: i64,
    }
}

impl WealdDensity {
    pub fn of(map: DensityMap) -> Self {
        let species = map.heads.iter().map(|heads| {
            let (shades, fullest) = DensityMap::shades(heads);
            WealdSpeciesDensity::default().shades(shades).fullest(fullest)
        });
        Self::default().side(map.side).land(map.land.as_flattened()).species(objects(species))
    }
}
