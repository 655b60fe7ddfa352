//! Filling bags. Each is a cvar, which the client library sends to the server.

use std::collections::BTreeMap;

use vgui_api::{Event, Form, Source};

use super::{Page, Request, fill, remark};
use crate::game::{Game, layout};
use crate::weapons::{self, Weapon};
use crate::{Link, pictures};

/// Each combo box, and the slot of the weapons that it offers.
const POCKETS: [(&str, u8); 6] =
    [("Primary", 1), ("Secondary", 2), ("Melee", 3), ("Grenade1", 4), ("Grenade2", 4), ("Grenade3", 4)];

#[derive(Default)]
struct Bag<'a> {
    pockets: [Option<&'a Weapon>; POCKETS.len()],
    /// Weapons that only the server knows. They stay in the bag.
    unknown: Vec<String>,
    is_own: bool,
}

impl<'a> Bag<'a> {
    fn read(game: &'a Game, index: usize) -> Self {
        let own = game.engine.cvar(&cvar(index));
        let mut bag = Self { is_own: !own.trim().is_empty(), ..Self::default() };
        let contents = if bag.is_own { &own } else { game.table.bags.get(index).map_or("", |it| it) };
        let words = contents.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty());
        for word in words.map(weapons::word_of) {
            let Some(weapon) = game.weapons.iter().find(|weapon| weapon.word == word) else {
                bag.unknown.push(word);
                continue;
            };
            let is_free = |&at: &usize| POCKETS[at].1 == weapon.slot && bag.pockets[at].is_none();
            if let Some(at) = (0..POCKETS.len()).find(is_free).filter(|_| bag.pocket_of(weapon).is_none()) {
                bag.pockets[at] = Some(weapon);
            }
        }
        bag
    }

    fn pocket_of(&self, weapon: &Weapon) -> Option<usize> {
        self.pockets.iter().position(|held| held.is_some_and(|held| held.word == weapon.word))
    }

    fn put(&mut self, pocket: usize, weapon: Option<&'a Weapon>) {
        // The server refuses a bag that names a grenade twice.
        if let Some(other) = weapon.and_then(|weapon| self.pocket_of(weapon)) {
            self.pockets.swap(pocket, other);
        }
        self.pockets[pocket] = weapon;
    }

    fn contents(&self) -> String {
        let words = self.pockets.iter().flatten().map(|weapon| &weapon.word).chain(&self.unknown);
        words.cloned().collect::<Vec<_>>().join(" ")
    }
}

fn cvar(index: usize) -> String {
    format!("cl_bag{}", index + 1)
}

fn offered(game: &Game, slot: u8) -> impl Iterator<Item = &Weapon> {
    game.weapons.iter().filter(move |weapon| weapon.slot == slot)
}

#[derive(Default)]
pub struct Bags {
    chosen: usize,
    /// Whether each model that has been tried has an image, which is named after it.
    painted: BTreeMap<String, bool>,
}

impl Bags {
    fn picture(&mut self, game: &Game, weapon: Option<&Weapon>) -> Option<String> {
        let model = weapon?.model.as_ref()?;
        let name = format!("mainmenu/{model}");
        let paint = || pictures::paint_weapon(game, &name, model);
        self.painted.entry(model.clone()).or_insert_with(paint).then_some(name)
    }
}

impl Page for Bags {
    fn layout(&self) -> Source<'static> {
        layout!("bags")
    }

    fn refresh(&mut self, game: &Game, form: &Form) {
        let (ui, list) = (&game.ui, form.control("List"));
        let name = |weapon: &Weapon| game.named("Weapon", &weapon.name);
        for index in 0..game.table.bags.len() {
            let bag = Bag::read(game, index);
            let first = bag.pockets.into_iter().flatten().next().map(name).unwrap_or_default();
            list.set_row(index, &[&(index + 1), &first]);
            list.set_row_color(index, ui.color(if bag.is_own { "Label.TextBrightColor" } else { "FgColor" }));
        }
        list.select(Some(self.chosen));

        let bag = Bag::read(game, self.chosen);
        for ((pocket, slot), held) in POCKETS.into_iter().zip(bag.pockets) {
            let row = offered(game, slot).position(|weapon| held.is_some_and(|it| it.word == weapon.word));
            let rows = [ui.tr("#Bag_Nothing").to_string()].into_iter().chain(offered(game, slot).map(name));
            fill(form.control(pocket), rows, Some(row.map_or(0, |row| row + 1)));
            form.control(pocket).set_enabled(offered(game, slot).next().is_some());
        }
        for (control, held) in ["PrimaryPicture", "SecondaryPicture"].into_iter().zip(bag.pockets) {
            let picture = self.picture(game, held);
            form.control(control).set_visible(picture.is_some()).set_image(picture.unwrap_or_default());
        }
        form.control("Reset").set_enabled(bag.is_own);
        let token = match bag.is_own {
            _ if !bag.unknown.is_empty() => "#Bag_Unknown",
            false => "#Bag_Stock",
            true if game.engine.link() == Link::Playing => "#Bag_Later",
            true => "#Bag_Own",
        };
        remark(form, ui.tr(token).with(&[&bag.unknown.join(", ")]), false);
    }

    fn event(&mut self, game: &mut Game, form: &Form, event: Event) -> Option<Request> {
        match event {
            Event::Command("Reset") => game.engine.set_cvar(&cvar(self.chosen), ""),
            Event::Changed("List") => self.chosen = form.control("List").selected()?,
            Event::Changed(name) => {
                let pocket = POCKETS.iter().position(|(pocket, _)| *pocket == name)?;
                let row = form.control(name).selected()?.checked_sub(1);
                let mut bag = Bag::read(game, self.chosen);
                bag.put(pocket, row.and_then(|row| offered(game, POCKETS[pocket].1).nth(row)));
                game.engine.set_cvar(&cvar(self.chosen), &bag.contents());
            }
            _ => {}
        }
        None
    }

    fn closed(&mut self, game: &Game, _: &Form) {
        game.engine.save_settings();
    }
}
