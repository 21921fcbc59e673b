//! What inherited traits are worth in a hunt, in a species with a `selection` table.
//! Nothing here touches a trait: they change only because some animals leave more young than others.

use crate::state::{Kind, Traits};

/// How much of the speed trait shows in running without the table. With all of it, the forest's prey evolves to
/// outrun its hunters, and hunters evolve to hang back and let others take the kicks.
const USUAL_RUNNING: f32 = 0.2;

/// Multiplies its speed at a run.
#[inline]
pub(super) fn running(kind: &Kind, traits: Traits) -> f32 {
    1.0 + kind.selection.as_ref().map_or(USUAL_RUNNING, |rules| rules.running) * (traits.speed - 1.0)
}

/// Multiplies the chance of a kill when it lunges, and divides it when it is lunged at.
pub(super) fn edge(kind: &Kind, Traits { size, speed, wariness }: Traits) -> f32 {
    kind.selection.as_ref().map_or(1.0, |rules| {
        libm::expf(
            rules.speed * (speed - 1.0) + rules.wariness * (wariness - 1.0) + rules.size * (size - 1.0),
        )
    })
}
