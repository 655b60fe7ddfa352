//! A screen effect's file: GLSL stages under a few lines of our own. `docs/shaders.md` describes it.

mod chain;
mod property;
mod stage;

pub use chain::{Chain, Link};
pub use property::{Property, Value};
pub use stage::Stage;

/// In the order in which they are tried. Engines download only the second, for its three letters.
pub const ENDINGS: [&str; 2] = ["glsl", "fsh"];
pub const COLOR: &str = "u_ColorTex";
pub const SOURCE_COLOR: &str = "u_SrcColorTex";
pub const TIME: &str = "u_Time";
pub const RESOLUTION: &str = "u_Resolution";
pub const AMOUNT: &str = "u_Amount";

const FORMAT: &str = "1";
const LARGEST_FILE: usize = 128 << 10;
const MOST_PROPERTIES: usize = 32;
/// With the two frames, these fit the eight units that every driver has.
const MOST_PICTURES: usize = 6;
const GIVEN: [(&str, &str); 5] = [
    (COLOR, "sampler2D"),
    (SOURCE_COLOR, "sampler2D"),
    (TIME, "float"),
    (RESOLUTION, "vec2"),
    (AMOUNT, "float"),
];
const USUAL_VERTEX: &str = "void main() { v_TexCoord = gl_MultiTexCoord0.xy; gl_Position = gl_Vertex; }";

/// A line and a cause.
pub type Fault = (usize, String);

#[derive(Clone, Debug, PartialEq)]
pub struct Shader {
    /// Whether it also reads the frame as it was before any effect.
    pub reads_source: bool,
    pub properties: Vec<Property>,
    pub vertex: Stage,
    pub fragment: Stage,
}

pub fn paths_of(name: &str) -> [String; 2] {
    ENDINGS.map(|ending| format!("shaders/{name}.{ending}"))
}

/// What stands before the first stage.
#[derive(Default)]
struct Heading {
    is_post: bool,
    reads_source: bool,
    /// The line of a `#prop` that has yet to end.
    open_block: Option<usize>,
    properties: Vec<Property>,
}

impl Heading {
    fn read(&mut self, text: &str, line: usize) -> Result<(), String> {
        let lowered = text.to_ascii_lowercase();
        match (&Vec::from_iter(lowered.split_whitespace())[..], self.open_block) {
            ([], _) => {}
            (["#end"], Some(_)) => self.open_block = None,
            (_, Some(_)) => self.add(Property::parse(text, line)?)?,
            (["#prop"], None) => self.open_block = Some(line),
            (["#use", "post"], _) => self.is_post = true,
            (["#use", ..], _) => return Err("only `#use post` is known".into()),
            (["#tag"] | ["#tag", "default"], _) => {}
            (["#tag", "src"], _) => self.reads_source = true,
            (["#tag", ..], _) => {
                return Err("write `#tag`, or `#tag src` to read the untouched frame too".into());
            }
            (["#format", FORMAT], _) => {}
            (["#format", ..], _) => return Err(format!("this version of the game reads `#format {FORMAT}`")),
            _ => return Err(format!("{text:?} is outside any stage; put GLSL after `#type fragment`")),
        }
        Ok(())
    }

    fn add(&mut self, new: Property) -> Result<(), String> {
        let known = self.properties.iter().map(|it| it.name.as_str()).chain(GIVEN.map(|(name, _)| name));
        if known.into_iter().any(|name| name.eq_ignore_ascii_case(&new.name)) {
            return Err(format!("the name {} is taken; give this property another", new.name));
        }
        self.properties.push(new);
        let pictures = self.properties.iter().filter(|it| matches!(it.value, Value::Picture(_))).count();
        let fits = self.properties.len() <= MOST_PROPERTIES && pictures <= MOST_PICTURES;
        fits.then_some(()).ok_or(format!(
            "a shader can have {MOST_PROPERTIES} properties, and {MOST_PICTURES} of them pictures"
        ))
    }

    fn declarations(&self) -> Vec<(&str, String)> {
        let given = GIVEN.into_iter().filter(|&(name, _)| name != SOURCE_COLOR || self.reads_source);
        let uniforms = given.chain(self.properties.iter().map(|it| (it.name.as_str(), it.value.glsl_type())));
        let uniforms = uniforms.map(|(name, kind)| (name, format!("uniform {kind} {name}; ")));
        uniforms.chain([("v_TexCoord", "varying vec2 v_TexCoord;".to_owned())]).collect()
    }
}

/// Each line keeps its number.
fn without_comments(text: &str) -> String {
    let (mut code, mut rest) = (String::new(), text);
    while let Some(start) = rest.as_bytes().windows(2).position(|pair| matches!(pair, b"//" | b"/*")) {
        let (before, comment) = rest.split_at(start);
        let length = if comment.starts_with("//") {
            comment.find('\n')
        } else {
            comment[2..].find("*/").map(|at| at + 4)
        };
        let (comment, after) = comment.split_at(length.unwrap_or(comment.len()));
        code.extend([before, " "].into_iter().chain(comment.matches('\n')));
        rest = after;
    }
    code + rest
}

impl Shader {
    /// The GLSL itself is left for the driver to judge.
    pub fn parse(file: &[u8]) -> Result<Self, Fault> {
        if file.len() > LARGEST_FILE {
            return Err((1, format!("it is larger than {LARGEST_FILE} bytes")));
        }
        // Drivers refuse all but ASCII.
        let text = without_comments(&crate::text::decode_lines(file))
            .replace(|it: char| !it.is_ascii() || it == '\0', " ");
        let lines = Vec::from_iter(text.lines().map(str::trim_end));
        let kind_of = |line: &str| {
            line.trim().to_ascii_lowercase().strip_prefix("#type").map(|kind| kind.trim().to_owned())
        };
        let starts = Vec::from_iter(
            lines.iter().enumerate().filter_map(|(index, line)| Some((index, kind_of(line)?))),
        );

        let mut heading = Heading::default();
        for (text, line) in lines.iter().take(starts.first().map_or(usize::MAX, |first| first.0)).zip(1..) {
            heading.read(text.trim(), line).map_err(|cause| (line, cause))?;
        }
        if let Some(line) = heading.open_block {
            return Err((line, "this #prop has no #end".into()));
        } else if !heading.is_post {
            return Err((1, "it does not say what it is for; start with `#use post`".into()));
        }

        let (declarations, mut vertex, mut fragment) = (heading.declarations(), None, None);
        let ends = starts.iter().skip(1).map(|next| next.0).chain([lines.len()]);
        for (&(start, ref kind), end) in starts.iter().zip(ends) {
            let stage = match kind.as_str() {
                "vertex" => &mut vertex,
                "fragment" => &mut fragment,
                _ => return Err((start + 1, "write `#type vertex` or `#type fragment`".into())),
            };
            if stage.replace(Stage::new(start + 1, &lines[start + 1..end], &declarations)).is_some() {
                return Err((start + 1, format!("there is a {kind} stage already; keep one")));
            }
        }
        let fragment = fragment
            .ok_or((lines.len().max(1), "there is no `#type fragment`; add that stage".to_owned()))?;
        let vertex = vertex.unwrap_or_else(|| Stage::new(1, &[USUAL_VERTEX], &declarations));
        Ok(Self { reads_source: heading.reads_source, properties: heading.properties, vertex, fragment })
    }
}
