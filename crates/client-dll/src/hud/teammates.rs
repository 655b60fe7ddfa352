//! Team-mates' names over their heads, through walls too.

use arrayvec::ArrayVec;
use sdk::client::Client;
use sdk::client::ui::{Align, Canvas, Element, HudElement, Rect};
use sdk::{Args, CommandResult, Vec2, Vec3};

use super::icons::Stencil;
use super::{LAYOUT, centre_print, local_number, paint, with_game};
use crate::theme;

const ABOVE_MIDDLE: f32 = 44.0;
/// Engines give the field of view across a 4:3 picture, and widen it for a wider one.
const NOMINAL_WIDTH: f32 = 640.0;
/// Anyone nearer is the player who is being watched.
const NEAREST: f32 = 24.0;

sdk::commands! {
    /// Shows or hides your team-mates' names over their heads. It cannot be turned on without teams.
    client "teammates" => toggle;
}

fn toggle(client: &Client, _: &Args) -> CommandResult {
    if with_game(client, |game| game.roster.round.no_teams) {
        centre_print::show(client, "#Hud_NoTeams");
        return Err("this mode has no teams".to_owned());
    }
    client.with_part(|overlay: &mut Teammates| overlay.is_on = !overlay.is_on);
    Ok(())
}

#[derive(Default)]
struct Teammates {
    is_on: bool,
}

sdk::hud_element!(Teammates, LAYOUT, order = -3);

impl HudElement for Teammates {
    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        if !self.is_on || client.scene().is_some() {
            return;
        }
        let half_view = client.field_of_view().to_radians() / 2.0;
        let (me, focal_length) =
            (local_number(client), NOMINAL_WIDTH / 2.0 * canvas.scale() / half_view.tan());
        with_game(client, |game| {
            let (roster, [forward, right, up]) = (&game.roster, client.camera().angles.axes());
            let color = theme::team_color(roster.team_of(me));
            let style = paint::own_style(canvas, place, color, Align::Centre);
            let mut tags = ArrayVec::<Rect, { sdk::MOST_PLAYERS as usize }>::new();
            for blip in game.hud.blips.current(client.time()).filter(|it| roster.are_friends(me, it.player)) {
                let offset = blip.origin(client, true) + Vec3::Z * ABOVE_MIDDLE - client.camera().origin;
                let depth = offset.dot(forward);
                let at = canvas.screen().centre()
                    + Vec2::new(offset.dot(right), -offset.dot(up)) * focal_length / depth;
                if depth > NEAREST && canvas.screen().contains(at) {
                    let marker = Rect::around(at - Vec2::Y * canvas.px(3.0), Vec2::splat(canvas.px(6.0)));
                    Stencil::new(canvas, marker, canvas.color(color)).pointing(Vec2::Y).arrowhead();
                    let size = canvas.measure(style.font, &blip.name) + Vec2::X * canvas.px(6.0);
                    let tag = marker.moved(-Vec2::Y * marker.height).place(size, Align::Bottom).rounded();
                    // Of those who stand in a line, only one can be read.
                    if tags.iter().all(|other| other.intersection(tag).is_empty())
                        && tags.try_push(tag).is_ok()
                    {
                        canvas.fill(tag, place.color("bgcolor"));
                        canvas.text(tag.centre(), style, &blip.name);
                    }
                }
            }
        });
    }
}
