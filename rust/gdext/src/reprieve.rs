//! Lets a node outlive a `free()` that is called while it emits a signal.
//!
//! The binding aborts the process if an object is destroyed while one of its methods runs. So the node leaves
//! its parent at once, as any freed node does, and is destroyed at the end of the frame.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

#[derive(Default)]
pub struct Reprieve {
    /// The signals that are being emitted, one inside another.
    pub signals: u32,
    is_freed: bool,
}

impl Reprieve {
    /// A node that has been freed must do nothing more.
    pub fn is_freed(&self) -> bool {
        self.is_freed
    }

    /// Call it with each notification. If it says so, call [`put_off_freeing`].
    pub fn is_needed(&mut self, what: NodeNotification) -> bool {
        let is_needed = what == NodeNotification::PREDELETE && self.signals > 0;
        self.is_freed |= is_needed;
        is_needed
    }
}

pub fn put_off_freeing(node: &mut Gd<Node>) {
    node.cancel_free();
    node.queue_free();
}
