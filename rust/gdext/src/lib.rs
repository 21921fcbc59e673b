//! Weald as a Godot extension. It converts types and holds no rule.
//!
//! A panic aborts the whole page on the web, so nothing here may panic on what a script passes in.

mod convert;
mod library;
mod minimap;
mod painter;
mod records;
mod scenario;
mod surface;
mod what_if;
mod world;

// The entry point is an `unsafe impl` by the binding's design.
#[allow(unsafe_code)]
mod entry {
    use godot::prelude::*;

    struct Weald;

    #[gdextension]
    unsafe impl ExtensionLibrary for Weald {}
}
