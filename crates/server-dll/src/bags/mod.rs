//! Bags: the loadouts that a player chooses between.

mod contents;

use contents::Bag;
use game::BAGS;
use game::messages::{BagInfo, BagMenu};
use sdk::weapon::{Carried, WeaponId};
use sdk::{Args, CommandResult, Cvar, Player, World};

use crate::notice::{self, Notice};
use crate::soldier::Soldier;

/// The chooser's lines are sent no more often than this, since they are reliable.
const MENU_SECONDS: f32 = 0.5;
/// No chooser stays open for longer.
const OPEN_SECONDS: f32 = 20.0;

sdk::cvars! {
    /// Seconds after spawning in which a player who has not fought can swap bags at once.
    server static SWAP_SECONDS: f32 = ("mp_bagtime", "10");
    /// Whether players can fill their own bags.
    server static OWN_BAGS: bool = ("mp_ownbags", "1");
    /// What bag 1 holds, for a player who has not filled it.
    server static BAG_1: String = ("mp_bag1", "ak47 glock18 knife hegrenade flashbang smokegrenade");
    /// What bag 2 holds, for a player who has not filled it.
    server static BAG_2: String = ("mp_bag2", "m4a1 usp knife hegrenade flashbang smokegrenade");
    /// What bag 3 holds, for a player who has not filled it.
    server static BAG_3: String = ("mp_bag3", "awp deagle knife hegrenade flashbang smokegrenade");
    /// What bag 4 holds, for a player who has not filled it.
    server static BAG_4: String = ("mp_bag4", "mp5navy usp knife hegrenade flashbang smokegrenade");
    /// What bag 5 holds, for a player who has not filled it.
    server static BAG_5: String = ("mp_bag5", "m3 deagle knife hegrenade flashbang smokegrenade");
    /// What bag 6 holds, for a player who has not filled it.
    server static BAG_6: String = ("mp_bag6", "aug usp knife hegrenade flashbang smokegrenade");
    /// What bag 7 holds, for a player who has not filled it.
    server static BAG_7: String = ("mp_bag7", "m249 glock18 knife hegrenade flashbang smokegrenade");
}

static STOCK: [&Cvar<World, String>; BAGS] = [&BAG_1, &BAG_2, &BAG_3, &BAG_4, &BAG_5, &BAG_6, &BAG_7];

sdk::commands! {
    /// Opens the bag chooser.
    player "buy" => open_chooser;
    /// Chooses a bag: at once just after spawning and before fighting, and otherwise for the next life.
    player "bag NUMBER" => choose;
    /// Fills one of your bags for this map; with no weapons, it goes back to the server's. `cl_bag1` and its kin send this.
    player "bag_set NUMBER [WEAPON]..." => fill;
}

/// One player's bags.
#[derive(Default)]
pub(crate) struct Kit {
    own: [Bag; BAGS],
    chosen: usize,
    /// What this life's bag gave them.
    issued: Vec<WeaponId>,
    swaps_until: f32,
    menu_sent_at: Option<f32>,
}

/// Hands a player who has just spawned the weapons of their chosen bag, but for those that they may not take.
pub fn issue(player: Player) {
    Soldier::tell(player, |soldier, me| {
        let (kit, world) = (&mut soldier.kit, me.world());
        if me.is_bot() {
            let filled: Vec<usize> = (0..BAGS).filter(|&index| !stock(world, index).is_empty()).collect();
            kit.chosen = world.pick(&filled).copied().unwrap_or_default();
        }
        kit.swaps_until = world.time() + SWAP_SECONDS.get(world);
        kit.issued.clear();
        kit.unpack(me);
        if kit.menu_sent_at.is_some_and(|at| world.time() - at < OPEN_SECONDS) {
            kit.send_terms(me);
        }
    });
}

/// Adds to the time in which they can swap bags, for a scene that keeps them from it.
pub(crate) fn allow_longer(player: Player, seconds: f32) {
    Soldier::tell(player, move |soldier, _| soldier.kit.swaps_until += seconds);
}

fn stock(world: &World, index: usize) -> Bag {
    Bag::parse(&world.arsenal(), &STOCK[index].get(world)).unwrap_or_else(|cause| {
        world.warn_once(&format!("mp_bag{} is left out: {cause}", index + 1));
        Bag::default()
    })
}

fn index_of(args: &Args) -> Result<usize, String> {
    let index = args.get::<u16>(0).ok().and_then(|number| usize::from(number).checked_sub(1));
    index.filter(|&index| index < BAGS).ok_or_else(|| format!("bags are numbered 1 to {BAGS}"))
}

fn open_chooser(player: Player, _: &Args) -> CommandResult {
    Soldier::tell(player, |soldier, me| soldier.kit.send_menu(me));
    Ok(())
}

fn choose(player: Player, args: &Args) -> CommandResult {
    let index = index_of(args)?;
    Soldier::tell(player, move |soldier, me| soldier.kit.choose(me, index));
    Ok(())
}

fn fill(player: Player, args: &Args) -> CommandResult {
    let (index, world) = (index_of(args)?, player.world());
    let words: Vec<String> = (1..).map_while(|at| args.get(at).ok()).collect();
    let bag = Bag::parse(&world.arsenal(), &words.join(" "))
        .map_err(|cause| format!("bag {}: {cause}", index + 1))?;
    Soldier::tell(player, move |soldier, _| soldier.kit.own[index] = bag);
    Ok(())
}

impl Kit {
    /// They have fought, or have dropped or picked up a weapon. A swap would now refill or duplicate something.
    pub fn seal(&mut self) {
        self.swaps_until = 0.0;
    }

    fn bag(&self, world: &World, index: usize) -> Bag {
        let own = Some(&self.own[index]).filter(|bag| !bag.is_empty() && OWN_BAGS.get(world));
        own.cloned().unwrap_or_else(|| stock(world, index))
    }

    /// A map can take weapons away too.
    fn can_swap(&self, me: Player) -> bool {
        let inventory = me.inventory();
        me.is_alive()
            && me.world().time() < self.swaps_until
            && self.issued.iter().all(|&id| inventory.get(id).is_some())
    }

    fn choose(&mut self, me: Player, index: usize) {
        let number = index + 1;
        if self.bag(me.world(), index).is_empty() {
            return notice::tell(me, Notice::new("#Bag_Empty").with(number));
        }
        self.chosen = index;
        if self.can_swap(me) {
            self.unpack(me);
        } else if me.is_alive() {
            notice::tell(me, Notice::new("#Bag_NextLife").with(number));
        }
    }

    /// Takes back what the last bag gave, and gives the chosen one; or the first that holds anything.
    fn unpack(&mut self, me: Player) {
        let (world, arsenal) = (me.world(), me.world().arsenal());
        let mut bags = [self.chosen].into_iter().chain(0..BAGS).map(|index| self.bag(world, index));
        let bag = bags.find(|bag| !bag.is_empty()).unwrap_or_default();
        let mut allowed: Vec<WeaponId> =
            bag.weapons().iter().copied().filter(|&id| me.may_take(id)).collect();
        if allowed == self.issued {
            return;
        }
        me.change_inventory(|inventory| {
            for &id in &self.issued {
                inventory.remove(id);
            }
            allowed.retain(|&id| {
                let weapon = Carried::new(&arsenal, id);
                inventory.has_room(&weapon) && inventory.insert(weapon)
            });
            allowed.iter().take(1).for_each(|&first| inventory.select(first));
        });
        self.issued = allowed;
    }

    fn send_menu(&mut self, me: Player) {
        let (world, now) = (me.world(), me.world().time());
        if self.menu_sent_at.is_some_and(|at| now - at < MENU_SECONDS) {
            return;
        }
        self.menu_sent_at = Some(now);
        for (index, number) in (0..BAGS).zip(1..) {
            me.send(&BagInfo { number, contents: self.bag(world, index).describe(&world.arsenal()) });
        }
        self.send_terms(me);
    }

    /// After the lines, this opens the chooser. Alone, it brings one that is open up to date.
    fn send_terms(&self, me: Player) {
        let swaps_until = if self.can_swap(me) { self.swaps_until } else { 0.0 };
        me.send(&BagMenu { chosen: self.chosen as u8 + 1, swaps_until });
    }
}
