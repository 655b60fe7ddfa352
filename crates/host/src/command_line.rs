//! Console syntax: cutting text into commands, and a command into words.

use std::ffi::{CString, c_char, c_int};

use crate::cstr;

/// Cuts `text` at each newline, and at each semicolon outside quotes.
pub(crate) fn split(text: &str) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let ends_command = move |c| {
        quoted = (quoted != (c == '"')) && c != '\n';
        c == '\n' || (c == ';' && !quoted)
    };
    text.split(ends_command).filter(|command| !command.trim().is_empty())
}

/// One command, as `Cmd_Argv` and its kin show it.
#[derive(Default)]
pub(crate) struct Args {
    words: Vec<CString>,
    /// Everything after the first word, as typed.
    tail: Option<CString>,
}

impl Args {
    const MAX_WORDS: usize = 80;
    /// Each of these is a word by itself, unless quoted.
    const PUNCTUATION: [char; 6] = ['{', '}', '(', ')', '\'', ','];

    pub fn parse(command: &str) -> Self {
        let mut args = Self::default();
        let mut rest = command;
        loop {
            rest = rest.trim_start_matches(|c| c <= ' ' && c != '\n');
            if rest.is_empty() || rest.starts_with('\n') || rest.starts_with("//") {
                return args;
            }
            if args.words.len() == 1 {
                args.tail = Some(cstr::owned(rest));
            }
            let word;
            (word, rest) = if let Some(quoted) = rest.strip_prefix('"') {
                quoted.split_once('"').unwrap_or((quoted, ""))
            } else {
                let end = rest.find(|c| c <= ' ' || Self::PUNCTUATION.contains(&c));
                rest.split_at(end.unwrap_or(rest.len()).max(1))
            };
            if args.words.len() < Self::MAX_WORDS {
                args.words.push(cstr::owned(word));
            }
        }
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Empty past the last word.
    pub fn word(&self, index: usize) -> &str {
        self.words.get(index).and_then(|word| word.to_str().ok()).unwrap_or_default()
    }

    /// The words after the first, without their quotes.
    pub fn joined(&self) -> String {
        (1..self.len()).map(|index| self.word(index)).collect::<Vec<_>>().join(" ")
    }

    pub fn argv(&self, index: c_int) -> *const c_char {
        let word = usize::try_from(index).ok().and_then(|index| self.words.get(index));
        word.map_or(c"".as_ptr(), |word| word.as_ptr())
    }

    /// Null when there is only one word, as on GoldSrc.
    pub fn tail(&self) -> *const c_char {
        self.tail.as_ref().map_or(std::ptr::null(), |tail| tail.as_ptr())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_protect_semicolons_but_not_newlines() {
        let commands: Vec<_> = split("say \"a;b\";kill\nsay \"open\nx;y").collect();
        assert_eq!(commands, ["say \"a;b\"", "kill", "say \"open", "x", "y"]);
    }

    #[test]
    fn words_end_at_spaces_punctuation_and_comments() {
        let args = Args::parse("  say \"好 b\" c,d // note\r");
        assert_eq!((0..args.len()).map(|i| args.word(i)).collect::<Vec<_>>(), ["say", "好 b", "c", ",", "d"]);
        assert!(Args::parse("kill ").tail().is_null());
    }
}
