//! The keys that every entity has, which go straight into its fields.

use engine_abi::{entvars_t, string_t};
use glam::Vec3;

use super::Edict;
use crate::keys::MapKeys;
use crate::text::forward_slashes;

type Text = fn(&mut entvars_t) -> &mut string_t;

const TEXTS: [(&str, Text); 3] = [
    ("model", |vars| &mut vars.model),
    ("targetname", |vars| &mut vars.targetname),
    ("target", |vars| &mut vars.target),
];

impl Edict<'_> {
    pub(super) fn apply_common_keys(self, keys: &MapKeys) {
        macro_rules! copy {
            ($ty:ty, $least:expr, $most:expr => $($field:ident)*) => {$(
                if let Some(value) = keys.get::<$ty>(stringify!($field)) {
                    self.write(|vars| vars.$field = value.clamp($least, $most).into());
                }
            )*};
        }
        // Each is cut to what the network carries, which would otherwise wrap it round.
        copy!(Vec3, Vec3::splat(-16_000.0), Vec3::splat(16_000.0) => origin angles avelocity rendercolor);
        copy!(i32, 0, 255 => rendermode renderfx sequence);
        copy!(i32, 0, 65_535 => body effects);
        copy!(i32, -511, 511 => skin);
        copy!(f32, 0.0, 255.0 => renderamt scale);
        copy!(f32, 0.0, 1023.0 => frame);
        copy!(f32, -127.0, 127.0 => framerate);
        copy!(f32, f32::MIN, f32::MAX => health);
        if keys.text("spawnflags").is_some() {
            let flags = keys.flags().cast_signed();
            self.write(|vars| vars.spawnflags = flags);
        }
        for (key, field) in TEXTS {
            // The engine's pool reads a backslash as an escape.
            if let Some(text) = keys.text(key).map(|text| self.world.intern(&forward_slashes(text))) {
                self.write(|vars| *field(vars) = text.offset);
            }
        }
    }
}
