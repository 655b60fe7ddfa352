//! The outline language that models, sounds, sprites and fonts are written in.
//!
//! A line is a keyword, then arguments and `name=value` options; lines indented beneath it belong to it.
//! `docs/models.md` is the manual.

use std::ops::RangeInclusive;
use std::path::Path;
use std::rc::Rc;

use glam::Vec3;

use crate::{Error, Result, Source, source};

const VERSION: &str = "1";
/// Of indentation and `include` together. It is what stops a file that includes itself.
const MAX_DEPTH: usize = 24;
/// Far beyond any real figure, and small enough that products of figures stay finite.
const MAX_NUMBER: f32 = 1e5;

/// One line, with the lines beneath it.
#[derive(Debug)]
pub struct Statement {
    file: Rc<Path>,
    line: usize,
    pub keyword: String,
    pub arguments: Vec<String>,
    options: Vec<(String, String)>,
    pub children: Vec<Statement>,
}

/// Something that an argument or an option can be read as.
pub trait Value: Sized {
    /// Completes "expected ...".
    fn expected() -> String;
    fn parse(text: &str) -> Option<Self>;
}

impl Value for String {
    fn expected() -> String {
        "a name".into()
    }

    fn parse(text: &str) -> Option<Self> {
        (!text.is_empty()).then(|| text.into())
    }
}

impl Value for usize {
    fn expected() -> String {
        "a whole number".into()
    }

    fn parse(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

impl Value for f32 {
    fn expected() -> String {
        format!("a number within {MAX_NUMBER} of zero")
    }

    fn parse(text: &str) -> Option<Self> {
        text.parse().ok().filter(|number: &f32| number.abs() <= MAX_NUMBER)
    }
}

/// One number stands for `N` of the same.
impl<const N: usize> Value for [f32; N] {
    fn expected() -> String {
        format!("{N} numbers with commas and no spaces between them")
    }

    fn parse(text: &str) -> Option<Self> {
        match text.split(',').map(f32::parse).collect::<Option<Vec<_>>>()?[..] {
            [one] => Some([one; N]),
            ref numbers => numbers.try_into().ok(),
        }
    }
}

impl Value for Vec3 {
    fn expected() -> String {
        <[f32; 3]>::expected()
    }

    fn parse(text: &str) -> Option<Self> {
        <[f32; 3]>::parse(text).map(Self::from)
    }
}

/// Red, green and blue from 0 to 1, written as six hexadecimal digits.
#[derive(Clone, Copy, Debug)]
pub struct Colour(pub Vec3);

impl Colour {
    pub fn to_bytes(self) -> [u8; 3] {
        (self.0 * 255.0).round().to_array().map(|channel| channel as u8)
    }
}

impl Value for Colour {
    fn expected() -> String {
        "a colour such as ff8000".into()
    }

    fn parse(text: &str) -> Option<Self> {
        let [_, channels @ ..] =
            u32::from_str_radix(text, 16).ok().filter(|_| text.len() == 6)?.to_be_bytes();
        Some(Self(Vec3::from(channels.map(f32::from)) / 255.0))
    }
}

impl Statement {
    /// A fault in this line.
    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error { line: Some(self.line), ..Error::new(&self.file, cause) }
    }

    /// The fault of being none of the `known` keywords.
    pub fn unknown(&self, known: &str) -> Error {
        self.error(format!("`{}` means nothing here; use one of: {known}", self.keyword))
    }

    /// Refuses more than `arguments` arguments, and options not among the words of `options`.
    pub fn expect_block(&self, arguments: usize, options: &str) -> Result<()> {
        let keyword = &self.keyword;
        if let Some(extra) = self.arguments.get(arguments) {
            return Err(self.error(format!("`{extra}` is one argument too many for `{keyword}`; remove it")));
        }
        match self.options.iter().find(|(name, _)| !options.split(' ').any(|known| known == name)) {
            Some((name, _)) if options.is_empty() => {
                Err(self.error(format!("`{keyword}` has no options; remove `{name}`")))
            }
            Some((name, _)) => {
                Err(self.error(format!("`{keyword}` has no option `{name}`; it has: {options}")))
            }
            None => Ok(()),
        }
    }

    /// As [`Self::expect_block`], and refuses lines beneath this one.
    pub fn expect(&self, arguments: usize, options: &str) -> Result<()> {
        match self.children.first() {
            Some(child) => {
                Err(child.error(format!("nothing goes beneath `{}`; indent this less", self.keyword)))
            }
            None => self.expect_block(arguments, options),
        }
    }

    /// Reads `text`, a piece of this line.
    pub fn parse<T: Value>(&self, text: &str) -> Result<T> {
        T::parse(text).ok_or_else(|| self.error(format!("expected {}, not `{text}`", T::expected())))
    }

    pub fn argument<T: Value>(&self, index: usize) -> Result<T> {
        let missing =
            || self.error(format!("`{}` lacks argument {}: {}", self.keyword, index + 1, T::expected()));
        self.parse(self.arguments.get(index).ok_or_else(missing)?)
    }

    pub fn arguments_from<T: Value>(&self, first: usize) -> Result<Vec<T>> {
        self.arguments.iter().skip(first).map(|text| self.parse(text)).collect()
    }

    pub fn option<T: Value>(&self, name: &str) -> Result<Option<T>> {
        self.options.iter().find(|(found, _)| found == name).map(|(_, text)| self.parse(text)).transpose()
    }

    pub fn option_or<T: Value>(&self, name: &str, default: T) -> Result<T> {
        Ok(self.option(name)?.unwrap_or(default))
    }

    pub fn required<T: Value>(&self, name: &str) -> Result<T> {
        self.option(name)?
            .ok_or_else(|| self.error(format!("`{}` needs `{name}=`, {}", self.keyword, T::expected())))
    }

    /// An option that must lie in `range`.
    pub fn bounded<T>(&self, name: &str, default: T, range: RangeInclusive<T>) -> Result<T>
    where
        T: Value + PartialOrd + std::fmt::Display,
    {
        let value = self.option_or(name, default)?;
        if range.contains(&value) {
            return Ok(value);
        }
        Err(self.error(format!("`{name}` is {value}; it must be from {} to {}", range.start(), range.end())))
    }

    /// Whether the option is `yes`.
    pub fn flag(&self, name: &str) -> Result<bool> {
        self.choice(name, &[("no", false), ("yes", true)])
    }

    /// An option that names one of `choices`; the first is the default.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        self.choose(&self.option_or(name, choices[0].0.to_owned())?, choices)
    }

    /// The one of `choices` that `word` names.
    pub fn choose<T: Copy>(&self, word: &str, choices: &[(&str, T)]) -> Result<T> {
        choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, value)| value).ok_or_else(
            || {
                let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
                self.error(format!("`{word}` is not one of: {}", names.join(" ")))
            },
        )
    }

    /// An argument that names a file in the mod folder.
    pub fn path(&self, index: usize) -> Result<String> {
        let path = self.argument::<String>(index)?.to_lowercase();
        let plain = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
        if path.split('/').all(|part| !part.is_empty() && part.chars().all(plain)) {
            return Ok(path);
        }
        Err(self.error(format!(
            "`{path}` is not a plain path; use letters, digits, _, - and /, and no extension"
        )))
    }
}

/// Each source with this extension in `folder` or below it.
pub fn sources(folder: &Path, extension: &str) -> Result<Vec<Source>> {
    let mut found = Source::read_all(folder, extension)?;
    for child in source::list(folder)?.iter().filter(|child| child.is_dir() && !child.is_symlink()) {
        found.extend(sources(child, extension)?);
    }
    Ok(found)
}

/// The statements of a source, with its `include`s spliced in.
pub fn parse(source: &Source) -> Result<Vec<Statement>> {
    parse_at_depth(source, 0)
}

fn parse_at_depth(source: &Source, depth: usize) -> Result<Vec<Statement>> {
    let file: Rc<Path> = source.path.as_path().into();
    let lines =
        source.text.lines().zip(1..).filter_map(|(text, line)| parse_line(&file, line, text).transpose());
    let mut lines = lines.collect::<Result<Vec<_>>>()?.into_iter().peekable();
    match lines.next() {
        Some((_, first)) if first.keyword == "version" && first.arguments == [VERSION] => {}
        Some((_, first)) if first.keyword == "version" => {
            return Err(first.error(format!("this build reads only version {VERSION}")));
        }
        _ => return Err(source.error(format!("it has no version; put `version {VERSION}` at the top"))),
    }
    block(&mut lines, 0, depth)
}

type Lines = std::iter::Peekable<std::vec::IntoIter<(usize, Statement)>>;

/// Takes the lines that are indented by at least `least`.
fn block(lines: &mut Lines, least: usize, depth: usize) -> Result<Vec<Statement>> {
    let mut statements = Vec::new();
    let mut level = None;
    while let Some((indent, mut statement)) = lines.next_if(|&(indent, _)| indent >= least) {
        if *level.get_or_insert(indent) != indent {
            return Err(statement.error("this line's indentation matches no line above; line it up"));
        }
        if depth > MAX_DEPTH {
            return Err(statement.error("this is nested too deeply; does a file include itself?"));
        }
        statement.children = block(lines, indent + 1, depth + 1)?;
        if statement.keyword == "include" {
            statement.expect(1, "")?;
            let path = statement.file.with_file_name(statement.argument::<String>(0)?);
            let source = Source::read(&path).map_err(|error| statement.error(error.to_string()))?;
            statements.extend(parse_at_depth(&source, depth + 1)?);
        } else {
            statements.push(statement);
        }
    }
    Ok(statements)
}

fn parse_line(file: &Rc<Path>, line: usize, text: &str) -> Result<Option<(usize, Statement)>> {
    let mut words = vec![String::new()];
    let mut quoted = false;
    for c in text.chars() {
        match c {
            '"' => quoted = !quoted,
            '#' if !quoted => break,
            _ if c.is_whitespace() && !quoted => words.push(String::new()),
            _ => words.last_mut().into_iter().for_each(|word| word.push(c)),
        }
    }
    let mut words = words.into_iter().filter(|word| !word.is_empty());
    let Some(keyword) = words.next().map(|word| word.to_lowercase()) else { return Ok(None) };
    let mut statement =
        Statement { file: file.clone(), line, keyword, arguments: vec![], options: vec![], children: vec![] };
    if quoted {
        return Err(statement.error("a quotation is not closed; add the second \""));
    }
    for word in words {
        match word.split_once('=').map(|(name, value)| (name.to_lowercase(), value.to_owned())) {
            Some((name, _)) if statement.options.iter().any(|(earlier, _)| *earlier == name) => {
                return Err(statement.error(format!("`{name}` is given twice; remove one")));
            }
            Some(option) => statement.options.push(option),
            None => statement.arguments.push(word),
        }
    }
    let indent = text.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 }).sum();
    Ok(Some((indent, statement)))
}
