//! How many bots play, and under what names.

use std::cmp::Ordering;

use sdk::{Player, World};

use crate::join;
use crate::referee::SETTLING_SECONDS;

sdk::cvars! {
    /// How many players there should be. Bots make up the number, and leave as people arrive. Keep it
    /// below `maxplayers`, or nobody can connect.
    server static QUOTA: u32 = ("bot_quota", "0");
}

const REVIEW_SECONDS: f32 = 0.1;

#[rustfmt::skip]
const CALL_SIGNS: [&str; sdk::MOST_PLAYERS as usize] = [
    "Anvil", "Badger", "Cobalt", "Dynamo", "Ember", "Flint", "Gecko", "Hornet",
    "Ingot", "Jackal", "Kestrel", "Lynx", "Mortar", "Nomad", "Onyx", "Piston",
    "Quartz", "Rivet", "Sabre", "Talon", "Umber", "Viper", "Wasp", "Xenon",
    "Yak", "Zenith", "Bramble", "Cinder", "Gravel", "Mantis", "Sprocket", "Tundra",
];

/// Whether the quota added this player. A plugin's bot counts as a person.
pub fn is_ours(player: Player) -> bool {
    player.is_bot() && CALL_SIGNS.contains(&player.name().as_str())
}

#[derive(Default)]
pub struct Quota {
    next_review: Option<f32>,
}

impl Quota {
    /// Now and then, adds or removes one bot. Returns the one added.
    pub fn review<'w>(
        &mut self,
        world: &'w World,
        bots: impl Iterator<Item = Player<'w>>,
    ) -> Option<Player<'w>> {
        let now = world.time();
        if now < *self.next_review.get_or_insert(now + SETTLING_SECONDS) {
            return None;
        }
        self.next_review = Some(now + REVIEW_SECONDS);
        let slots = world.max_players() - world.proxy_count();
        let wanted = (QUOTA.get(world) as usize).min(slots);
        if wanted == slots && world.players().count() + 1 == wanted {
            world.warn_once("bots fill every slot, so nobody can connect; keep bot_quota below maxplayers");
        }
        match world.players().count().cmp(&wanted) {
            Ordering::Less => return add(world),
            Ordering::Greater => remove_one(world, bots),
            // One that came to a finished match was refused, and that match may have been started over.
            Ordering::Equal => bots.filter(|bot| bot.team() == 0).for_each(|bot| join::request(bot, None)),
        }
        None
    }
}

fn add(world: &World) -> Option<Player<'_>> {
    let taken: Vec<String> = world.players().map(Player::name).collect();
    let is_free = |name: &&str| !taken.iter().any(|taken| taken.eq_ignore_ascii_case(name));
    let bot = world.add_bot(CALL_SIGNS.into_iter().find(is_free)?)?;
    join::request(bot, None);
    Some(bot)
}

/// Takes one from the larger team, and a dead one if it can.
fn remove_one<'w>(world: &World, bots: impl Iterator<Item = Player<'w>>) {
    let team_size = |bot: Player| world.players().filter(|other| other.team() == bot.team()).count();
    if let Some(bot) = bots.max_by_key(|&bot| (bot.team() == 0, team_size(bot), !bot.is_alive())) {
        bot.kick("bot_quota is met");
    }
}
