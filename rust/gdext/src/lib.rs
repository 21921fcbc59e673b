//! Weald as a Godot extension. It converts types and holds no rule.
//!
//! A panic aborts the whole page on the web, so nothing here may panic on what a script passes in.

mod convert;
mod first_import;
mod game;
mod library;
mod minimap;
mod painter;
mod records;
mod renewed;
mod reprieve;
mod scenario;
mod surface;
mod teaching;
mod what_if;
mod world;

// The entry point is an `unsafe impl` by the binding's design.
#[allow(unsafe_code)]
mod entry {
    use godot::prelude::*;

    struct Weald;

    #[gdextension]
    unsafe impl ExtensionLibrary for Weald {
        fn on_stage_init(stage: InitStage) {
            if stage == InitStage::Editor {
                crate::first_import::wait_for_the_help();
            }
        }
    }
}
