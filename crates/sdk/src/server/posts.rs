//! Messages that wait their turn in a player's feed.

use std::collections::VecDeque;

use super::Player;
use crate::{Message, message};

const MOST_WAITING: usize = 128;
/// A message's number and length.
const OVERHEAD: usize = 2;

struct Post {
    size: usize,
    send: Box<dyn FnOnce(Player)>,
}

#[derive(Default)]
pub(super) struct Posts(VecDeque<Post>);

impl Player<'_> {
    /// Sends them a message reliably and in its turn, once their client listens. Past 128 waiting it is dropped.
    ///
    /// Use it for whatever other players can set off at will, such as chat: GoldSrc drops a client who is
    /// [sent](Self::send) too much at once.
    pub fn post(self, message: impl Message + 'static) {
        if !self.is_bot() {
            let size = OVERHEAD + message::size(&message);
            let post = Post { size, send: Box::new(move |player| player.send(&message)) };
            self.feed(|feed| {
                feed.posts.0.push_back(post);
                feed.posts.0.truncate(MOST_WAITING);
            });
        }
    }

    /// How many [posts](Self::post) have yet to go. Whoever has many to send can keep to a few, and so not delay others.
    pub fn posts_waiting(self) -> usize {
        self.feed(|feed| feed.posts.0.len())
    }

    pub(super) fn feed_posts(self) {
        while self
            .feed(|feed| feed.posts.0.front().map(|post| post.size))
            .is_some_and(|size| self.afford(size))
            && let Some(post) = self.feed(|feed| feed.posts.0.pop_front())
        {
            (post.send)(self);
        }
    }
}
