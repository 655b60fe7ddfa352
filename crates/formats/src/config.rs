//! Configs, which are lines for a console.

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

/// Each command of a file in any encoding, after the number of its line.
pub fn commands(file: &[u8]) -> Vec<(usize, String)> {
    let text = crate::text::decode(file).replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).zip(1..);
    lines.flat_map(|(line, number)| commands_in(line).map(move |command| (number, command.into()))).collect()
}

/// The cause and its remedy, to follow the file's name.
pub fn why_engines_misread(file: &[u8]) -> Option<String> {
    let is_lone_cr = |pair: &[u8]| pair[0] == b'\r' && !matches!(pair[1], b'\r' | b'\n');
    let starts_with_command = |text: &[u8]| !matches!(text, [] | [b'\r' | b'\n', ..] | [b'/', b'/', ..]);
    let cause = if file.windows(2).any(|pair| pair[0] == 0 && pair[1] != 0) {
        "is UTF-16, which engines cannot read"
    } else if file.windows(2).any(is_lone_cr) {
        "has lines that end in a lone CR, which GoldSrc takes for one line"
    } else if file.strip_prefix(UTF8_MARK).is_some_and(starts_with_command) {
        "starts with a byte-order mark, which some engines take for part of its first command"
    } else {
        return None;
    };
    Some(format!("{cause}; save it as UTF-8 with no byte-order mark, and LF or CRLF line ends"))
}

/// Outside quotes, `;` ends a command and `//` starts a comment.
fn commands_in(line: &str) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let starts_comment = move |pair: &[u8]| {
        quoted ^= pair[0] == b'"';
        pair == b"//" && !quoted
    };
    let end = line.as_bytes().windows(2).position(starts_comment).unwrap_or(line.len());
    let mut quoted = false;
    let ends_command = move |letter| {
        quoted ^= letter == '"';
        letter == ';' && !quoted
    };
    line[..end].split(ends_command).map(str::trim).filter(|command| !command.is_empty())
}

/// A word, or a text in quotes, and what follows it.
pub fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = match text.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
        None => text.split_once(char::is_whitespace).unwrap_or((text, "")),
    };
    (word, rest.trim_start())
}

/// Whether a console reads it as one word, and nothing more.
pub fn is_word(text: &str) -> bool {
    let is_syntax = |it: char| it.is_whitespace() || it.is_control() || "\";/\\'(){},:%".contains(it);
    !text.is_empty() && !text.contains(is_syntax) && !text.starts_with('$')
}
