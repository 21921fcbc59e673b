//! One viewer's connection. It queues nothing: a viewer that is not ready misses what is published.

use super::engine::{Engine, Handle};
use super::frame_maker::{Interest, SharedFrame};
use crate::wire::{Conditions, Details, Encoder, Message, Notes, Region, Request, Sheet};
use axum::body::Bytes;
use axum::extract::ws::{self, CloseFrame, WebSocket, close_code};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{Instant, sleep, timeout, timeout_at};

pub const LARGEST_REQUEST: usize = 64;
const MESSAGES: Quota = Quota::new(100, Duration::from_secs(1), "more than 100 messages in a second");
const SNAPSHOTS: Quota = Quota::new(5, Duration::from_secs(60), "more than 5 snapshots in a minute");
/// A viewer that has not drained its last frame is skipped. Only it can say so, since sockets and proxies
/// hold minutes of frames. One that drains them promptly may have a few on their way, or its distance
/// alone would cost it frames.
const FRAMES_IN_FLIGHT: usize = 3;
const PROMPT: Duration = Duration::from_secs(1);
const ASK_AGAIN: Duration = Duration::from_millis(500);
const CLOSING_TIME: Duration = Duration::from_secs(1);

enum End {
    Left,
    /// With a WebSocket close code, and the limit that it broke.
    Dropped(u16, &'static str),
}

const SILENT: End = End::Dropped(close_code::POLICY, "silent for too long");
const UNREAD: End = End::Dropped(close_code::POLICY, "not reading");

pub async fn serve(socket: WebSocket, id: u64, engine: Handle, patience: Duration) {
    let mut viewer = Viewer {
        socket,
        id,
        engine,
        patience,
        heard: Instant::now(),
        messages: MESSAGES,
        snapshots: SNAPSHOTS,
        reads_layers: false,
        stream: Stream::Undecided,
    };
    let Err(end) = viewer.exchange_messages().await;
    viewer.engine.audience().remove(&id);
    if let End::Dropped(code, reason) = end {
        let farewell = ws::Message::Close(Some(CloseFrame { code, reason: reason.into() }));
        _ = timeout(CLOSING_TIME, viewer.socket.send(farewell)).await;
        // Closing with messages unread resets the connection, and that could overtake the farewell.
        sleep(CLOSING_TIME).await;
    }
}

struct Viewer {
    socket: WebSocket,
    id: u64,
    engine: Handle,
    patience: Duration,
    heard: Instant,
    messages: Quota,
    snapshots: Quota,
    reads_layers: bool,
    stream: Stream,
}

enum Stream {
    Undecided,
    /// It has the world up to this tick.
    Follow(u64),
    Frames(Box<SentSoFar>),
}

/// What a frames viewer has been sent.
#[derive(Default)]
struct SentSoFar {
    encoder: Encoder,
    /// When each frame that it has not drained was sent.
    undrained: VecDeque<Instant>,
    is_slow: bool,
    reads_layers: bool,
    /// The last message of layers for the whole map, and the last message for each sheet in its region.
    overview: Option<Bytes>,
    sheets: BTreeMap<[u8; 2], Bytes>,
    density: Option<u64>,
    month: Option<u64>,
    details: Option<Arc<Details>>,
    conditions: Conditions,
}

impl Viewer {
    async fn exchange_messages(&mut self) -> Result<std::convert::Infallible, End> {
        let (world, greeting) = loop {
            match self.ask(Engine::describe).await? {
                Ok(described) => break described,
                Err(ticks_behind) => self.send(Message::Wait { ticks_behind }.encode()).await?,
            }
            sleep(ASK_AGAIN).await;
        };
        self.send(greeting).await?;
        self.heard = Instant::now();
        loop {
            enum Woken {
                Heard(Option<Result<ws::Message, axum::Error>>),
                Hash,
                SharedFrame,
            }
            let next = async {
                tokio::select! {
                    biased;
                    heard = self.socket.recv() => Woken::Heard(heard),
                    Ok(()) = self.engine.hashes.changed(), if matches!(self.stream, Stream::Follow(_)) => Woken::Hash,
                    Ok(()) = self.engine.frames.changed(), if matches!(self.stream, Stream::Frames(_)) => Woken::SharedFrame,
                }
            };
            match timeout_at(self.heard + self.patience, next).await.map_err(|_| SILENT)? {
                Woken::Heard(heard) => {
                    if let Some(request) = self.read(heard)? {
                        self.answer(request, world.size, world.followable).await?;
                    }
                }
                Woken::Hash => self.send_hash().await?,
                Woken::SharedFrame => self.send_frame().await?,
            }
        }
    }

    fn read(&mut self, heard: Option<Result<ws::Message, axum::Error>>) -> Result<Option<Request>, End> {
        self.heard = Instant::now();
        self.messages.spend()?;
        match heard.ok_or(End::Left)? {
            Ok(ws::Message::Binary(bytes)) => {
                Request::decode(&bytes).map(Some).map_err(|fault| End::Dropped(close_code::PROTOCOL, fault.0))
            }
            Ok(ws::Message::Text(_)) => Err(End::Dropped(close_code::UNSUPPORTED, "messages are binary")),
            // The socket answers these itself.
            Ok(ws::Message::Ping(_) | ws::Message::Pong(_) | ws::Message::Close(_)) => Ok(None),
            Err(error) => Err(match error.into_inner().downcast_ref() {
                Some(tungstenite::Error::Capacity(_)) => {
                    End::Dropped(close_code::SIZE, "a message of over 64 bytes")
                }
                _ => End::Left,
            }),
        }
    }

    async fn answer(&mut self, request: Request, size: u32, followable: bool) -> Result<(), End> {
        match (request, &mut self.stream) {
            (Request::Ping(number), _) => self.send(Message::Pong(number).encode()).await,
            (Request::Follow, Stream::Undecided | Stream::Follow(_)) if followable => {
                self.snapshots.spend()?;
                self.engine.audience().insert(self.id, None);
                let (tick, pieces) = self.ask(Engine::snapshot).await?;
                self.stream = Stream::Follow(tick);
                for piece in pieces.iter() {
                    self.send(piece.clone()).await?;
                }
                Ok(())
            }
            (Request::Look { region, inspected }, Stream::Undecided | Stream::Frames(_)) => {
                let region = Region::from_numbers(region, size);
                let region = region.ok_or(End::Dropped(close_code::PROTOCOL, "a region is off the map"))?;
                self.engine.audience().insert(self.id, Some(Interest { region, inspected }));
                if matches!(self.stream, Stream::Undecided) {
                    let sent = SentSoFar { reads_layers: self.reads_layers, ..SentSoFar::default() };
                    self.stream = Stream::Frames(Box::new(sent));
                    let overview = self.ask(Engine::overview).await?;
                    self.send(overview.plain).await?;
                }
                Ok(())
            }
            (Request::Layers, Stream::Undecided) => {
                self.reads_layers = true;
                Ok(())
            }
            (Request::Drained, Stream::Frames(sent)) if !sent.undrained.is_empty() => {
                sent.is_slow = sent.undrained.pop_front().is_some_and(|then| then.elapsed() > PROMPT);
                Ok(())
            }
            _ => Err(End::Dropped(close_code::PROTOCOL, "a message came out of turn")),
        }
    }

    async fn send_hash(&mut self) -> Result<(), End> {
        let (tick, hash) = *self.engine.hashes.borrow_and_update();
        if matches!(self.stream, Stream::Follow(known) if tick > known) {
            self.stream = Stream::Follow(tick);
            self.send(Message::Hash { tick: tick as u32, hash }.encode()).await?;
        }
        Ok(())
    }

    async fn send_frame(&mut self) -> Result<(), End> {
        let Stream::Frames(sent) = &mut self.stream else { return Ok(()) };
        if sent.undrained.len() >= if sent.is_slow { 1 } else { FRAMES_IN_FLIGHT } {
            let is_stuck = sent.undrained[0].elapsed() > self.patience;
            return if is_stuck { Err(UNREAD) } else { Ok(()) };
        }
        // The frame is let go before anything is sent, so that a slow viewer keeps no old one alive.
        let frame = self.engine.frames.borrow_and_update().clone();
        let messages = frame.interests.get(&self.id).map(|&interest| sent.messages_for(&frame, interest));
        drop(frame);
        for message in messages.into_iter().flatten() {
            self.send(message).await?;
        }
        Ok(())
    }

    async fn ask<T: Send + 'static>(&mut self, question: fn(&mut Engine) -> T) -> Result<T, End> {
        self.engine.ask(question).await.ok_or(End::Dropped(close_code::ERROR, "the world has stopped"))
    }

    async fn send(&mut self, bytes: impl Into<Bytes>) -> Result<(), End> {
        let sent = timeout(self.patience, self.socket.send(ws::Message::Binary(bytes.into()))).await;
        sent.map_err(|_| UNREAD)?.map_err(|_| End::Left)
    }
}

impl SentSoFar {
    /// The land that it lacks or that has changed, its frame, and any density map that is due.
    fn messages_for(&mut self, frame: &SharedFrame, Interest { region, inspected }: Interest) -> Vec<Bytes> {
        let wanted: BTreeSet<_> = region.cells().map(Sheet::holding).collect();
        self.sheets.retain(|place, _| wanted.contains(place));
        let mut messages = Vec::new();
        let overview =
            frame.overview.as_ref().and_then(|part| part.layered.clone()).filter(|_| self.reads_layers);
        messages.extend(overview.filter(|new| !is_same(self.overview.replace(new.clone()), new)));
        for (place, part) in wanted.into_iter().filter_map(|place| Some((place, frame.sheets.get(&place)?))) {
            let new = part.layered.as_ref().filter(|_| self.reads_layers).unwrap_or(&part.plain);
            if !is_same(self.sheets.insert(place, new.clone()), new) {
                messages.push(new.clone());
            }
        }

        let since = if self.encoder.tick() > 0 { self.encoder.tick() } else { frame.picture.tick };
        let details = frame.details.get(&inspected);
        let before = std::mem::replace(&mut self.conditions, frame.conditions(region));
        let notes = Notes {
            conditions: Some(&self.conditions).filter(|now| **now != before),
            events: frame.events(since, region),
            month: frame
                .month
                .as_ref()
                .filter(|month| self.month.replace(month.census.tick) != Some(month.census.tick)),
            details: details.filter(|&new| self.details.as_ref() != Some(new)).map(Arc::as_ref),
        };
        self.details = details.cloned();
        messages.push(Message::Frame(&self.encoder.encode(&frame.picture, region, notes)).encode().into());
        if let Some((read, map)) = frame.density.as_ref().filter(|_| region.is_wide())
            && self.density.replace(*read) != Some(*read)
        {
            messages.push(map.clone());
        }
        self.undrained.push_back(Instant::now());
        messages
    }
}

/// Nearly always they are one and the same buffer, which need not be read.
fn is_same(old: Option<Bytes>, new: &Bytes) -> bool {
    old.is_some_and(|old| old.as_ptr() == new.as_ptr() || old == *new)
}

/// So many of something in each period.
struct Quota {
    most: u32,
    period: Duration,
    complaint: &'static str,
    spent: u32,
    since: Option<Instant>,
}

impl Quota {
    const fn new(most: u32, period: Duration, complaint: &'static str) -> Self {
        Self { most, period, complaint, spent: 0, since: None }
    }

    fn spend(&mut self) -> Result<(), End> {
        if self.since.is_none_or(|since| since.elapsed() >= self.period) {
            (self.spent, self.since) = (0, Some(Instant::now()));
        }
        self.spent += 1;
        if self.spent > self.most { Err(End::Dropped(close_code::POLICY, self.complaint)) } else { Ok(()) }
    }
}
