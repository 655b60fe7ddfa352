use engine_abi::{MSG_ALL, MSG_ONE, MSG_ONE_UNRELIABLE, MSG_PVS};
use glam::Vec3;

use super::engine::RawEdict;
use super::{Player, World};
use crate::Message;
use crate::message::{self, Value};

impl World {
    /// Sends a message, reliably, to every player. While a map loads nobody is there to get it.
    pub fn broadcast(&self, message: &impl Message) {
        self.send(MSG_ALL, None, message);
    }

    /// Ids differ between engines, so they are whatever registration returns.
    pub(super) fn register_messages(&self) {
        const VARIABLE_SIZE: i32 = -1;
        for layout in message::layouts() {
            if self.level.borrow().message_ids.contains_key(layout.name) {
                log::error!("two messages are called {}; rename one", layout.name);
                self.level.borrow_mut().message_ids.insert(layout.name, 0);
                continue;
            }
            let size = if layout.fixed { layout.least_size as i32 } else { VARIABLE_SIZE };
            let id = self.engine.register_message(&self.lent, layout.name, size);
            self.level.borrow_mut().message_ids.insert(layout.name, id);
        }
    }

    /// Sends a message that may be lost to those who could see a place.
    pub(super) fn send_near(&self, at: Vec3, message: &impl Message) {
        self.send_from(at, MSG_PVS, None, message);
    }

    pub(super) fn send(&self, audience: i32, to: Option<RawEdict>, message: &impl Message) {
        self.send_from(Vec3::ZERO, audience, to, message);
    }

    fn send_from<M: Message>(&self, origin: Vec3, audience: i32, to: Option<RawEdict>, message: &M) {
        let id = self.level.borrow().message_ids.get(M::LAYOUT.name).copied();
        let Some(id) = id.filter(|&id| id > 0 && self.is_active()) else { return };
        self.write_message(audience, id, origin, to, |sink| message::write(message, sink));
    }

    /// Sends one of the engine's own messages.
    pub(super) fn send_values(
        &self,
        audience: i32,
        id: i32,
        origin: Vec3,
        to: Option<RawEdict>,
        values: &[Value],
    ) -> bool {
        self.write_message(audience, id, origin, to, |sink| values.iter().copied().for_each(sink))
    }

    fn write_message(
        &self,
        audience: i32,
        id: i32,
        origin: Vec3,
        to: Option<RawEdict>,
        write: impl FnOnce(&mut dyn FnMut(Value)),
    ) -> bool {
        let engine = &self.engine;
        self.as_only_message(|| {
            engine.begin_message(audience, id, origin, to);
            write(&mut |value| match value {
                Value::Byte(byte) => engine.write_byte(byte.into()),
                Value::Char(char) => engine.write_char(char.into()),
                Value::Short(short) => engine.write_short(short.into()),
                Value::Long(long) => engine.write_long(long),
                Value::Coord(coord) => engine.write_coord(coord),
                Value::Text(text) => engine.write_string(text),
            });
            engine.end_message();
        })
    }

    /// A plugin that watches one message can call the game, and beginning a second stops the server.
    pub(super) fn as_only_message(&self, send: impl FnOnce()) -> bool {
        let set_sending = |to: bool| std::mem::replace(&mut self.level.borrow_mut().sending_message, to);
        if set_sending(true) {
            log::warn!("a message was not sent: another message was being written");
            return false;
        }
        send();
        set_sending(false);
        true
    }
}

impl Player<'_> {
    /// Sends them a message, reliably. A bot has no client, and gets none.
    ///
    /// GoldSrc discards what is sent while a player enters, so wait for their first command.
    pub fn send(self, message: &impl Message) {
        if self.exists() && !self.is_bot() {
            self.world.send(MSG_ONE, Some(self.raw), message);
        }
    }

    /// Sends them a message that may be lost, and so cannot pile up behind a bad link. It suits what is sent often.
    pub fn send_unreliably(self, message: &impl Message) {
        if self.exists() && !self.is_bot() {
            self.world.send(MSG_ONE_UNRELIABLE, Some(self.raw), message);
        }
    }

    /// Sends them one of the engine's own messages, reliably.
    pub(super) fn send_values(self, id: i32, values: &[Value]) {
        if self.exists() && !self.is_bot() {
            self.world.send_values(MSG_ONE, id, Vec3::ZERO, Some(self.raw), values);
        }
    }
}
