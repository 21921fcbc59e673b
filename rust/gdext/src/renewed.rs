//! Painters and posers remember gaits and ground, which mean nothing in another world or after a seek.

use weald_session::Session;

/// A value that is made anew whenever a session's generation changes.
#[derive(Default)]
pub struct Renewed<T> {
    generation: u64,
    value: T,
}

impl<T: Default> Renewed<T> {
    /// The value for what the session shows now.
    pub fn of(&mut self, session: &Session) -> &mut T {
        if self.generation != session.generation() {
            *self = Self { generation: session.generation(), value: T::default() };
        }
        &mut self.value
    }

    /// The value as it was last used.
    pub fn last(&self) -> &T {
        &self.value
    }
}
