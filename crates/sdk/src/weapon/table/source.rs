//! One table file, and where in it each key stands.

use toml::Value;
use toml::de::DeTable;

const FORMAT: i64 = 1;
const LARGEST_FILE: usize = 1 << 20;
const WEAPONS: &str = "weapons";

pub(super) struct Source {
    path: String,
    text: String,
    weapons: toml::Table,
}

impl Source {
    /// The error names the file, the line, the cause and the remedy.
    pub fn read(path: &str, file: &[u8]) -> Result<Self, String> {
        if file.len() > LARGEST_FILE {
            return Err(format!("{path}: it is larger than {LARGEST_FILE} bytes; is it a weapon table?"));
        }
        let text = formats::text::decode(file).replace("\r\n", "\n").replace('\r', "\n");
        let mut source = Self { path: path.to_owned(), text, weapons: toml::Table::new() };
        let mut keys = tidied(source.text.parse().map_err(|error| source.syntax_fault(&error))?)
            .map_err(|key| format!("{path}: {key} is given twice, in different letter case; keep one"))?;
        let place = |key: &str| source.place([key].into_iter());
        match keys.remove("format") {
            Some(Value::Integer(FORMAT)) => {}
            None if keys.is_empty() => {}
            None => return Err(format!("{path}:1: there is no format; start with `format = {FORMAT}`")),
            Some(other) => {
                let remedy = format!("this version of the game reads `format = {FORMAT}`");
                return Err(format!("{}: format is {other}; {remedy}", place("format")));
            }
        }
        let weapons = keys.remove(WEAPONS).unwrap_or_else(|| toml::Table::new().into());
        let remedy = "start each entry with a line such as [weapons.weapon_ak47]";
        if let Some(stray) = keys.keys().next() {
            return Err(format!("{}: `{stray}` is outside any entry; {remedy}", place(stray)));
        }
        match weapons {
            Value::Table(weapons) if weapons.values().all(Value::is_table) => source.weapons = weapons,
            _ => return Err(format!("{}: `{WEAPONS}` can hold only entries; {remedy}", place(WEAPONS))),
        }
        Ok(source)
    }

    pub fn classnames(&self) -> impl Iterator<Item = &String> {
        self.weapons.keys()
    }

    pub fn entry(&self, classname: &str) -> Option<&toml::Table> {
        self.weapons.get(classname)?.as_table()
    }

    /// The file and line of an entry's dotted key, or of as much of that key as the file has.
    pub fn place_of(&self, classname: &str, key: &str) -> String {
        self.place([WEAPONS, classname].into_iter().chain(key.split('.')))
    }

    fn place<'a>(&self, keys: impl Iterator<Item = &'a str>) -> String {
        let root = DeTable::parse(&self.text).ok();
        let (mut table, mut offset) = (root.as_ref().map(|root| root.get_ref()), 0);
        for key in keys {
            let mut pairs = table.into_iter().flatten();
            let Some((name, value)) = pairs.find(|(name, _)| name.get_ref().eq_ignore_ascii_case(key)) else {
                break;
            };
            (table, offset) = (value.get_ref().as_table(), name.span().start);
        }
        format!("{}:{}", self.path, self.line_at(offset))
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    fn syntax_fault(&self, error: &toml::de::Error) -> String {
        let line = self.line_at(error.span().map_or(0, |span| span.start));
        let remedy = if error.message().contains("duplicate") {
            "keep one of the two"
        } else {
            "write `key = value`, with text in straight quotes, `/` in paths and `.` in numbers"
        };
        format!("{}:{line}: {}; {remedy}", self.path, error.message())
    }
}

/// With keys in lower case, and paths with the slash that every system takes. The error is a key given twice.
fn tidied(table: toml::Table) -> Result<toml::Table, String> {
    fn tidy(value: Value) -> Result<Value, String> {
        Ok(match value {
            Value::Table(table) => tidied(table)?.into(),
            Value::Array(items) => Value::Array(items.into_iter().map(tidy).collect::<Result<_, _>>()?),
            Value::String(text) => text.replace('\\', "/").into(),
            other => other,
        })
    }
    let mut tidied = toml::Table::new();
    for (key, value) in table {
        if tidied.insert(key.to_ascii_lowercase(), tidy(value)?).is_some() {
            return Err(key);
        }
    }
    Ok(tidied)
}
