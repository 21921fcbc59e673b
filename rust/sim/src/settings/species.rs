//! The settings of one species. What it does follows from which tables it has.

use super::schema::sections;
use super::{Defence, Den, SearchImage, Shelter, Teamwork};
use super::{Disease, Evolution, Inbreeding, TraitSelection};

sections! {
    Species {
        /// Animals per 24×24 tiles at the founding. On land with layers, only tiles where it can live count.
        founders: f32 = 0.0..=576.0,
        /// How many of them start together.
        founding_group: u32 = 1..=100,
        /// The sprite models that draw it.
        look: Look,
        /// Its energy.
        body: Body,
        /// How fast it goes, in tiles a second.
        speed: Speed,
        /// Growing up, growing old and sleep.
        life: Life,
        /// Mating and young.
        breeding: Breeding,
        /// Size, speed and wariness are inherited. Each is about 1.
        heredity: Heredity,
        /// How it decides.
        mind: Mind,
        /// With this table it feels its way round rock and water, remembers food and water, and searches.
        wayfinding: Option<Wayfinding>,
        /// With this table it swims, on land that has layers. Any species can wade.
        swimming: Option<Swimming>,
        /// With this table it needs sleep, and keeps to the day or the night.
        sleeping: Option<Sleeping>,
        /// With this table it needs water.
        drinking: Option<Drinking>,
        /// With this table it eats plants.
        grazing: Option<Grazing>,
        /// With this table it kills and scavenges.
        hunting: Option<Hunting>,
        /// With this table it runs from the species that hunt it.
        fleeing: Option<Fleeing>,
        /// With this table it lives in leaderless herds.
        herd: Option<Herd>,
        /// With this table it lives in packs, each led by its oldest member.
        pack: Option<Pack>,
        /// With this table its pack hunts as one: it tests a herd, picks out the slowest, and attacks from several sides.
        teamwork: Option<Teamwork>,
        /// With this table it tires in a chase, runs with its herd, takes to water, and stands at bay.
        defence: Option<Defence>,
        /// With this table its pack raises the young at a den.
        den: Option<Den>,
        /// With this table it has thickets, in each of which a few can hide from hunters.
        shelter: Option<Shelter>,
        /// With this table it looks for the kind of prey that it last ate, and so turns to what is common.
        search_image: Option<SearchImage>,
        /// With this table it can catch a disease from its own kind.
        disease: Option<Disease>,
        /// With this table its pedigree is kept, and the young of relatives are likelier to die.
        inbreeding: Option<Inbreeding>,
        /// With this table its traits count for more in a hunt, so that they can evolve. `heredity` sets their price.
        selection: Option<TraitSelection>,
        /// With this table its young inherit a few genes of their parents' brains. They tell only while it is neural.
        evolution: Option<Evolution>,
    }

    Look {
        /// A grown female.
        female: String,
        /// A grown male.
        male: String,
        /// The young.
        young: String,
    }

    Body {
        /// Energy that an adult burns in a month.
        upkeep: f32 = 0.1..=10000.0,
        /// Upkeep while running, as a multiple of that.
        running_cost: f32 = 1.0..=20.0,
        /// Energy in an adult's flesh, which the young must build and a hunter can eat.
        flesh: f32 = 0.1..=100000.0,
        /// The share of that which it has at birth, and which its mother pays for.
        newborn_flesh: f32 = 0.01..=1.0,
        /// How long hunger stays full after eating its fill.
        full_months: f32 = 0.0..=60.0,
        /// How long hunger then takes to empty.
        emptying_months: f32 = 0.1..=60.0,
        /// The share of what it eats that it keeps.
        digestion: f32 = 0.01..=0.99,
        /// Divides the chance that a lunge kills it.
        toughness: f32 = 0.01..=100.0,
    }

    Speed {
        /// When it wanders.
        stroll: f32 = 0.05..=10.0,
        /// When it has somewhere to go.
        walk: f32 = 0.05..=10.0,
        /// When it stalks or has fallen behind.
        trot: f32 = 0.05..=10.0,
        /// When it bolts or goes for a rival.
        run: f32 = 0.05..=10.0,
        /// When it chases or is chased.
        sprint: f32 = 0.05..=10.0,
        /// The depth of `snow`, in metres, that halves an adult's speed. The young sink sooner. With 0 snow does not slow it.
        #[serde(default)]
        halved_by_snow: f32 = 0.0..=100.0,
    }

    Life {
        /// Age at which it feeds itself. Until then its mother, or its pack, feeds it.
        weaned_months: f32 = 0.0..=240.0,
        /// Age at which it has its full size and stops following its mother.
        grown_months: f32 = 0.1..=240.0,
        /// Age at which it can breed.
        mature_months: f32 = 0.1..=600.0,
        /// Age from which it is old: slower, easier prey, and liable to die.
        old_months: f32 = 1.0..=6000.0,
        /// The monthly chance of dying when newly old.
        old_age_risk: f32 = 0.0..=1.0,
        /// That chance doubles in this time.
        risk_doubling_months: f32 = 1.0..=1200.0,
        /// Running speed of the young, the old and the injured, as a share of a fit adult's.
        frail_speed: f32 = 0.1..=1.0,
        /// The chance that an animal with nothing to do lies down, by day.
        rest_by_day: f32 = 0.0..=1.0,
        /// The same at night.
        rest_by_night: f32 = 0.0..=1.0,
    }

    Breeding {
        /// The month in which mating begins; 1 is January.
        first_month: u32 = 1..=12,
        /// How long the mating season lasts.
        season_months: f32 = 0.1..=12.0,
        /// The season has this many equal parts, and a female mates once in each.
        matings: u32 = 1..=12,
        /// How far off it finds a mate.
        sense: f32 = 0.0..=64.0,
        /// Whether parents, children and siblings may mate with each other.
        kin_may_mate: bool,
        /// The chance that a well-fed female conceives.
        conception: f32 = 0.0..=1.0,
        /// Her mean number of young, if she does.
        litter: f32 = 1.0..=20.0,
        /// Below this hunger her chance and her litter shrink in proportion. 0 turns that off.
        well_fed: f32 = 0.0..=1.0,
        /// A mother gives her young, born or unborn, only what she can spare above this hunger.
        gives_above: f32 = 0.0..=1.0,
        /// From mating to birth.
        gestation_months: f32 = 0.1..=36.0,
        /// Her chance falls with the square of her own kind's number near by, to nothing at this many. 0 turns that off.
        crowd: f32 = 0.0..=10000.0,
        /// How far off they count.
        crowd_sense: f32 = 0.0..=64.0,
    }

    Heredity {
        /// Standard deviation of a newborn's traits round its parents' mean.
        mutation: f32 = 0.0..=0.5,
        /// Extra upkeep per unit of size above 1. Size brings larger reserves and wins fights.
        size_cost: f32 = 0.0..=5.0,
        /// Extra upkeep per unit of speed above 1. Speed wins lunges, and adds a little to running.
        speed_cost: f32 = 0.0..=5.0,
        /// Extra upkeep per unit of wariness above 1. Wary prey bolt sooner; wary hunters are hurt less.
        wariness_cost: f32 = 0.0..=5.0,
        /// Extra upkeep, and lost fertility, per square of any trait's distance from 1. So each has a best value.
        strain: f32 = 0.0..=50.0,
    }

    Mind {
        /// "rules" is the written controller, and "neural" is the world's `brain`. "still" and "random" are baselines.
        controller: String,
        /// For the written controller, its needs, most pressing first: any of flee, thirst, mate, food and fight, and last of all wander.
        priorities: Vec<String>,
        /// Under this hunger food comes before all but flight, until hunger is twice this. 0 turns that off.
        starving_below: f32 = 0.0..=0.5,
    }

    Wayfinding {
        /// How far its rays reach.
        ray: f32 = 2.0..=16.0,
        /// It gives up on a goal after following a wall for this long.
        patience_seconds: f32 = 1.0..=3600.0,
        /// The distance between the last few places that it remembers passing, and avoids when it searches.
        crumb_spacing: f32 = 1.0..=32.0,
    }

    Swimming {
        /// Its speed in deep water, in tiles a second.
        speed: f32 = 0.05..=10.0,
        /// How many tiles from land it goes. It crosses water that is up to twice as wide.
        range: u32 = 1..=64,
    }

    Sleeping {
        /// Whether it sleeps by day instead of by night.
        nocturnal: bool,
        /// The share of all time that it must sleep. Two days without make it as frail as the old.
        need: f32 = 0.01..=0.9,
        /// Upkeep while asleep, as a share of that awake.
        upkeep: f32 = 0.1..=1.0,
        /// How far off it notices a hunter while asleep, as a share of that awake.
        alertness: f32 = 0.0..=1.0,
        /// It puts food before sleep when hunger is under this.
        wakes_below_hunger: f32 = 0.0..=1.0,
    }

    Drinking {
        /// It is thirsty this long after a drink.
        every_months: f32 = 0.1..=60.0,
        /// It dies this long after one.
        fatal_months: f32 = 0.1..=1200.0,
        /// How far off it finds water.
        sense: f32 = 0.0..=64.0,
        /// How long a drink takes.
        seconds: f32 = 0.2..=30.0,
    }

    Grazing {
        /// Whether it eats grass.
        grass: bool,
        /// The share of a grown tree's leaves that it can reach. With 0 it leaves trees alone.
        tree_reach: f32 = 0.0..=1.0,
        /// It starts a meal when hunger is under this.
        below_hunger: f32 = 0.0..=1.0,
        /// How far off it looks for the first bite. Later bites are from adjacent tiles.
        sense: f32 = 1.0..=16.0,
        /// The fewest bites in a meal.
        fewest_bites: u32 = 1..=50,
        /// The most bites in a meal.
        most_bites: u32 = 1..=50,
        /// The most energy in an adult's bite.
        bite: f32 = 0.1..=10000.0,
        /// The greatest share of a tile's grass, or of the leaves in reach, that one bite takes.
        bite_share: f32 = 0.01..=1.0,
        /// How long a bite takes.
        bite_seconds: f32 = 0.2..=30.0,
        /// The pause between meals.
        chewing_seconds: f32 = 0.0..=600.0,
    }

    Hunting {
        /// The species that it hunts.
        prey: Vec<String>,
        /// Further species, of which it hunts only the young.
        young_prey: Vec<String>,
        /// Further species, which it eats only when it finds them dead.
        carrion: Vec<String>,
        /// It hunts when hunger is under this.
        below_hunger: f32 = 0.0..=1.0,
        /// How far off it finds prey, and its own pack's kills.
        sense: f32 = 0.0..=64.0,
        /// Prey in forest is hidden beyond this distance.
        sense_in_cover: f32 = 0.0..=64.0,
        /// The chase begins at this distance.
        chase_distance: f32 = 1.0..=32.0,
        /// The most lunges in one chase, by all its hunters together.
        lunges: u32 = 1..=100,
        /// The least time between them.
        lunge_seconds: f32 = 0.2..=30.0,
        /// The chance that prey escapes a lunge, before the factors below.
        escape: f32 = 0.0..=1.0,
        /// Multiplies the chance of a kill when the prey is young, old or weak.
        vulnerable_factor: f32 = 0.0..=20.0,
        /// Multiplies it for all other prey.
        healthy_factor: f32 = 0.0..=20.0,
        /// Multiplies it in forest.
        cover_factor: f32 = 0.0..=20.0,
        /// It rises by this share for each share by which the year's plant growth is below the mean.
        hard_year_factor: f32 = 0.0..=10.0,
        /// Prey is weak when its hunger is under this.
        weak_below_hunger: f32 = 0.0..=1.0,
        /// The chance that a lunge injures the hunter.
        injury: f32 = 0.0..=1.0,
        /// The share of injuries that kill.
        injury_fatal: f32 = 0.0..=1.0,
        /// An injury heals or kills after at least this long.
        injury_least_months: f32 = 0.0..=60.0,
        /// And after at most this long.
        injury_most_months: f32 = 0.0..=60.0,
        /// A chase ends when it has made no progress for this long.
        patience_seconds: f32 = 0.2..=600.0,
        /// The rest after a chase.
        rest_seconds: f32 = 0.0..=600.0,
        /// A mother conceives a full litter only with this many prey in range. 0 turns that off.
        plenty: f32 = 0.0..=10000.0,
        /// With fewer, her young beyond the first fall with the square of the count, to this share.
        scarcity_litter: f32 = 0.0..=1.0,
        /// It goes to a carcass when hunger is under this.
        feed_below_hunger: f32 = 0.0..=1.0,
        /// How far off it finds any other carcass.
        carrion_sense: f32 = 0.0..=64.0,
        /// How many feed at a carcass at once.
        ring: u32 = 1..=12,
        /// How long it takes to eat from empty to full.
        feed_seconds: f32 = 1.0..=600.0,
        /// On its way to a carcass it can go this long past starving, and it gives up after as long.
        grace_months: f32 = 0.05..=12.0,
    }

    Fleeing {
        /// It bolts from a hunter within this distance.
        bolt_distance: f32 = 0.0..=32.0,
        /// It sprints from one within this distance.
        sprint_distance: f32 = 0.0..=32.0,
        /// How long it holds each heading of its zig-zag.
        zigzag_seconds: f32 = 0.2..=30.0,
        /// Hiding places are few. With this many of its kind within `breeding.crowd_sense`, half of the
        /// lunges that would kill find it safe in one; with fewer, more do. 0 turns that off.
        hiding_places: f32 = 0.0..=1000.0,
    }

    Herd {
        /// How far off it sees its herd.
        sense: f32 = 0.0..=32.0,
        /// It rejoins when it is this far from the middle of them.
        spread: f32 = 0.5..=32.0,
        /// A herd divides when one member sees more than this many.
        largest: u32 = 2..=1000,
    }

    Pack {
        /// How far off it hears its leader, and how far it scouts for new ground.
        sense: f32 = 0.0..=64.0,
        /// It rejoins when it is this far from its leader.
        spread: f32 = 0.5..=32.0,
        /// Nobody disperses from a pack of this size or less.
        smallest: u32 = 1..=100,
        /// Above this size the younger half leaves, apart from the unweaned.
        largest: u32 = 2..=1000,
        /// The least distance between the centres of two territories.
        territory_spacing: f32 = 2.0..=64.0,
        /// Whether only a pack with a territory breeds.
        needs_territory: bool,
        /// Whether only one pair in a pack breeds.
        one_pair: bool,
        /// Age from which a member that does not breed may leave.
        dispersal_months: f32 = 0.0..=600.0,
        /// The monthly chance that it does.
        dispersal: f32 = 0.0..=1.0,
        /// A leader with a territory goes for another leader within this distance.
        rival_sense: f32 = 0.0..=32.0,
        /// Whether it also attacks the homeless inside its territory.
        attacks_trespassers: bool,
        /// The chance that a fight kills its loser.
        fight_fatal: f32 = 0.0..=1.0,
        /// After a fight at a border, neither pack has another for this long.
        truce_months: f32 = 0.1..=120.0,
        /// After an attack, a trespasser is left alone for this long.
        trespass_truce_months: f32 = 0.1..=120.0,
        /// While one of its breeding pair is at a carcass with a hunger under this, the others wait. 0 turns that off.
        #[serde(default)]
        pair_eats_first_below: f32 = 0.0..=1.0,
    }
}

impl Species {
    /// How many founders it has on a map of this size.
    pub(crate) fn founder_count(&self, size: u32) -> u32 {
        (self.founders_on(size as f32 * size as f32) + 0.5) as u32
    }

    pub(crate) fn founders_on(&self, tiles: f32) -> f32 {
        /// Densities are given per this many tiles.
        const PLOT: f32 = 24.0 * 24.0;
        self.founders * (tiles / PLOT)
    }
}
