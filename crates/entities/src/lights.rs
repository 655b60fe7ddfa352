use sdk::keys::FromKey;
use sdk::{Angles, Edict, Entity, Keys, Use, Vec3, link_entity};

/// The map compiler gives each named light a style of its own, from here up.
const FIRST_SWITCHED_STYLE: u8 = 32;

/// A light. Its glow is baked into the map; one with a name can be switched.
#[derive(Keys)]
struct Light {
    /// Set by the map compiler.
    #[key]
    style: u8,
    /// Its flicker while on: a letter for each tenth of a second, from `a` (dark) to `z`.
    #[key(default = "m")]
    pattern: String,
    /// Starts dark
    #[flag(1)]
    starts_dark: bool,
    on: bool,
}

link_entity!(light => Light);
link_entity!(light_spot => Light);

impl Light {
    fn switch(&mut self, me: Edict, on: bool) {
        self.on = on;
        me.world().set_light_style(self.style, if on { &self.pattern } else { "a" });
    }
}

impl Entity for Light {
    fn spawn(&mut self, me: Edict) {
        if self.style < FIRST_SWITCHED_STYLE {
            return me.remove();
        }
        self.switch(me, !self.starts_dark);
    }

    fn used(&mut self, me: Edict, usage: Use) {
        self.switch(me, usage.kind.applied_to(self.on));
    }
}

/// The sun. Besides its baked glow, it lights models that stand under the sky.
#[derive(Keys)]
struct Sun {
    /// One number for a grey; or red, green, blue and perhaps a brightness of which 255 is all.
    #[key(name = "_light", default = "128")]
    light: String,
    /// Degrees above the horizon that it shines towards, so usually negative.
    #[key]
    pitch: Option<f32>,
}

link_entity!(light_environment => Sun);

impl Sun {
    fn color(&self) -> Vec3 {
        match self.light.split_whitespace().map_while(f32::from_key).collect::<Vec<f32>>()[..] {
            [red, green, blue, brightness, ..] => Vec3::new(red, green, blue) * brightness / 255.0,
            [red, green, blue] => Vec3::new(red, green, blue),
            [grey, ..] => Vec3::splat(grey),
            [] => Vec3::ZERO,
        }
    }
}

impl Entity for Sun {
    fn spawn(&mut self, me: Edict) {
        let angles = me.angles();
        let direction = Angles::new(-self.pitch.unwrap_or(angles.pitch), angles.yaw).forward();
        let names = ["color_r", "color_g", "color_b", "vec_x", "vec_y", "vec_z"];
        for (name, value) in names
            .into_iter()
            .zip([self.color().min(Vec3::splat(255.0)), direction].iter().flat_map(Vec3::to_array))
        {
            me.world().set_cvar(&format!("sv_sky{name}"), &value.to_string());
        }
        me.remove();
    }
}
