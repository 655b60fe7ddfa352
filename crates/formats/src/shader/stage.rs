//! One stage of a shader, as it is handed to OpenGL.

/// The oldest that has all that a screen effect needs.
const USUAL_VERSION: &str = "#version 120";

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub source: String,
    /// The file's line for each of the source's.
    lines: Vec<usize>,
}

impl Stage {
    /// `declarations` are each a name and its line of GLSL, and are added unless the stage has its own.
    pub(super) fn new(first_line: usize, body: &[&str], declarations: &[(&str, String)]) -> Self {
        let starts =
            |line: &str, words: &[&str]| words.iter().any(|word| line.trim_start().starts_with(word));
        let is_declared = |name: &&str| {
            let declaring = body.iter().filter(|line| starts(line, &["uniform", "varying", "in ", "out "]));
            declaring
                .flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && it != '_'))
                .any(|word| word == *name)
        };
        let added: String = declarations
            .iter()
            .filter(|(name, _)| !is_declared(name))
            .map(|(_, line)| line.as_str())
            .collect();
        // These two must come before any declaration.
        let (leading, rest): (Vec<_>, Vec<_>) = body
            .iter()
            .copied()
            .zip(first_line + 1..)
            .partition(|(line, _)| starts(line, &["#version", "#extension"]));
        let version = (!leading.iter().any(|(line, _)| starts(line, &["#version"])))
            .then_some((USUAL_VERSION, first_line));
        let all = version.into_iter().chain(leading).chain([(added.as_str(), first_line)]).chain(rest);
        let (texts, lines): (Vec<_>, _) = all.unzip();
        Self { source: texts.join("\n") + "\n", lines }
    }

    /// The first complaint of a compiler's log, and its line in the file. Each maker of drivers has its own form.
    pub fn first_fault(&self, log: &str) -> (usize, String) {
        let complaint = log.lines().find(|line| line.to_ascii_lowercase().contains("error"));
        let complaint =
            complaint.or(log.lines().next()).unwrap_or("the driver refuses it, and gives no cause").trim();
        let placed = complaint.trim_start_matches("ERROR: ").strip_prefix('0').and_then(|rest| {
            let rest = rest.strip_prefix([':', '('])?;
            let (number, rest) = rest.split_at(rest.find(|it: char| !it.is_ascii_digit())?);
            let line = self.lines.get(number.parse::<usize>().ok()?.checked_sub(1)?).or(self.lines.last())?;
            Some((*line, rest.split_once(':')?.1.trim().trim_start_matches("error: ")))
        });
        let (line, cause) = placed.unwrap_or((self.lines[0], complaint));
        (line, cause.to_owned())
    }
}
