//! Everything that reads the world.

use super::WealdWorld;
use crate::convert::{self, int, vec2, vector};
use crate::records::{
    Record, WealdAnimal, WealdCalendar, WealdCarcass, WealdCensus, WealdFoodWeb, WealdFrame, WealdLineage,
    WealdSpecies, WealdTerritory, WealdThought, dictionaries, dictionary, objects,
};
use godot::prelude::*;
use weald_render::paint::{Atlas, CLIPS};
use weald_session::{Scene, Showing};
use weald_sim::{Activity, Tempo, Vec2};

#[godot_api(secondary)]
impl WealdWorld {
    /// The ticks stepped since the world was founded.
    #[func]
    fn get_tick(&self) -> i64 {
        self.session.scene().map_or(0, |world| int(world.tick()))
    }

    /// The ticks in one of this world's months, which the setting `climate.month_seconds` decides.
    #[func]
    fn get_ticks_per_month(&self) -> i64 {
        int(self.session.scene().map_or(Tempo::USUAL, |world| world.settings().tempo()).ticks_per_month())
    }

    /// The ticks in one of this world's years.
    #[func]
    fn get_ticks_per_year(&self) -> i64 {
        12 * self.get_ticks_per_month()
    }

    /// The moment that frames and signals have reached, in ticks. While playing it trails [method get_tick] by up to two, because motion between ticks is a curve through later ones.
    #[func]
    fn get_shown_time(&self) -> f64 {
        self.session.showing().map_or(0.0, Showing::time)
    }

    /// Sixteen hexadecimal digits that stand for the whole state at [method get_tick]. They are the same on every machine.
    #[func]
    fn get_hash(&self) -> GString {
        self.session.world().map(|world| GString::from(&format!("{:016x}", world.hash()))).unwrap_or_default()
    }

    /// The map's longer side, in tiles.
    #[func]
    fn get_map_size(&self) -> i64 {
        self.session.scene().map_or(0, |world| world.settings().map.size.into())
    }

    /// Whether the map's opposite edges are joined.
    #[func]
    fn is_torus(&self) -> bool {
        self.session.scene().is_some_and(|world| world.settings().map.torus)
    }

    /// The species, in the order in which other records number them.
    #[func]
    fn read_species(&self) -> Array<Gd<WealdSpecies>> {
        objects(self.species())
    }

    /// [method read_species] as dictionaries.
    #[func]
    fn get_species(&self) -> Array<VarDictionary> {
        dictionaries(self.species())
    }

    /// The number alive of each species, by name, those in far records included.
    #[func]
    fn get_head_counts(&self) -> VarDictionary {
        let mut counts = VarDictionary::new();
        if let Some(playback) = self.session.showing() {
            for (name, species) in convert::species_names(playback.world()).zip(0..=u8::MAX) {
                counts.set(name, playback.head_count(species) as i64);
            }
        }
        counts
    }

    /// The date at [method get_tick].
    #[func]
    fn read_calendar(&self) -> Option<Gd<WealdCalendar>> {
        self.calendar().map(Record::into_object)
    }

    /// [method read_calendar] as a dictionary, which is empty in place of null.
    #[func]
    fn get_calendar(&self) -> VarDictionary {
        dictionary(self.calendar())
    }

    /// The state of the whole world at [method get_tick].
    #[func]
    fn read_census(&self) -> Option<Gd<WealdCensus>> {
        self.census().map(Record::into_object)
    }

    /// [method read_census] as a dictionary, which is empty in place of null. Its `species` is a dictionary by name.
    #[func]
    fn get_census(&self) -> VarDictionary {
        dictionary(self.census())
    }

    /// The flow of energy over the last three months or so.
    #[func]
    fn read_food_web(&self) -> Option<Gd<WealdFoodWeb>> {
        self.food_web().map(Record::into_object)
    }

    /// [method read_food_web] as a dictionary, which is empty in place of null.
    #[func]
    fn get_food_web(&self) -> VarDictionary {
        dictionary(self.food_web())
    }

    /// Every living individual at [method get_shown_time].
    #[func]
    fn read_frame(&self) -> Gd<WealdFrame> {
        self.frame().into_object()
    }

    /// [method read_frame] as a dictionary.
    #[func]
    fn get_frame(&self) -> VarDictionary {
        self.frame().to_dictionary()
    }

    /// The names of what an animal can be seen doing, such as `graze`, `flee` and `chase`.
    #[func]
    fn get_activity_names() -> PackedStringArray {
        Activity::ALL.into_iter().map(|activity| GString::from(activity.name())).collect()
    }

    /// The names of the clips that show animals, such as `walk`, `eat` and `lunge`.
    #[func]
    fn get_clip_names() -> PackedStringArray {
        CLIPS.into_iter().map(GString::from).collect()
    }

    /// The dead that still lie on the ground.
    #[func]
    fn read_carcasses(&self) -> Array<Gd<WealdCarcass>> {
        objects(self.carcasses())
    }

    /// [method read_carcasses] as dictionaries.
    #[func]
    fn get_carcasses(&self) -> Array<VarDictionary> {
        dictionaries(self.carcasses())
    }

    /// The ground that packs hold.
    #[func]
    fn read_territories(&self) -> Array<Gd<WealdTerritory>> {
        objects(self.territories())
    }

    /// [method read_territories] as dictionaries.
    #[func]
    fn get_territories(&self) -> Array<VarDictionary> {
        dictionaries(self.territories())
    }

    /// All that is known of one animal, living or dead, or null.
    #[func]
    fn read_animal(&self, id: i64) -> Option<Gd<WealdAnimal>> {
        self.animal(id).map(Record::into_object)
    }

    /// [method read_animal] as a dictionary, which is empty in place of null. It leaves out the keys that are not known.
    #[func]
    fn inspect(&self, id: i64) -> VarDictionary {
        dictionary(self.animal(id))
    }

    /// A neural animal's mind, or null.
    #[func]
    fn read_thought(&self, id: i64) -> Option<Gd<WealdThought>> {
        self.thought(id).map(Record::into_object)
    }

    /// [method read_thought] as a dictionary, which is empty in place of null.
    #[func]
    fn get_thought(&self, id: i64) -> VarDictionary {
        dictionary(self.thought(id))
    }

    /// An animal's place in its line. It is null unless its species has an `evolution` table, and on a server.
    #[func]
    fn read_lineage(&self, id: i64) -> Option<Gd<WealdLineage>> {
        let (world, id) = (self.session.world()?, convert::id(id));
        let line = world.lineage(id)?;
        let species = world.species_names().nth(world.inspect(id)?.view.species.into())?;
        Some(WealdLineage::of(species, line).into_object())
    }

    /// The lines of a species whose brains evolve, the largest first.
    #[func]
    fn read_lineages(&self, species: GString) -> Array<Gd<WealdLineage>> {
        let name = species.to_string();
        let lines = self.session.world().and_then(|world| {
            Some(world.lineages(world.species_names().position(|known| known == name)? as u8))
        });
        objects(lines.into_iter().flatten().map(|line| WealdLineage::of(&name, line)))
    }

    /// Where an animal or its carcass is at [method get_shown_time], or `Vector2.INF`.
    #[func]
    fn locate(&self, id: i64) -> Vector2 {
        self.session
            .showing()
            .and_then(|playback| playback.locate(convert::id(id)))
            .map_or(Vector2::INF, vector)
    }

    /// The living animal nearest to `position` and within `radius` tiles of it, or 0.
    #[func]
    fn find_nearest(&self, position: Vector2, radius: f32) -> i64 {
        self.session
            .showing()
            .and_then(|playback| playback.nearest(vec2(position), radius))
            .map_or(0, i64::from)
    }

    /// The living animals within `radius` tiles of `position`, nearest first. They are of one `species`, unless that is `""`.
    #[func]
    fn find_in_radius(
        &self,
        position: Vector2,
        radius: f32,
        #[opt(default = "")] species: GString,
    ) -> PackedInt64Array {
        self.around(position, &species, |offset| offset.length() <= radius)
    }

    /// The living animals in a rectangle of tiles, those nearest its middle first. They are of one `species`, unless that is `""`.
    #[func]
    fn find_in_rect(&self, rect: Rect2, #[opt(default = "")] species: GString) -> PackedInt64Array {
        self.around(rect.center(), &species, |offset| offset.abs().cmple(vec2(rect.size).abs() / 2.0).all())
    }

    /// The animal most worth pointing a camera at, or 0 in a dead world: one in a chase, if there is any.
    #[func]
    fn find_most_watchable(&self) -> i64 {
        self.session.showing().and_then(Showing::most_watchable).map_or(0, i64::from)
    }
}

impl WealdWorld {
    fn species(&self) -> impl Iterator<Item = WealdSpecies> {
        let all = self.session.scene().into_iter().flat_map(|world| &world.settings().species);
        all.map(|(name, species)| WealdSpecies::of(name, species))
    }

    fn calendar(&self) -> Option<WealdCalendar> {
        self.session.scene().map(Scene::calendar).map(WealdCalendar::of)
    }

    fn census(&self) -> Option<WealdCensus> {
        self.session.scene().map(WealdCensus::of)
    }

    fn food_web(&self) -> Option<WealdFoodWeb> {
        Some(WealdFoodWeb::of(self.session.scene()?, &self.session.food_web()?))
    }

    fn frame(&self) -> WealdFrame {
        let Some(playback) = self.session.showing() else { return WealdFrame::of(&[], &[]) };
        let (actors, mut posing) = (playback.actors().collect::<Vec<_>>(), self.posing.borrow_mut());
        let axes = [self.tile_transform.a, self.tile_transform.b].map(vec2);
        WealdFrame::of(&actors, &posing.of(&self.session).pose(playback, &actors, &Atlas::default(), axes))
    }

    fn around(&self, point: Vector2, species: &GString, accepts: impl Fn(Vec2) -> bool) -> PackedInt64Array {
        let Some(playback) = self.session.showing() else { return PackedInt64Array::new() };
        match (!species.is_empty()).then(|| self.session.species_named(&species.to_string())).transpose() {
            Ok(species) => convert::ids(&playback.around(vec2(point), species, accepts)),
            Err(refusal) => {
                godot_warn!("WealdWorld finds nobody: {refusal}");
                PackedInt64Array::new()
            }
        }
    }

    fn carcasses(&self) -> impl Iterator<Item = WealdCarcass> {
        (self.session.showing().into_iter()).flat_map(|shown| {
            shown.carcasses().iter().map(|carcass| WealdCarcass::of(shown.world(), carcass))
        })
    }

    fn territories(&self) -> impl Iterator<Item = WealdTerritory> {
        (self.session.scene().into_iter())
            .flat_map(|world| world.territories().map(move |territory| WealdTerritory::of(world, territory)))
    }

    fn animal(&self, id: i64) -> Option<WealdAnimal> {
        WealdAnimal::find(&self.session, convert::id(id))
    }

    fn thought(&self, id: i64) -> Option<WealdThought> {
        self.session.scene()?.thought(convert::id(id)).map(WealdThought::of)
    }
}
