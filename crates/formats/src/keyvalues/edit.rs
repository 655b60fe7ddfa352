//! Changing one value in a file, and leaving every other byte as its author wrote it.

use std::ops::Range;

use super::tokens::{Token, Tokens};
use super::{Backslash, Entry, Error};

/// Gives the first key at `path` a value that has no quote in it, and adds whatever blocks it needs.
pub fn set(text: &str, path: &[&str], value: &str) -> Result<String, Error> {
    let parse = |text: &str| Entry::parse(text.as_bytes(), Backslash::Literal);
    parse(text)?;
    let (span, depth, line) = find(text, path)?;
    let new = match &path[depth..] {
        [] => quoted(value),
        missing => {
            let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
            let starts_line = span.start == 0 || text[..span.start].ends_with(['\n', '\r']);
            let lines = lines_for(missing, value, depth).into_iter().map(|line| line + line_end);
            String::from(if starts_line { "" } else { line_end }) + &lines.collect::<String>()
        }
    };
    let edited = [&text[..span.start], &new, &text[span.end..]].concat();
    let written = parse(&edited).ok().and_then(|file| {
        path.iter().try_fold(&file, |block, key| block.get(key)).and_then(|entry| entry.text.clone())
    });
    let cause = format!("{} cannot be set here; remove any condition or open comment", path.join("/"));
    if written.as_deref() == Some(value) { Ok(edited) } else { Err(Error { line, cause }) }
}

/// The value's bytes, or else where the rest of the path belongs; how much of the path is there; and the line.
fn find(text: &str, path: &[&str]) -> Result<(Range<usize>, usize, usize), Error> {
    let (mut tokens, mut matched, mut depth) = (Tokens::new(text, Backslash::Literal), 0, 0);
    loop {
        let at = text.len() - tokens.left();
        let (token, line) = tokens.next()?;
        match token {
            Token::Word(key) => {
                let is_wanted = depth == matched && key.eq_ignore_ascii_case(path[matched]);
                tokens.condition();
                let start = text.len() - tokens.left();
                let is_block = matches!(tokens.next()?.0, Token::Open);
                match (is_wanted, is_block, matched + 1 == path.len()) {
                    (true, false, true) => {
                        return Ok((start..text.len() - tokens.unread(), path.len(), line));
                    }
                    (true, true, false) => matched += 1,
                    (true, ..) => {
                        let wanted = if is_block { "a value" } else { "a block, in { }" };
                        return Err(Error { line, cause: format!("{key} must be {wanted}") });
                    }
                    _ => {}
                }
                depth += usize::from(is_block);
            }
            Token::Close if depth > matched => depth -= 1,
            _ => {
                let before_indent = text[..at].trim_end_matches([' ', '\t']).len();
                return Ok((before_indent..before_indent, matched, line));
            }
        }
        tokens.condition();
    }
}

fn quoted(value: &str) -> String {
    if value.parse::<f32>().is_ok() { value.to_owned() } else { format!("\"{value}\"") }
}

fn lines_for(path: &[&str], value: &str, depth: usize) -> Vec<String> {
    let indent = "\t".repeat(depth);
    match path {
        [] => Vec::new(),
        [key] => vec![format!("{indent}{key} {}", quoted(value))],
        [block, rest @ ..] => {
            let head = vec![format!("{indent}{block}"), format!("{indent}{{")];
            [head, lines_for(rest, value, depth + 1), vec![format!("{indent}}}")]].concat()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_value_changes_and_what_is_missing_is_added_in_the_files_own_line_ends() {
        let cases = [
            ("x { b 0 } A { B \"old\" /* why */ b 2 }", "x { b 0 } A { B \"1 2\" /* why */ b 2 }"),
            ("a\r\n{\r\n\tc { b 5 } // mine\r\n}", "a\r\n{\r\n\tc { b 5 } // mine\r\n\tb \"1 2\"\r\n}"),
            ("// 穿越", "// 穿越\na\n{\n\tb \"1 2\"\n}\n"),
            ("", "a\n{\n\tb \"1 2\"\n}\n"),
        ];
        for (before, after) in cases {
            assert_eq!(set(before, &["a", "b"], "1 2").unwrap(), after);
        }
    }

    #[test]
    fn a_file_in_which_it_would_not_count_is_refused() {
        for (text, cause) in [
            ("a {", "never closed"),
            ("a 1", "a must be a block"),
            ("a { b { } }", "b must be a value"),
            ("a { b 1 [$X360] }", "cannot be set"),
            ("/* a", "cannot be set"),
        ] {
            assert!(set(text, &["a", "b"], "1").unwrap_err().cause.contains(cause), "{text}");
        }
    }
}
