//! The map from above, turning with the view, with everyone and everything that the player knows of.

mod chart;
mod floors;
mod landmarks;

use game::messages::BombState;
use sdk::client::ui::{Align, Canvas, Color, Element, HudElement, Rect};
use sdk::client::{Client, Incoming};
use sdk::{Args, CommandResult, Vec2};

use self::chart::Chart;
use super::icons::Stencil;
use super::{LAYOUT, is_fresh_start, local_number, paint, with_game};
use crate::MindTeam;

/// The radii of what is marked, in a layout's units.
const BLIP: f32 = 2.6;
const BADGE: f32 = 6.5;

sdk::commands! {
    /// Shows or hides the radar.
    client "radar" => toggle;
}

fn toggle(client: &Client, _: &Args) -> CommandResult {
    client.with_part(|radar: &mut Radar| radar.is_off = !radar.is_off);
    Ok(())
}

#[derive(Default)]
struct Radar {
    is_off: bool,
    /// Made when it is first drawn on a map.
    chart: Option<Chart>,
}

sdk::hud_element!(Radar, LAYOUT);

impl HudElement for Radar {
    fn message(&mut self, _: &Client, incoming: &Incoming) {
        if is_fresh_start(incoming) {
            self.chart = None;
        }
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        if self.is_off || with_game(client, |game| game.roster.round.match_over) {
            return;
        }
        let chart = self.chart.get_or_insert_with(|| Chart::of_this_map(client, canvas));
        with_game(client, |game| {
            let rect = place.rect();
            let radius = (rect.size().min_element() / 2.0 - 1.0).max(1.0);
            let dial = Dial {
                canvas,
                centre: rect.centre(),
                radius,
                origin: super::body(client).truncate(),
                ahead: Vec2::from_angle(client.camera().angles.yaw.to_radians()),
                units_a_pixel: place.number("range").unwrap_or(0.0).max(1.0) / radius,
            };
            dial.draw_ground(client, place, chart);
            dial.draw_landmarks(place, chart, &game.roster.mode);
            dial.draw_players(client, game);
            dial.draw_bomb(client, game.roster.bomb);
        });
    }
}

struct Dial<'a> {
    canvas: Canvas<'a>,
    centre: Vec2,
    radius: f32,
    /// The place in the map that is at its centre, and the way that is up.
    origin: Vec2,
    ahead: Vec2,
    units_a_pixel: f32,
}

impl<'a> Dial<'a> {
    /// A direction of the map's as one on the screen.
    fn turned(&self, way: Vec2) -> Vec2 {
        Vec2::new(way.perp_dot(self.ahead), -way.dot(self.ahead))
    }

    fn unturned(&self, offset: Vec2) -> Vec2 {
        -self.ahead.perp() * offset.x - self.ahead * offset.y
    }

    /// Where a mark of `radius` units goes. One that is out of range stays at the rim.
    fn spot(&self, place: Vec2, radius: f32) -> Vec2 {
        let reach = (self.radius - self.canvas.px(radius + 2.0)).max(0.0);
        self.centre + (self.turned(place - self.origin) / self.units_a_pixel).clamp_length_max(reach)
    }

    fn stencil(&self, at: Vec2, radius: f32, color: &str) -> Stencil<'a> {
        let size = Vec2::splat(2.0 * radius * self.canvas.scale());
        Stencil::new(self.canvas, Rect::around(at, size), self.canvas.color(color))
    }

    fn draw_ground(&self, client: &Client, place: Element, chart: &Chart) {
        let Self { canvas, centre, radius, .. } = *self;
        canvas.disc(centre, radius, place.color("bgcolor"));
        if let Some((image, grid)) = chart.picture {
            canvas.draw_round(image, centre, radius - 1.0, Color::WHITE, |offset| {
                grid.share(self.origin + self.unturned(offset) * self.units_a_pixel)
            });
        }
        let half_view = client.field_of_view() / 2.0;
        canvas.arc(centre, [0.0, radius], [-half_view, half_view], Color::WHITE.faded(0.09));
        canvas.ring(centre, [radius - canvas.px(1.5), radius], canvas.color("DimText"));
    }

    fn draw_landmarks(&self, place: Element, chart: &Chart, mode: &str) {
        let lists_mode =
            |key| place.with_text(key, |modes| modes.split(' ').any(|it| it == mode)) == Some(true);
        let badge = |place: Vec2, color: &str| {
            let (at, radius) = (self.spot(place, BADGE), BADGE * self.canvas.scale());
            self.canvas.disc(at, radius, self.canvas.color("MenuBG"));
            self.canvas.ring(at, [radius - self.canvas.px(0.8), radius], self.canvas.color(color));
            at
        };
        if lists_mode("sitemodes") {
            let style = paint::own_style(self.canvas, place, "Accent", Align::Centre);
            for (&site, letter) in chart.landmarks.sites.iter().zip('A'..='Z') {
                self.canvas.text(badge(site, "Accent"), style, letter);
            }
        }
        if lists_mode("escapemodes") {
            chart
                .landmarks
                .exits
                .iter()
                .for_each(|&exit| self.stencil(badge(exit, "Good"), 3.6, "Good").exit());
        }
    }

    fn draw_players(&self, client: &Client, game: &MindTeam) {
        let (roster, mut me) = (&game.roster, local_number(client));
        if roster.team_of(me).is_none() {
            me = client.watched().map_or(0, |watched| watched.player);
        }
        for blip in game.hud.blips.current(client.time()).filter(|blip| me != 0 && blip.player != me) {
            let is_friend = roster.are_friends(me, blip.player);
            let at = self.spot(blip.origin(client, is_friend).truncate(), 2.0 * BLIP);
            if is_friend {
                let is_carrier = blip.player == roster.bomb.carrier;
                let color = if is_carrier { "AceGold" } else { "RadarFriend" };
                let facing = self.turned(Vec2::from_angle(blip.yaw.to_radians()));
                for stencil in [self.stencil(at, BLIP + 0.9, "MenuBG"), self.stencil(at, BLIP, color)] {
                    stencil.disc([0.0, 0.0], 1.0);
                    stencil.pointing(facing).shape([[-0.6, -0.6], [0.0, -1.7], [0.6, -0.6]]);
                }
            } else {
                // Not everyone can tell red from green, so an enemy differs in shape too.
                for stencil in
                    [self.stencil(at, BLIP + 2.0, "BaseText"), self.stencil(at, BLIP + 0.8, "Danger")]
                {
                    stencil.shape([[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]]);
                }
            }
        }
        let color = if me != 0 && roster.bomb.carrier == me { "AceGold" } else { "BaseText" };
        self.stencil(self.centre, 6.0, "MenuBG").arrowhead();
        self.stencil(self.centre, 4.2, color).arrowhead();
    }

    fn draw_bomb(&self, client: &Client, bomb: BombState) {
        if bomb.is_located {
            let at = self.spot(Vec2::new(bomb.x.into(), bomb.y.into()), BADGE);
            let color = if bomb.explodes_at > 0.0 && paint::blink(client) { "Danger" } else { "Accent" };
            self.canvas.disc(at, BADGE * self.canvas.scale(), self.canvas.color("MenuBG"));
            self.stencil(at, 4.6, color).bomb();
        }
    }
}
