//! The nodes and resources that tie a world into someone's game. Those that need classes which the binding is
//! built without, such as `TileMapLayer`, are scripts in the addon's folder.

mod canvas;
pub mod guests;
mod presence;
mod settings;
mod zone;

pub use settings::WealdSettings;
