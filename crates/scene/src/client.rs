//! What one player's client has seen, heard and predicted.

use engine_abi::{MAX_LOCAL_WEAPONS, weapon_data_t};
use host::{ClientRecord, EntityId, PosedModel, Predictions, RemoteClient, Screen, Sound, TempEffect};
use sdk::client::ui::Probe;
use sdk::{Message, Vec3};

use crate::{Ammo, Player, Scene};

/// A player's client. Counts run from when it connected.
#[derive(Clone, Copy)]
pub struct Client<'a>(&'a RemoteClient, pub(crate) Option<&'a Probe>);

impl Scene {
    /// The client's view of the game.
    #[track_caller]
    pub fn client(&self, player: Player) -> Client<'_> {
        Client(self.remote(player), self.probes.iter().find(|(owner, _)| *owner == player).map(|it| &it.1))
    }
}

impl<'a> Client<'a> {
    /// How many commands it has predicted wrongly. The first few are printed, for a failing test to show.
    pub fn mispredictions(self) -> usize {
        let wrong = self.predictions().wrong;
        wrong.iter().take(5).for_each(|misprediction| println!("mispredicted {misprediction}"));
        wrong.len()
    }

    /// The whole account of its predictions.
    pub fn predictions(self) -> Predictions {
        self.0.predictions()
    }

    /// Where it predicts the middle of its player's box.
    pub fn origin(self) -> Vec3 {
        self.0.predicted().playerstate.origin.into()
    }

    /// Where it predicts its player's eyes.
    pub fn eyes(self) -> Vec3 {
        self.origin() + Vec3::from(self.0.predicted().client.view_ofs)
    }

    /// The ammunition that it predicts; `None` with empty hands.
    pub fn ammo(self) -> Option<Ammo> {
        let state = self.0.predicted();
        Ammo::of(&state.client, &state.weapondata)
    }

    /// The weapon records that it predicts.
    pub fn weapon_records(self) -> [weapon_data_t; MAX_LOCAL_WEAPONS] {
        self.0.predicted().weapondata
    }

    /// How often the view model has started the sequence called `name`.
    pub fn animations_played(self, name: &str) -> usize {
        self.0.record().animations.iter().filter(|animation| animation.name == name).count()
    }

    /// How many sounds have started whose path holds `part`.
    pub fn sounds_played(self, part: &str) -> usize {
        self.0.record().sounds.iter().filter(|sound| sound.path.contains(part)).count()
    }

    /// The loops and cues that it has not been told to stop, whose path holds `part`.
    pub fn loops_playing(self, part: &str) -> Vec<Sound> {
        self.0.record().static_sounds.iter().filter(|sound| sound.path.contains(part)).cloned().collect()
    }

    /// How often a function of the effects API, such as `R_TracerEffect`, has been called.
    pub fn effects_shown(self, call: &str) -> usize {
        self.0.record().effects.iter().filter(|effect| effect.call == call).count()
    }

    /// The server's temporary effects whose type holds `kind`, such as `TE_SPARKS` or `DECAL`, in order.
    pub fn temp_effects(self, kind: &str) -> Vec<TempEffect> {
        self.0.record().temp_effects.iter().filter(|effect| effect.kind.contains(kind)).cloned().collect()
    }

    /// The messages of one type that it has received, in order.
    #[track_caller]
    pub fn messages<M: Message>(self) -> Vec<M> {
        let record = self.0.record();
        let of_type = record.messages.iter().filter(|message| message.name == M::LAYOUT.name);
        let read: Option<_> = of_type.map(|message| M::read(&mut &message.data[..])).collect();
        read.expect("a message of that name has another layout")
    }

    /// The lines of its console.
    pub fn console(self) -> Vec<String> {
        self.0.record().console.lines().map(String::from).collect()
    }

    /// Its last frame.
    pub fn screen(self) -> Screen {
        self.0.record().screen.clone()
    }

    /// The models that its last frame has for an entity, with their bones: the entity's own, then any held.
    pub fn drawn(self, entity: EntityId) -> Vec<PosedModel> {
        self.0.draw(entity.index())
    }

    /// Everything that it has shown and played.
    pub fn record(self) -> ClientRecord {
        self.0.record().clone()
    }

    /// The client engine underneath, for its cvars, its traffic and its network.
    pub fn engine(self) -> &'a RemoteClient {
        self.0
    }
}
