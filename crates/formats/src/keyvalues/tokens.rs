use super::{Backslash, Error};

pub(super) enum Token {
    Word(String),
    Open,
    Close,
    End,
}

pub(super) struct Tokens<'a> {
    rest: &'a str,
    line: usize,
    backslash: Backslash,
    /// Where the first text began that ran over a line's end and straight into a word.
    runaway: Option<usize>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, backslash: Backslash) -> Self {
        Self { rest: text, line: 1, backslash, runaway: None }
    }

    /// The next token, and the line that it begins on.
    pub fn next(&mut self) -> Result<(Token, usize), Error> {
        self.skip_blanks();
        let line = self.line;
        let token = match self.rest.chars().next() {
            None => Token::End,
            Some('"') => Token::Word(self.quoted()?),
            Some(brace @ ('{' | '}')) => {
                self.take(1);
                if brace == '{' { Token::Open } else { Token::Close }
            }
            Some(_) => {
                let end = self.rest.find(|it| is_blank(it) || "\"{}".contains(it)).unwrap_or(self.rest.len());
                Token::Word(self.take(self.rest[..end].find("//").unwrap_or(end)).into())
            }
        };
        Ok((token, line))
    }

    /// Reads a condition such as `[$WIN32 && !$OSX]`, if one is next. Without one the answer is yes.
    pub fn condition(&mut self) -> bool {
        self.skip_blanks();
        let inside = self
            .rest
            .strip_prefix('[')
            .filter(|it| it.trim_start().starts_with(['$', '!']) || it.starts_with("disabled]"));
        // Looking past the next `[` would search the rest of the file once for each.
        let closed = inside.and_then(|it| it.split_inclusive(['[', ']']).next()?.strip_suffix(']'));
        let Some(condition) = closed else { return true };
        self.take(condition.len() + 2);
        let holds =
            |term: &str| term.contains('!') != is_this_system(term.trim_matches([' ', '\t', '!', '$']));
        condition.split("||").any(|all| all.split("&&").all(holds))
    }

    /// How many bytes there are from the next token on.
    pub fn left(&mut self) -> usize {
        self.skip_blanks();
        self.rest.len()
    }

    /// How many there are after the last.
    pub fn unread(&self) -> usize {
        self.rest.len()
    }

    pub fn only_braces_remain(&mut self) -> bool {
        loop {
            match self.next() {
                Ok((Token::Close, _)) => {}
                other => return matches!(other, Ok((Token::End, _))),
            }
        }
    }

    pub fn lost_quote(&self) -> Option<Error> {
        self.runaway.map(unclosed_quote)
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        let ends_line = |&(at, mark): &(usize, &str)| mark == "\n" || !self.rest[at + 1..].starts_with('\n');
        self.line += taken.match_indices(['\n', '\r']).filter(ends_line).count();
        self.rest = rest;
        taken
    }

    fn skip_blanks(&mut self) {
        loop {
            self.take(self.rest.find(|it| !is_blank(it)).unwrap_or(self.rest.len()));
            let comment = if self.rest.starts_with("//") {
                self.rest.find(['\n', '\r']).unwrap_or(self.rest.len())
            } else if self.rest.starts_with("/*") {
                self.rest.find("*/").map_or(self.rest.len(), |end| end + 2)
            } else {
                return;
            };
            self.take(comment);
        }
    }

    fn quoted(&mut self) -> Result<String, Error> {
        let (line, escapes, mut text) = (self.line, self.backslash == Backslash::Escapes, String::new());
        let mut characters = self.rest.char_indices().skip(1).peekable();
        while let Some((at, character)) = characters.next() {
            let escaped = match (character, characters.peek().map(|next| next.1)) {
                ('"', _) => {
                    self.take(at + 1);
                    if self.line > line && self.rest.starts_with(|it| !is_blank(it) && !"{}/[".contains(it)) {
                        self.runaway.get_or_insert(line);
                    }
                    return Ok(text);
                }
                // Otherwise it is a path that ends in a backslash.
                ('\\', Some('"')) if escapes || has_quote_on_line(&self.rest[at + 2..]) => '"',
                ('\\', Some('n')) if escapes => '\n',
                ('\\', Some('t')) if escapes => '\t',
                ('\\', Some('\\')) if escapes => '\\',
                ('\r', Some('\n')) => '\n',
                _ => {
                    text.push(character);
                    continue;
                }
            };
            text.push(escaped);
            characters.next();
        }
        Err(unclosed_quote(line))
    }
}

fn unclosed_quote(line: usize) -> Error {
    Error { line, cause: "a quote is never closed; add the missing \"".into() }
}

fn has_quote_on_line(text: &str) -> bool {
    text.chars().take_while(|it| !['\n', '\r'].contains(it)).any(|it| it == '"')
}

/// Files that were joined have byte-order marks in the middle, and DOS editors end with a control code.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || character.is_control() || character == '\u{FEFF}'
}

/// `WIN32` has come to mean any computer, as against a console.
fn is_this_system(name: &str) -> bool {
    let names: &[&str] = if cfg!(windows) { &["WIN32", "WINDOWS"] } else { &["WIN32", "LINUX", "POSIX"] };
    names.iter().any(|it| it.eq_ignore_ascii_case(name))
}
