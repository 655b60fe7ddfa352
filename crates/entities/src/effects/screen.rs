//! Fades and shakes. Respawning, or a new round, ends both.

use sdk::keys::Rgb;
use sdk::{Edict, Entity, Fade, Flags, Keys, Shake, Use, link_entity};

/// When used, washes players' screens with a colour, and fires its target.
#[derive(Keys)]
#[editor(target)]
struct Fader {
    /// Seconds that the change takes, up to 255.
    #[key]
    duration: f32,
    /// Seconds that it stays at its fullest, up to 255.
    #[key(name = "holdtime")]
    hold: f32,
    /// How much it covers at its fullest, up to 255.
    #[key(name = "renderamt", default = 255)]
    opacity: f32,
    /// Its colour.
    #[key(name = "rendercolor")]
    color: Rgb,
    /// Starts full, and clears
    #[flag(1)]
    clears: bool,
    /// Tints the picture instead of covering it
    #[flag(2)]
    tints: bool,
    /// Only for the player who set it off
    #[flag(4)]
    activator_only: bool,
}

link_entity!(env_fade => Fader);

impl Entity for Fader {
    fn used(&mut self, me: Edict, usage: Use) {
        let Self { duration: seconds, hold, opacity, color: Rgb(color), clears, tints, activator_only } =
            *self;
        for player in me.world().players() {
            if !activator_only || usage.activator == Some(player.handle()) {
                player.fade(Fade { color, opacity, seconds, hold, clears, tints });
            }
        }
        me.fire_targets(Some(me.handle()));
    }
}

/// When used, shakes the view of the players nearby who are on the ground.
#[derive(Keys)]
struct Shaker {
    /// How far the view moves, up to 16 units.
    #[key(default = 4)]
    amplitude: f32,
    /// From 0.1, a jerk, to 255, a rumble.
    #[key(default = 2.5)]
    frequency: f32,
    /// Seconds that it lasts, up to 16.
    #[key(default = 1)]
    duration: f32,
    /// How far away it is felt; 0 is everywhere.
    #[key]
    radius: f32,
    /// Felt everywhere
    #[flag(1)]
    everywhere: bool,
}

link_entity!(env_shake => Shaker);

impl Entity for Shaker {
    fn used(&mut self, me: Edict, _: Use) {
        let Self { amplitude, frequency, duration: seconds, radius, everywhere } = *self;
        for player in me.world().players().filter(|player| player.flags().contains(Flags::ON_GROUND)) {
            if everywhere || radius <= 0.0 || player.origin().distance(me.origin()) < radius {
                player.shake(Shake { amplitude, frequency, seconds });
            }
        }
    }
}
