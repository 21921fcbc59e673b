//! A program that names everything in the first release of `weald-playback`: each item, each signature,
//! each field and variant, and each trait that a type has. It must go on compiling, and is never edited.

#![allow(dead_code, unused_imports, reason = "compiling it is the test")]
#![allow(clippy::implied_bounds_in_impls, clippy::borrowed_box, reason = "it spells out each type and trait")]

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::time::Duration;
use weald_lab::why::{Collapse, Report};
use weald_net::{DensityMap, Mode, Session};
use weald_playback::food_web::{FlowMeter, FoodWeb, Link, Member};
use weald_playback::history::{Journey, Milestone, MilestoneKind, Record, SeekError};
use weald_playback::library::{Card, Library, LibraryError, Opened};
use weald_playback::minimap::{Minimap, Rgba};
use weald_playback::paint::{
    Atlas, AtlasError, Blit, Globe, Painted, Painter, Rect, Region, Role, Sprite, View,
};
use weald_playback::remote::{Arrival, Mirror, Remote};
use weald_playback::wilds::StandIn;
use weald_playback::{Actor, Ambience, Clock, History, Playback, Scene, Showing, Steps};
use weald_sim::brain::Thought;
use weald_sim::{
    AnimalDetails, AnimalView, Calendar, CarcassView, Census, Command, CommandError, EnergyFlow, Event,
    Ground, Id, LoadError, RecordView, Settings, SpeciesId, TerritoryView, TreeView, Vec2, World,
};

use weald_playback::history::History as _;
const _: u32 = weald_playback::library::FORMAT_VERSION;
const _: u64 = weald_playback::library::LONGEST_CATCH_UP;
fn library_ticks_missed(seconds: f64) -> u64 {
    weald_playback::library::ticks_missed(seconds)
}
const _: f64 = weald_playback::LONGEST_FRAME;
fn minimap_rgba(alias: &weald_playback::minimap::Rgba) -> &[u8; 4] {
    alias
}
const _: usize = weald_playback::paint::FLOATS_PER_SPRITE;
const _: u32 = weald_playback::paint::LARGEST_GLOBE;
const _: u32 = weald_playback::paint::LAYER_SIZE;
fn paint_scenery_models(settings: &Settings) -> impl Iterator<Item = &'static str> {
    weald_playback::paint::scenery_models(settings)
}
const _: u32 = weald_playback::paint::TEXELS_PER_TILE;
fn paint_to_picture(tile: Vec2) -> Vec2 {
    weald_playback::paint::to_picture(tile)
}
fn paint_to_tile(point: Vec2) -> Vec2 {
    weald_playback::paint::to_tile(point)
}
fn room_found(settings: Settings, seed: u64) -> Result<World, String> {
    weald_playback::room::found(settings, seed)
}
fn room_load(bytes: &[u8]) -> Result<World, String> {
    weald_playback::room::load(bytes)
}
struct OwnScene;
fn showing(alias: &weald_playback::Showing) -> &Playback<dyn Scene> {
    alias
}
fn history_collapse(same: weald_playback::history::Collapse) -> Collapse {
    same
}
fn history_report(same: weald_playback::history::Report) -> Report {
    same
}
fn wilds_density_map(same: weald_playback::wilds::DensityMap) -> DensityMap {
    same
}

mod actor_type {
    use super::*;

    fn every_field(value: &Actor) {
        let Actor { view, velocity } = value;
        let _: &AnimalView = view;
        let _: &Vec2 = velocity;
    }
    fn every_trait(
        value: Actor,
    ) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod ambience_type {
    use super::*;

    fn every_field(value: &Ambience) {
        let Ambience { day_phase, year_phase } = value;
        let _: &f32 = day_phase;
        let _: &f32 = year_phase;
    }
    fn every_trait(
        value: Ambience,
    ) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod clock_type {
    use super::*;

    fn every_field(value: &Clock) {
        let Clock { speed, paused } = value;
        let _: &f64 = speed;
        let _: &bool = paused;
    }
    fn rate(this: Clock) -> f64 {
        Clock::rate(this)
    }
    fn every_trait(
        value: Clock,
    ) -> impl Clone + Copy + Debug + Default + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe
    {
        value
    }
}

mod food_web_flow_meter_type {
    use super::*;

    fn new(scene: &dyn Scene) -> FlowMeter {
        FlowMeter::new(scene)
    }
    fn observe(this: &mut FlowMeter, scene: &dyn Scene) {
        FlowMeter::observe(this, scene)
    }
    fn web(this: &FlowMeter, scene: &dyn Scene) -> FoodWeb {
        FlowMeter::web(this, scene)
    }
    fn every_trait(
        value: FlowMeter,
    ) -> impl Clone + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod food_web_food_web_type {
    use super::*;

    fn every_field(value: &FoodWeb) {
        let FoodWeb { members, links, months } = value;
        let _: &Vec<(Member, u8)> = members;
        let _: &Vec<Link> = links;
        let _: &f64 = months;
    }
    fn every_trait(
        value: FoodWeb,
    ) -> impl Clone + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod food_web_link_type {
    use super::*;

    fn every_field(value: &Link) {
        let Link { from, to, flow } = value;
        let _: &Member = from;
        let _: &Member = to;
        let _: &f64 = flow;
    }
    fn every_trait(
        value: Link,
    ) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod food_web_member_type {
    use super::*;

    fn every_variant(value: &Member) {
        match value {
            Member::Sun => {}
            Member::Grass => {}
            Member::Trees => {}
            Member::Species(field_0) => {
                let _: &SpeciesId = field_0;
            }
        }
    }
    fn every_trait(
        value: Member,
    ) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod history_type {
    use super::*;

    fn seek(this: &mut History, shown: &World, target: u64) -> Result<Journey, SeekError> {
        History::seek(this, shown, target)
    }
    fn reports(this: &History, settings: &Settings) -> Vec<Report> {
        History::reports(this, settings)
    }
    fn milestones(this: &History, settings: &Settings) -> Vec<Milestone> {
        History::milestones(this, settings)
    }
    const _: usize = History::USUAL_BUDGET;
    fn new(world: &World, budget: usize) -> History {
        History::new(world, budget)
    }
    fn observe(this: &mut History, world: &World, events: &[Event]) {
        History::observe(this, world, events)
    }
    fn branch(this: &mut History, world: &World, tick: u64) {
        History::branch(this, world, tick)
    }
    fn end(this: &History) -> u64 {
        History::end(this)
    }
    fn exact_since(this: &History) -> u64 {
        History::exact_since(this)
    }
    fn record(this: &History) -> &Record {
        History::record(this)
    }
    fn checkpoint_ticks(this: &History) -> impl Iterator<Item = u64> {
        History::checkpoint_ticks(this)
    }
    fn every_trait(value: History) -> impl Send + Sync + Unpin {
        value
    }
}

mod history_journey_type {
    use super::*;

    fn work(
        this: &mut Journey,
        history: &mut History,
        budget: Duration,
        on_tick: impl FnMut(&World, &[Event]),
    ) -> bool {
        Journey::work(this, history, budget, on_tick)
    }
    fn slice(this: &Journey) -> Duration {
        Journey::slice(this)
    }
    fn world(this: &Journey) -> &World {
        Journey::world(this)
    }
    fn start(this: &Journey) -> u64 {
        Journey::start(this)
    }
    fn target(this: &Journey) -> u64 {
        Journey::target(this)
    }
    fn has_broken_ground(this: &Journey) -> bool {
        Journey::has_broken_ground(this)
    }
    fn land(this: Journey, history: &mut History) -> World {
        Journey::land(this, history)
    }
    fn every_trait(value: Journey) -> impl RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod history_milestone_type {
    use super::*;

    fn every_field(value: &Milestone) {
        let Milestone { tick, kind, species, text } = value;
        let _: &u64 = tick;
        let _: &MilestoneKind = kind;
        let _: &Option<SpeciesId> = species;
        let _: &String = text;
    }
    fn every_trait(
        value: Milestone,
    ) -> impl Clone + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod history_milestone_kind_type {
    use super::*;

    fn every_variant(value: &MilestoneKind) {
        match value {
            MilestoneKind::Extinction => {}
            MilestoneKind::Crash => {}
            MilestoneKind::Change => {}
            MilestoneKind::High => {}
            MilestoneKind::Low => {}
            MilestoneKind::Drought => {}
        }
    }
    fn name(this: MilestoneKind) -> &'static str {
        MilestoneKind::name(this)
    }
    fn every_trait(
        value: MilestoneKind,
    ) -> impl Clone
    + Copy
    + Debug
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + RefUnwindSafe
    + Send
    + Sync
    + Unpin
    + UnwindSafe {
        value
    }
}

mod history_record_type {
    use super::*;

    fn censuses(this: &Record) -> impl DoubleEndedIterator<Item = &Census> + Clone {
        Record::censuses(this)
    }
    fn to_csv(this: &Record, settings: &Settings) -> std::io::Result<Vec<u8>> {
        Record::to_csv(this, settings)
    }
    fn sample(this: &Record, from: u64, to: u64, most: usize) -> Vec<&Census> {
        Record::sample(this, from, to, most)
    }
    fn every_trait(value: Record) -> impl Default + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod history_seek_error_type {
    use super::*;

    fn every_trait(
        value: SeekError,
    ) -> impl Clone
    + Debug
    + Display
    + Eq
    + PartialEq
    + RefUnwindSafe
    + Send
    + Sync
    + Unpin
    + UnwindSafe
    + std::error::Error {
        value
    }
}

mod library_card_type {
    use super::*;

    fn every_field(value: &Card) {
        let Card { keeps_time, saved_at, tick, code, size, population, .. } = value;
        let _: &bool = keeps_time;
        let _: &f64 = saved_at;
        let _: &u64 = tick;
        let _: &Option<String> = code;
        let _: &u32 = size;
        let _: &BTreeMap<String, u32> = population;
    }
    fn name(this: &Card) -> &str {
        Card::name(this)
    }
    fn rename(this: &mut Card, name: &str) {
        Card::rename(this, name)
    }
    fn every_trait(
        value: Card,
    ) -> impl Clone
    + Debug
    + Default
    + DeserializeOwned
    + PartialEq
    + RefUnwindSafe
    + Send
    + Serialize
    + Sync
    + Unpin
    + UnwindSafe {
        value
    }
}

mod library_library_type {
    use super::*;

    fn new(root: impl Into<PathBuf>) -> Library {
        Library::new(root)
    }
    fn open_id(this: &Library) -> Option<u32> {
        Library::open_id(this)
    }
    fn list(this: &mut Library) -> Vec<(u32, Card)> {
        Library::list(this)
    }
    fn add(
        this: &mut Library,
        name: &str,
        world: &World,
        history: &History,
        now: f64,
    ) -> Result<u32, LibraryError> {
        Library::add(this, name, world, history, now)
    }
    fn open(this: &mut Library, id: u32, budget: usize) -> Result<Opened, LibraryError> {
        Library::open(this, id, budget)
    }
    fn autosave(this: &mut Library, world: &World, history: &History, now: f64) {
        Library::autosave(this, world, history, now)
    }
    fn is_saving(this: &Library) -> bool {
        Library::is_saving(this)
    }
    fn finish_saving(this: &mut Library) -> Result<(), LibraryError> {
        Library::finish_saving(this)
    }
    fn close(this: &mut Library) {
        Library::close(this)
    }
    fn edit(this: &mut Library, id: u32, change: impl FnOnce(&mut Card)) -> Result<(), LibraryError> {
        Library::edit(this, id, change)
    }
    fn delete(this: &mut Library, id: u32) -> Result<(), LibraryError> {
        Library::delete(this, id)
    }
    fn every_trait(value: Library) -> impl Send + Sync + Unpin {
        value
    }
}

mod library_library_error_type {
    use super::*;

    fn every_variant(value: &LibraryError) {
        match value {
            LibraryError::Read(field_0) => {
                let _: &std::io::Error = field_0;
            }
            LibraryError::Write(field_0) => {
                let _: &std::io::Error = field_0;
            }
            LibraryError::Damaged => {}
            LibraryError::Save(field_0) => {
                let _: &LoadError = field_0;
            }
            LibraryError::Newer => {}
            LibraryError::InUse => {}
            LibraryError::Open => {}
            _ => {}
        }
    }
    fn every_trait(value: LibraryError) -> impl Debug + Display + Send + Sync + Unpin + std::error::Error {
        value
    }
}

mod library_opened_type {
    use super::*;

    fn every_field(value: &Opened) {
        let Opened { world, history, notices } = value;
        let _: &World = world;
        let _: &History = history;
        let _: &Vec<&'static str> = notices;
    }
    fn every_trait(value: Opened) -> impl Send + Sync + Unpin {
        value
    }
}

mod minimap_minimap_type {
    use super::*;

    const _: usize = Minimap::WIDEST;
    fn of_land(world: &dyn Scene, width: usize) -> Minimap {
        Minimap::of_land(world, width)
    }
    fn of_animals(playback: &Showing, width: usize, colours: &[Rgba]) -> Minimap {
        Minimap::of_animals(playback, width, colours)
    }
    fn bytes(this: &Minimap) -> &[u8] {
        Minimap::bytes(this)
    }
    fn every_trait(value: Minimap) -> impl RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod paint_atlas_type {
    use super::*;

    fn every_field(value: &Atlas) {
        let Atlas { pages, blits, layers, layer_height, .. } = value;
        let _: &Vec<String> = pages;
        let _: &Vec<Blit> = blits;
        let _: &u32 = layers;
        let _: &u32 = layer_height;
    }
    fn new<'a>(manifests: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Atlas, AtlasError> {
        Atlas::new(manifests)
    }
    fn every_trait(value: Atlas) -> impl Default + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod paint_atlas_error_type {
    use super::*;

    fn every_variant(value: &AtlasError) {
        match value {
            AtlasError::Manifest { model, problem } => {
                let _: &String = model;
                let _: &String = problem;
            }
            AtlasError::TooLarge => {}
        }
    }
    fn every_trait(
        value: AtlasError,
    ) -> impl Debug + Display + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error {
        value
    }
}

mod paint_blit_type {
    use super::*;

    fn every_field(value: &Blit) {
        let Blit { page, from, size, layer, to } = value;
        let _: &u32 = page;
        let _: &[u32; 2] = from;
        let _: &[u32; 2] = size;
        let _: &u32 = layer;
        let _: &[u32; 2] = to;
    }
    fn every_trait(
        value: Blit,
    ) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod paint_globe_type {
    use super::*;

    fn new(map_size: u32, centre: Vec2) -> Globe {
        Globe::new(map_size, centre)
    }
    fn radius(this: &Globe) -> f32 {
        Globe::radius(this)
    }
    fn facing(this: &Globe) -> Vec2 {
        Globe::facing(this)
    }
    fn show(this: &Globe, position: Vec2) -> Option<Vec2> {
        Globe::show(this, position)
    }
    fn tile_at(this: &Globe, point: Vec2) -> Option<Vec2> {
        Globe::tile_at(this, point)
    }
    fn every_trait(
        value: Globe,
    ) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod paint_painted_type {
    use super::*;

    fn every_field(value: &Painted) {
        let Painted { land_changed, grass_changed, animals } = value;
        let _: &bool = land_changed;
        let _: &bool = grass_changed;
        let _: &usize = animals;
    }
    fn every_trait(
        value: Painted,
    ) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod paint_painter_type {
    use super::*;

    fn paint(this: &mut Painter, playback: &Showing, atlas: &Atlas, view: &View) -> Painted {
        Painter::paint(this, playback, atlas, view)
    }
    fn paint_globe(this: &mut Painter, playback: &Showing, atlas: &Atlas, view: &View) -> Painted {
        Painter::paint_globe(this, playback, atlas, view)
    }
    fn region(this: &Painter) -> Region {
        Painter::region(this)
    }
    fn land(this: &Painter) -> &[u8] {
        Painter::land(this)
    }
    fn grass(this: &Painter) -> &[u8] {
        Painter::grass(this)
    }
    fn buffer(this: &Painter) -> &[f32] {
        Painter::buffer(this)
    }
    fn sprites(this: &Painter) -> impl Iterator<Item = &Sprite> {
        Painter::sprites(this)
    }
    fn pick(this: &Painter, point: Vec2, slack: f32) -> Option<Id> {
        Painter::pick(this, point, slack)
    }
    fn every_trait(value: Painter) -> impl Default + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod paint_rect_type {
    use super::*;

    fn every_field(value: &Rect) {
        let Rect { min, max } = value;
        let _: &Vec2 = min;
        let _: &Vec2 = max;
    }
    fn around(centre: Vec2, size: Vec2) -> Rect {
        Rect::around(centre, size)
    }
    fn centre(this: Rect) -> Vec2 {
        Rect::centre(this)
    }
    fn size(this: Rect) -> Vec2 {
        Rect::size(this)
    }
    fn grown(this: Rect, margin: f32) -> Rect {
        Rect::grown(this, margin)
    }
    fn contains(this: Rect, point: Vec2) -> bool {
        Rect::contains(this, point)
    }
    fn overlaps(this: Rect, other: Rect) -> bool {
        Rect::overlaps(this, other)
    }
    fn every_trait(
        value: Rect,
    ) -> impl Clone + Copy + Debug + Default + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe
    {
        value
    }
}

mod paint_region_type {
    use super::*;

    fn every_field(value: &Region) {
        let Region { x, y, width, height, .. } = value;
        let _: &u32 = x;
        let _: &u32 = y;
        let _: &u32 = width;
        let _: &u32 = height;
    }
    fn area(this: Region) -> usize {
        Region::area(this)
    }
    fn index(this: Region, x: u32, y: u32) -> Option<usize> {
        Region::index(this, x, y)
    }
    fn tiles(this: Region) -> impl Iterator<Item = (u32, u32)> {
        Region::tiles(this)
    }
    fn every_trait(
        value: Region,
    ) -> impl Clone + Copy + Debug + Default + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe
    {
        value
    }
}

mod paint_role_type {
    use super::*;

    fn every_variant(value: &Role) {
        match value {
            Role::Flat => {}
            Role::Rock => {}
            Role::Animal => {}
            Role::Echo => {}
            Role::Tree => {}
            Role::Herb => {}
            Role::Mark => {}
        }
    }
    fn every_trait(
        value: Role,
    ) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod paint_sprite_type {
    use super::*;

    fn every_field(value: &Sprite) {
        let Sprite { role, id, foot, depth, alpha, .. } = value;
        let _: &Role = role;
        let _: &Id = id;
        let _: &Vec2 = foot;
        let _: &f32 = depth;
        let _: &f32 = alpha;
    }
    fn bounds(this: &Sprite) -> Rect {
        Sprite::bounds(this)
    }
    fn every_trait(
        value: Sprite,
    ) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod paint_view_type {
    use super::*;

    fn every_field(value: &View) {
        let View { rect, zoom, focus, reveal } = value;
        let _: &Rect = rect;
        let _: &f32 = zoom;
        let _: &Option<Id> = focus;
        let _: &f32 = reveal;
    }
    fn every_trait(
        value: View,
    ) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod playback_type {
    use super::*;

    fn command_at(this: &mut Playback, tick: u64, command: Command) -> Result<(), CommandError> {
        Playback::command_at(this, tick, command)
    }
    fn cancel_commands(this: &mut Playback) -> Option<u64> {
        Playback::cancel_commands(this)
    }
    fn new<W: Steps>(world: W) -> Playback<W> {
        Playback::new(world)
    }
    fn advance<W: Steps>(
        this: &mut Playback<W>,
        clock: Clock,
        seconds: f64,
        budget: Duration,
        on_tick: impl FnMut(&W, &[Event]),
    ) {
        Playback::advance(this, clock, seconds, budget, on_tick)
    }
    fn step<W: Steps>(this: &mut Playback<W>, ticks: u64, on_tick: impl FnMut(&W, &[Event])) {
        Playback::step(this, ticks, on_tick)
    }
    fn world<W: Scene + ?Sized>(this: &Playback<W>) -> &W {
        Playback::world(this)
    }
    fn time<W: Scene + ?Sized>(this: &Playback<W>) -> f64 {
        Playback::time(this)
    }
    fn ambience<W: Scene + ?Sized>(this: &Playback<W>) -> Ambience {
        Playback::ambience(this)
    }
    fn next_event<W: Scene + ?Sized>(this: &mut Playback<W>) -> Option<Event> {
        Playback::next_event(this)
    }
    fn actors<W: Scene + ?Sized>(this: &Playback<W>) -> impl Iterator<Item = Actor> {
        Playback::actors(this)
    }
    fn actors_where<W: Scene + ?Sized>(
        this: &Playback<W>,
        wanted: impl Fn(&AnimalView) -> bool,
    ) -> impl Iterator<Item = Actor> {
        Playback::actors_where(this, wanted)
    }
    fn actor<W: Scene + ?Sized>(this: &Playback<W>, id: Id) -> Option<Actor> {
        Playback::actor(this, id)
    }
    fn carcasses<W: Scene + ?Sized>(this: &Playback<W>) -> &[CarcassView] {
        Playback::carcasses(this)
    }
    fn carcass<W: Scene + ?Sized>(this: &Playback<W>, id: Id) -> Option<&CarcassView> {
        Playback::carcass(this, id)
    }
    fn locate<W: Scene + ?Sized>(this: &Playback<W>, id: Id) -> Option<Vec2> {
        Playback::locate(this, id)
    }
    fn death_of<W: Scene + ?Sized>(this: &Playback<W>, id: Id) -> Option<&Event> {
        Playback::death_of(this, id)
    }
    fn head_count<W: Scene + ?Sized>(this: &Playback<W>, species: SpeciesId) -> usize {
        Playback::head_count(this, species)
    }
    fn nearest<W: Scene + ?Sized>(this: &Playback<W>, position: Vec2, radius: f32) -> Option<Id> {
        Playback::nearest(this, position, radius)
    }
    fn most_watchable<W: Scene + ?Sized>(this: &Playback<W>) -> Option<Id> {
        Playback::most_watchable(this)
    }
    fn every_trait(value: Playback) -> impl RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod remote_arrival_type {
    use super::*;

    fn every_variant(value: &Arrival) {
        match value {
            Arrival::World(field_0) => {
                let _: &Box<World> = field_0;
            }
            Arrival::Frames => {}
        }
    }
    fn every_trait(value: Arrival) -> impl RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod remote_mirror_type {
    use super::*;

    fn record(this: &Mirror) -> &Record {
        Mirror::record(this)
    }
    fn every_trait(value: Mirror) -> impl RefUnwindSafe + Scene + Send + Steps + Sync + Unpin + UnwindSafe {
        value
    }
}

mod remote_remote_type {
    use super::*;

    fn every_field(value: &Remote) {
        let Remote { session, .. } = value;
        let _: &Session = session;
    }
    fn new(mode: Mode, models: Vec<String>) -> Remote {
        Remote::new(mode, models)
    }
    fn relayed(this: &Remote) -> Option<&Playback<Mirror>> {
        Remote::relayed(this)
    }
    fn next_event(this: &mut Remote) -> Option<Event> {
        Remote::next_event(this)
    }
    fn receive(this: &mut Remote, now: Duration, bytes: &[u8]) -> Option<Arrival> {
        Remote::receive(this, now, bytes)
    }
    fn follow(
        this: &mut Remote,
        playback: &mut Playback,
        now: Duration,
        seconds: f64,
        budget: Duration,
        on_tick: impl FnMut(&World, &[Event]),
    ) {
        Remote::follow(this, playback, now, seconds, budget, on_tick)
    }
    fn relay(this: &mut Remote, now: Duration, seconds: f64, on_tick: impl FnMut(&Mirror, &[Event])) {
        Remote::relay(this, now, seconds, on_tick)
    }
    fn every_trait(value: Remote) -> impl RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}

mod scene_trait {
    use super::*;

    fn seed<T: Scene + ?Sized>(this: &T) -> u64 {
        T::seed(this)
    }
    fn tick<T: Scene + ?Sized>(this: &T) -> u64 {
        T::tick(this)
    }
    fn settings<T: Scene + ?Sized>(this: &T) -> &Settings {
        T::settings(this)
    }
    fn ground<T: Scene + ?Sized>(this: &T, x: u32, y: u32) -> Ground {
        T::ground(this, x, y)
    }
    fn grass<T: Scene + ?Sized>(this: &T, x: u32, y: u32) -> f32 {
        T::grass(this, x, y)
    }
    fn shore_distance<T: Scene + ?Sized>(this: &T, point: Vec2) -> f32 {
        T::shore_distance(this, point)
    }
    fn rock_distance<T: Scene + ?Sized>(this: &T, point: Vec2) -> f32 {
        T::rock_distance(this, point)
    }
    fn trees<T: Scene + ?Sized>(this: &T) -> Box<dyn Iterator<Item = TreeView> + '_> {
        T::trees(this)
    }
    fn energy_flow<T: Scene + ?Sized>(this: &T) -> EnergyFlow {
        T::energy_flow(this)
    }
    fn territories<T: Scene + ?Sized>(this: &T) -> Box<dyn Iterator<Item = TerritoryView> + '_> {
        T::territories(this)
    }
    fn inspect<T: Scene + ?Sized>(this: &T, id: Id) -> Option<AnimalDetails> {
        T::inspect(this, id)
    }
    fn census<T: Scene + ?Sized>(this: &T) -> Census {
        T::census(this)
    }
    fn far_record<T: Scene + ?Sized>(
        this: &T,
        column: u32,
        row: u32,
        species: SpeciesId,
    ) -> Option<RecordView> {
        T::far_record(this, column, row, species)
    }
    fn calendar<T: Scene + ?Sized>(this: &T) -> Calendar {
        T::calendar(this)
    }
    fn thought<T: Scene + ?Sized>(this: &T, argument_1: Id) -> Option<Thought> {
        T::thought(this, argument_1)
    }
    fn energy_tick<T: Scene + ?Sized>(this: &T) -> u64 {
        T::energy_tick(this)
    }
    fn tiered<T: Scene + ?Sized>(this: &T) -> Option<&World> {
        T::tiered(this)
    }
    fn density<T: Scene + ?Sized>(this: &T) -> Option<DensityMap> {
        T::density(this)
    }
    fn land_revision<T: Scene + ?Sized>(this: &T) -> u64 {
        T::land_revision(this)
    }
    impl Scene for OwnScene {
        fn seed(&self) -> u64 {
            unreachable!()
        }
        fn tick(&self) -> u64 {
            unreachable!()
        }
        fn settings(&self) -> &Settings {
            unreachable!()
        }
        fn ground(&self, _: u32, _: u32) -> Ground {
            unreachable!()
        }
        fn grass(&self, _: u32, _: u32) -> f32 {
            unreachable!()
        }
        fn shore_distance(&self, _: Vec2) -> f32 {
            unreachable!()
        }
        fn rock_distance(&self, _: Vec2) -> f32 {
            unreachable!()
        }
        fn trees(&self) -> Box<dyn Iterator<Item = TreeView> + '_> {
            unreachable!()
        }
        fn energy_flow(&self) -> EnergyFlow {
            unreachable!()
        }
        fn territories(&self) -> Box<dyn Iterator<Item = TerritoryView> + '_> {
            unreachable!()
        }
        fn inspect(&self, _: Id) -> Option<AnimalDetails> {
            unreachable!()
        }
        fn census(&self) -> Census {
            unreachable!()
        }
        fn far_record(&self, _: u32, _: u32, _: SpeciesId) -> Option<RecordView> {
            unreachable!()
        }
    }
    fn is_for_mirror(value: &Mirror) -> &impl Scene {
        value
    }
    fn is_for_world(value: &World) -> &impl Scene {
        value
    }
}

mod steps_trait {
    use super::*;

    fn step<T: Steps + ?Sized>(this: &mut T) -> &[Event] {
        T::step(this)
    }
    fn head_count<T: Steps + ?Sized>(this: &T, species: SpeciesId) -> u32 {
        T::head_count(this, species)
    }
    fn animals<T: Steps + ?Sized>(this: &T) -> impl Iterator<Item = AnimalView> {
        T::animals(this)
    }
    fn carcasses<T: Steps + ?Sized>(this: &T) -> impl Iterator<Item = CarcassView> {
        T::carcasses(this)
    }
    impl Steps for OwnScene {
        fn step(&mut self) -> &[Event] {
            unreachable!()
        }
        fn head_count(&self, _: SpeciesId) -> u32 {
            unreachable!()
        }
        fn animals(&self) -> impl Iterator<Item = AnimalView> {
            std::iter::empty()
        }
        fn carcasses(&self) -> impl Iterator<Item = CarcassView> {
            std::iter::empty()
        }
    }
    fn is_for_mirror(value: &Mirror) -> &impl Steps {
        value
    }
    fn is_for_world(value: &World) -> &impl Steps {
        value
    }
}

mod wilds_stand_in_type {
    use super::*;

    fn every_field(value: &StandIn) {
        let StandIn { species, column, row, young, .. } = value;
        let _: &SpeciesId = species;
        let _: &u32 = column;
        let _: &u32 = row;
        let _: &bool = young;
    }
    const _: Id = StandIn::FIRST_ID;
    fn from_id(id: Id) -> Option<StandIn> {
        StandIn::from_id(id)
    }
    fn record(this: StandIn, world: &(impl Scene + ?Sized)) -> Option<RecordView> {
        StandIn::record(this, world)
    }
    fn every_trait(
        value: StandIn,
    ) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe {
        value
    }
}
