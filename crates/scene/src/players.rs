//! Players coming and going, being placed, and being looked at.

use engine_abi::{DEAD_NO, FL_DUCKING, FL_ONGROUND, GameLibrary, OBS_NONE, clientdata_t, weapon_data_t};
use host::{ClientId, Entity, LoadedLibrary, RemoteClient, RemoteConfig};
use sdk::{Angles, Vec3};

use crate::Scene;

const NAMES: [&str; 8] = ["Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal"];
/// How long a player is given to land and draw a weapon.
const LONGEST_SETTLING_MS: u32 = 3000;

/// Someone on the server: a person with a client, or a bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player(pub(crate) ClientId);

impl From<Player> for ClientId {
    fn from(player: Player) -> Self {
        player.0
    }
}

/// The ammunition of the weapon in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ammo {
    /// Rounds in the magazine.
    pub loaded: i32,
    /// Rounds outside it.
    pub spare: i32,
}

impl Ammo {
    pub(crate) fn of(data: &clientdata_t, weapons: &[weapon_data_t]) -> Option<Self> {
        let held = weapons.iter().find(|weapon| weapon.m_iId == data.m_iId && data.m_iId != 0)?;
        Some(Self { loaded: held.m_iClip, spare: held.m_iWeaponState })
    }
}

/// A player as the server has them at one moment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayerState {
    /// Their name.
    pub name: String,
    /// Their team's number; 0 for none.
    pub team: i32,
    /// Their score.
    pub frags: i32,
    /// Their health. An observer has 1.
    pub health: f32,
    /// Whether they are in play: neither dying, dead nor watching.
    pub alive: bool,
    /// The middle of their box.
    pub origin: Vec3,
    /// Where they see from.
    pub eyes: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// Where they aim.
    pub view: Angles,
    /// Whether they stand on something.
    pub on_ground: bool,
    /// Whether they are fully ducked.
    pub ducked: bool,
    /// `None` with empty hands.
    pub ammo: Option<Ammo>,
    /// Their entity, with every field.
    pub entity: Entity,
}

impl Scene {
    /// Connects a client, which stays out of play until it is given the command `join`.
    #[track_caller]
    pub fn connect(&mut self, name: &str) -> Player {
        self.arrive(name, "cl_autojoin 0")
    }

    /// Adds a player, and waits until they stand ready. The first is Ada, then come Bo, Cy and Dee.
    #[track_caller]
    pub fn join(&mut self) -> Player {
        let player = self.arrive(self.next_name(), "");
        self.wait_for_spawn(player);
        player
    }

    /// As [`join`](Self::join), on a team such as `"GR"`.
    #[track_caller]
    pub fn join_team(&mut self, team: &str) -> Player {
        let player = self.connect(self.next_name());
        self.remote(player).command(&format!("join {}", team.to_lowercase()));
        self.wait_for_spawn(player);
        player
    }

    /// As [`join`](Self::join), with a weapon such as `"weapon_ak47"` in hand.
    #[track_caller]
    pub fn join_with(&mut self, weapon: &str) -> Player {
        let player = self.join();
        self.give(player, weapon);
        player
    }

    /// Disconnects a player. What their client recorded can still be read.
    #[track_caller]
    pub fn leave(&mut self, player: Player) {
        self.act(|host| host.disconnect(player.0));
    }

    /// Puts a weapon in a player's hands, and waits until it is drawn.
    #[track_caller]
    pub fn give(&mut self, player: Player, weapon: &str) {
        self.arrange(player, |scene| scene.client_command(player, &format!("give {weapon}")));
    }

    /// Sets a player down at rest with the middle of their box at `origin`, and waits until they have landed.
    ///
    /// A standing player's middle is 36 units above their feet.
    #[track_caller]
    pub fn teleport(&mut self, player: Player, origin: impl Into<Vec3>) {
        let entity = self.player(player).entity.id;
        self.arrange(player, |scene| {
            scene.act(|host| {
                host.set_velocity(entity, Vec3::ZERO).and(host.set_origin(entity, origin.into()))
            });
        });
    }

    /// Adds to a player's velocity on the server, as a blast does. Their client cannot predict it.
    #[track_caller]
    pub fn push(&mut self, player: Player, velocity: impl Into<Vec3>) {
        let before = self.player(player);
        self.act(|host| host.set_velocity(before.entity.id, before.velocity + velocity.into()));
    }

    /// Writes a player's health, as a plugin does.
    #[track_caller]
    pub fn set_health(&mut self, player: Player, health: f32) {
        let entity = self.player(player).entity.id;
        self.act(|host| host.set_health(entity, health));
    }

    /// Makes a change that only the server knows of, and waits until the player has come to rest.
    ///
    /// Their predictions are not checked meanwhile, since none could be right.
    #[track_caller]
    pub fn arrange(&mut self, player: Player, change: impl FnOnce(&mut Self)) {
        let Some(remote) = self.host().remote(player.0) else { return change(self) };
        remote.check_predictions(false);
        self.wait_for("the last predictions to be checked", |scene| {
            scene.remote(player).unchecked_predictions() == 0
        });
        change(self);
        self.settle(player);
    }

    /// Everyone on the server, bots included.
    pub fn players(&self) -> Vec<Player> {
        self.host().clients().into_iter().map(|client| Player(client.id)).collect()
    }

    /// The server's view of a player.
    #[track_caller]
    pub fn player(&self, player: Player) -> PlayerState {
        let host = self.host();
        let found = host.client(player.0).and_then(|client| Some((host.entity(client.entity)?, client.name)));
        let (entity, name) = found.expect("the player has left");
        let vars = entity.vars;
        PlayerState {
            name,
            team: vars.team,
            frags: vars.frags as i32,
            health: vars.health,
            alive: vars.health > 0.0 && vars.deadflag == DEAD_NO && vars.iuser1 == OBS_NONE,
            origin: entity.origin(),
            eyes: entity.origin() + Vec3::from(vars.view_ofs),
            velocity: entity.velocity(),
            view: vars.v_angle.into(),
            on_ground: vars.flags & FL_ONGROUND != 0,
            ducked: vars.flags & FL_DUCKING != 0,
            ammo: host.own_state(player.0).and_then(|(data, weapons)| Ammo::of(&data, &weapons)),
            entity,
        }
    }

    #[track_caller]
    pub(crate) fn remote(&self, player: Player) -> &RemoteClient {
        self.host().remote(player.0).expect("the player is a bot, and has no client")
    }

    /// The engine numbers a name that is taken.
    fn next_name(&self) -> &'static str {
        NAMES[self.people.len() % NAMES.len()]
    }

    #[track_caller]
    fn arrive(&mut self, name: &str, commands: &str) -> Player {
        let (network, command_ms) = (self.setup.network, self.setup.command_ms);
        let files = self.setup.client_files.clone();
        let config =
            RemoteConfig { name: name.into(), network, command_ms, commands: commands.into(), files };
        let mut probe = None;
        let library: Box<dyn GameLibrary> = match &self.setup.libraries {
            Some([_, client]) => {
                Box::new(LoadedLibrary::open(client).unwrap_or_else(|error| panic!("{error}")))
            }
            None if self.setup.links_vgui => {
                let linked = sdk::embed::client_with_ui(&vgui_ext::TABLE);
                let (library, view) = linked.unwrap_or_else(|error| panic!("{error}"));
                probe = Some(view);
                library
            }
            None => sdk::embed::client().unwrap_or_else(|error| panic!("{error}")),
        };
        let player =
            Player(self.act(|host| host.connect_remote(library, &config)).expect("the server has stopped"));
        self.people.push(player);
        self.probes.extend(probe.map(|probe| (player, probe)));
        self.remote(player).check_predictions(false);
        self.wait_for("a client to sign on", |scene| scene.remote(player).is_active());
        self.sync(player);
        // The SDK marks the first record while it sends an edited weapon table.
        self.wait_for("a client to get the weapon table", |scene| {
            scene.host().own_state(player.0).is_none_or(|(_, weapons)| weapons[0].m_iClip == 0)
        });
        self.remote(player).check_predictions(true);
        player
    }

    #[track_caller]
    fn wait_for_spawn(&mut self, player: Player) {
        self.arrange(player, |scene| scene.wait_for("a player to spawn", |scene| scene.player(player).alive));
    }

    /// Waits until the player and their weapon stop changing, and checks their predictions from then on.
    #[track_caller]
    fn settle(&mut self, player: Player) {
        self.sync(player);
        let mut before = String::new();
        for _ in 0..LONGEST_SETTLING_MS / 100 {
            let now = self.host().own_state(player.0).map(|(data, weapons)| {
                // The SDK counts commands in this field.
                let weapons: Vec<_> = weapons.iter().map(|&it| weapon_data_t { fuser4: 0.0, ..it }).collect();
                format!("{:?}", (data.origin, weapons))
            });
            if now.is_none_or(|now| std::mem::replace(&mut before, now) == before) {
                break;
            }
            self.wait_ms(100);
        }
        self.sync(player);
        self.remote(player).check_predictions(true);
    }
}
