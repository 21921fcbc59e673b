//! The world's history: its record, its post-mortems, and seeking.

use super::observers::Observers;
use super::{Running, WealdWorld};
use crate::convert::{self, int, problem};
use crate::record;
use godot::prelude::*;
use weald_playback::history::{Journey, Record};
use weald_playback::{History, Scene};
use weald_sim::World;

pub(crate) struct Seeking {
    journey: Journey,
    observers: Observers,
}

#[godot_api(secondary)]
impl WealdWorld {
    /// Sets out for any tick, past or future. The work is spread over frames, in which the world that is shown stands still and no event is signalled; then come [signal world_changed] and [signal seek_finished]. Returns `""`, or why it cannot.
    ///
    /// The part of a world's life that it spent under older rules cannot be replayed: a seek into it lands on the nearest checkpoint.
    #[func]
    fn seek(&mut self, tick: i64) -> GString {
        problem(self.set_out(tick))
    }

    /// Ends a seek early. If it has gone beyond all that was known of the world it stops there; otherwise the world stays where it was.
    #[func]
    pub(super) fn cancel_seek(&mut self) {
        let Some(seeking) = self.running.as_mut().and_then(|running| running.seeking.take()) else { return };
        if seeking.journey.has_broken_ground() {
            self.land(seeking);
        }
        self.emit("seek_finished", &[false.to_variant()]);
    }

    /// The ticks of the seek that is under way: its `start`, the `tick` that it has reached and its `target`. Empty if there is none.
    #[func]
    fn get_seek(&self) -> VarDictionary {
        let journey = self.running.as_ref().and_then(|running| Some(&running.seeking.as_ref()?.journey));
        journey.map_or_else(VarDictionary::new, |journey| {
            vdict! {
                "start" => int(journey.start()),
                "tick" => int(journey.world().tick()),
                "target" => int(journey.target()),
            }
        })
    }

    /// The furthest tick that the world has reached. After a seek backward it is beyond [method get_tick].
    #[func]
    fn get_history_end(&self) -> i64 {
        self.past().map_or(0, |(_, history)| int(history.end()))
    }

    /// The monthly censuses from one tick to another, evenly thinned to about `most_points`, as packed arrays of equal length: `ticks`, `grass`, `weather` and `species`. That holds, by name: `count`, `packs`, `mean_hunger`, `mean_age_months`, `size`, `speed`, `wariness`, and totals since founding of `births`, `hunts`, `kills` and `deaths` (by cause).
    #[func]
    fn get_record(&self, from_tick: i64, to_tick: i64, most_points: i64) -> VarDictionary {
        let Some((world, censuses)) = self.record() else { return VarDictionary::new() };
        let [from, to, most] = [from_tick, to_tick, most_points].map(|value| value.max(0) as u64);
        let most = usize::try_from(most).unwrap_or(usize::MAX);
        record::columns(world, &censuses.sample(from, to, most))
    }

    /// Every monthly census, as the bytes of the CSV file that `weald run --census` writes.
    #[func]
    fn get_record_csv(&self) -> PackedByteArray {
        let csv = self.record().and_then(|(world, censuses)| censuses.to_csv(world.settings()).ok());
        PackedByteArray::from(csv.unwrap_or_default())
    }

    /// The notable events of the whole history, earliest first. Each has `tick`, `kind` (`extinction`, `crash`, `change`, `high`, `low` or `drought`), `species` (or `""`) and `text`.
    #[func]
    fn get_milestones(&self) -> Array<VarDictionary> {
        let Some((world, history)) = self.past() else { return Array::new() };
        let milestones = history.milestones(world.settings()).into_iter().map(|milestone| {
            vdict! {
                "tick" => int(milestone.tick),
                "kind" => milestone.kind.name(),
                "species" => milestone.species.map_or("", |species| convert::species_name(world, species)),
                "text" => milestone.text,
            }
        });
        milestones.collect()
    }

    /// Why each species that died out or crashed did so, earliest first, as `weald why` tells it. Each has `species`, `extinct`, `tick`, `headline`, `diagnosis`, `decline_tick` (when the decline began), `replay_tick` (where to watch from), `rows` (each a label, a figure before the decline and one during it) and `record` (as from [method get_record]).
    #[func]
    fn get_post_mortems(&self) -> Array<VarDictionary> {
        let Some((world, history)) = self.past() else { return Array::new() };
        history.reports(world.settings()).iter().map(|report| record::post_mortem(world, report)).collect()
    }
}

impl WealdWorld {
    pub(crate) fn past(&self) -> Option<(&World, &History)> {
        self.running.as_ref().map(|running| (running.playback.world(), &running.history))
    }

    fn record(&self) -> Option<(&dyn Scene, &Record)> {
        let relayed = self.relayed().map(|playback| playback.world().record());
        self.scene().zip(relayed.or_else(|| Some(self.past()?.1.record())))
    }

    pub(crate) fn history_budget(&self) -> usize {
        usize::try_from(self.history_megabytes.max(0).saturating_mul(1_000_000)).unwrap_or(usize::MAX)
    }

    fn set_out(&mut self, tick: i64) -> Result<(), String> {
        self.refuse_if_served()?;
        let tick = u64::try_from(tick).map_err(|_| format!("there is no tick {tick}"))?;
        let Running { playback, history, seeking, .. } = self.running.as_mut().ok_or(super::NOT_STARTED)?;
        let journey = history.seek(playback.world(), tick).map_err(|error| error.to_string())?;
        *seeking = Some(Seeking { observers: Observers::new(journey.world()), journey });
        Ok(())
    }

    /// Gives this frame to the seek that is under way. Returns whether there was one.
    pub(super) fn travel(&mut self) -> bool {
        let Some(Running { history, seeking: slot, .. }) = &mut self.running else { return false };
        let Some(Seeking { journey, observers }) = slot else { return false };
        let arrived =
            journey.work(history, journey.slice(), |world, events| observers.on_tick(world, events));
        if let Some(seeking) = slot.take_if(|_| arrived) {
            self.land(seeking);
            self.emit("seek_finished", &[true.to_variant()]);
        }
        true
    }

    fn land(&mut self, Seeking { journey, observers }: Seeking) {
        if let Some(Running { mut history, .. }) = self.running.take() {
            let world = journey.land(&mut history);
            self.show(world, history, observers);
        }
    }
}
