mod presets;
mod voice;

use sdk::keys::SoundFile;
use sdk::{Edict, Entity, Keys, Sound, Use, UseKind, link_entity};

use self::presets::Preset;
use self::voice::{Note, TICK, Voice, Wave};

/// A sound. Using it switches it, or plays it again if it is not switched. Only a file with a cue point loops.
#[derive(Keys)]
struct Ambient {
    /// The file.
    #[key(name = "message")]
    file: SoundFile,
    /// Ready-made settings, which replace all those of volume and pitch.
    #[key]
    preset: Preset,
    /// Heard everywhere
    #[flag(1)]
    everywhere: bool,
    /// Carries 500 units
    #[flag(2)]
    small: bool,
    /// Carries 800 units, as it does with no radius ticked
    #[flag(4)]
    medium: bool,
    /// Carries 1,250 units
    #[flag(8)]
    large: bool,
    /// Starts silent
    #[flag(16)]
    starts_silent: bool,
    /// Not switched: it starts silent, and each use plays it
    #[flag(32)]
    one_shot: bool,
    #[key(flatten)]
    voice: Voice,
    note: Option<Note>,
    on: bool,
}

link_entity!(ambient_generic => Ambient);

impl Ambient {
    fn sound(&self, note: &Note) -> Sound<'_> {
        let radii = [(self.everywhere, 0.0), (self.small, 2.0), (self.medium, 1.25), (self.large, 0.8)];
        let attenuation = radii.into_iter().find(|(ticked, _)| *ticked).map_or(1.25, |(_, it)| it);
        Sound::new(&self.file).volume(note.volume()).pitch(note.pitch()).attenuation(attenuation)
    }

    fn begin(&mut self, me: Edict, for_latecomers: bool) {
        let note = Note::start(self.voice);
        me.stop_loop();
        if for_latecomers {
            me.start_loop(self.sound(&note))
        } else {
            me.start_cue(self.sound(&note))
        }
        (self.note, self.on) = (Some(note), !self.one_shot);
        me.think_in(TICK);
    }

    fn sustain(&self, me: Edict) {
        if let Some(note) = &self.note {
            me.start_loop(self.sound(note));
        }
    }

    fn end(&mut self, me: Edict) {
        self.note = None;
        me.stop_loop();
    }
}

impl Entity for Ambient {
    fn spawn(&mut self, me: Edict) {
        // A star asks the engine to stream the file, which it does as well without.
        self.file = self.file.trim_start_matches('*').into();
        if !me.world().precache_sound(&self.file) {
            return me.remove();
        }
        self.voice = self.preset.voice().unwrap_or(self.voice);
        if !me.world().is_looping_sound(&self.file) {
            // Changing a sound that has ended starts it again, so a wave would never let it end.
            self.voice.wave = Wave::Flat;
        }
        if !self.starts_silent && !self.one_shot {
            self.begin(me, true);
        }
    }

    fn think(&mut self, me: Edict) {
        let Some(note) = &mut self.note else { return };
        if !note.tick(me.world()) {
            return self.end(me);
        }
        if !note.is_steady() {
            me.think_in(TICK);
        }
        self.sustain(me);
    }

    fn used(&mut self, me: Edict, usage: Use) {
        let Some(note) = self.note.as_mut().filter(|_| self.on) else {
            if usage.kind != UseKind::Off {
                self.begin(me, me.world().is_looping_sound(&self.file));
            }
            return;
        };
        match usage.kind {
            UseKind::On => return,
            UseKind::Set(share) => {
                note.bend(share);
                return self.sustain(me);
            }
            _ if note.step_up() => {}
            _ => {
                self.on = false;
                if !note.release() {
                    return self.end(me);
                }
            }
        }
        self.think(me);
    }
}
