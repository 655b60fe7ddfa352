use sdk::keys::FromKey;
use sdk::{Angles, Edict, Entity, Keys, Use, Vec3, link_entity};

/// The map compiler gives each named light a style of its own, from here up.
const FIRST_SWITCHED_STYLE: u8 = 32;

/// A light. Its glow is baked into the map; one with a name is switched by using it.
#[derive(Keys)]
struct Light {
    /// For the map compiler: red, green, blue and brightness.
    #[key(name = "_light", default = "255 255 255 200")]
    color: String,
    /// Its flicker, from 0 (none) to 11. The map compiler gives a named light a number of its own instead.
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

/// A light that shines in a cone, along its angles or at its target. The map compiler bakes it.
#[derive(Keys)]
#[editor(angles)]
#[expect(dead_code, reason = "these keys are declared for map editors, and read by the map compiler")]
struct Spot {
    #[key(flatten)]
    switch: Light,
    /// The info_null that it shines at.
    #[key]
    target: String,
    /// Degrees above the horizon that it shines towards, if it has no target.
    #[key(default = -90)]
    pitch: f32,
    /// Degrees from its axis within which it is at its brightest.
    #[key(name = "_cone", default = 30)]
    inner_cone: f32,
    /// Degrees from its axis at which it has faded out.
    #[key(name = "_cone2", default = 45)]
    outer_cone: f32,
}

link_entity!(light_spot => Spot);

impl Entity for Spot {
    fn spawn(&mut self, me: Edict) {
        self.switch.spawn(me);
    }

    fn used(&mut self, me: Edict, usage: Use) {
        self.switch.used(me, usage);
    }
}

/// The sun. Besides its baked glow, it lights models that stand under the sky.
#[derive(Keys)]
#[editor(angles)]
struct Sun {
    #[key(flatten)]
    switch: Light,
    /// Degrees above the horizon that it shines towards, so usually negative.
    #[key]
    pitch: Option<f32>,
}

link_entity!(light_environment => Sun);

impl Sun {
    fn color(&self) -> Vec3 {
        match self.switch.color.split_whitespace().map_while(f32::from_key).collect::<Vec<f32>>()[..] {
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
        self.switch.spawn(me);
    }

    fn used(&mut self, me: Edict, usage: Use) {
        self.switch.used(me, usage);
    }
}
