//! Events: the server's and the library's own, queued and then fired at their hooks.

use engine_abi::*;

use super::exports::Export;
use super::{ClientEngine, FiredEvent};
use crate::angles::centred;
use crate::outgoing::Event;
use crate::side::Side;

const MAX_QUEUED: usize = 64;

pub(super) struct QueuedEvent {
    due: f64,
    pub event: FiredEvent,
}

impl ClientEngine {
    pub(super) fn receive_event(&self, mut event: Event) {
        let Some(level) = self.level() else { return };
        let args = &mut event.args;
        let is_player = level.is_player(args.entindex);
        let frames = self.frames.borrow();
        let invoker = frames.newest().and_then(|frame| frame.entity(args.entindex));
        // A player's model is pitched by a third of the aim, the other way. Engines undo that even to angles
        // that the game gave, and get it wrong for a player whom the client cannot see.
        let pitch_scale = match invoker {
            _ if event.flags & FEV_RELIABLE != 0 => -3.0,
            Some(invoker) => {
                let given_or = |given: vec3_t, own| if given == [0.0; 3] { own } else { given };
                args.origin = given_or(args.origin, invoker.origin);
                args.angles = centred(given_or(args.angles, invoker.angles).into()).into();
                args.ducking = (is_player && invoker.usehull == PM_HULL_DUCKED).into();
                -3.0
            }
            None => -1.0 / 3.0,
        };
        if is_player {
            args.angles[0] *= pitch_scale;
        }
        self.queue_event(event, false);
    }

    pub(super) fn play_local_event(&self, mut event: Event) {
        if event.flags & FEV_SERVER == 0 {
            let state = self.prediction.state();
            let ducking = (state.playerstate.usehull == PM_HULL_DUCKED).into();
            event.args = event_args_t {
                entindex: self.player.get(),
                velocity: state.client.velocity,
                ducking,
                flags: 0,
                ..event.args
            };
            self.queue_event(event, true);
        }
    }

    fn queue_event(&self, event: Event, predicted: bool) {
        let path = self.level().and_then(|level| level.events.get(usize::from(event.index)).cloned());
        let Some(path) = path.filter(|path| !path.is_empty()) else {
            return self
                .fail(format!("event {} was played, but the server has not precached it", event.index));
        };
        let mut queue = self.queued_events.borrow_mut();
        if queue.len() < MAX_QUEUED {
            let due = if event.delay > 0.0 { self.time.get() + f64::from(event.delay) } else { f64::MIN };
            queue.push(QueuedEvent { due, event: FiredEvent { path, args: event.args, predicted } });
        }
    }

    pub(super) fn fire_events(&self) {
        let now = self.time.get();
        let due: Vec<_> =
            self.queued_events.borrow_mut().extract_if(.., |queued| queued.due <= now).collect();
        for QueuedEvent { event, .. } in due {
            let hook = self.event_hooks.borrow().get(&event.path.to_ascii_lowercase()).copied();
            let Some(hook) = hook else {
                self.print_for_developer(&format!("nothing hooks the event {}\n", event.path));
                continue;
            };
            let mut args = event.args;
            self.record.borrow_mut().events.push(event);
            hook.call((&raw mut args,));
        }
    }

    pub(super) fn event_index(&self, path: &str) -> u16 {
        let index = self
            .level()
            .and_then(|level| level.events.iter().position(|known| known.eq_ignore_ascii_case(path)));
        index.unwrap_or(0) as u16
    }
}
