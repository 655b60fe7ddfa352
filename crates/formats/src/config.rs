//! Configs, which are lines for a console.

/// Each command of a file in any encoding, after the number of its line.
pub fn commands(file: &[u8]) -> Vec<(usize, String)> {
    let text = crate::text::decode(file).replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).zip(1..);
    lines.flat_map(|(line, number)| commands_in(line).map(move |command| (number, command.into()))).collect()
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
