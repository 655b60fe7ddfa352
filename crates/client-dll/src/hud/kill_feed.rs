//! The latest deaths: who, with what, and whom.

use std::collections::VecDeque;

use game::messages::{DeathMsg, KillKind};
use sdk::camera::Policy;
use sdk::client::ui::{Align, Canvas, Element, HudElement, Rect};
use sdk::client::{Client, Incoming};

use super::icons::Stencil;
use super::{LAYOUT, is_fresh_start, paint, silhouette, with_game};
use crate::{names, theme};

const MOST_LINES: usize = 16;
const WIDEST_WEAPON: f32 = 44.0;
const WIDEST_CAUSE: f32 = 70.0;

/// As it was at the time, with its colour.
type Name = (String, &'static str);

struct Line {
    killer: Option<Name>,
    victim: Option<Name>,
    weapon: String,
    is_headshot: bool,
    /// Whether the local player killed or died.
    is_own: bool,
    since: f32,
}

#[derive(Default)]
struct KillFeed {
    lines: VecDeque<Line>,
    next_kind: KillKind,
}

sdk::hud_element!(KillFeed, LAYOUT);

impl HudElement for KillFeed {
    fn needs(&self) -> Policy {
        Policy::NOTICES
    }

    fn message(&mut self, client: &Client, incoming: &Incoming) {
        if is_fresh_start(incoming) {
            *self = Self::default();
        } else if let Some(kind) = incoming.read() {
            self.next_kind = kind;
        } else if let Some(DeathMsg { killer, victim, weapon }) = incoming.read() {
            let name = |player: u8| {
                let color = with_game(client, |game| match game.roster.round.no_teams {
                    true if client.is_local(player) => "Accent",
                    true => "BaseText",
                    false => theme::team_color(game.roster.team_of(player)),
                });
                Some((client.player_name(player)?, color))
            };
            if self.lines.len() == MOST_LINES {
                self.lines.pop_front();
            }
            self.lines.push_back(Line {
                killer: name(killer).filter(|_| killer != victim),
                victim: name(victim),
                weapon,
                is_headshot: std::mem::take(&mut self.next_kind).headshot,
                is_own: client.is_local(killer) || client.is_local(victim),
                since: client.time(),
            });
        }
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let block = place.rect();
        // Rounding must not cost a row.
        let rows = (block.height / place.length("rowtall").max(1.0)).round();
        let step = (block.height / rows).floor();
        let latest = self.lines.iter().skip(self.lines.len().saturating_sub(rows as usize));
        let shown =
            latest.filter_map(|line| Some((line, paint::passing(client, canvas, place, line.since)?)));
        for (row, (line, canvas)) in shown.enumerate() {
            let rect = Rect { y: block.y + step * row as f32, height: step - canvas.px(2.0), ..block };
            line.draw(client, canvas, place, rect);
        }
    }
}

impl Line {
    fn draw(&self, client: &Client, canvas: Canvas, place: Element, row: Rect) {
        let (arsenal, font, gap) = (client.arsenal(), place.font("font"), canvas.px(paint::PADDING));
        let spec = arsenal.iter().map(|(_, spec)| spec).find(|spec| spec.short_name() == self.weapon);
        let image = spec.and_then(|spec| silhouette::of(client, canvas, spec));
        let cause = &names::weapons(&canvas, spec.map_or(&self.weapon, |spec| &spec.name));
        let sign = row.height - canvas.px(3.0);
        let picture_room =
            |x: f32| Rect { x, width: canvas.px(WIDEST_WEAPON), ..row.inset(0.0, canvas.px(2.0)) };
        let weapon_width = match image {
            Some(image) => paint::fitted(image, picture_room(0.0), Align::Left).width,
            None if self.weapon == "world" => sign,
            None => canvas.measure(font, cause).x.ceil().min(canvas.px(WIDEST_CAUSE)),
        };
        let mark_width = if self.is_headshot { sign } else { 0.0 };

        // Long names share what is left, and a short one gives up the rest of its half.
        let room = row.width - weapon_width - mark_width - 5.0 * gap;
        let wanted = [&self.killer, &self.victim]
            .map(|name| name.as_ref().map_or(0.0, |(name, _)| canvas.measure(font, name).x.ceil()));
        let [killer_width, victim_width] =
            [0, 1].map(|side| wanted[side].min((room - wanted[1 - side]).max(room / 2.0).floor()));
        let widths = [killer_width, weapon_width, mark_width, victim_width];
        let span = |width: f32| if width > 0.0 { width + gap } else { 0.0 };
        let plate =
            row.place([gap + widths.into_iter().map(span).sum::<f32>(), row.height].into(), Align::Right);
        canvas.fill(plate, place.color("bgcolor"));
        if self.is_own {
            canvas.outline(plate, canvas.px(0.6), canvas.color("Accent"));
        }

        let mut x = plate.x + gap;
        let [killer, weapon, mark, victim] = widths.map(|width| {
            x += span(width);
            Rect { x: x - span(width), width, ..row }
        });
        let style = |color| paint::own_style(canvas, place, color, Align::Left);
        for (name, rect) in [(&self.killer, killer), (&self.victim, victim)] {
            name.iter().for_each(|(name, color)| _ = canvas.text_in(rect, style(color), name));
        }
        let white = canvas.color("BaseText");
        match image {
            Some(image) => {
                canvas.draw_image(image, paint::fitted(image, picture_room(weapon.x), Align::Left), white)
            }
            None if self.weapon == "world" => Stencil::new(canvas, weapon, white).skull(),
            None => _ = canvas.text_in(weapon, style("DimText"), cause),
        }
        if self.is_headshot {
            Stencil::new(canvas, mark, canvas.color("Danger")).headshot();
        }
    }
}
