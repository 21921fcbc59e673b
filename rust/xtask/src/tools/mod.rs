//! Finding or installing the programs that tasks need.

pub mod apt;
pub mod conda;
pub mod python;
