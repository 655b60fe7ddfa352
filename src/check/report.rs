//! What was learnt about one file.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Severity {
    /// A server would stop, or the file is of no use.
    Error,
    /// It works, but not wholly as its author meant.
    Warning,
}

pub struct Report {
    title: String,
    facts: Vec<(String, String)>,
    /// Each with how often it came up.
    findings: Vec<(Severity, String, usize)>,
}

impl Report {
    pub fn new(title: String) -> Self {
        Self { title, facts: Vec::new(), findings: Vec::new() }
    }

    pub fn fact(&mut self, label: &str, text: impl Into<String>) {
        self.facts.push((label.into(), text.into()));
    }

    pub fn error(&mut self, text: impl Into<String>) {
        self.add(Severity::Error, text.into());
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.add(Severity::Warning, text.into());
    }

    /// One warning for a whole list, unless that is empty.
    pub fn warn_of(&mut self, what: &str, items: impl IntoIterator<Item = String>) {
        let items: Vec<String> = items.into_iter().collect();
        if !items.is_empty() {
            self.warn(format!("{what}: {}", items.join(", ")));
        }
    }

    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|(severity, ..)| *severity == Severity::Error)
    }

    /// The verdict alone, if there is nothing to explain.
    pub fn in_one_line(&self) -> Option<String> {
        self.findings.is_empty().then(|| format!("{}: nothing is wrong\n", plain(&self.title)))
    }

    fn add(&mut self, severity: Severity, text: String) {
        match self.findings.iter_mut().find(|(_, known, _)| *known == text) {
            Some((.., count)) => *count += 1,
            None => self.findings.push((severity, text, 1)),
        }
        self.findings.sort_by_key(|(severity, ..)| *severity);
    }
}

/// A file's own text must not steer the terminal.
fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}", plain(&self.title))?;
        let width = self.facts.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        for (label, text) in &self.facts {
            writeln!(out, "  {label:width$}  {}", plain(text))?;
        }
        for (severity, text, count) in &self.findings {
            let severity = if *severity == Severity::Error { "error" } else { "warning" };
            let times = if *count > 1 { format!(" ({count} times)") } else { String::new() };
            writeln!(out, "  {severity}: {}{times}", plain(text))?;
        }
        if self.findings.is_empty() { writeln!(out, "  nothing is wrong") } else { Ok(()) }
    }
}
