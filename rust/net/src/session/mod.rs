//! A viewer's side of the conversation: when to connect, what to ask for, and what the answers mean.

mod follower;
mod status;
#[cfg(all(test, feature = "server"))]
mod tests;

pub use status::{Fallback, Mode, State, Status};

use crate::wire::{Decoded, Decoder, Description, Malformed, Message, Request, VERSION};
use crate::{DensityMap, Frame, Land, Region, Sheet};
use follower::{Follower, Need};
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;
use weald_sim::{FORMAT_VERSION, Id, RULES_VERSION, Vec2, World};

const PING_EVERY: Duration = Duration::from_secs(5);
/// A server that says nothing for this long is gone.
const SILENCE: Duration = Duration::from_secs(15);
/// After a viewer has itself stood still for this long, it listens as long again before it blames the server.
const STALL: Duration = Duration::from_secs(5);
/// The wait before connecting again doubles from the first to the second, and is then cut by up to half
/// at random, so that a restarted server does not meet all of its viewers at once.
const BACK_OFF: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(30)];
/// A connection that lasts this long resets the back-off.
const SETTLED: Duration = Duration::from_secs(10);
/// A moving view is reported this seldom.
const LOOK_EVERY: Duration = Duration::from_millis(100);
const LONGEST_PROBLEM: usize = 200;

/// What the owner of the socket is to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    Connect,
    Send(Vec<u8>),
    Close,
}

/// What a message brought.
#[derive(Debug)]
pub enum News {
    /// The world to follow from here, in place of any other. Give it to [`Session::check`] after each step.
    Snapshot(Box<World>),
    /// Frames of this land begin, or begin again.
    Land(Box<Land>),
    Sheet(Sheet),
    Density(DensityMap),
    Frame(Box<Frame>),
}

/// It has no socket and no clock. Carry out each [`Self::next_order`], and report what the socket does
/// with [`Self::receive`] and [`Self::lose`]. `now` is the time since any fixed moment.
pub struct Session {
    wish: Mode,
    status: Status,
    link: Option<Link>,
    orders: VecDeque<Order>,
    failures: u32,
    retry_at: Duration,
    /// The corners of the tiles in view, once there is a view.
    view: Option<(Vec2, Vec2)>,
    inspected: Id,
}

/// One connection.
struct Link {
    began: Duration,
    heard: Duration,
    planned: Duration,
    /// The number and time of the last ping.
    ping: Option<(u8, Duration)>,
    stream: Stream,
}

enum Stream {
    Ungreeted,
    Follow(Follower),
    Frames(Box<FrameStream>),
}

struct FrameStream {
    world: Description,
    /// It begins with the overview.
    decoder: Option<Decoder>,
    asked: Option<(Request, Duration)>,
}

impl Session {
    /// A wish to follow gives way to frames when it must.
    pub fn new(wish: Mode) -> Self {
        Self {
            wish,
            status: Status { mode: wish, ..Status::default() },
            link: None,
            orders: VecDeque::new(),
            failures: 0,
            retry_at: Duration::ZERO,
            view: None,
            inspected: 0,
        }
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Names the tiles that frames should cover. On a torus they may run past the seam.
    pub fn look_at(&mut self, min: Vec2, max: Vec2) {
        if min.is_finite() && max.is_finite() {
            self.view = Some((min.min(max), min.max(max)));
        }
    }

    /// Names the animal whose details frames should carry, or none with 0.
    pub fn inspect(&mut self, id: Id) {
        self.inspected = id;
    }

    /// A resting session has no connection, and so receives nothing.
    pub fn rest(&mut self, resting: bool) {
        if resting {
            self.hang_up();
            self.status.state = State::Resting;
        } else if self.status.state == State::Resting {
            self.reconnect();
        }
    }

    /// Joins again in follow mode, unless that is already its wish.
    pub fn ask_to_follow(&mut self) {
        if self.wish != Mode::Follow {
            (self.wish, self.status.fallback) = (Mode::Follow, None);
            self.reconnect();
        }
    }

    pub fn next_order(&mut self, now: Duration) -> Option<Order> {
        if self.orders.is_empty() {
            self.plan(now);
        }
        self.orders.pop_front()
    }

    /// The connection failed or was closed.
    pub fn lose(&mut self, now: Duration, problem: &str) {
        let Some(link) = &self.link else { return };
        if self.status.state == State::Live && now.saturating_sub(link.began) >= SETTLED {
            self.failures = 0;
        }
        let longest = (BACK_OFF[0] * (1 << self.failures.min(16))).min(BACK_OFF[1]);
        let luck = RandomState::new().hash_one(now) as u16;
        let wait = longest.mul_f32(1.0 - 0.5 * f32::from(luck) / f32::from(u16::MAX));
        (self.failures, self.retry_at) = (self.failures + 1, now + wait);
        self.hang_up();
        self.status.state = State::Retrying { wait };
        // It may be a server's own words.
        self.status.problem =
            problem.chars().filter(|letter| !letter.is_control()).take(LONGEST_PROBLEM).collect();
    }

    /// A message that makes no sense costs the connection, and nothing else.
    pub fn receive(&mut self, now: Duration, bytes: &[u8]) -> Option<News> {
        self.link.as_mut()?.heard = now;
        self.status.count(bytes.len());
        Message::decode(bytes).and_then(|message| self.handle_message(now, message)).unwrap_or_else(|fault| {
            self.lose(now, &format!("the server is not understood: {fault}"));
            None
        })
    }

    /// The furthest tick to which a followed world may be stepped, lest it pass a hash that is on its way.
    pub fn horizon(&self) -> Option<u64> {
        match &self.link.as_ref()?.stream {
            Stream::Follow(follower) => follower.horizon(),
            _ => None,
        }
    }

    /// Compares a followed world with the server's, if there is a hash for its tick.
    pub fn check(&mut self, world: &World) {
        if let Some(Link { stream: Stream::Follow(follower), .. }) = &mut self.link {
            let need = follower.check(world, &mut self.status);
            self.meet_need(need);
        }
    }

    fn plan(&mut self, now: Duration) {
        let Some(link) = &mut self.link else {
            if self.status.state == State::Resting {
                return;
            }
            if now < self.retry_at {
                self.status.state = State::Retrying { wait: self.retry_at - now };
            } else {
                self.link = Some(Link {
                    began: now,
                    heard: now,
                    planned: now,
                    ping: None,
                    stream: Stream::Ungreeted,
                });
                self.status.state = State::Connecting;
                self.orders.push_back(Order::Connect);
            }
            return;
        };
        let is_over = |since: Duration, wait| now.saturating_sub(since) >= wait;
        if is_over(std::mem::replace(&mut link.planned, now), STALL) {
            link.heard = link.heard.max(now.saturating_sub(SILENCE - STALL));
        }
        if is_over(link.heard, SILENCE) {
            return self.lose(now, "the server does not answer");
        }
        if !matches!(link.stream, Stream::Ungreeted)
            && link.ping.is_none_or(|(_, at)| is_over(at, PING_EVERY))
        {
            let number = link.ping.map_or(0, |(number, _)| number.wrapping_add(1));
            link.ping = Some((number, now));
            self.orders.push_back(Order::Send(Request::Ping(number).encode()));
        }
        match &mut link.stream {
            Stream::Ungreeted => {}
            Stream::Follow(follower) => {
                let need = follower.review(now);
                self.meet_need(need);
            }
            Stream::Frames(frames) => {
                let Description { size, torus, .. } = frames.world;
                let (min, max) = self.view.unwrap_or_else(|| frames.world.opening_view());
                let region = Region::covering(min, max, size, torus).numbers();
                let look = Request::Look { region, inspected: self.inspected };
                if frames.asked.is_none_or(|(asked, at)| asked != look && is_over(at, LOOK_EVERY)) {
                    frames.asked = Some((look, now));
                    self.orders.push_back(Order::Send(look.encode()));
                }
            }
        }
    }

    fn handle_message(&mut self, now: Duration, message: Message) -> Decoded<Option<News>> {
        let Some(link) = &mut self.link else { return Ok(None) };
        match (message, &mut link.stream) {
            (Message::Wait { ticks_behind }, Stream::Ungreeted) => {
                self.status.state = State::Waiting { ticks_behind };
            }
            (Message::Greeting { version: VERSION, description }, Stream::Ungreeted) => {
                self.handle_greeting(Description::from_json(description)?);
            }
            (Message::Greeting { version, .. }, Stream::Ungreeted) => {
                self.lose(
                    now,
                    &format!("the server speaks wire version {version}, and this Weald {VERSION}"),
                );
            }
            (Message::Pong(number), _) => {
                if let Some((_, sent)) = link.ping.filter(|(asked, _)| *asked == number) {
                    self.status.round_trip = Some(now.saturating_sub(sent));
                }
            }
            (Message::Snapshot { bytes_to_come, piece }, Stream::Follow(follower)) => {
                match follower.add_piece(piece, bytes_to_come)? {
                    Some(Ok(world)) => {
                        self.status.arrive(world.tick());
                        return Ok(Some(News::Snapshot(Box::new(world))));
                    }
                    Some(Err(need)) => self.meet_need(Some(need)),
                    None => {}
                }
            }
            (Message::Hash { tick, hash }, Stream::Follow(follower)) => {
                let need = follower.expect(tick, hash, &mut self.status)?;
                self.meet_need(need);
            }
            (Message::Overview(bytes), Stream::Frames(frames)) if frames.decoder.is_none() => {
                frames.decoder = Some(Decoder::new(frames.world.clone()));
                return Ok(Some(News::Land(Box::new(Land::new(&frames.world, bytes)?))));
            }
            (Message::Density(bytes), Stream::Frames(frames)) if frames.decoder.is_some() => {
                return Ok(Some(News::Density(DensityMap::decode(bytes, &frames.world)?)));
            }
            (Message::Sheet(bytes), Stream::Frames(frames)) if frames.decoder.is_some() => {
                return Ok(Some(News::Sheet(Sheet::decode(bytes, frames.world.size)?)));
            }
            (Message::Layers(bytes), Stream::Frames(frames)) if frames.decoder.is_some() => {
                return Ok(Some(News::Sheet(Sheet::decode_layered(bytes, frames.world.size)?)));
            }
            (Message::Frame(bytes), Stream::Frames(frames)) => {
                let frame = frames.decoder.as_mut().ok_or(OUT_OF_TURN)?.decode(bytes)?;
                self.orders.push_back(Order::Send(Request::Drained.encode()));
                self.status.frames += 1;
                self.status.arrive(frame.tick);
                return Ok(Some(News::Frame(Box::new(frame))));
            }
            _ => return Err(OUT_OF_TURN),
        }
        Ok(None)
    }

    fn handle_greeting(&mut self, world: Description) {
        let Some(link) = &mut self.link else { return };
        if self.wish == Mode::Follow {
            let other_rules = (world.rules, world.format) != (RULES_VERSION, FORMAT_VERSION);
            let found = other_rules.then_some(Fallback::OtherRules);
            self.status.fallback = found.or((!world.followable).then_some(Fallback::HugeWorld));
        }
        self.status.state = State::Joining;
        self.status.mode = if self.status.fallback.is_some() { Mode::Frames } else { self.wish };
        link.stream = match self.status.mode {
            Mode::Follow => {
                self.orders.push_back(Order::Send(Request::Follow.encode()));
                Stream::Follow(Follower::new(world.size))
            }
            Mode::Frames => {
                self.orders.extend(world.layers.then(|| Order::Send(Request::Layers.encode())));
                Stream::Frames(Box::new(FrameStream { world, decoder: None, asked: None }))
            }
        };
    }

    fn meet_need(&mut self, need: Option<Need>) {
        match need {
            Some(Need::Snapshot) => self.orders.push_back(Order::Send(Request::Follow.encode())),
            Some(Need::Frames(reason)) => {
                (self.wish, self.status.fallback) = (Mode::Frames, Some(reason));
                self.reconnect();
            }
            None => {}
        }
    }

    fn reconnect(&mut self) {
        self.hang_up();
        (self.retry_at, self.status.state) = (Duration::ZERO, State::Connecting);
    }

    fn hang_up(&mut self) {
        if self.link.take().is_some() {
            self.orders = [Order::Close].into();
            self.status.round_trip = None;
        }
    }
}

const OUT_OF_TURN: Malformed = Malformed("a message came out of turn");
