//! The playback's minimap as Godot's bytes.

use crate::world::WealdWorld;
use godot::prelude::*;
use weald_playback::minimap::Minimap;
use weald_playback::wilds::DensityMap;

/// Paints the whole of a [WealdWorld] as a small diamond.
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

    /// The ground, which never changes.
    #[func]
    fn paint_land(world: Option<Gd<WealdWorld>>, width: i64) -> PackedByteArray {
        paint(world, width, |world, width| Some(Minimap::of_land(world.scene()?, width)))
    }

    /// A dot for each animal, with alpha premultiplied. `colours` has one for each of [method WealdWorld.get_species].
    #[func]
    fn paint_animals(
        world: Option<Gd<WealdWorld>>,
        width: i64,
        colours: PackedColorArray,
    ) -> PackedByteArray {
        let colours: Vec<_> =
            colours.as_slice().iter().map(|ink| [ink.r8(), ink.g8(), ink.b8(), 255]).collect();
        paint(world, width, |world, width| Some(Minimap::of_animals(world.playback()?, width, &colours)))
    }

    /// A world with tiers as square images of one texel a patch, or an empty dictionary for any other, and for a server's until it has been watched from afar.
    ///
    /// `side` is their width. `land` is RGB8: the share of forest, fertility and standing grass. `species` has one entry for each of [method WealdWorld.get_species], with `shades`, which is R8, and `fullest`, the heads on a patch that a full texel stands for.
    #[func]
    fn paint_density(world: Option<Gd<WealdWorld>>) -> VarDictionary {
        let map = world.and_then(|world| world.bind().scene()?.density());
        let Some(map) = map else { return VarDictionary::new() };
        let species = map.heads.iter().map(|heads| {
            let (shades, fullest) = DensityMap::shades(heads);
            vdict! { "shades" => &PackedByteArray::from(shades), "fullest" => fullest }
        });
        vdict! {
            "side" => map.side,
            "land" => &PackedByteArray::from(map.land.as_flattened()),
            "species" => &species.collect::<Array<VarDictionary>>(),
        }
    }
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
