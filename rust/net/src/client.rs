//! A [`Session`] on a socket of its own, for programs with no engine.

use crate::{Frame, LARGEST_MESSAGE, Land, Mode, News, Order, Session};
use std::io::ErrorKind;
use std::net::TcpStream;
use std::time::{Duration, Instant};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, Message, WebSocket};
use url::Url;
use weald_sim::World;

const CONNECTING: Duration = Duration::from_secs(10);
/// The longest that [`Watcher::poll`] waits for a message.
const POLL: Duration = Duration::from_millis(100);

/// Keeps up with a server, with no delay and no picture.
pub struct Watcher {
    pub session: Session,
    /// When following: the world at the last tick that has a hash.
    pub world: Option<World>,
    /// When getting frames: the land, and the latest frame.
    pub land: Option<Land>,
    pub frame: Option<Frame>,
    address: Url,
    socket: Option<WebSocket<MaybeTlsStream<TcpStream>>>,
    began: Instant,
}

impl Watcher {
    /// `address` is as for [`crate::socket_address`].
    pub fn new(address: &str, mode: Mode) -> Result<Self, String> {
        let address = crate::address::socket_url(address)?;
        let (session, began) = (Session::new(mode), Instant::now());
        Ok(Self { session, world: None, land: None, frame: None, address, socket: None, began })
    }

    /// Does what the session needs, and takes in one message if that comes soon.
    pub fn poll(&mut self) {
        while let Some(order) = self.session.next_order(self.began.elapsed()) {
            if let Err(problem) = self.obey(order) {
                self.session.lose(self.began.elapsed(), &problem);
            }
        }
        let Some(socket) = &mut self.socket else { return std::thread::sleep(POLL) };
        let read = socket.read();
        let now = self.began.elapsed();
        match read {
            Ok(Message::Binary(bytes)) => {
                let news = self.session.receive(now, &bytes);
                self.take_in(news);
            }
            Ok(Message::Close(why)) => {
                self.session.lose(now, why.as_ref().map_or("the server hung up", |why| &why.reason));
            }
            Ok(Message::Text(_)) => self.session.lose(now, "this is no Weald server"),
            Ok(_) => {}
            Err(Error::Io(error)) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
            Err(error) => self.session.lose(now, &error.to_string()),
        }
    }

    fn obey(&mut self, order: Order) -> Result<(), String> {
        match (order, &mut self.socket) {
            (Order::Connect, socket) => {
                *socket = Some(connect(&self.address).map_err(|error| error.to_string())?)
            }
            (Order::Send(bytes), Some(socket)) => {
                socket.send(bytes.into()).map_err(|error| error.to_string())?
            }
            (Order::Send(_) | Order::Close, socket) => *socket = None,
        }
        Ok(())
    }

    fn take_in(&mut self, news: Option<News>) {
        match news {
            Some(News::Snapshot(world)) => (self.world, self.land, self.frame) = (Some(*world), None, None),
            Some(News::Land(land)) => self.land = Some(*land),
            Some(News::Sheet(sheet)) => _ = self.land.as_mut().map(|land| land.add(sheet)),
            Some(News::Frame(frame)) => (self.world, self.frame) = (None, Some(*frame)),
            Some(News::Density(_)) | None => {}
        }
        let Some(world) = &mut self.world else { return };
        while self.session.horizon().is_some() && world.tick() < self.session.status().tick {
            world.step();
            self.session.check(world);
        }
    }
}

fn connect(address: &Url) -> Result<WebSocket<MaybeTlsStream<TcpStream>>, Box<dyn std::error::Error>> {
    let mut stream = Err(ErrorKind::AddrNotAvailable.into());
    for candidate in address.socket_addrs(|| None)? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&candidate, CONNECTING));
    }
    let stream: TcpStream = stream?;
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(CONNECTING))?;
    stream.set_read_timeout(Some(CONNECTING))?;
    let same_stream = stream.try_clone()?;
    let limits = WebSocketConfig::default()
        .read_buffer_size(1 << 14)
        .max_message_size(Some(LARGEST_MESSAGE))
        .max_frame_size(Some(LARGEST_MESSAGE));
    let (socket, _) = tungstenite::client_tls_with_config(address.as_str(), stream, Some(limits), None)?;
    same_stream.set_read_timeout(Some(POLL))?;
    Ok(socket)
}
