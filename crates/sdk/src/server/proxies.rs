//! HLTV proxies. One has no player and sends no commands, and its viewers come at any time. So beside the broadcasts,
//! it is told the state of the game again every few seconds.

use std::collections::VecDeque;

use engine_abi::MSG_ONE;

use super::World;
use super::engine::RawEdict;
use crate::Message;

const BRIEFING_SECONDS: f32 = 5.0;
/// Between messages. A proxy's connection holds as little as a player's.
const GAP_SECONDS: f32 = 0.02;

type Post = Box<dyn FnOnce(&World)>;

#[derive(Default)]
pub(super) struct Proxies {
    /// Each with its user id, since engines do not always say when one has gone.
    connected: Vec<(RawEdict, i32)>,
    waiting: VecDeque<Post>,
    send_at: f32,
    brief_at: f32,
}

impl World {
    /// Sends a message to the viewers of every HLTV proxy, in its turn. They get all [broadcasts](Self::broadcast) anyway.
    pub fn post_to_proxies(&self, message: impl Message + 'static) {
        let proxies = &mut self.level.borrow_mut().proxies;
        if !proxies.connected.is_empty() {
            proxies.waiting.push_back(Box::new(move |world| world.send_to_proxies(&message)));
        }
    }

    /// The same at once, for what a broadcast could outdate while it waited. Keep it to a few hundred bytes a frame.
    pub fn send_to_proxies(&self, message: &impl Message) {
        let connected = self.level.borrow().proxies.connected.clone();
        connected.into_iter().for_each(|(proxy, _)| self.send(MSG_ONE, Some(proxy), message));
    }

    /// How many HLTV proxies are connected. Each takes a player's slot.
    pub fn proxy_count(&self) -> usize {
        self.level.borrow().proxies.connected.len()
    }

    pub(super) fn seat_proxy(&self, raw: RawEdict) {
        let user_id = self.engine.user_id(raw);
        let proxies = &mut self.level.borrow_mut().proxies;
        proxies.connected.push((raw, user_id));
        proxies.brief_at = 0.0;
    }

    pub(super) fn attend_proxies(&self) {
        if self.proxy_count() == 0 {
            return;
        }
        let (now, mut connected) =
            (self.real_time(), std::mem::take(&mut self.level.borrow_mut().proxies.connected));
        connected.retain(|&(raw, user_id)| self.engine.user_id(raw) == user_id);
        let (next, is_briefing_due) = {
            let proxies = &mut self.level.borrow_mut().proxies;
            proxies.connected = connected;
            let next = proxies.waiting.pop_front_if(|_| now >= proxies.send_at);
            let is_due = proxies.waiting.is_empty() && now >= proxies.brief_at;
            proxies.send_at = if next.is_some() { now + GAP_SECONDS } else { proxies.send_at };
            proxies.brief_at = if is_due { now + BRIEFING_SECONDS } else { proxies.brief_at };
            (next, is_due)
        };
        next.into_iter().for_each(|send| send(self));
        if is_briefing_due {
            self.send_to_proxies(&self.pause.get());
            let effects = self.level.borrow().screen_effects.to_string();
            self.post_to_proxies(crate::screen_effects::MapEffects(effects));
            self.post_weapons_to_proxies();
            self.post_emitters_to_proxies();
            self.call_game("brief_proxies", |game| game.brief_proxies(self));
        }
    }
}
