//! Staged tests.
pub(crate) mod behaviour;
mod crowds;
mod layers;
mod limits;
mod tiers;
