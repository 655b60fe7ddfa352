//! What a mode is called, and what each side must do in it. A mod's own mode adds the same tokens.

use std::fmt::{self, Display, Write};

use arrayvec::ArrayString;
use game::Team;
use sdk::client::ui::Ui;

type Token = ArrayString<64>;

/// `#Mode_NAME`, or else the name itself.
pub fn title<'a>(ui: &'a Ui, mode: &'a str) -> impl Display + 'a {
    let token = known(ui, format_args!("#Mode_{mode}"));
    fmt::from_fn(move |out| match &token {
        Some(token) => ui.tr(token).fmt(out),
        None => out.write_str(mode),
    })
}

/// `#Aim_NAME_GR` or `#Aim_NAME_BL`, or else `#Aim_NAME`, or else nothing.
pub fn aim<'a>(ui: &'a Ui, mode: &str, team: Team) -> impl Display + 'a {
    let token =
        known(ui, format_args!("#Aim_{mode}_{team}")).or_else(|| known(ui, format_args!("#Aim_{mode}")));
    fmt::from_fn(move |out| token.as_ref().map_or(Ok(()), |token| ui.tr(token).fmt(out)))
}

fn known(ui: &Ui, name: fmt::Arguments) -> Option<Token> {
    let mut token = Token::new();
    token.write_fmt(name).ok()?;
    ui.has_token(&token).then_some(token)
}
