//! Who has killed the player. In a busy match the feed's line is gone before it can be found.

use game::messages::DeathMsg;
use sdk::camera::Policy;
use sdk::client::ui::{Align, Canvas, Element, HudElement};
use sdk::client::{Client, Incoming};

use super::{LAYOUT, is_fresh_start, paint, with_game};
use crate::names;

struct Death {
    /// None for an enemy, whose class is the weapon.
    killer: Option<String>,
    weapon: String,
    at: f32,
}

#[derive(Default)]
struct Killer(Option<Death>);

sdk::hud_element!(Killer, LAYOUT);

impl HudElement for Killer {
    fn needs(&self) -> Policy {
        Policy::NOTICES
    }

    fn message(&mut self, client: &Client, incoming: &Incoming) {
        if is_fresh_start(incoming) {
            self.0 = None;
        } else if let Some(DeathMsg { killer, victim, weapon }) = incoming.read()
            && client.is_local(victim)
        {
            let arsenal = client.arsenal();
            let spec = arsenal.iter().map(|(_, spec)| spec).find(|spec| spec.short_name() == weapon);
            let weapon = spec.map_or(weapon, |spec| spec.name.clone());
            let killer = client.player_name(killer).filter(|_| killer != victim);
            self.0 = (killer.is_some() || weapon.starts_with("npc_")).then(|| Death {
                killer,
                weapon,
                at: client.time(),
            });
        }
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let Some(death) = self.0.as_ref().filter(|_| !client.local_player().is_alive()) else { return };
        let Some(canvas) = paint::passing(client, canvas, place, death.at) else { return };
        if with_game(client, |game| game.roster.round.match_over) {
            return;
        }
        let weapon = names::weapons(&canvas, &death.weapon);
        let style = paint::own_style(canvas, place, "BaseText", Align::Centre);
        match &death.killer {
            Some(killer) => {
                paint::caption(canvas, place, style, &canvas.tr("#Hud_KilledBy").with(&[killer, &weapon]))
            }
            None => paint::caption(canvas, place, style, &canvas.tr("#Hud_KilledByEnemy").with(&[&weapon])),
        }
    }
}
