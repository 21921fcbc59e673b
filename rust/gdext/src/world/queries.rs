//! Everything that reads the world.

use super::WealdWorld;
use crate::convert::{self, int, vec2, vector};
use godot::prelude::*;
use weald_playback::{Actor, Scene, Showing};
use weald_sim::{Activity, Ground, Season, Sex};

#[godot_api(secondary)]
impl WealdWorld {
    /// The ticks stepped since the world was founded.
    #[func]
    fn get_tick(&self) -> i64 {
        self.scene().map_or(0, |world| int(world.tick()))
    }

    /// The moment that frames and signals have reached, in ticks. While playing it trails [method get_tick] by up to two, because motion between ticks is a curve through later ones.
    #[func]
    fn get_shown_time(&self) -> f64 {
        self.playback().map_or(0.0, Showing::time)
    }

    /// Sixteen hexadecimal digits that stand for the whole state at [method get_tick]. They are the same on every machine.
    #[func]
    fn get_hash(&self) -> GString {
        self.sim().map(|world| GString::from(&format!("{:016x}", world.hash()))).unwrap_or_default()
    }

    /// The map's side, in tiles.
    #[func]
    fn get_map_size(&self) -> i64 {
        self.scene().map_or(0, |world| world.settings().map.size.into())
    }

    /// Whether the map's opposite edges are joined.
    #[func]
    fn is_torus(&self) -> bool {
        self.scene().is_some_and(|world| world.settings().map.torus)
    }

    /// The species, in the order that [method get_frame] numbers them. Each has `name`, `hunts`, `prey` (the names of those that it hunts, if only their young), `grazes` (whether it eats plants), `browses` (whether those are only trees), `packs` (whether it lives in them), and `models`: the names of the sprites for its `female`, `male` and `young`.
    #[func]
    fn get_species(&self) -> Array<VarDictionary> {
        let all = self.scene().into_iter().flat_map(|world| &world.settings().species);
        all.map(|(name, species)| {
            let look = &species.look;
            let models = vdict! {
                "female" => look.female.as_str(), "male" => look.male.as_str(), "young" => look.young.as_str(),
            };
            let prey = species.hunting.iter().flat_map(|hunting| hunting.prey.iter().chain(&hunting.young_prey));
            let prey: PackedStringArray = prey.map(GString::from).collect();
            vdict! {
                "name" => name.as_str(),
                "hunts" => !prey.is_empty(),
                "grazes" => species.grazing.is_some(),
                "browses" => species.grazing.as_ref().is_some_and(|grazing| !grazing.grass),
                "prey" => &prey,
                "packs" => species.pack.is_some(),
                "models" => &models,
            }
        })
        .collect()
    }

    /// The number alive of each species, by name, those in far records included.
    #[func]
    fn get_head_counts(&self) -> VarDictionary {
        let mut counts = VarDictionary::new();
        if let Some(playback) = self.playback() {
            for (name, species) in convert::species_names(playback.world()).zip(0..=u8::MAX) {
                counts.set(name, playback.head_count(species) as i64);
            }
        }
        counts
    }

    /// The date: `year` (from 1), `month` (0 is January), `season`, `night`, and `year_phase` and `day_phase` (0 to 1, from 1 January and from midnight).
    #[func]
    fn get_calendar(&self) -> VarDictionary {
        let Some(calendar) = self.scene().map(Scene::calendar) else { return VarDictionary::new() };
        let season = match calendar.season {
            Season::Spring => "spring",
            Season::Summer => "summer",
            Season::Autumn => "autumn",
            Season::Winter => "winter",
        };
        vdict! {
            "year" => int(calendar.year),
            "month" => calendar.month,
            "season" => season,
            "night" => calendar.night,
            "year_phase" => calendar.year_phase,
            "day_phase" => calendar.day_phase,
        }
    }

    /// The state of the whole world: `tick`, `grass` (0 to 1), `weather` (1 in an average year) and `species`. That holds, by name: `count`, `mature_females`, `mature_males`, `mean_hunger`, `mean_age_months`, `mean_traits`, `packs`, and totals since founding of `births`, `released`, `deaths` (by cause), `hunts` and `kills`.
    #[func]
    fn get_census(&self) -> VarDictionary {
        self.scene().map(|world| convert::census(world, &world.census())).unwrap_or_default()
    }

    /// The flow of energy over the last three months or so, whose exact length is `months`.
    ///
    /// `members` are the sun, the plants and the species. Each has a `name`, a `species` (an index into [method get_species], or −1) and a `level`, from 0 for the sun to at most 4. `links` each have `from` and `to` (indices into `members`) and `flow`, in energy a month.
    #[func]
    fn get_food_web(&self) -> VarDictionary {
        let Some((world, observers)) = self.scene().zip(self.observers()) else {
            return VarDictionary::new();
        };
        convert::food_web(world, &observers.flow.web(world))
    }

    /// Every living individual at [method get_shown_time], as packed arrays of equal length: `ids`, `species` (indices into [method get_species]), `positions`, `headings` (unit vectors), `velocities` (tiles a second), `activities` (indices into [method get_activity_names]), `growth` (0 at birth, 1 when grown), `males` (0 or 1) and `groups` (herd or pack, or 0).
    #[func]
    fn get_frame(&self) -> VarDictionary {
        let actors: Vec<Actor> = self.playback().into_iter().flat_map(Showing::actors).collect();
        fn column<T: godot::meta::PackedElement>(
            actors: &[Actor],
            field: impl Fn(&Actor) -> T,
        ) -> PackedArray<T> {
            PackedArray::from(actors.iter().map(field).collect::<Vec<T>>())
        }
        vdict! {
            "ids" => &column(&actors, |actor| i64::from(actor.view.id)),
            "species" => &column(&actors, |actor| actor.view.species),
            "positions" => &column(&actors, |actor| vector(actor.view.position)),
            "headings" => &column(&actors, |actor| vector(actor.view.heading)),
            "velocities" => &column(&actors, |actor| vector(actor.velocity)),
            "activities" => &column(&actors, |actor| actor.view.activity as u8),
            "growth" => &column(&actors, |actor| actor.view.growth),
            "males" => &column(&actors, |actor| u8::from(actor.view.sex == Sex::Male)),
            "groups" => &column(&actors, |actor| i64::from(actor.view.group.unwrap_or(0))),
        }
    }

    /// The names of what an animal can be seen doing, such as `graze`, `flee` and `chase`.
    #[func]
    fn get_activity_names() -> PackedStringArray {
        Activity::ALL.into_iter().map(|activity| GString::from(activity.name())).collect()
    }

    /// The dead that still lie on the ground. Each has `id`, `species`, `position`, `heading`, `sex`, `growth`, `cause`, `tick` (of its death) and `meat` (1 when whole, 0 for bones).
    #[func]
    fn get_carcasses(&self) -> Array<VarDictionary> {
        let Some(playback) = self.playback() else { return Array::new() };
        playback.carcasses().iter().map(|carcass| convert::carcass(playback.world(), carcass)).collect()
    }

    /// The ground that packs hold. Each has `pack`, `species`, `centre`, `radius` and `members` (a count).
    #[func]
    fn get_territories(&self) -> Array<VarDictionary> {
        let Some(world) = self.scene() else { return Array::new() };
        let territories = world.territories().map(|territory| {
            vdict! {
                "pack" => territory.pack,
                "species" => convert::species_name(world, territory.species),
                "centre" => vector(territory.centre),
                "radius" => territory.radius,
                "members" => territory.members,
            }
        });
        territories.collect()
    }

    /// All that is known of one animal, or an empty dictionary. There is always `id`, `species`, `position` and `alive`.
    ///
    /// The living have `sex`, `heading`, `activity`, `hunger` (1 when full), `growth`, `traits` and `group`, and, except in their last two ticks, `age_months`, `motive`, `thirsty`, `weariness` (days of sleep owed), `injured`, `pregnant`, `old`, `leads_pack`, `target`, `mother`, `father`, `young` and `group_members`.
    ///
    /// The dead have `cause` and `tick`; the keys of [method get_carcasses] while their carcass lasts; and `killer` and `age_months` if they were among the last 4,096 to die while the node played.
    ///
    /// In a world with tiers the living have `tier`: `active`, `distant` (its position is an estimate) or `far`. A far one is a stand-in that [method WealdPainter.pick] found, and is wholly an estimate. It has `record`, which is what the world really holds of its species on its patch: `patch` (a [Rect2i] of tiles), `count`, `young`, `hunger`, and the `traits` and their `spread`.
    #[func]
    fn inspect(&self, id: i64) -> VarDictionary {
        let (Some(playback), id) = (self.playback(), convert::id(id)) else { return VarDictionary::new() };
        let world = playback.world();
        if let Some(actor) = playback.actor(id) {
            let mut fields = convert::animal(world, &actor.view);
            if let Some(details) = world.inspect(id) {
                fields.extend_dictionary(&convert::details(&details), true);
            }
            fields.extend_dictionary(&super::tiers::tier_of(world, &actor.view), true);
            return fields;
        }
        let mut fields = playback.death_of(id).map(|death| convert::event(world, death)).unwrap_or_default();
        if let Some(carcass) = playback.carcass(id) {
            fields.extend_dictionary(&convert::carcass(world, carcass), true);
        }
        if !fields.is_empty() {
            fields.remove("kind");
            fields.set("alive", false);
        }
        fields
    }

    /// A neural animal's mind, or an empty dictionary: its `rays`, each with its `offset` in tiles and whether it is `blocked`; `pointers`, from each one's name to its probability at the last thought; and its `registers`.
    #[func]
    fn get_thought(&self, id: i64) -> VarDictionary {
        let thought = self.scene().and_then(|world| world.thought(convert::id(id)));
        thought.as_ref().map(convert::thought).unwrap_or_default()
    }

    /// Where an animal or its carcass is at [method get_shown_time], or `Vector2.INF`.
    #[func]
    fn locate(&self, id: i64) -> Vector2 {
        self.playback().and_then(|playback| playback.locate(convert::id(id))).map_or(Vector2::INF, vector)
    }

    /// The living animal nearest to `position` and within `radius` tiles of it, or 0.
    #[func]
    fn find_nearest(&self, position: Vector2, radius: f32) -> i64 {
        self.playback().and_then(|playback| playback.nearest(vec2(position), radius)).map_or(0, i64::from)
    }

    /// The animal most worth pointing a camera at, or 0 in a dead world: one in a chase, if there is any.
    #[func]
    fn find_most_watchable(&self) -> i64 {
        self.playback().and_then(Showing::most_watchable).map_or(0, i64::from)
    }

    /// `grass`, `forest`, `dirt` or `water`, or `""` off the map.
    #[func]
    fn get_ground(&self, tile: Vector2i) -> GString {
        GString::from(match self.on_map(tile).map(|(world, x, y)| world.ground(x, y)) {
            Some(Ground::Grass) => "grass",
            Some(Ground::Forest) => "forest",
            Some(Ground::Dirt) => "dirt",
            Some(Ground::Water) => "water",
            Some(Ground::Rock) => "rock",
            None => "",
        })
    }

    /// The grass on a tile, from 0 when bare to 1 when full.
    #[func]
    fn get_grass(&self, tile: Vector2i) -> f32 {
        self.on_map(tile).map_or(0.0, |(world, x, y)| world.grass(x, y))
    }
}

impl WealdWorld {
    fn on_map(&self, tile: Vector2i) -> Option<(&dyn Scene, u32, u32)> {
        let (world, x, y) = (self.scene()?, u32::try_from(tile.x).ok()?, u32::try_from(tile.y).ok()?);
        (x.max(y) < world.settings().map.size).then_some((world, x, y))
    }
}
