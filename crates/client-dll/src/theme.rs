//! The colours that the HUD and the panels share.

use game::Team;
use sdk::client::ui::Source;

sdk::scheme!(Source::new("resource/clientscheme.res", include_str!("../resource/clientscheme.res")));

/// The scheme's name for a team's colour.
pub fn team_color(team: Option<Team>) -> &'static str {
    match team {
        Some(Team::Gr) => "TeamGR",
        Some(Team::Bl) => "TeamBL",
        None => "DimText",
    }
}
