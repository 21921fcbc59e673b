//! The world's history: its record, its post-mortems, and seeking.

use super::WealdWorld;
use crate::convert::{self, int, problem};
use crate::records::{
    Record, WealdMilestone, WealdPostMortem, WealdSeek, WealdSeries, dictionaries, dictionary, objects,
};
use godot::prelude::*;
use weald_session::history;

#[godot_api(secondary)]
impl WealdWorld {
    /// Sets out for any tick, past or future. The work is spread over frames, in which the world that is shown stands still and no event is signalled; then come [signal world_changed] and [signal seek_finished]. Returns `""`, or why it cannot.
    ///
    /// The part of a world's life that it spent under older rules cannot be replayed: a seek into it lands on the nearest checkpoint. A seek also ends early at [signal limit_passed].
    #[func]
    fn seek(&mut self, tick: i64) -> GString {
        problem(convert::tick(tick).and_then(|tick| self.session.seek(tick)))
    }

    /// Ends a seek early. If it has gone beyond all that was known of the world it stops there; otherwise the world stays where it was.
    #[func]
    fn cancel_seek(&mut self) {
        self.session.cancel_seek();
        self.announce();
    }

    /// The seek that is under way, or null.
    #[func]
    fn read_seek(&self) -> Option<Gd<WealdSeek>> {
        self.seek_under_way().map(Record::into_object)
    }

    /// [method read_seek] as a dictionary, which is empty in place of null.
    #[func]
    fn get_seek(&self) -> VarDictionary {
        dictionary(self.seek_under_way())
    }

    /// The furthest tick that the world has reached. After a seek backward it is beyond [method get_tick].
    #[func]
    fn get_history_end(&self) -> i64 {
        self.session.history().map_or(0, |history| int(history.end()))
    }

    /// The monthly censuses from one tick to another, evenly thinned to about `most_points`.
    #[func]
    fn read_record(&self, from_tick: i64, to_tick: i64, most_points: i64) -> Option<Gd<WealdSeries>> {
        self.series(from_tick, to_tick, most_points).map(Record::into_object)
    }

    /// [method read_record] as a dictionary, which is empty in place of null. Its `species` is a dictionary by name.
    #[func]
    fn get_record(&self, from_tick: i64, to_tick: i64, most_points: i64) -> VarDictionary {
        dictionary(self.series(from_tick, to_tick, most_points))
    }

    /// Every monthly census, as the bytes of the CSV file that `weald run --census` writes.
    #[func]
    fn get_record_csv(&self) -> PackedByteArray {
        let record = self.session.scene().zip(self.session.record());
        let csv = record.and_then(|(world, record)| record.to_csv(world.settings()).ok());
        PackedByteArray::from(csv.unwrap_or_default())
    }

    /// The notable events of the whole history, earliest first.
    #[func]
    fn read_milestones(&self) -> Array<Gd<WealdMilestone>> {
        objects(self.milestones())
    }

    /// [method read_milestones] as dictionaries.
    #[func]
    fn get_milestones(&self) -> Array<VarDictionary> {
        dictionaries(self.milestones())
    }

    /// Why each species that died out or crashed did so, earliest first.
    #[func]
    fn read_post_mortems(&self) -> Array<Gd<WealdPostMortem>> {
        objects(self.post_mortems())
    }

    /// [method read_post_mortems] as dictionaries.
    #[func]
    fn get_post_mortems(&self) -> Array<VarDictionary> {
        dictionaries(self.post_mortems())
    }
}

impl WealdWorld {
    fn seek_under_way(&self) -> Option<WealdSeek> {
        self.session.journey().map(WealdSeek::of)
    }

    fn series(&self, from_tick: i64, to_tick: i64, most_points: i64) -> Option<WealdSeries> {
        self.series_of(self.session.record()?, from_tick, to_tick, most_points)
    }

    pub(super) fn series_of(
        &self,
        record: &history::Record,
        from_tick: i64,
        to_tick: i64,
        most_points: i64,
    ) -> Option<WealdSeries> {
        let [from, to, most] = [from_tick, to_tick, most_points].map(|value| value.max(0) as u64);
        let most = usize::try_from(most).unwrap_or(usize::MAX);
        let scene = self.session.scene()?;
        let censuses = record.sample_with_tempo(from, to, most, scene.settings().tempo());
        Some(WealdSeries::of(scene, &censuses).with_ecology(record))
    }

    fn milestones(&self) -> Vec<WealdMilestone> {
        let Some((world, history)) = self.session.scene().zip(self.session.history()) else {
            return Vec::new();
        };
        history
            .milestones(world.settings())
            .iter()
            .map(|milestone| WealdMilestone::of(world, milestone))
            .collect()
    }

    fn post_mortems(&self) -> Vec<WealdPostMortem> {
        let Some((world, history)) = self.session.scene().zip(self.session.history()) else {
            return Vec::new();
        };
        history.reports(world.settings()).iter().map(|report| WealdPostMortem::of(world, report)).collect()
    }
}
