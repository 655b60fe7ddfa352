//! Sending the client's packets, and acting on the server's.

use std::rc::Rc;

use delta::{BitWriter, Structure};
use engine_abi::*;
use glam::Vec3;

use super::exports::{Export, call};
use super::{ClientEngine, DemoItem};
use crate::cstr;
use crate::net::{BACKUP_COMMANDS, ClientPacket, Level, ToClient, ToServer, WireSize};
use crate::outgoing::{Message, Outgoing, Sound};
use crate::side::Side;

impl ClientEngine {
    pub(super) fn send_packet(&self) {
        let commands = self.level().filter(|_| self.is_active()).map(|level| self.encode_commands(&level));
        let header = self.channel.borrow_mut().next_header();
        let packet = ClientPacket { header, base: self.frames.borrow().newest_sequence(), commands };
        let bytes = packet.wire_size();
        self.wire.to_server.borrow_mut().send(self.now.get(), packet, bytes);
    }

    fn encode_commands(&self, level: &Level) -> Vec<u8> {
        let newest = self.next_sequence();
        let (mut out, mut previous) = (BitWriter::default(), usercmd_t::default());
        for age in (0..=BACKUP_COMMANDS).rev() {
            let command = self.prediction.command(newest.wrapping_sub(age));
            let mask = level.tables.changed(Structure::UserCmd, previous, command);
            level.tables.write(Structure::UserCmd, &mut out, mask, command, 0.0);
            previous = command;
        }
        out.into_bytes()
    }

    /// Returns whether a snapshot came.
    pub(super) fn read_packets(&self) -> bool {
        let mut received_snapshot = false;
        loop {
            let packet = self.wire.to_client.borrow_mut().receive(self.now.get());
            let Some(packet) = packet else { return received_snapshot };
            let Some(arrival) = self.channel.borrow_mut().accept(packet.header) else { continue };
            arrival.reliable.iter().for_each(|message| self.receive(message));
            let level = self.level();
            if let Some((snapshot, level)) =
                packet.snapshot.zip(level).filter(|pair| pair.0.level == pair.1.serial)
            {
                match self.read_snapshot(&level, &snapshot) {
                    Ok(()) => received_snapshot = true,
                    Err(error) => self.fail(format!("a snapshot cannot be read: {error}")),
                }
                packet.unreliable.iter().for_each(|message| self.receive(message));
            }
        }
    }

    fn receive(&self, message: &ToClient) {
        match message {
            ToClient::Level { level, entity } => self.load_level(level, *entity as i32),
            ToClient::MoveVars(movevars) => self.services.playermove.movevars.set(*movevars),
            ToClient::UserInfo(entity, info) => {
                drop(self.user_infos.borrow_mut().insert(*entity, info.clone()))
            }
            ToClient::Event(event, _) => self.receive_event(*event),
            ToClient::Game(outgoing) => self.obey(outgoing),
        }
    }

    fn obey(&self, outgoing: &Outgoing) {
        match outgoing {
            Outgoing::Message(message) => self.receive_message(message),
            Outgoing::Sound(sound) => self.play_sound(sound.clone()),
            Outgoing::Event(event) => self.receive_event(*event),
            Outgoing::StuffText(text) => self.queue_text(text),
            Outgoing::Print(text) => self.print(text),
            Outgoing::CenterPrint(text) => self.record.borrow_mut().center_prints.push(text.clone()),
            Outgoing::SetAngles(angles) => self.view_angles.set(angles.map(as_sent)),
            Outgoing::AddYaw(yaw) => self.view_angles.set(self.view_angles.get() + Vec3::Y * as_sent(*yaw)),
            Outgoing::SetView(entity) => self.view_entity.set(*entity as i32),
            Outgoing::LightStyle(..) => {}
            Outgoing::Reconnect => self.leave_level(),
            Outgoing::Disconnect(reason) => {
                self.leave_level();
                self.record.borrow_mut().disconnected = Some(reason.clone());
            }
        }
    }

    fn leave_level(&self) {
        self.old_levels.borrow_mut().extend(self.level.take());
        self.frames.take();
        self.queued_events.take();
        self.user_infos.take();
        self.entities.clear();
        self.calm_senses();
        self.prediction.clear();
        self.intermission.set(false);
        self.wire.ledger.borrow_mut().abandon_pending();
    }

    fn load_level(&self, level: &Rc<Level>, player: i32) {
        self.leave_level();
        self.level.replace(Some(level.clone()));
        self.player.set(player);
        self.view_entity.set(player);
        self.set_solid_entities(level, &[]);
        call!(self.pHudVidInitFunc());
        self.channel.borrow_mut().queue(ToServer::Spawn(level.serial));
    }

    fn receive_message(&self, message: &Message) {
        self.record.borrow_mut().messages.push(message.clone());
        let text = || String::from_utf8_lossy(cstr::terminated(&message.data)).into_owned();
        match (i32::from(message.id), message.data.as_slice()) {
            _ if self.receive_screen_message(message) => {}
            (FIRST_USER_MESSAGE.., _) if self.recorder.is_playing.get() => {}
            (FIRST_USER_MESSAGE.., _) => {
                self.add_to_demo(|| DemoItem::Message(message.clone()));
                self.call_message_hook(message);
            }
            (SVC_TEMPENTITY, data) => self.receive_temp_effect(data),
            (SVC_ROOMTYPE, &[low, high]) => {
                self.record.borrow_mut().room_type = i16::from_le_bytes([low, high])
            }
            (SVC_INTERMISSION, _) => self.intermission.set(true),
            (SVC_WEAPONANIM, &[sequence, body]) => {
                self.entities.animate_view_model(sequence.into(), body.into())
            }
            (SVC_SETVIEW, &[low, high]) => self.view_entity.set(i16::from_le_bytes([low, high]).into()),
            (SVC_PRINT, _) => self.obey(&Outgoing::Print(text())),
            (SVC_CENTERPRINT, _) => self.obey(&Outgoing::CenterPrint(text())),
            (SVC_STUFFTEXT, _) => self.obey(&Outgoing::StuffText(text())),
            _ => {}
        }
    }

    pub(super) fn call_message_hook(&self, message: &Message) {
        let hook = self.message_hooks.borrow().get(&message.name.to_ascii_lowercase()).copied();
        let Some(hook) = hook else {
            return self.print_for_developer(&format!("nothing hooks the message {}\n", message.name));
        };
        // A hook gets a buffer of the engine's, which C readers look past the end of.
        let mut buffer = message.data.clone();
        buffer.resize(MAX_USER_MSG_DATA.max(buffer.len()) + 1, 0);
        hook.call((self.lend_text(&message.name), message.data.len() as i32, buffer.as_mut_ptr().cast()));
    }

    pub(super) fn play_sound(&self, sound: Sound) {
        let is_sentence = sound.path.starts_with('!');
        let file = format!("sound/{}", sound.path.trim_start_matches('*'));
        if !is_sentence && !self.services.files.exists(&file) {
            self.print(&format!("could not load {file}\n"));
        }
        if sound.channel == CHAN_STATIC {
            self.track_static_sound(&sound);
        }
        if sound.flags & (SND_STOP | SND_CHANGE_VOL | SND_CHANGE_PITCH) == 0 {
            self.record.borrow_mut().sounds.push(sound);
        }
    }
}

/// An angle after its trip in sixteen bits.
fn as_sent(degrees: f32) -> f32 {
    const STEP: f64 = 360.0 / 65536.0;
    (f64::from((f64::from(degrees) / STEP) as i64 as i16) * STEP) as f32
}
