//! Staged tests.
