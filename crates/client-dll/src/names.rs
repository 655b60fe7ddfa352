//! Words for the modes and weapons that the server names. A mod adds the same tokens for its own.

use std::fmt::{self, Display, Write};

use arrayvec::ArrayString;
use game::Team;
use sdk::client::ui::Ui;

type Token = ArrayString<64>;

/// `#Mode_NAME`, or else the name itself.
pub fn mode<'a>(ui: &'a Ui, name: &'a str) -> impl Display + 'a {
    translated(ui, "Mode", name)
}

/// Names between commas. Each is `#Weapon_NAME`, by its name in the weapon table, or else that name.
pub fn weapons<'a>(ui: &'a Ui, names: &'a str) -> impl Display + 'a {
    fmt::from_fn(move |out| {
        let mut names = names.split(", ").zip([""].into_iter().chain(std::iter::repeat(", ")));
        names.try_for_each(|(name, gap)| write!(out, "{gap}{}", translated(ui, "Weapon", name)))
    })
}

/// `#Aim_NAME_GR` or `#Aim_NAME_BL`, or else `#Aim_NAME`, or else nothing.
pub fn aim<'a>(ui: &'a Ui, mode: &str, team: Team) -> impl Display + 'a {
    let token =
        known(ui, format_args!("#Aim_{mode}_{team}")).or_else(|| known(ui, format_args!("#Aim_{mode}")));
    fmt::from_fn(move |out| token.as_ref().map_or(Ok(()), |token| ui.tr(token).fmt(out)))
}

fn translated<'a>(ui: &'a Ui, kind: &str, name: &'a str) -> impl Display + use<'a> {
    let token = known(ui, format_args!("#{kind}_{name}"));
    fmt::from_fn(move |out| match &token {
        Some(token) => ui.tr(token).fmt(out),
        None => out.write_str(name),
    })
}

fn known(ui: &Ui, name: fmt::Arguments) -> Option<Token> {
    let mut token = Token::new();
    token.write_fmt(name).ok()?;
    ui.has_token(&token).then_some(token)
}
