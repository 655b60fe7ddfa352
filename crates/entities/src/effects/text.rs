use sdk::keys::Rgb;
use sdk::{Edict, Entity, HudText, Keys, Master, TextEntrance, Use, link_entity};

/// When used, puts text on the screen of the player who set it off.
#[derive(Keys)]
struct Text {
    /// The text, of up to 480 bytes. `\n` starts a new line.
    #[key]
    message: String,
    /// From 0 (the left edge) to 1. -1 centres it, and other negative numbers count from the right.
    #[key]
    x: f32,
    /// From 0 (the top) to 1. -1 centres it, and other negative numbers count from the bottom.
    #[key]
    y: f32,
    /// How it appears.
    #[key(name = "effect")]
    entrance: TextEntrance,
    /// Its colour.
    #[key(default = "100 100 100")]
    color: Rgb,
    /// The colour of a flicker, or of a character that has just been typed.
    #[key(name = "color2")]
    highlight: Rgb,
    /// Seconds that it takes to appear; if it is typed, that each character takes.
    #[key(name = "fadein")]
    fade_in: f32,
    /// Seconds that it takes to go.
    #[key(name = "fadeout")]
    fade_out: f32,
    /// Seconds that it stays.
    #[key(name = "holdtime")]
    hold: f32,
    /// Seconds that a typed character takes to change from the second colour to the first.
    #[key(name = "fxtime")]
    highlight_time: f32,
    /// From 1 to 4. New text replaces the old on its channel.
    #[key]
    channel: i32,
    /// For every player
    #[flag(1)]
    for_everyone: bool,
    #[key(flatten)]
    master: Master,
}

link_entity!(game_text => Text);

impl Entity for Text {
    fn used(&mut self, me: Edict, usage: Use) {
        if !self.master.allows(me, usage.activator) {
            return;
        }
        let text = HudText {
            text: self.message.replace("\\n", "\n"),
            channel: self.channel,
            position: [self.x, self.y].into(),
            entrance: self.entrance,
            color: self.color.0,
            highlight: self.highlight.0,
            fade_in: self.fade_in,
            hold: self.hold,
            fade_out: self.fade_out,
            highlight_time: self.highlight_time,
        };
        let readers =
            me.world().players().filter(|it| self.for_everyone || usage.activator == Some(it.handle()));
        readers.for_each(|player| player.show_text(&text));
    }
}
