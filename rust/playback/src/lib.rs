//! The names of the first release, for the programs that use them. New programs should depend on
//! `weald-session`, which plays and stores worlds, and on `weald-render`, which draws them.

pub use weald_session::{Actor, Ambience, Clock, History, LONGEST_FRAME, Playback, Scene, Showing, Steps};

pub mod food_web {
    pub use weald_session::food_web::{FlowMeter, FoodWeb, Link, Member};
}

pub mod history {
    pub use weald_session::history::{
        Collapse, History, Journey, Milestone, MilestoneKind, Record, Report, SeekError,
    };
}

pub mod library {
    pub use weald_session::library::{
        Card, FORMAT_VERSION, LONGEST_CATCH_UP, Library, LibraryError, Opened, ticks_missed,
    };
}

pub mod minimap {
    pub use weald_render::minimap::{Minimap, Rgba};
}

pub mod paint {
    pub use weald_render::paint::{
        Atlas, AtlasError, Blit, FLOATS_PER_SPRITE, Globe, LARGEST_GLOBE, LAYER_SIZE, Painted, Painter, Rect,
        Region, Role, Sprite, TEXELS_PER_TILE, View, scenery_models, to_picture, to_tile,
    };
}

pub mod remote {
    pub use weald_session::remote::{Arrival, Mirror, Remote};
}

pub mod room {
    pub use weald_session::room::{found, load};
}

pub mod wilds {
    pub use weald_session::wilds::{DensityMap, StandIn};
}
