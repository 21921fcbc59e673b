//! One small staged scene for each behaviour, and a long watch over the whole forest.

mod breeding;
mod deer;
mod hunting;
mod land;
mod long_watch;
mod meals;
mod motion;
mod packs;
mod stage;
