//! The server's console and the map's entities, as an operator or a plugin has them.

use host::{Entity, EntityId, PosedModel};

use crate::{Player, Scene};

impl Scene {
    /// Runs commands at the server's console, and returns the lines that they print.
    #[track_caller]
    pub fn server_command(&mut self, text: &str) -> Vec<String> {
        self.act(|host| host.command(text)).unwrap_or_default()
    }

    /// Changes a server cvar in the middle of the scene.
    #[track_caller]
    pub fn set_cvar(&mut self, name: &str, value: impl ToString) {
        self.act(|host| host.set_cvar(name, &value.to_string()));
    }

    /// The lines of the server's console.
    pub fn console(&self) -> Vec<String> {
        self.host().console()
    }

    /// The lines of the server's log.
    pub fn log(&self) -> Vec<String> {
        self.host().log()
    }

    /// How many lines of the log hold `text`.
    pub fn logged(&self, text: &str) -> usize {
        self.log().iter().filter(|line| line.contains(text)).count()
    }

    /// An entity as it is now, unless it is gone.
    pub fn entity(&self, id: EntityId) -> Option<Entity> {
        self.host().entity(id)
    }

    /// An entity's bones and hitboxes, as the server has them now.
    #[track_caller]
    pub fn posed(&mut self, id: EntityId) -> PosedModel {
        self.act(|host| host.posed(id)).flatten().expect("the entity is gone, or has no studio model")
    }

    /// The first entity with this `targetname`.
    pub fn entity_named(&self, targetname: &str) -> Option<Entity> {
        self.host().entity_named(targetname)
    }

    /// The first entity with this `targetname`, which must be there.
    #[track_caller]
    pub fn named(&self, targetname: &str) -> Entity {
        let Some(entity) = self.entity_named(targetname) else {
            panic!("no entity is called {targetname:?}")
        };
        entity
    }

    /// Uses every entity with this `targetname`, on behalf of the first player, or of the world if there is none.
    #[track_caller]
    pub fn fire(&mut self, targetname: &str) {
        self.named(targetname);
        let entities = self.host().entities();
        let user = self.players().first().map_or(entities[0].id, |&first| self.player(first).entity.id);
        for id in entities.iter().filter(|entity| entity.targetname == targetname).map(|entity| entity.id) {
            if self.entity(id).is_some() {
                self.act(|host| host.use_entity(id, user));
            }
        }
    }

    /// Every entity of one class.
    pub fn entities_of_class(&self, classname: &str) -> Vec<Entity> {
        self.host().entities_of_class(classname)
    }

    /// Makes an entity from its class and keys.
    #[track_caller]
    pub fn create_entity(&mut self, classname: &str, keys: &[(&str, &str)]) -> EntityId {
        let Some(id) = self.act(|host| host.create_entity(classname, keys)).flatten() else {
            panic!("the game has no class {classname}, or it did not spawn")
        };
        id
    }

    /// Frees an entity at once, without asking the game.
    #[track_caller]
    pub fn remove_entity(&mut self, id: EntityId) {
        self.act(|host| host.remove_entity(id));
    }

    /// Uses an entity on a player's behalf, wherever they are.
    #[track_caller]
    pub fn use_entity(&mut self, id: EntityId, user: Player) {
        let user = self.player(user).entity.id;
        self.act(|host| host.use_entity(id, user));
    }
}
