//! Real worlds, played and painted with made-up models whose frames can be told apart in the buffer.

mod animals;
mod atlas;
mod conditions;
mod hunts;
mod moult;
mod planet;
mod relief;
mod scene;
mod studio;
mod torus;
mod wilds;
