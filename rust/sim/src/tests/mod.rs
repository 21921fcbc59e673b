//! Staged tests.
mod behaviour;
mod tiers;
