//! The project's own commands, run as `cargo xtask COMMAND`. Each is a file under `tasks/`; the other
//! modules are the pieces that they share.

pub mod archive;
pub mod export;
pub mod files;
pub mod godot;
pub mod library;
pub mod paths;
pub mod process;
mod released;
pub mod tasks;
pub mod tools;

/// A mistake in what the user asked for, as opposed to a failure while doing it.
#[derive(Debug)]
pub struct BadInput(pub String);

impl BadInput {
    pub const CODE: u8 = 2;
}

impl std::fmt::Display for BadInput {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for BadInput {}
