//! The rules. Each public function here is one step of the tick's list, in `world/tick.rs`, and its `&mut`
//! arguments are all that it changes. A `plan_` function only reads: it is that mechanism's part in deciding.

pub(crate) mod acting;
pub(crate) mod ageing;
pub(crate) mod births;
pub(crate) mod checkups;
pub(crate) mod courtship;
mod crossing;
pub(crate) mod death;
pub(crate) mod deciding;
pub(crate) mod defence;
pub(crate) mod disease;
pub(crate) mod feeding;
pub(crate) mod fertility;
pub(crate) mod fights;
pub(crate) mod foraging;
pub(crate) mod herds;
pub(crate) mod hunting;
pub(crate) mod inbreeding;
pub(crate) mod lichen;
pub(crate) mod lunging;
pub(crate) mod movement;
pub(crate) mod nursing;
pub(crate) mod orders;
pub(crate) mod packs;
pub(crate) mod plan;
mod remembering;
pub(crate) mod reshaping;
mod saplings;
mod selection;
pub(crate) mod separation;
pub(crate) mod snow;
pub(crate) mod steering;
pub(crate) mod sunlight;
pub(crate) mod teamwork;
pub(crate) mod territories;
pub(crate) mod trees;
pub(crate) mod winter;
