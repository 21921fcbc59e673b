//! Worlds as places to learn in: a host sees what one species senses, and gives its animals their orders.
//!
//! ```
//! use weald_lab::learning::{Batch, Origin, Task};
//! use weald_sim::{Order, Settings};
//!
//! let task = Task::new(Origin::Founding(Settings::built_in("forest")?.into()), Some("deer"))?;
//! let mut batch = Batch::new(task, 1, 1, 1)?;
//! batch.reset(None)?;
//! let orders = vec![Order::named("ahead_walk"); batch.rows().count()];
//! assert_eq!(batch.step(&orders)?.fates.len(), orders.len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod episode;
mod task;

pub use batch::Batch;
pub use episode::{Episode, Fate, Outcome};
pub use task::{Origin, Task};
