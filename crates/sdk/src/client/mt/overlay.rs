//! The frame rate and the connection, in a corner.

use mt_api::Statistics;

use super::OVERLAY;
use crate::client::Client;
use crate::client::ui::Source;

const LAYOUT: Source = Source::new("resource/ui/mt_overlay.res", include_str!("overlay.res"));

crate::translations!("resource/mt_overlay":
    english = include_str!("overlay_english.txt"),
    schinese = include_str!("overlay_schinese.txt"),
);

impl Client {
    pub(super) fn draw_overlay(&self) {
        let (true, Some(mt)) = (OVERLAY.get(self), self.mt()) else { return };
        let Some(ui) = self.ui() else { return };
        let Statistics { frames_a_second, longest_frame_ms, scene_ms, ping_ms, loss_percent } =
            mt.statistics();
        let rows = [
            ("#Overlay_Rate", frames_a_second, 0),
            ("#Overlay_Longest", longest_frame_ms, 1),
            ("#Overlay_Scene", scene_ms, 1),
            ("#Overlay_Ping", ping_ms, 0),
            ("#Overlay_Loss", loss_percent, 0),
        ];
        ui.frame(|canvas| {
            let place = canvas.element(LAYOUT, "Overlay");
            let (mut rest, style) = (place.rect(), place.style());
            for (token, figure, decimals) in rows.into_iter().filter(|&(_, figure, _)| figure >= 0.0) {
                let row;
                (row, rest) = rest.split_top(style.font.height());
                canvas.fill(row, place.color("bgcolor"));
                canvas.text_in(row, style, canvas.tr(token).with(&[&format_args!("{figure:.decimals$}")]));
            }
        });
    }
}
