//! Staged tests.
mod behaviour;
mod crowds;
mod layers;
mod limits;
mod tiers;
