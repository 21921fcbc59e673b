//! Branches, what makes them, and how they differ.

use super::{objects, record};
use crate::convert::{int, problem, species_name, vector};
use godot::prelude::*;
use weald_session::history::Branch;
use weald_session::what_if::{Comparison, Difference, Link, Preview, Replay, Trials};
use weald_session::{Abreast, Refusal, Scene};
use weald_sim::SpeciesId;
use weald_sim::settings::LiveSetting;

record! {
    /// One course of a world, from [method WealdWorld.read_branches].
    WealdBranch {
        /// The trunk's is 0.
        id: i64,
        /// It is empty until someone gives one.
        name: GString,
        /// The id of the branch that it grew from, or -1 for the trunk.
        parent: i64,
        /// The last tick that it has in common with its parent.
        forked_at: i64,
        /// The furthest tick that it has reached.
        end: i64,
        /// Whether it is the trunk, and has never been given a command.
        untouched: bool,
        /// How many commands it has been given since the founding.
        commands: i64,
    }
}

impl WealdBranch {
    pub fn of(branch: Branch) -> Self {
        Self::default()
            .id(branch.id.0)
            .name(branch.name)
            .parent(branch.parent.map_or(-1, |parent| i64::from(parent.0)))
            .forked_at(int(branch.forked_at))
            .end(int(branch.end))
            .untouched(branch.is_untouched)
            .commands(int(branch.log.len() as u64))
    }
}

record! {
    /// What a [WealdChange] would do, from [method WealdWorld.preview_change].
    WealdPreview {
        /// Why the world would refuse it, or `""`.
        problem: GString,
        /// How many animals, tiles or settings it would touch.
        count: i64,
        /// Where the animals are that it would take or scare, or where those that it adds would be.
        animals: PackedVector2Array,
        /// The corner of each tile whose ground it would change.
        tiles: PackedVector2Array,
    }
}

impl WealdPreview {
    pub fn of(outcome: Result<Preview, Refusal>) -> Self {
        let record = Self::default().problem(problem(outcome.as_ref()));
        let Ok(Preview { count, animals, tiles, .. }) = outcome else { return record };
        let tiles = tiles.into_iter().map(|(x, y)| Vector2::new(x as f32, y as f32));
        record
            .count(int(count))
            .animals(animals.into_iter().map(vector).collect::<PackedVector2Array>())
            .tiles(tiles.collect::<PackedVector2Array>())
    }
}

record! {
    /// A setting that a living world can change, from [method WealdWorld.read_live_settings].
    WealdSetting {
        /// Its dotted path.
        key: GString,
        /// What it means, in English.
        description: GString,
        /// As a world file has it. An optional table is on one line, or `false` while it is left out.
        value: GString,
        /// Whether it is a number, and so has a [member least] and a [member most].
        numeric: bool,
        /// Whether it is a number that takes no fraction.
        whole: bool,
        /// Its least value.
        least: f64,
        /// Its greatest value.
        most: f64,
        /// For a switch or an optional table, a value that turns it the other way. Otherwise `""`.
        opposite: GString,
    }
}

impl WealdSetting {
    pub fn of(setting: LiveSetting) -> Self {
        let (least, most) = setting.range.unwrap_or_default();
        Self::default()
            .key(&setting.key)
            .description(setting.description)
            .value(&setting.value)
            .numeric(setting.range.is_some())
            .whole(setting.is_whole)
            .least(least)
            .most(most)
            .opposite(&setting.opposite.unwrap_or_default())
    }
}

record! {
    /// How two branches differ up to the shown tick, from [method WealdWorld.read_comparison].
    WealdComparison {
        /// The last tick that they have in common, or -1 if they have had the same commands.
        parted_at: i64,
        /// The monthly censuses since then that both have.
        months: i64,
        /// One for each species, the largest difference first.
        differences: Array<Gd<WealdDifference>>,
    }
}

record! {
    /// One species in a [WealdComparison].
    WealdDifference {
        /// Its name.
        species: GString,
        /// Its mean head count on each branch since they parted. In the first month it is the latest count.
        means: PackedFloat64Array,
        /// Its head count at the latest census of each.
        latest: PackedInt64Array,
        /// Whether it lives on only one branch, or its means are 5% apart.
        notable: bool,
    }
}

impl WealdComparison {
    pub fn of(world: &dyn Scene, comparison: &Comparison) -> Self {
        let difference = |difference: &Difference| {
            WealdDifference::default()
                .species(species_name(world, difference.species))
                .means(difference.means)
                .latest(difference.latest.map(i64::from))
                .notable(difference.is_notable())
        };
        Self::default()
            .parted_at(comparison.parted_at.map_or(-1, int))
            .months(int(comparison.months as u64))
            .differences(objects(comparison.differences.iter().map(difference)))
    }
}

record! {
    /// What trials say of one species, from [method WealdReruns.read_effects].
    WealdEffect {
        /// Its name.
        species: GString,
        /// Its mean head count on each branch, over all months and trials.
        means: PackedFloat64Array,
        /// Whether there have been enough trials for a [member low] and a [member high].
        bounded: bool,
        /// The least by which the second mean truly exceeds the first. With 95% confidence the limits hold for every species and after every trial at once.
        low: f64,
        /// The most by which it does.
        high: f64,
        /// Whether those limits rule out luck alone.
        clear: bool,
        /// On each branch, the trials that ended with none alive.
        extinctions: PackedInt64Array,
        /// For each of [method WealdReruns.get_ticks], the head counts between which the middle 80% of the trials lay on the first branch.
        first_band: PackedVector2Array,
        /// The same on the second.
        second_band: PackedVector2Array,
    }
}

impl WealdEffect {
    pub fn of(trials: &Trials, species: SpeciesId, name: &str) -> Self {
        let effect = trials.effect(species);
        let (low, high) = effect.interval.unwrap_or_default();
        let edges = |(low, high): (f64, f64)| Vector2::new(low as f32, high as f32);
        let band = |side| trials.band(side, species).into_iter().map(edges).collect::<PackedVector2Array>();
        Self::default()
            .species(name)
            .means(effect.means)
            .bounded(effect.interval.is_some())
            .low(low)
            .high(high)
            .clear(effect.is_clear())
            .extinctions(effect.extinctions.map(|trials| int(trials as u64)))
            .first_band(band(0))
            .second_band(band(1))
    }
}

record! {
    /// How a world keeps up with another, from [method WealdWorld.keep_beside].
    WealdPace {
        /// Why it cannot, or `""`.
        problem: GString,
        /// Whether the two show the same moment.
        abreast: bool,
        /// While it is catching up, the share of the way that it has come.
        progress: f64,
    }
}

impl WealdPace {
    pub fn of(outcome: Result<Abreast, Refusal>) -> Self {
        let progress = if let Ok(Abreast::CatchingUp(share)) = outcome { share } else { 0.0 };
        Self::default().abreast(outcome == Ok(Abreast::Yes)).progress(progress).problem(problem(outcome))
    }
}

record! {
    /// A world and its branches as short texts, from [method WealdWorld.read_link].
    WealdLink {
        /// Why the world has no link, or `""`.
        problem: GString,
        /// The code of its founding.
        code: GString,
        /// Its branches, in at most 1,800 characters that need no escaping in an address.
        branches: GString,
    }
}

impl WealdLink {
    pub fn of(outcome: Result<Link, Refusal>) -> Self {
        match outcome {
            Ok(link) => Self::default().code(&link.code).branches(&link.branches),
            refused => Self::default().problem(problem(refused)),
        }
    }
}

record! {
    /// A branch as files for the command line, from [method WealdWorld.read_replay].
    WealdReplay {
        /// Why there are none, or `""`.
        problem: GString,
        /// The bytes of each file, by its name. The schedule is first, and a world that has no code adds a file to start from.
        files: VarDictionary,
        /// The `weald run` command that repeats the branch exactly, in the folder of those files.
        command: GString,
    }
}

impl WealdReplay {
    pub fn of(outcome: Result<Replay, Refusal>) -> Self {
        let record = Self::default().problem(problem(outcome.as_ref()));
        let Ok(replay) = outcome else { return record };
        let mut files = VarDictionary::new();
        for (name, bytes) in replay.files {
            files.set(name.as_str(), &PackedByteArray::from(bytes).to_variant());
        }
        record.files(files).command(&replay.command)
    }
}
