//! Watching a server's world. The script owns the socket, and this says what to do with it.

use super::WealdWorld;
use crate::convert::{self, problem, vec2};
use crate::records::{Record, WealdAddress, WealdConnection, WealdOrder, dictionary};
use godot::prelude::*;

#[godot_api(secondary)]
impl WealdWorld {
    /// The most bytes in a server's message.
    #[constant]
    const LARGEST_MESSAGE: i64 = weald_net::LARGEST_MESSAGE as i64;

    /// The address of a server's WebSocket, from that of its page or from `host:port`.
    #[func]
    fn parse_address(text: GString) -> Gd<WealdAddress> {
        WealdAddress::parse(&text.to_string()).into_object()
    }

    /// [method parse_address] as a dictionary, which has either `address` or `problem`.
    #[func]
    fn read_address(text: GString) -> VarDictionary {
        WealdAddress::parse(&text.to_string()).to_dictionary()
    }

    /// Sets out to show the world of a `weald serve`, in `follow` or `frames` mode, until another is started or loaded. Returns `""`, or what is wrong with the mode. If `models` names the sprites at hand, frames mode lets them stand in for any others.
    ///
    /// The node has no socket. Each frame, give what has come to [method deliver] or [method report_loss], and carry out each [method next_order]. [signal world_changed] comes with every join. [member speed], [method step], seeks and commands do nothing to such a world, and in frames mode it has no hash and no save.
    #[func]
    fn watch(&mut self, mode: GString, models: PackedStringArray) -> GString {
        problem(mode.to_string().parse().map(|mode| {
            self.session.watch(mode, convert::strings(&models));
            self.announce();
        }))
    }

    /// Whether [method watch] is in force.
    #[func]
    fn is_watching(&self) -> bool {
        self.session.is_watching()
    }

    /// Takes the next thing to do with the socket, or null if there is nothing to do.
    #[func]
    fn next_order(&mut self) -> Option<Gd<WealdOrder>> {
        self.order().map(Record::into_object)
    }

    /// [method next_order] as a dictionary, which is empty in place of null.
    #[func]
    fn take_order(&mut self) -> VarDictionary {
        dictionary(self.order())
    }

    /// Takes one message from the server. Any bytes are safe.
    #[func]
    fn deliver(&mut self, message: PackedByteArray) {
        self.session.deliver(message.as_slice());
        self.announce();
    }

    /// The socket failed or was closed. An order to connect will follow, after a wait that grows with each failure.
    #[func]
    fn report_loss(&mut self, reason: GString) {
        self.session.report_loss(&reason.to_string());
    }

    /// Names the tiles that frames should cover, and the animal whose details [method read_animal] should give, or 0. On a torus the tiles may run past the map's edges.
    #[func]
    fn set_interest(&mut self, tiles: Rect2, id: i64) {
        self.session.set_interest(vec2(tiles.position), vec2(tiles.end()), convert::id(id));
    }

    /// While it rests there is no connection. Afterwards it joins again, at the server's present.
    #[func]
    fn set_resting(&mut self, resting: bool) {
        self.session.set_resting(resting);
    }

    /// How the watching goes, or null.
    #[func]
    fn read_connection(&self) -> Option<Gd<WealdConnection>> {
        self.connection().map(Record::into_object)
    }

    /// [method read_connection] as a dictionary, which is empty in place of null.
    #[func]
    fn get_connection(&self) -> VarDictionary {
        dictionary(self.connection())
    }
}

impl WealdWorld {
    fn order(&mut self) -> Option<WealdOrder> {
        self.session.next_order().map(WealdOrder::of)
    }

    fn connection(&self) -> Option<WealdConnection> {
        self.session.status().map(WealdConnection::of)
    }
}
