//! Turns the moment that a [`weald_session::Playback`] shows into pictures, with no engine.
//!
//! [`paint::Painter`] makes the buffers for an isometric picture or a globe, and [`minimap::Minimap`] paints
//! the whole map small.

pub mod minimap;
pub mod paint;
