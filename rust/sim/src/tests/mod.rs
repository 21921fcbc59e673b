//! Staged tests.
mod behaviour;
mod crowds;
mod tiers;
