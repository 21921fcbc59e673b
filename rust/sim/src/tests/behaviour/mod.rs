//! One small staged scene for each behaviour, and a long watch over whole worlds.

mod breeding;
mod deer;
mod disease;
mod food_web;
mod hunting;
mod inbreeding;
mod land;
mod lichen;
mod long_watch;
mod maps;
mod meals;
mod month_length;
mod motion;
mod neural;
mod orders;
mod pack_hunts;
mod packs;
mod planet_stage;
mod relief;
mod reshaping;
mod saplings;
mod selection;
mod snow;
pub(crate) mod stage;
mod trees;
mod wayfinding;
mod winter;
