//! Staged tests.
pub(crate) mod behaviour;
mod crowds;
mod layers;
mod limits;
mod rates;
mod tiers;
