//! The figures for the client's overlay, and the moment to draw it.

use std::cell::Cell;
use std::ffi::c_void;
use std::time::{Duration, Instant};

use mt_api::Statistics;

use crate::plugin::{Plugin, asks, with};

pub const NET_GRAPH_NAME: &str = "SCR_NetGraph";
/// Figures that change faster cannot be read.
const PERIOD: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Default)]
struct Tally {
    frames: u32,
    total: Duration,
    longest: Duration,
    scenes: Option<Duration>,
}

#[derive(Default)]
pub struct Overlay {
    last_frame: Cell<Option<Instant>>,
    tally: Cell<Tally>,
    statistics: Cell<Statistics>,
    is_draw_due: Cell<bool>,
}

handlers! {
    function NET_GRAPH() = |original| {
        original();
        with(Plugin::draw_late);
    };

    function DRAW_FPS() = |original| if !asks(Plugin::shows_overlay) { original() };
    function XASH_DRAW_FPS(height: i32) = |original| if !asks(Plugin::shows_overlay) { original(height) };

    function RENDER_VIEW() = |original| timed(|| original());
    function XASH_RENDER_FRAME(view: *const c_void) = |original| timed(|| original(view));
}

fn timed(draw: impl FnOnce()) {
    let start = Instant::now();
    draw();
    with(|mt| {
        let add = |tally: Tally| Tally {
            scenes: Some(tally.scenes.unwrap_or_default() + start.elapsed()),
            ..tally
        };
        mt.features.overlay.tally.update(add);
    });
}

impl Plugin {
    pub fn statistics(&self) -> Statistics {
        self.features.overlay.statistics.get()
    }

    pub fn hud_drawn(&self) {
        // If the last is still due, the engine is leaving its graph out, or has the function inlined.
        let is_overdue = self.features.overlay.is_draw_due.replace(true);
        if !self.hooks.is_on(NET_GRAPH_NAME) {
            self.draw_late();
        } else if is_overdue {
            self.client.draw_late();
        }
    }

    fn draw_late(&self) {
        if self.features.overlay.is_draw_due.take() {
            self.client.draw_late();
        }
    }

    fn shows_overlay(&self) -> bool {
        self.features.settings.get().shows_overlay
    }

    pub(super) fn count_frame(&self) {
        let (overlay, now) = (&self.features.overlay, Instant::now());
        let Some(frame) = overlay.last_frame.replace(Some(now)).map(|last| now - last) else { return };
        let Tally { frames, total, longest, scenes } = overlay.tally.take();
        let (frames, total, longest) = (frames + 1, total + frame, longest.max(frame));
        if total < PERIOD {
            return overlay.tally.set(Tally { frames, total, longest, scenes });
        }
        let (milliseconds, connection) =
            (|time: Duration| time.as_secs_f32() * 1000.0, self.engine.connection());
        overlay.statistics.set(Statistics {
            frames_a_second: frames as f32 / total.as_secs_f32(),
            longest_frame_ms: milliseconds(longest),
            scene_ms: scenes.map_or(-1.0, |time| milliseconds(time / frames)),
            ping_ms: connection.map_or(-1.0, |it| (it.latency as f32 * 1000.0).max(0.0)),
            loss_percent: connection.map_or(-1.0, |it| it.packet_loss as f32),
        });
    }
}
