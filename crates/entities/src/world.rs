use sdk::{Edict, Entity, Keys, link_entity};

/// The flickers that a mapper picks by number, from 0. Each letter is a tenth of a second; `m` is normal.
const STOCK_STYLES: [&str; 12] = [
    "m",
    "mmnmmommmnonmmonqnmmo",
    "acegikmoqsuwyzywusqomkigec",
    "mmmmaaaammmmaaaaaabdfhaabdf",
    "ma",
    "jlnprtvxzxvtrpnl",
    "nmoqnomnmpmnom",
    "mmmaacegmmmmaaamamm",
    "mmmaaammmaaammaceaaammmmace",
    "aaaaaaaazzzzzzzz",
    "mmamammmmammamaaamamm",
    "acegikmoqrqomkigec",
];

const DEFAULT_RANGE: f32 = 4096.0;

/// The map itself.
#[derive(Keys)]
#[editor(brush)]
struct World {
    /// The sky box: the start of six file names in `gfx/env`.
    #[key(name = "skyname", default = "desert")]
    sky: String,
    /// How far clients draw.
    #[key(name = "MaxRange", default = DEFAULT_RANGE)]
    range: f32,
    /// How high the waves are on the water that is part of the world.
    #[key(name = "WaveHeight")]
    waves: f32,
}

link_entity!(worldspawn => World);

impl Entity for World {
    fn spawn(&mut self, me: Edict) {
        if !me.is_world() {
            return me.remove();
        }
        let world = me.world();
        // A style that is never set leaves its lights dark.
        for (style, pattern) in (0..).zip(STOCK_STYLES) {
            world.set_light_style(style, pattern);
        }
        world.set_cvar("sv_skyname", &self.sky);
        world.set_cvar("sv_wateramp", &(self.waves / 8.0).to_string());
        world.set_cvar("sv_zmax", &if self.range > 0.0 { self.range } else { DEFAULT_RANGE }.to_string());
    }
}
