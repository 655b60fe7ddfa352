//! The side's name over its intro or side switch.

use game::Team;
use game::cameras::Occasion;
use sdk::camera::Policy;
use sdk::client::Client;
use sdk::client::ui::{Align, Canvas, Element, HudElement};

use super::Subject;
use super::sequence::{FADED_IN, FADING_OUT};
use crate::hud::paint;
use crate::view::label::LAYOUT;
use crate::{MindTeam, theme};

const FADE_TICKS: f32 = 8.0;

#[derive(Default)]
struct SceneTitle;

sdk::hud_element!(SceneTitle, LAYOUT);

impl HudElement for SceneTitle {
    fn needs(&self) -> Policy {
        Policy::empty()
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let subject = client.with_game(|game: &mut MindTeam| game.scenes.subject(client)).flatten();
        let (Some(Subject::Squad(occasion, team)), Some(owner)) = (subject, client.scene()) else { return };
        let (clock, now) = (owner.clock, client.time());
        let gone_at = f32::from(clock.ticks.unwrap_or(0)) - FADING_OUT;
        let shown = clock.share(now, FADED_IN, FADED_IN + FADE_TICKS)
            - clock.share(now, gone_at - FADE_TICKS, gone_at);
        if shown <= 0.0 {
            return;
        }
        let (canvas, color) = (canvas.faded(shown), theme::team_color(Some(team)));
        let room = paint::striped_plate(canvas, place.rect(), place.color("bgcolor"), canvas.color(color));
        let (name, line) = room.split_top(place.length("heading_tall"));
        let token = if team == Team::Gr { "#Team_GR" } else { "#Team_BL" };
        canvas.text_in(name, paint::own_style(canvas, place, color, Align::Left), canvas.tr(token));
        let token = if occasion == Occasion::Intro { "#View_Intro" } else { "#View_SideSwitch" };
        canvas.text_in(line, paint::style(canvas, "HudText", "BaseText", Align::Left), canvas.tr(token));
    }
}
