//! Asking "what if?": changes that start branches, and the ways to compare and share them.

use super::WealdWorld;
use crate::convert::{self, branch, problem};
use crate::records::{
    Record, WealdBranch, WealdComparison, WealdLink, WealdPace, WealdPreview, WealdReplay, WealdSeries,
    WealdSetting, objects,
};
use crate::what_if::WealdChange;
use godot::prelude::*;
use weald_session::Refusal;
use weald_session::history::Branch;
use weald_session::what_if::{Comparison, Link};

#[godot_api(secondary)]
impl WealdWorld {
    /// What a change would do at the next tick. It is tried on a copy of the world, so it costs about as much as a save.
    #[func]
    fn preview_change(&self, change: Gd<WealdChange>) -> Gd<WealdPreview> {
        let command = change.bind().to_command(&self.session);
        WealdPreview::of(command.and_then(|command| self.session.preview(command))).into_object()
    }

    /// Starts a branch called `name`, on which a change is made at the next tick. The branch that it leaves stays as it was. Returns `""`, or why it is refused.
    ///
    /// While [method can_extend_branch], it adds to the shown branch instead, if `extend` is true or no time has passed since that branch's last command.
    #[func]
    fn make_change(
        &mut self,
        change: Gd<WealdChange>,
        name: GString,
        #[opt(default = false)] extend: bool,
    ) -> GString {
        let command = change.bind().to_command(&self.session);
        problem(command.and_then(|command| self.session.intervene(&name.to_string(), command, extend)))
    }

    /// Whether it shows the present of a branch other than the trunk.
    #[func]
    fn can_extend_branch(&self) -> bool {
        self.session.can_extend_branch()
    }

    /// Every setting that [method change_settings] can change, with its description and its range.
    #[func]
    fn read_live_settings(&self) -> Array<Gd<WealdSetting>> {
        objects(
            self.session.scene().into_iter().flat_map(|world| world.settings().live()).map(WealdSetting::of),
        )
    }

    /// The trunk first, and every parent before its children.
    #[func]
    fn read_branches(&self) -> Array<Gd<WealdBranch>> {
        objects(
            self.session.history().into_iter().flat_map(|history| history.branches()).map(WealdBranch::of),
        )
    }

    /// The id of the branch that is shown.
    #[func]
    fn get_branch(&self) -> i64 {
        self.session.history().map_or(0, |history| history.current_branch().0.into())
    }

    /// [method seek], on any branch.
    #[func]
    fn seek_branch(&mut self, id: i64, tick: i64) -> GString {
        problem(convert::tick(tick).and_then(|tick| self.session.seek_on(branch(id), tick)))
    }

    /// Names a branch, in up to 40 characters. Returns `""`, or what is wrong.
    #[func]
    fn rename_branch(&mut self, id: i64, name: GString) -> GString {
        problem(self.session.rename_branch(branch(id), &name.to_string()))
    }

    /// Deletes a branch that is neither the trunk nor shown. Those that grew from it stay whole. Returns `""`, or what is wrong.
    #[func]
    fn delete_branch(&mut self, id: i64) -> GString {
        problem(self.session.delete_branch(branch(id)))
    }

    /// The changes that the branch `id` has had and the branch `other` has not, earliest first. With an `other` of -1 it gives them all.
    #[func]
    fn read_changes(&self, id: i64, other: i64) -> Array<Gd<WealdChange>> {
        let Some((world, ours)) = self.session.scene().zip(self.find_branch(id)) else { return Array::new() };
        let entries: Vec<_> = match self.find_branch(other) {
            Some(theirs) => ours.commands_unlike(&theirs).collect(),
            None => ours.log.iter().collect(),
        };
        // Orders and a player's moves come at every step, and would bury the changes.
        use weald_sim::Command::{Appear, Send, Steer, Vanish};
        let changes = (entries.into_iter())
            .filter(|entry| !matches!(entry.command, Steer(_) | Send { .. } | Appear(_) | Vanish { .. }));
        changes.map(|entry| Gd::from_object(WealdChange::of(world, entry))).collect()
    }

    /// [method read_record] for any branch, or null if there is no such branch.
    #[func]
    fn read_branch_record(
        &self,
        id: i64,
        from_tick: i64,
        to_tick: i64,
        most_points: i64,
    ) -> Option<Gd<WealdSeries>> {
        Some(self.series_of(self.find_branch(id)?.record, from_tick, to_tick, most_points)?.into_object())
    }

    /// How two branches differ, from when they parted up to [method get_tick]. It is null if either is missing.
    #[func]
    fn read_comparison(&self, first: i64, second: i64) -> Option<Gd<WealdComparison>> {
        let world = self.session.world()?;
        let comparison = Comparison::new([self.find_branch(first)?, self.find_branch(second)?], world);
        Some(WealdComparison::of(world, &comparison).into_object())
    }

    /// Makes this node show the branch `id` of another's world, at the moment that the other shows. Turn this node's processing off, and call this in every frame after the leader has played.
    ///
    /// What the branch lives through is added to the leader's history. The leader plays no faster than this node can follow within its [member frame_budget_ms].
    #[func]
    fn keep_beside(&mut self, mut leader: Gd<WealdWorld>, id: i64) -> Gd<WealdPace> {
        if leader.instance_id() == self.base().instance_id() {
            return WealdPace::of(Err(Refusal::new("a world cannot keep beside itself"))).into_object();
        }
        let budget = self.frame_budget();
        let pace = self.session.keep_beside(&mut leader.bind_mut().session, branch(id), budget);
        self.announce();
        WealdPace::of(pace).into_object()
    }

    /// The world with all its branches, for [method load_bytes]. With no branches it is the same as [method save_bytes].
    #[func]
    fn export_bytes(&self) -> PackedByteArray {
        PackedByteArray::from(self.session.export().unwrap_or_default())
    }

    /// The world and its branches as texts that fit in an address, for [method load_link].
    #[func]
    fn read_link(&self) -> Gd<WealdLink> {
        WealdLink::of(self.session.link()).into_object()
    }

    /// Founds the world of a [WealdLink], on the branch that was shown. Returns `""`, or what is wrong, in which case the world that was playing carries on.
    #[func]
    fn load_link(&mut self, code: GString, branches: GString) -> GString {
        let opened =
            Link { code: code.to_string(), branches: branches.to_string() }.open(self.history_budget());
        problem(opened.map(|(world, history)| {
            self.session.resume(world, history);
            self.announce();
        }))
    }

    /// A branch as a schedule file, and the command that repeats it. The names of the files begin with `stem`.
    #[func]
    fn read_replay(&mut self, id: i64, stem: GString) -> Gd<WealdReplay> {
        WealdReplay::of(self.session.replay(branch(id), &stem.to_string())).into_object()
    }

    /// Leaves the server of [method watch], and plays on with its world as this node's own. Returns `""`, or why it cannot.
    ///
    /// In frames mode it first has to ask the server for the whole world. Call it again until it succeeds, or until [member WealdConnection.fallback] says why it never will.
    #[func]
    fn take_private_copy(&mut self) -> GString {
        let outcome = self.session.take_private_copy(self.history_budget());
        self.announce();
        problem(outcome)
    }
}

impl WealdWorld {
    fn find_branch(&self, id: i64) -> Option<Branch<'_>> {
        self.session.history()?.find_branch(branch(id)).ok()
    }
}
