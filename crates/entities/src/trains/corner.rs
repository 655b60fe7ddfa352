use sdk::keys::Target;
use sdk::{Edict, Entity, Keys, link_entity};

/// A stop on the route of a func_train or a trigger_camera. Its target is the next one.
#[derive(Clone, Default, Keys)]
#[editor(target)]
#[non_exhaustive]
pub struct Corner {
    /// Seconds to wait here; -1 waits until the train is used.
    #[key]
    pub wait: f32,
    /// The speed from here on; 0 keeps the last.
    #[key]
    pub speed: f32,
    /// The entities to use on arrival.
    #[key(name = "message")]
    pub on_arrival: Target,
    /// Waits here until the train is used
    #[flag(1)]
    pub waits_for_use: bool,
    /// Is reached in one jump
    #[flag(2)]
    pub is_jumped_to: bool,
    /// Acts on the first arrival only
    #[flag(4)]
    fires_once: bool,
}

link_entity!(path_corner => Corner);

impl Entity for Corner {}

impl Corner {
    /// The keys of a stop. Any entity can be one, and those of other classes have the defaults.
    pub fn of(stop: Edict) -> Self {
        stop.try_with(|corner: &mut Self, _| corner.clone()).unwrap_or_default()
    }

    /// `traveller` has reached a stop: uses what that stop names.
    pub fn arrive(stop: Edict, traveller: Edict) {
        let name = stop.try_with(|corner: &mut Self, _| {
            if corner.fires_once { std::mem::take(&mut corner.on_arrival) } else { corner.on_arrival.clone() }
        });
        super::announce(traveller, &name.unwrap_or_default());
    }
}
