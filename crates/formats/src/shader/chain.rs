//! A chain of screen effects as text: each name, and after it any `property=value`.

use std::fmt;

const LARGEST_TEXT: usize = 4096;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chain(pub Vec<Link>);

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub name: String,
    /// Numbers have commas between them.
    pub settings: Vec<(String, String)>,
}

impl Chain {
    /// A name that comes twice is one effect, in its first place.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > LARGEST_TEXT {
            return Err(format!("the list of effects is larger than {LARGEST_TEXT} bytes; remove some"));
        }
        let (mut chain, mut current) = (Self::default(), None);
        for word in text.split_whitespace() {
            match (word.split_once('='), current) {
                (None, _) => current = Some(chain.add(word).map(|_| word)?),
                (Some((property, value)), Some(name)) => chain.set(name, property, value)?,
                (Some(_), None) => return Err(format!("{word:?} comes before any effect's name")),
            }
        }
        Ok(chain)
    }

    pub fn get(&self, name: &str) -> Option<&Link> {
        self.0.iter().find(|link| link.name.eq_ignore_ascii_case(name))
    }

    /// Unless it is there. A server can send a name, so none may lead out of the shaders' folder.
    pub fn add(&mut self, name: &str) -> Result<&mut Link, String> {
        if name.is_empty() || !name.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it)) {
            return Err(format!("{name:?} is no effect's name; give its file's, with no folder or ending"));
        }
        let index =
            self.0.iter().position(|link| link.name.eq_ignore_ascii_case(name)).unwrap_or_else(|| {
                self.0.push(Link { name: name.to_ascii_lowercase(), settings: Vec::new() });
                self.0.len() - 1
            });
        Ok(&mut self.0[index])
    }

    /// Adds the effect, if need be.
    pub fn set(&mut self, name: &str, property: &str, value: &str) -> Result<(), String> {
        let parts = value.split([' ', ',']).filter(|part| !part.is_empty());
        let value = Vec::from_iter(parts).join(",").replace('\\', "/");
        let is_plain = |text: &str| {
            !text.is_empty()
                && !text.contains("//")
                && text.chars().all(|it| it.is_ascii_alphanumeric() || "_-+.,/#".contains(it))
        };
        if !is_plain(property) || !is_plain(&value) {
            return Err(format!(
                "{property}={value} is no setting; write a property, `=`, and numbers or a path"
            ));
        }
        let settings = &mut self.add(name)?.settings;
        settings.retain(|(known, _)| !known.eq_ignore_ascii_case(property));
        settings.push((property.to_owned(), value));
        Ok(())
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|link| !link.name.eq_ignore_ascii_case(name));
    }
}

impl fmt::Display for Chain {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = self.0.iter().flat_map(|link| {
            let settings = link.settings.iter().map(|(property, value)| format!("{property}={value}"));
            [link.name.clone()].into_iter().chain(settings)
        });
        f.write_str(&Vec::from_iter(words).join(" "))
    }
}
