//! Founding a world on a painted picture.

use super::WealdWorld;
use crate::convert::problem;
use crate::records::{Record, WealdPictureFile};
use godot::prelude::*;
use imagesize::ImageType;
use weald_raster::{USUAL_SIZE, painted_land};

#[godot_api(secondary)]
impl WealdWorld {
    /// As [method start], on the land that a picture shows: blue is water, dark green is forest, light green is meadow, yellow is bare ground and grey is rock. `pixels` are those of an RGBA8 [Image] of `dimensions`. The land keeps its proportions, and its longer side is [member size], or 128 if that is 0.
    #[func]
    fn start_on_picture(&mut self, pixels: PackedByteArray, dimensions: Vector2i) -> GString {
        let [width, height] = dimensions.to_array().map(|side| u32::try_from(side).unwrap_or(0));
        let size = if self.size == 0 { USUAL_SIZE } else { u32::try_from(self.size).unwrap_or(0) };
        let land = match painted_land(width, height, pixels.as_slice(), size) {
            Ok(land) => land,
            Err(error) => return GString::from(&error.to_string()),
        };
        problem(self.found_on(Some(&land)).map(|world| self.adopt(world)))
    }

    /// The kind and size of a picture, read from the head of its file, so that a huge one can be refused before it is decoded. It is null unless the file is a PNG, JPEG, WebP or BMP.
    #[func]
    fn probe_picture(file: PackedByteArray) -> Option<Gd<WealdPictureFile>> {
        let kind = match imagesize::image_type(file.as_slice()).ok()? {
            ImageType::Png => "png",
            ImageType::Jpeg => "jpeg",
            ImageType::Webp => "webp",
            ImageType::Bmp => "bmp",
            _ => return None,
        };
        let size = imagesize::blob_size(file.as_slice()).ok()?;
        let sides = [size.width, size.height].map(|side| i32::try_from(side).unwrap_or(i32::MAX));
        Some(WealdPictureFile::default().kind(kind).size(Vector2i::from_array(sides)).into_object())
    }
}
