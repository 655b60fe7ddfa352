//! Sounds and events, and who gets them.

use engine_abi::*;
use glam::Vec3;

use super::precache::Resource;
use super::{Edict, Engine, Slot};
use crate::collision::Reach;
use crate::outgoing::{Event, Outgoing, Sound};

impl Engine {
    /// Plays a sound at an entity's centre, for all who may hear it but `except`.
    pub fn emit_sound(&self, source: &Edict, sound: Sound, except: Option<&Slot>) {
        if !self.check_sound("EmitSound", &sound) {
            return;
        }
        let reaches_all = sound.channel == CHAN_STATIC || sound.flags & SND_STOP != 0;
        let origin = source.origin().get() + source.bounds().centre();
        let sound = Sound { entity: self.edicts.index(source), origin, reliable: reaches_all, ..sound };
        for slot in self.listeners(Some(source)).filter(|slot| except.is_none_or(|it| it.index != slot.index))
        {
            if reaches_all || self.can_hear(slot, origin) {
                slot.send(Outgoing::Sound(sound.clone()));
            }
        }
    }

    pub fn emit_ambient_sound(&self, sound: Sound) {
        if !self.check_sound("EmitAmbientSound", &sound) {
            return;
        }
        if sound.flags & SND_SPAWNING != 0 {
            self.level.signon.borrow_mut().push(Outgoing::Sound(Sound { reliable: true, ..sound }));
        } else {
            self.listeners(None).for_each(|slot| slot.send(Outgoing::Sound(sound.clone())));
        }
    }

    pub fn check_sound(&self, call: &'static str, sound: &Sound) -> bool {
        let Sound { path, channel, volume, attenuation, pitch, .. } = sound;
        let ranges = [
            ("volume", *volume, 1.0),
            ("attenuation", *attenuation, 4.0),
            ("channel", *channel as f32, 7.0),
            ("pitch", *pitch as f32, 255.0),
        ];
        let wrong = ranges.into_iter().find(|(_, value, most)| !(0.0..=*most).contains(value));
        if let Some((what, value, most)) = wrong.filter(|_| call == "EmitSound") {
            self.fatal(call, format!("{path} has {what} {value}, outside 0 to {most}"));
            return false;
        }
        let is_sentence = path.starts_with(['!', '#']);
        let is_known = is_sentence || self.precache.borrow().number(Resource::Sound, path).is_some();
        if !is_known {
            self.fault(call, format!("{path} is not precached, so nobody hears it"));
        }
        is_known
    }

    pub fn play_event(&self, mut event: Event, invoker: Option<&Edict>) {
        let has = move |flag| event.flags & flag != 0;
        if has(FEV_CLIENT) {
            return;
        }
        if !(1..=self.precache.borrow().names(Resource::Event).len()).contains(&event.index.into()) {
            return self.fault("PlaybackEvent", format!("event {} is not precached", event.index));
        }
        if let Some(invoker) = invoker {
            let args = &mut event.args;
            args.entindex = self.edicts.index(invoker) as i32;
            args.ducking = (self.slot_of(invoker).is_some() && invoker.has(FL_DUCKING)).into();
            if args.flags & FEVENT_ORIGIN == 0 {
                args.origin = invoker.origin().get().into();
            }
            if args.flags & FEVENT_ANGLES == 0 {
                args.angles = invoker.angles().get().into();
            }
        }
        for slot in self.listeners(invoker) {
            let is_current = self.clients.current().is_some_and(|current| current.index == slot.index);
            let is_left_out = (has(FEV_NOTHOST) && is_current && slot.predicts_weapons())
                || (has(FEV_HOSTONLY) && !invoker.is_some_and(|it| it.is(self.player(slot).as_ptr())))
                || (!has(FEV_GLOBAL) && invoker.is_some_and(|it| !self.can_hear(slot, it.origin().get())));
            if !is_left_out {
                slot.send(Outgoing::Event(event));
            }
        }
    }

    fn listeners(&self, source: Option<&Edict>) -> impl Iterator<Item = &Slot> {
        let shares_group =
            move |slot: &Slot| source.is_none_or(|source| self.share_group(source, self.player(slot)));
        self.clients.in_game().filter(move |slot| slot.has_connection() && shares_group(slot))
    }

    fn can_hear(&self, slot: &Slot, origin: Vec3) -> bool {
        self.reaches(origin, self.player(slot).origin().get(), Reach::Hearing)
    }
}
