//! Staged tests.
mod behaviour;
