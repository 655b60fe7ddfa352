//! Menus that a player answers with the number keys.

use std::collections::BTreeMap;
use std::rc::Rc;

use game::messages::ShowMenu;
use sdk::{Args, CommandResult, Handle, Player, World};

use crate::lobby::Lobby;
use crate::notice;

/// The keys 1 to 9. The tenth, 0, closes.
pub const MOST_CHOICES: usize = 9;
const CLOSE_KEY: u16 = 1 << MOST_CHOICES;
const OPEN_SECONDS: i8 = 15;
/// An answer in a menu's last moment has yet to arrive.
const GRACE_SECONDS: f32 = 2.0;
const PART_SIZE: usize = 175;
/// In bytes, so that ten lines fit the 512 that stock clients keep of a menu.
pub const LONGEST_LINE: usize = 44;

sdk::commands! {
    /// Answers the open menu; 10 closes it. The number keys send this.
    player "menuselect NUMBER" => select;
}

type Action = Rc<dyn Fn(Player)>;

/// One line of a menu, and what choosing it does.
#[derive(Clone)]
pub struct Choice {
    label: String,
    action: Action,
}

impl Choice {
    /// A choice that shows a name as it is.
    pub fn new(name: &str, action: impl Fn(Player) + 'static) -> Self {
        Self { label: notice::one_line(&fitted(name)), action: Rc::new(action) }
    }

    /// A choice in the game's or an operator's words, which may be a `#Key`.
    pub fn worded(text: &str, action: impl Fn(Player) + 'static) -> Self {
        Self { label: notice::worded(&fitted(text)), action: Rc::new(action) }
    }
}

struct Open {
    actions: BTreeMap<usize, Action>,
    until: f32,
}

#[derive(Default)]
pub struct Menus(BTreeMap<Handle, Open>);

impl Menus {
    pub fn forget_leavers(&mut self, world: &World) {
        self.0.retain(|&handle, _| world.get(handle).is_some());
    }
}

/// Opens a menu whose choices are on the keys given, from 1 to [`MOST_CHOICES`].
pub fn open(player: Player, title: &str, choices: impl IntoIterator<Item = (usize, Choice)>) {
    let (mut text, mut keys, mut actions) =
        (format!("\\y{}\\w\n", notice::worded(&fitted(title))), CLOSE_KEY, BTreeMap::new());
    for (key, choice) in choices {
        text += &format!("{key}. {}\n", choice.label);
        keys |= 1 << (key - 1);
        actions.insert(key, choice.action);
    }
    text += &format!("\\d0. {}", notice::worded("#Menu_Close"));
    for (text, is_last) in notice::parts(&text, PART_SIZE) {
        player.post(ShowMenu { keys, seconds: OPEN_SECONDS, has_more: !is_last, text });
    }
    let until = player.world().time() + f32::from(OPEN_SECONDS) + GRACE_SECONDS;
    Lobby::ask(player.world(), |lobby| lobby.menus.0.insert(player.handle(), Open { actions, until }));
}

/// Opens a menu of any length, whose last key leads to the next page.
pub fn open_list(player: Player, title: &'static str, mut choices: Vec<Choice>) {
    if choices.len() > MOST_CHOICES {
        let rest = choices.split_off(MOST_CHOICES - 1);
        choices.push(Choice::worded("#Menu_More", move |player| open_list(player, title, rest.clone())));
    }
    open(player, title, (1..).zip(choices));
}

/// A backslash would start a colour code.
fn fitted(text: &str) -> String {
    text[..text.floor_char_boundary(LONGEST_LINE)].replace('\\', "/")
}

fn select(player: Player, args: &Args) -> CommandResult {
    let (key, world) = (usize::from(args.get::<u8>(0)?), player.world());
    // With none open, it answers a plugin's menu or comes late, and neither is a mistake.
    let open = Lobby::ask(world, |lobby| lobby.menus.0.remove(&player.handle())).flatten();
    if let Some(action) =
        open.filter(|open| world.time() < open.until).and_then(|mut it| it.actions.remove(&key))
    {
        action(player);
    }
    Ok(())
}
