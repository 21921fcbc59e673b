//! The minimap as Godot's bytes.

use crate::records::{Record, WealdDensity, dictionary};
use crate::world::WealdWorld;
use godot::prelude::*;
use weald_render::minimap::Minimap;

/// Paints the whole of a [WealdWorld] small, turned as the viewer turns it.
///
/// [method paint_land] and [method paint_animals] return the bytes of an RGBA8 [Image] that is `width` pixels wide and half as high. They return none unless the world has started and `width` is even and from 2 to [constant WIDEST].
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct WealdMinimap;

#[godot_api]
impl WealdMinimap {
    /// The widest picture, in pixels.
    #[constant]
    const WIDEST: i64 = Minimap::WIDEST as i64;

    /// The ground and its relief. Paint it again when [method WealdWorld.get_land_revision] changes.
    #[func]
    fn paint_land(world: Option<Gd<WealdWorld>>, width: i64) -> PackedByteArray {
        paint(world, width, |world, width| Some(Minimap::of_land(world.session.scene()?, width)))
    }

    /// A dot for each animal, with alpha premultiplied. `colours` has one for each of [method WealdWorld.read_species].
    #[func]
    fn paint_animals(
        world: Option<Gd<WealdWorld>>,
        width: i64,
        colours: PackedColorArray,
    ) -> PackedByteArray {
        let colours: Vec<_> =
            colours.as_slice().iter().map(|ink| [ink.r8(), ink.g8(), ink.b8(), 255]).collect();
        paint(world, width, |world, width| {
            Some(Minimap::of_animals(world.session.showing()?, width, &colours))
        })
    }

    /// A world with tiers as images of one texel a patch. It is null for any other world, and for a server's until that has been watched from afar.
    #[func]
    fn read_density(world: Option<Gd<WealdWorld>>) -> Option<Gd<WealdDensity>> {
        density(world).map(Record::into_object)
    }

    /// [method read_density] as a dictionary, which is empty in place of null.
    #[func]
    fn paint_density(world: Option<Gd<WealdWorld>>) -> VarDictionary {
        dictionary(density(world))
    }
}

fn density(world: Option<Gd<WealdWorld>>) -> Option<WealdDensity> {
    world?.bind().session.scene()?.density().map(WealdDensity::of)
}

fn paint(
    world: Option<Gd<WealdWorld>>,
    width: i64,
    painter: impl Fn(&WealdWorld, usize) -> Option<Minimap>,
) -> PackedByteArray {
    let world = world.filter(|_| (2..=WealdMinimap::WIDEST).contains(&width) && width % 2 == 0);
    let map = world.and_then(|world| painter(&world.bind(), width as usize));
    map.map(|map| PackedByteArray::from(map.bytes())).unwrap_or_default()
}
