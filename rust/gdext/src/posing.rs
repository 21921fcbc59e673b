//! A [`Poser`] remembers gaits, which mean nothing in another world or after a seek.

use weald_render::paint::Poser;
use weald_session::Session;

#[derive(Default)]
pub struct Posing {
    generation: u64,
    poser: Poser,
}

impl Posing {
    /// The poser of what the session shows now.
    pub fn of(&mut self, session: &Session) -> &mut Poser {
        if self.generation != session.generation() {
            *self = Self { generation: session.generation(), poser: Poser::default() };
        }
        &mut self.poser
    }
}
