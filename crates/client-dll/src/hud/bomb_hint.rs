//! How to plant the bomb or defuse it, for a player who stands where they can.

use game::Team;
use game::messages::{BarTime, StatusIcon};
use sdk::Vec2;
use sdk::client::ui::{Align, Canvas, Element, HudElement};
use sdk::client::{Client, Incoming};

use super::{LAYOUT, is_fresh_start, paint, with_game};

/// The server's reach, as it is along a level floor for someone who stands.
const DEFUSING_REACH: f32 = 60.0;
const BOMB_SLOT: u8 = 5;

#[derive(Default)]
struct BombHint {
    is_at_site: bool,
    is_working: bool,
    /// Its token, and the key that is bound to its command.
    shown: Option<(&'static str, Option<String>)>,
}

sdk::hud_element!(BombHint, LAYOUT);

impl HudElement for BombHint {
    fn message(&mut self, _: &Client, incoming: &Incoming) {
        if is_fresh_start(incoming) {
            *self = Self::default();
        } else if let Some(BarTime { seconds }) = incoming.read() {
            self.is_working = seconds > 0;
        } else if let Some(StatusIcon { shown, name, .. }) = incoming.read()
            && name == StatusIcon::BOMB_SITE
        {
            self.is_at_site = shown;
        }
    }

    fn think(&mut self, client: &Client) {
        let due = self.due(client);
        if due.map(|(token, _)| token) != self.shown.as_ref().map(|&(token, _)| token) {
            self.shown = due.map(|(token, command)| (token, client.key_bound_to(command)));
        }
    }

    fn draw(&mut self, _: &Client, canvas: Canvas, place: Element) {
        let Some((token, key)) = &self.shown else { return };
        let style = paint::own_style(canvas, place, "BaseText", Align::Centre);
        let unbound = canvas.tr(if *token == DEFUSE.0 { "#Hud_UseKey" } else { "#Hud_BombKey" });
        let key: [&dyn std::fmt::Display; 1] = [key.as_ref().map_or(&unbound, |key| key)];
        paint::caption(canvas, place, style, &canvas.tr(token).with(&key));
    }
}

/// A token, and the command whose key it names.
type Hint = (&'static str, &'static str);

const PLANT: Hint = ("#Hud_HowToPlant", "slot5");
const HOLD: Hint = ("#Hud_HoldToPlant", "+attack");
const DEFUSE: Hint = ("#Hud_HowToDefuse", "+use");

impl BombHint {
    fn due(&self, client: &Client) -> Option<Hint> {
        let local = client.local_player();
        let (round, bomb, body) =
            with_game(client, |game| (game.roster.round, game.roster.bomb, super::body(client)));
        if !local.is_alive() || self.is_working || round.decided || client.is_playing_demo() {
            None
        } else if bomb.explodes_at > 0.0 {
            let is_near = body.truncate().distance(Vec2::new(bomb.x.into(), bomb.y.into())) < DEFUSING_REACH;
            (is_near && Team::from_number(local.team) == Some(Team::Gr)).then_some(DEFUSE)
        } else {
            let is_in_hand =
                local.inventory.active().is_some_and(|it| client.arsenal()[it.id()].slot == BOMB_SLOT);
            let is_carrier = bomb.carrier != 0 && client.is_local(bomb.carrier);
            (self.is_at_site && is_carrier).then_some(if is_in_hand { HOLD } else { PLANT })
        }
    }
}
