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

/// The map itself.
#[derive(Keys)]
struct World {
    /// The sky box: the start of six file names in `gfx/env`.
    #[key(name = "skyname")]
    sky: Option<String>,
    /// How far clients draw.
    #[key(name = "MaxRange", default = 4096.0)]
    range: f32,
}

link_entity!(worldspawn => World);

impl Entity for World {
    fn spawn(&mut self, me: Edict) {
        let world = me.world();
        // A style that is never set leaves its lights dark.
        for (style, pattern) in (0..).zip(STOCK_STYLES) {
            world.set_light_style(style, pattern);
        }
        if let Some(sky) = &self.sky {
            world.set_cvar("sv_skyname", sky);
        }
        world.set_cvar("sv_zmax", &self.range.to_string());
    }
}
