//! Translation. Only what goes through [`Ui::tr`] is ever a token or a format.

use std::fmt::{self, Display};

use crate::Ui;

/// A translated text with its arguments. It is put together when it is displayed.
#[derive(Clone, Copy)]
pub struct Phrase<'a> {
    ui: &'a Ui,
    text: &'a str,
    arguments: &'a [&'a dyn Display],
}

impl Ui {
    /// The phrase for a `#Token`. Any other text, and an unknown token, stands for itself.
    ///
    /// Never pass a player's text here: pass it as an [argument](Phrase::with).
    pub fn tr<'a>(&'a self, text: &'a str) -> Phrase<'a> {
        Phrase { ui: self, text, arguments: &[] }
    }

    /// Whether `#Token` has a phrase.
    pub fn has_token(&self, token: &str) -> bool {
        self.with_string(|text| self.calls.phrase(token.into(), text.into()))
    }
}

impl<'a> Phrase<'a> {
    /// Puts the arguments in for `%s1` to `%s9`, and in turn for each bare `%s`. They are shown as they are.
    pub fn with(self, arguments: &'a [&'a dyn Display]) -> Self {
        Self { arguments, ..self }
    }
}

impl Display for Phrase<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.ui.with_string(|found| {
            let is_token = self.ui.calls.phrase(self.text.into(), (&mut *found).into());
            let (mut rest, mut bare) = (if is_token { found.as_str() } else { self.text }, 0..);
            while let Some((before, after)) = rest.split_once("%s") {
                out.write_str(before)?;
                let numbered = after.bytes().next().filter(|digit| (b'1'..=b'9').contains(digit));
                let index = numbered.map(|digit| usize::from(digit - b'1')).or_else(|| bare.next());
                if let Some(argument) = index.and_then(|index| self.arguments.get(index)) {
                    write!(out, "{argument}")?;
                }
                rest = &after[usize::from(numbered.is_some())..];
            }
            out.write_str(rest)
        })
    }
}
