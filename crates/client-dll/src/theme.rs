//! The colours that the HUD and the panels share.

use game::Team;
use sdk::client::ui::Source;

// Not `ClientScheme.res`: Half-Life's own file of that name would be found instead.
sdk::scheme!(Source::new("resource/teamscheme.res", include_str!("../resource/teamscheme.res")));

/// The scheme's name for a team's colour.
pub fn team_color(team: Option<Team>) -> &'static str {
    match team {
        Some(Team::Gr) => "TeamGR",
        Some(Team::Bl) => "TeamBL",
        None => "DimText",
    }
}
