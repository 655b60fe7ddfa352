//! A line of a shader's `#prop` block: `float u_Strength = 0.5 [0 1]`.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    pub name: String,
    pub value: Value,
    /// For a number, the least and the most that an inspector offers.
    pub range: [f32; 2],
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Float(f32),
    Int(i32),
    /// Each from 0 to 1.
    Color([f32; 3]),
    /// The path of a picture. An empty one is white.
    Picture(String),
}

fn numbers<const N: usize>(text: &str) -> Option<[f32; N]> {
    let bare =
        text.trim_start_matches("vec3").split([' ', '\t', ',', '(', ')']).filter(|word| !word.is_empty());
    let all: Option<Vec<f32>> =
        bare.map(|word| word.parse().ok().filter(|it: &f32| it.is_finite())).collect();
    all?.try_into().ok()
}

impl Value {
    /// Another value of the same kind. The error says what was wanted.
    pub fn like(&self, text: &str) -> Result<Self, String> {
        let (value, wanted) = match self {
            Self::Float(_) => {
                (numbers(text).map(|[number]| Self::Float(number)), "a number, with `.` for fractions")
            }
            Self::Int(_) => (text.trim().parse().ok().map(Self::Int), "a whole number"),
            Self::Color(_) => (
                numbers(text).filter(|all| all.iter().all(|it| (0.0..=1.0).contains(it))).map(Self::Color),
                "three numbers from 0 to 1",
            ),
            Self::Picture(_) => (Some(Self::Picture(text.trim().trim_matches('"').into())), "a path"),
        };
        value.ok_or_else(|| format!("{text:?} is not {wanted}"))
    }

    pub(super) fn glsl_type(&self) -> &'static str {
        match self {
            Self::Float(_) => "float",
            Self::Int(_) => "int",
            Self::Color(_) => "vec3",
            Self::Picture(_) => "sampler2D",
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Float(number) => number.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Color([red, green, blue]) => write!(f, "{red} {green} {blue}"),
            Self::Picture(path) => f.write_str(path),
        }
    }
}

impl Property {
    pub(super) fn parse(text: &str, line: usize) -> Result<Self, String> {
        let text = text.trim_end_matches(';').trim_start_matches("uniform ");
        let (text, range) = text.split_once('[').map_or((text, None), |(text, range)| (text, Some(range)));
        let (declaration, given) =
            text.split_once('=').map_or((text, None), |(left, right)| (left, Some(right.trim())));
        let [kind, name] = Vec::from_iter(declaration.split_whitespace())[..] else {
            return Err("write a property as `float u_Name = 0.5`, and close the block with #end".into());
        };
        let usual = match kind {
            "float" => Value::Float(0.0),
            "int" => Value::Int(0),
            "color3" => Value::Color([1.0; 3]),
            "sampler2D" => Value::Picture(String::new()),
            _ => return Err(format!("{kind:?} is no type of property; use float, int, color3 or sampler2D")),
        };
        if name.starts_with(|it: char| it.is_ascii_digit())
            || !name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
        {
            return Err(format!("{name:?} is no name in GLSL; use letters, digits and _"));
        }
        let value = given.map_or(Ok(usual.clone()), |text| usual.like(text))?;
        let range = match (range, &value) {
            (Some(range), _) => numbers(range.trim_end().trim_end_matches(']'))
                .filter(|[least, most]| least < most)
                .ok_or("write a range as [0 1], the least first")?,
            (None, &Value::Float(number)) => [(2.0 * number).min(0.0), (2.0 * number).max(1.0)],
            (None, &Value::Int(number)) => [(2.0 * number as f32).min(0.0), (2.0 * number as f32).max(10.0)],
            (None, _) => [0.0, 1.0],
        };
        Ok(Self { name: name.into(), value, range, line })
    }
}
