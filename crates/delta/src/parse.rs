//! The syntax of `delta.lst`.

use crate::{Field, Kind, Script, Structure, Table};

/// What is wrong with a `delta.lst`, where, and what to do about it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}; {remedy}")]
pub struct ScriptError {
    /// Counted from one.
    pub line: usize,
    /// What is wrong.
    pub cause: String,
    /// What to do.
    pub remedy: String,
}

const LARGEST_FILE: usize = 1 << 20;
const FIELD_FORM: &str = "write a field as DEFINE_DELTA( name, type, bits, multiplier )";
const TABLE_FORM: &str = "start a table with `name none {` or `name gamedll Encoder {`";

/// Xash3D lets a mod describe this too. It has no record here, so its table is read and left out.
const XASH_MOVEVARS: &str = "movevars_t";

pub(crate) fn script(text: &str) -> Result<Script, ScriptError> {
    if text.len() > LARGEST_FILE {
        let cause = format!("the file is larger than {LARGEST_FILE} bytes");
        return Err(ScriptError { line: 1, cause, remedy: "check that it is a delta.lst".into() });
    }
    let mut parser = Parser { tokens: tokens(text).into_iter().peekable(), line: 1 };
    let mut tables: Vec<Table> = Vec::new();
    while parser.tokens.peek().is_some() {
        let Some(table) = parser.table()? else { continue };
        if let Some(first) = tables.iter().find(|first| first.structure == table.structure) {
            let cause = format!("{} was already described on line {}", table.structure.name(), first.line);
            let remedy = "merge the two, since the engines disagree on which counts".into();
            return Err(ScriptError { line: table.line, cause, remedy });
        }
        tables.push(table);
    }
    Ok(Script { tables, last_line: parser.line })
}

/// Words and punctuation with their line numbers, without comments.
fn tokens(text: &str) -> Vec<(usize, &str)> {
    let is_mark = |c| matches!(c, '{' | '}' | '(' | ')' | ',' | '|');
    let is_blank = |c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}';
    let mut tokens = Vec::new();
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (number, line) in (1..).zip(lines) {
        let code = line.split("//").next().unwrap_or_default();
        for mut word in code.split(is_blank) {
            while !word.is_empty() {
                let (token, rest) = word.split_at(word.find(is_mark).map_or(word.len(), |at| at.max(1)));
                tokens.push((number, token));
                word = rest;
            }
        }
    }
    tokens
}

struct Parser<'a> {
    tokens: std::iter::Peekable<std::vec::IntoIter<(usize, &'a str)>>,
    line: usize,
}

impl<'a> Parser<'a> {
    fn error(&self, cause: String, remedy: &str) -> ScriptError {
        ScriptError { line: self.line, cause, remedy: remedy.into() }
    }

    fn unexpected(&self, wanted: &str, found: &str, remedy: &str) -> ScriptError {
        self.error(format!("expected {wanted} but found `{found:.40}`"), remedy)
    }

    fn next(&mut self, wanted: &str) -> Result<&'a str, ScriptError> {
        let Some((line, token)) = self.tokens.next() else {
            let remedy = "finish the table and close it with `}`";
            return Err(self.error(format!("the file ends where {wanted} should be"), remedy));
        };
        self.line = line;
        Ok(token)
    }

    fn skip(&mut self, mark: &str) -> bool {
        self.tokens.next_if(|&(_, token)| token == mark).is_some()
    }

    fn expect(&mut self, mark: &str, remedy: &str) -> Result<(), ScriptError> {
        let wanted = format!("`{mark}`");
        let token = self.next(&wanted)?;
        if token == mark { Ok(()) } else { Err(self.unexpected(&wanted, token, remedy)) }
    }

    fn table(&mut self) -> Result<Option<Table>, ScriptError> {
        let name = self.next("a structure's name")?;
        let (line, structure) = (self.line, Structure::named(name));
        if structure.is_none() && !name.eq_ignore_ascii_case(XASH_MOVEVARS) {
            let remedy = format!("use one of {}", Structure::ALL.map(Structure::name).join(", "));
            return Err(self.unexpected("a structure's name", name, &remedy));
        }
        let encoder = self.encoder()?;
        self.expect("{", TABLE_FORM)?;
        let mut fields = Vec::new();
        loop {
            let token = self.next("a field or `}`")?;
            match token.to_ascii_uppercase().as_str() {
                "}" => return Ok(structure.map(|structure| Table { structure, encoder, fields, line })),
                // Real files leave out the commas between fields, and put one after the last.
                "," => {}
                "DEFINE_DELTA" => fields.extend(self.field(structure, false)?),
                "DEFINE_DELTA_POST" => fields.extend(self.field(structure, true)?),
                _ => return Err(self.unexpected("a field or `}`", token, FIELD_FORM)),
            }
        }
    }

    fn encoder(&mut self) -> Result<Option<String>, ScriptError> {
        let wanted = "none, gamedll or clientdll";
        let source = self.next(wanted)?;
        match source.to_ascii_lowercase().as_str() {
            "none" => Ok(None),
            "gamedll" | "clientdll" => match self.next("an encoder's name")? {
                "{" => Err(self.unexpected("an encoder's name", "{", TABLE_FORM)),
                name => Ok(Some(name.into())),
            },
            _ => Err(self.unexpected(wanted, source, TABLE_FORM)),
        }
    }

    fn field(&mut self, structure: Option<Structure>, has_post: bool) -> Result<Option<Field>, ScriptError> {
        self.expect("(", FIELD_FORM)?;
        let name = self.next("a field's name")?;
        let place = structure.map(|structure| {
            structure.locate(name).ok_or_else(|| {
                let remedy = "check its spelling, and give an array an index, as in origin[0]";
                self.error(format!("{} has no field `{name:.40}`", structure.name()), remedy)
            })
        });
        let place = place.transpose()?;
        self.expect(",", FIELD_FORM)?;
        let (kind, signed) = self.kind()?;
        self.expect(",", FIELD_FORM)?;
        let bits = self.bits()?;
        let multiplier = self.multiplier()?;
        let post_multiplier = if has_post { self.multiplier()? } else { 1.0 };
        self.expect(")", FIELD_FORM)?;
        Ok(place.map(|(offset, size)| {
            let width = kind.width(size);
            Field { name: name.into(), kind, signed, bits, multiplier, post_multiplier, offset, width }
        }))
    }

    fn kind(&mut self) -> Result<(Kind, bool), ScriptError> {
        let remedy = || {
            let keywords = Kind::KEYWORDS.map(|(_, keyword)| keyword).join(", ");
            format!("give one of {keywords}, with `DT_SIGNED |` if it can be negative")
        };
        let (mut kind, mut signed) = (None, false);
        loop {
            let token = self.next("a type")?;
            match Kind::KEYWORDS.iter().find(|(_, keyword)| keyword.eq_ignore_ascii_case(token)) {
                Some(_) if kind.is_some() => {
                    return Err(self.error("the field has two types".into(), &remedy()));
                }
                Some(&(found, _)) => kind = Some(found),
                None if token.eq_ignore_ascii_case("DT_SIGNED") => signed = true,
                None => return Err(self.unexpected("a type", token, &remedy())),
            }
            if !self.skip("|") {
                let kind = kind.ok_or_else(|| self.error("the field has no type".into(), &remedy()))?;
                return Ok((kind, signed));
            }
        }
    }

    fn bits(&mut self) -> Result<u32, ScriptError> {
        let wanted = "a number of bits";
        let token = self.next(wanted)?;
        let bits = token.parse().ok().filter(|bits| (1..=32).contains(bits));
        bits.ok_or_else(|| self.unexpected(wanted, token, "give a whole number from 1 to 32"))
    }

    fn multiplier(&mut self) -> Result<f32, ScriptError> {
        self.expect(",", FIELD_FORM)?;
        let wanted = "a multiplier";
        let token = self.next(wanted)?;
        let number = token.trim_end_matches(['f', 'F']).parse().ok();
        let number = number.filter(|&number: &f32| number.is_normal() && number > 0.0);
        number.ok_or_else(|| self.unexpected(wanted, token, "give a number above zero, such as 1.0"))
    }
}
