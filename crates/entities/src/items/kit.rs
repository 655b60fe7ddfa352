use sdk::{Channel, Edict, Effects, Entity, Keys, Sound, Targets, UseKind, link_entity};

use super::{KIT_POINTS, PICKUP_SOUND, Supply, put_down, settle};

const RESPAWN_SECONDS: f32 = 30.0;
const RESPAWN_SOUND: &str = "items/suitchargeok1.wav";
const RESPAWN_PITCH: f32 = 150.0;

/// Fifteen points of health (item_healthkit) or of armour (item_battery), for a player who has under 100.
///
/// It fires its targets when taken, and is back 30 seconds later.
#[derive(Keys)]
#[editor(angles, render)]
struct Kit {
    #[key(flatten)]
    targets: Targets,
    is_taken: bool,
}

link_entity!(item_battery => Kit);
link_entity!(item_healthkit => Kit);

/// What it holds, its model, and the sound of taking it.
fn make(me: Edict) -> (Supply, &'static str, &'static str) {
    match me.classname().as_str() {
        "item_battery" => (Supply::Armour, "models/w_battery.mdl", PICKUP_SOUND),
        _ => (Supply::Health, "models/w_medkit.mdl", "items/smallmedkit1.wav"),
    }
}

impl Entity for Kit {
    fn spawn(&mut self, me: Edict) {
        let (_, model, sound) = make(me);
        put_down(me, model);
        me.world().precache_sound(sound);
        me.world().precache_sound(RESPAWN_SOUND);
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        if self.is_taken || !other.as_player().is_some_and(|player| player.is_alive()) {
            return;
        }
        let (supply, _, sound) = make(me);
        if supply.give(other, KIT_POINTS) {
            self.is_taken = true;
            other.play(Channel::Item, sound);
            me.set_effect(Effects::NO_DRAW, true);
            me.think_in(RESPAWN_SECONDS);
            self.targets.fire(me, Some(other.handle()), UseKind::Toggle);
        }
    }

    fn think(&mut self, me: Edict) {
        if std::mem::take(&mut self.is_taken) {
            me.set_effect(Effects::NO_DRAW, false);
            me.play(Channel::Weapon, Sound::new(RESPAWN_SOUND).pitch(RESPAWN_PITCH));
        }
        settle(me);
    }
}
