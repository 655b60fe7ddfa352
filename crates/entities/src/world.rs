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

sdk::cvars! {
    /// The sky that is shown on a map whose own the server lacks; empty leaves that to each player's files.
    server static STAND_IN_SKY: String = ("mp_standinsky", "mt_day");
}

/// Without its files a sky is flat grey.
fn sky_to_show(world: &sdk::World, wanted: &str) -> String {
    let is_installed =
        |sky: &String| ["tga", "bmp"].iter().any(|kind| world.has_file(&format!("gfx/env/{sky}up.{kind}")));
    [wanted.to_owned(), STAND_IN_SKY.get(world)]
        .into_iter()
        .find(is_installed)
        .unwrap_or_else(|| wanted.to_owned())
}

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
    /// Files of `shaders` that every player sees the map through, each followed by any `property=value`.
    #[key]
    screen_effects: String,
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
        world.set_cvar("sv_skyname", &sky_to_show(world, &self.sky));
        if let Err(cause) = world.set_screen_effects(&self.screen_effects) {
            sdk::log::warn!("the map's screen_effects are not used: {cause}");
        }
        world.set_cvar("sv_wateramp", &(self.waves / 8.0).to_string());
        world.set_cvar("sv_zmax", &if self.range > 0.0 { self.range } else { DEFAULT_RANGE }.to_string());
    }
}
