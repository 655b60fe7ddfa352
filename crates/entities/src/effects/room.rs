use sdk::{Choice, Contents, Edict, Entity, Hull, Keys, Obstacles, Player, link_entity};

const LISTEN_EVERY: f32 = 0.25;

/// Gives an echo to all that is heard by a player who comes near it and can see it. The nearest one wins,
/// and the echo stays until they meet another or respawn.
#[derive(Keys)]
struct Room {
    /// How near they must come.
    #[key(default = 128)]
    radius: f32,
    /// The kind of echo.
    #[key(name = "roomtype")]
    echo: Echo,
}

link_entity!(env_sound => Room);

impl Room {
    /// How far away a player is, if it reaches them. It does not reach through the surface of water.
    fn distance_to(&self, me: Edict, player: Player) -> Option<f32> {
        let (world, here, ears) = (me.world(), me.origin(), player.eyes());
        let is_dry = |at| world.contents(at) == Contents::Empty;
        let is_in_sight = || world.trace(here, ears, Hull::Point, Obstacles::Scenery).fraction == 1.0;
        Some(here.distance(ears))
            .filter(|&away| away <= self.radius && is_dry(here) == is_dry(ears) && is_in_sight())
    }
}

impl Entity for Room {
    fn spawn(&mut self, me: Edict) {
        me.think_in(me.world().random(0.0..LISTEN_EVERY));
    }

    fn think(&mut self, me: Edict) {
        me.think_in(LISTEN_EVERY);
        for player in me.world().players().filter(|player| !player.is_bot()) {
            let Some(distance) = self.distance_to(me, player) else { continue };
            // The edict number settles a tie, which would otherwise have the echo flip to and fro.
            let wins = |rival: Edict| {
                let away = rival.try_with(|room: &mut Self, rival| room.distance_to(rival, player)).flatten();
                away.is_some_and(|away| (away, rival.handle()) < (distance, me.handle()))
            };
            if !me.world().of_class("env_sound").any(wins) {
                player.set_room_type(self.echo as u8);
            }
        }
    }
}

/// In the order of the engine's room types.
#[derive(Clone, Copy, Default, Choice)]
enum Echo {
    /// No echo
    #[default]
    Dry,
    /// Plain
    Plain,
    /// Small metal room
    SmallMetalRoom,
    /// Medium metal room
    MediumMetalRoom,
    /// Large metal room
    LargeMetalRoom,
    /// Small tunnel
    SmallTunnel,
    /// Medium tunnel
    MediumTunnel,
    /// Large tunnel
    LargeTunnel,
    /// Small chamber
    SmallChamber,
    /// Medium chamber
    MediumChamber,
    /// Large chamber
    LargeChamber,
    /// Small bright room
    SmallBrightRoom,
    /// Medium bright room
    MediumBrightRoom,
    /// Large bright room
    LargeBrightRoom,
    /// Shallow water
    ShallowWater,
    /// Deeper water
    DeeperWater,
    /// Deepest water
    DeepestWater,
    /// Small concrete room
    SmallConcreteRoom,
    /// Medium concrete room
    MediumConcreteRoom,
    /// Large concrete room
    LargeConcreteRoom,
    /// Small open space
    SmallOpenSpace,
    /// Medium open space
    MediumOpenSpace,
    /// Large open space
    LargeOpenSpace,
    /// Small cavern
    SmallCavern,
    /// Medium cavern
    MediumCavern,
    /// Large cavern
    LargeCavern,
    /// Strange
    Strange,
    /// Stranger
    Stranger,
    /// Strangest
    Strangest,
}
