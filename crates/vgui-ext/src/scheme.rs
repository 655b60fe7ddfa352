//! Colours, fonts and borders by name.

use formats::keyvalues::{Entry, Error};
use vgui_api::{Color, Font, Host, TextStyle};

use crate::files::{self, Document};
use crate::layout::{alignment, flag};
use crate::paint::Faces;
use crate::screen::Screen;

const DEFAULTS: &str = include_str!("scheme.res");
/// Names that lead further than this lead in a circle.
const LONGEST_CHAIN: usize = 8;
const BOLD_FROM: f32 = 600.0;

pub struct Scheme {
    layers: Vec<Document>,
    merged: Entry,
}

impl Default for Scheme {
    fn default() -> Self {
        let merged = files::root(DEFAULTS.as_bytes()).expect("the toolkit's own scheme is sound").block;
        Self { layers: Vec::new(), merged }
    }
}

impl Scheme {
    pub fn add(&mut self, host: &dyn Host, path: &str, built_in: &str) {
        self.layers.push(Document::read(host, path, built_in, problems));
        self.merge();
    }

    pub fn reload(&mut self, host: &dyn Host) {
        for layer in &mut self.layers {
            layer.refresh(host);
        }
        self.merge();
    }

    fn merge(&mut self) {
        let defaults = Self::default().merged;
        let layers = self.layers.iter().rev().flat_map(|layer| [layer.current(), &layer.built_in]);
        self.merged = Entry::default();
        // A font or border is taken whole from the top layer that has it, so only sections are merged.
        for section in layers.chain([&defaults]).flat_map(Entry::blocks) {
            match self.merged.entries.iter_mut().find(|it| it.key.eq_ignore_ascii_case(&section.key)) {
                Some(known) => known.entries.extend_from_slice(&section.entries),
                None => self.merged.entries.push(section.clone()),
            }
        }
    }

    /// The paths in `CustomFontFiles`.
    pub fn font_files(&self) -> impl Iterator<Item = &str> {
        let entries = self.merged.get("CustomFontFiles").into_iter().flat_map(|files| &files.entries);
        entries.filter_map(|entry| entry.text.as_deref().or(entry.text("font")))
    }

    /// One of `BaseSettings`, in which `Group.Name` also finds `Name` in a block `Group`.
    pub fn setting(&self, name: &str) -> Option<&str> {
        let settings = self.merged.get("BaseSettings")?;
        let grouped =
            || name.split_once(['.', '/']).and_then(|(group, name)| settings.get(group)?.text(name));
        settings.text(name).or_else(grouped)
    }

    /// `r g b a`, or a name that leads to that.
    pub fn color<'a>(&'a self, mut text: &'a str) -> Option<Color> {
        for _ in 0..LONGEST_CHAIN {
            if let Some(color) = written_color(text) {
                return Some(color);
            }
            let setting = self.setting(text).filter(|next| !next.eq_ignore_ascii_case(text));
            text = setting.or_else(|| self.merged.get("Colors")?.text(text))?;
        }
        None
    }

    /// A block's own colour. Source's layouts put `_override` after the key.
    pub fn own_color(&self, block: &Entry, key: &str) -> Option<Color> {
        let is_key = |name: &str| name.strip_suffix("_override").unwrap_or(name).eq_ignore_ascii_case(key);
        self.color(block.pairs().find(|(name, _)| is_key(name))?.1)
    }

    pub fn border(&self, name: &str) -> Option<&Entry> {
        let borders = self.merged.get("Borders")?;
        // A border may be another's name.
        let border = borders.get(name)?;
        border.text.as_ref().map_or(Some(border), |other| borders.get(other))
    }

    pub fn font(&self, name: &str, screen: Screen, faces: &Faces) -> Font {
        let variants =
            |name| self.merged.get("Fonts")?.get(name).filter(|font| font.blocks().next().is_some());
        let Some(variants) = variants(name).or_else(|| variants("Default")) else { return Font::default() };
        let heights = |variant: &Entry| {
            let mut numbers = variant.text("yres")?.split_whitespace().map(|it| it.parse::<f32>().ok());
            Some(numbers.next()??..=numbers.next()??)
        };
        let fits = |variant: &&Entry| heights(variant).is_none_or(|range| range.contains(&screen.size.y));
        let variant = variants.blocks().find(fits).or(variants.blocks().last()).unwrap_or(variants);
        // A size that is given for certain screens is in pixels. Past the last of them it grows again.
        let scale =
            heights(variant).map_or(screen.scale(), |it| (screen.size.y / it.end().max(1.0)).max(1.0));
        let is_bold = variant.number("weight").is_some_and(|weight| weight >= BOLD_FROM);
        Font {
            face: faces.find(variant.text("name").unwrap_or_default(), is_bold),
            tall: (variant.number("tall").unwrap_or(12.0) * scale).round() as u16,
            shadow: flag(variant, "dropshadow") == Some(true),
            outline: flag(variant, "outline") == Some(true),
        }
    }

    /// How a block's keys have its text drawn.
    pub fn style(&self, block: &Entry, screen: Screen, faces: &Faces) -> TextStyle {
        TextStyle {
            font: self.font(block.text("font").unwrap_or_default(), screen, faces),
            color: self.own_color(block, "fgcolor").or_else(|| self.color("FgColor")).unwrap_or(Color::WHITE),
            align: alignment(block).unwrap_or_default(),
            wraps: flag(block, "wrap") == Some(true),
        }
    }
}

fn written_color(text: &str) -> Option<Color> {
    let mut parts = text.split([' ', '\t', ',']).filter(|part| !part.is_empty());
    let mut part = || parts.next().map(|part| part.parse::<f32>().ok().map(|number| number as u8));
    Some(Color(part()??, part()??, part()??, part().unwrap_or(Some(u8::MAX))?))
}

/// A colour that begins as numbers and cannot be read. Any other may be a name.
pub fn color_problem(color: &Entry) -> Option<Error> {
    let text = color.text.as_deref()?;
    (text.starts_with(|it: char| it.is_ascii_digit()) && written_color(text).is_none()).then(|| Error {
        line: color.line,
        cause: format!("{} is not a colour; write red, green, blue and opacity from 0 to 255", color.key),
    })
}

/// Each colour and font size that cannot be read.
pub fn problems(root: &Entry) -> Vec<Error> {
    let section = |name| root.get(name).into_iter().flat_map(|section| &section.entries);
    let size_problem = |variant: &Entry| {
        let tall = variant.get("tall").filter(|_| variant.number("tall").is_none())?;
        Some(Error { line: tall.line, cause: format!("tall is {:?}; write it like 12", tall.text.as_ref()?) })
    };
    let sizes = section("Fonts").flat_map(Entry::blocks).filter_map(size_problem);
    section("Colors").filter_map(color_problem).chain(sizes).collect()
}
