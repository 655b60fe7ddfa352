//! Team-mates' names over their heads.

use sdk::client::{Client, Pose};
use sdk::{Args, CommandResult, Vec3};

use crate::MindTeam;
use crate::plain::canvas::{Align, Canvas, HEIGHT, team_color};
use crate::roster::Roster;

const ABOVE_MIDDLE: f32 = 48.0;
/// Engines give the field of view across a 4:3 picture, and widen it for a wider one.
const NOMINAL_WIDTH: f32 = HEIGHT * 4.0 / 3.0;

sdk::commands! {
    /// Shows or hides your team-mates' names over their heads. It cannot be turned on without teams.
    client "teammates" => toggle;
}

fn toggle(client: &Client, _: &Args) -> CommandResult {
    let has_teams = client.with_game(|game: &mut MindTeam| {
        game.hud.names_teammates = !game.hud.names_teammates && !game.roster.round.no_teams;
        !game.roster.round.no_teams
    });
    (has_teams != Some(false)).then_some(()).ok_or_else(|| "this mode has no teams".to_owned())
}

pub fn draw(canvas: &Canvas, client: &Client, roster: &Roster, camera: Pose) {
    let Some(team) = game::Team::from_number(client.local_player().team).filter(|_| !roster.round.no_teams)
    else {
        return;
    };
    let [forward, right, up] = camera.angles.axes();
    let focal_length = NOMINAL_WIDTH / 2.0 / (client.field_of_view().to_radians() / 2.0).tan();
    for line in roster.ranking(team) {
        let Some((origin, name)) = client.player_origin(line.player).zip(client.player_name(line.player))
        else {
            continue;
        };
        let offset = origin + Vec3::Z * ABOVE_MIDDLE - camera.origin;
        let scale = focal_length / offset.dot(forward);
        let (x, y) =
            (canvas.width() / 2.0 + offset.dot(right) * scale, HEIGHT / 2.0 - offset.dot(up) * scale);
        if scale > 0.0 && (0.0..canvas.width()).contains(&x) && (0.0..HEIGHT).contains(&y) {
            canvas.text(x, y - canvas.line_height(), Align::Centre, &name, team_color(Some(team)));
        }
    }
}
