//! Tells an observer whom they watch, and what their keys do.

use game::cameras::Kind;
use sdk::ObserverMode;
use sdk::client::Client;
use sdk::client::ui::{Align, Canvas, Element, HudElement, Rect, Source};

use super::scenes::Subject;
use crate::{MindTeam, theme};

pub const LAYOUT: Source = Source::new("resource/ui/view.res", include_str!("../../resource/ui/view.res"));
/// Each key, and what it does.
const FOLLOWING_HINTS: &[[&str; 2]] = &[
    ["#View_Attack", "#View_Next"],
    ["#View_Attack2", "#View_Previous"],
    ["#View_Jump", "#View_ChangeView"],
    ["#View_Reload", "#View_Cameras"],
];
const ROAMING_HINTS: &[[&str; 2]] = &[["#View_Attack", "#View_Follow"], ["#View_Reload", "#View_Cameras"]];
const CAMERA_HINTS: &[[&str; 2]] = &[["#View_Reload", "#View_Next"], ["#View_Jump", "#View_Back"]];
const LOW_HEALTH: i32 = 25;
/// In the layout's units.
const GAP: f32 = 4.0;
const WIDE_GAP: f32 = 12.0;

sdk::translations!("resource/view":
    english = include_str!("../../resource/view_english.txt"),
    schinese = include_str!("../../resource/view_schinese.txt"),
);

#[derive(Default)]
struct ObserverLabel;

sdk::hud_element!(ObserverLabel, LAYOUT);

impl HudElement for ObserverLabel {
    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let subject = client.with_game(|game: &mut MindTeam| game.scenes.subject(client)).flatten();
        let (title, site) = match subject {
            Some(Subject::Shot(Kind::Bomb, _)) => (Some("#View_Bomb"), 0),
            Some(Subject::Shot(Kind::Site, site)) => (Some("#View_Site"), site),
            Some(Subject::Shot(Kind::Top, _)) => (Some("#View_Top"), 0),
            Some(Subject::Shot(Kind::Opening, _)) | None => (None, 0),
            Some(_) => return,
        };
        let hints = match client.watched() {
            _ if title.is_some() => CAMERA_HINTS,
            Some(_) => FOLLOWING_HINTS,
            None if client.local_player().observer_mode == ObserverMode::Roaming => ROAMING_HINTS,
            None => return,
        };
        let (heading, keys) = place.rect().split_top(place.length("heading_tall"));
        canvas.fill(place.rect(), place.color("bgcolor"));
        let (heading, letter) =
            (heading.inset(canvas.px(WIDE_GAP), 0.0), char::from(b'A'.saturating_add(site)));
        match title {
            Some(token) => {
                _ = canvas.text_in(
                    heading,
                    place.style().aligned(Align::Centre),
                    canvas.tr(token).with(&[&letter]),
                )
            }
            None => draw_heading(client, canvas, place, heading),
        }
        draw_hints(canvas, place, keys, hints);
    }
}

fn draw_heading(client: &Client, canvas: Canvas, place: Element, row: Rect) {
    let style = place.style();
    let Some(watched) = client.watched() else {
        canvas.text_in(row, style.aligned(Align::Centre), canvas.tr("#View_Roaming"));
        return;
    };
    let team = client.with_game(|game: &mut MindTeam| game.roster.team_of(watched.player)).flatten();
    let team_color = canvas.color(theme::team_color(team));
    canvas.fill(place.rect().split_top(canvas.px(1.0).round()).0, team_color);
    let (name, health) = row.split_left(row.size().x - place.length("health_wide"));
    client.with_player_name(watched.player, |text| {
        canvas.text_in(name, style.colored(team_color).aligned(Align::Left), text)
    });
    let color = canvas.color(if watched.health <= LOW_HEALTH { "Danger" } else { "BaseText" });
    let figures: [&dyn std::fmt::Display; 1] = [&watched.health];
    canvas.text_in(
        health,
        style.colored(color).aligned(Align::Right),
        canvas.tr("#View_Health").with(&figures),
    );
}

fn draw_hints(canvas: Canvas, place: Element, row: Rect, hints: &[[&str; 2]]) {
    let font = place.font("hint_font");
    let words = || {
        let looks = [(canvas.color("Accent"), GAP), (canvas.color("DimText"), WIDE_GAP)];
        hints.iter().flat_map(move |hint| hint.iter().zip(looks))
    };
    let width = |token: &str, gap: f32| canvas.measure(font, canvas.tr(token)).x + canvas.px(gap);
    let whole = words().map(|(token, (_, gap))| width(token, gap)).sum::<f32>() - canvas.px(WIDE_GAP);
    let mut at = row.centre() - sdk::Vec2::new(whole, font.height()) / 2.0;
    for (token, (color, gap)) in words() {
        canvas.text(at.round(), font.colored(color), canvas.tr(token));
        at.x += width(token, gap);
    }
}
