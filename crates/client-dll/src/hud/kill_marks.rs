//! Medals for the player's own kills: one for how it was done, and one for a streak in the same life.

use game::messages::{DeathMsg, EnemyKilled, KillKind};
use sdk::Vec2;
use sdk::client::ui::{Align, Canvas, Color, Element, HudElement, Rect};
use sdk::client::{Client, Incoming};

use super::icons::Stencil;
use super::{LAYOUT, is_fresh_start, paint, with_game};

/// A medal grows to its size in this time, from this share of it.
const POP_SECONDS: f32 = 0.12;
const POP_FROM: f32 = 0.6;

#[derive(Default)]
struct KillMarks {
    next_kind: KillKind,
    /// The last kill, and when it was.
    shown: Option<(KillKind, f32)>,
    streak: u16,
    /// The round that the streak is in.
    round: u32,
}

sdk::hud_element!(KillMarks, LAYOUT);

impl KillMarks {
    fn award(&mut self, client: &Client) {
        let round = with_game(client, |game| game.roster.rounds_begun);
        let streak = if round == self.round { self.streak.saturating_add(1) } else { 1 };
        *self = Self { shown: Some((self.next_kind, client.time())), streak, round, ..Self::default() };
    }
}

impl HudElement for KillMarks {
    fn message(&mut self, client: &Client, incoming: &Incoming) {
        if is_fresh_start(incoming) {
            *self = Self::default();
        } else if let Some(kind) = incoming.read() {
            self.next_kind = kind;
        } else if incoming.read::<EnemyKilled>().is_some() {
            self.award(client);
        } else if let Some(DeathMsg { killer, victim, .. }) = incoming.read() {
            if client.is_local(victim) {
                *self = Self::default();
            } else if client.is_local(killer)
                && !with_game(client, |game| game.roster.are_friends(killer, victim))
            {
                self.award(client);
            }
            self.next_kind = KillKind::default();
        }
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let Some((kind, since)) = self.shown.filter(|_| client.local_player().is_alive()) else { return };
        let Some(canvas) = paint::passing(client, canvas, place, since) else { return };
        let growth = (POP_FROM + (1.0 - POP_FROM) * (client.time() - since).abs() / POP_SECONDS).min(1.0);
        let (label, color, picture): (_, _, fn(Stencil)) = match kind {
            KillKind { melee: true, .. } => ("#Hud_KnifeKill", "BaseText", |it| it.knife()),
            KillKind { blast: true, .. } => ("#Hud_GrenadeKill", "Good", |it| it.grenade()),
            KillKind { headshot: true, .. } => ("#Hud_Headshot", "AceGold", |it| it.headshot()),
            _ => ("#Hud_Kill", "BaseText", |it| it.skull()),
        };
        let (block, color) = (place.rect(), canvas.color(color));
        let half = Vec2::new(block.width / 2.0, block.height);
        let first = block.place(half, if self.streak > 1 { Align::Left } else { Align::Centre });
        picture(Stencil::new(canvas, medal(canvas, place, first, growth, color, label), color));

        let label = match self.streak {
            ..=1 => return,
            2 => "#Hud_DoubleKill",
            3 => "#Hud_TripleKill",
            _ => "#Hud_MultiKill",
        };
        let color = place.color("fgcolor");
        let face = medal(canvas, place, block.place(half, Align::Right), growth, color, label);
        canvas.text(face.centre(), canvas.font("HudHuge").colored(color).aligned(Align::Centre), self.streak);
    }
}

/// Draws a winged disc over its label, and returns the room on its face.
fn medal(canvas: Canvas, place: Element, cell: Rect, growth: f32, color: Color, label: &str) -> Rect {
    let (top, caption) = cell.split_top(cell.height - canvas.px(17.0));
    let (centre, radius) = (top.centre(), (top.height / 2.0 - 1.0) * growth);
    let wings = Stencil::new(canvas, Rect::around(centre, Vec2::splat(2.0 * radius)), color);
    for side in [-1.0, 1.0] {
        for (y, root, tip) in [(-0.36, 1.06, 1.78), (-0.06, 1.12, 1.62), (0.24, 1.08, 1.42)] {
            wings.shape(
                [[root, y], [tip, y - 0.14], [tip - 0.12, y + 0.08], [root, y + 0.17]]
                    .map(|[x, y]| [x * side, y]),
            );
        }
    }
    canvas.disc(centre, radius, place.color("bgcolor"));
    canvas.ring(centre, [radius - canvas.px(1.5), radius], color);
    let caption = paint::foot(caption, canvas.px(15.0)).rounded();
    paint::ribbon(canvas, caption, place.color("bgcolor"));
    canvas.text_in(caption, place.font("font").colored(color).aligned(Align::Centre), canvas.tr(label));
    Rect::around(centre, Vec2::splat(1.3 * radius))
}
