//! Checks a screen effect's own lines. Only a graphics driver can judge its GLSL.

use formats::picture;
use formats::shader::{Shader, Value};

use super::Subject;
use super::report::Report;

pub fn check(subject: &Subject, report: &mut Report) {
    let shader = match Shader::parse(subject.bytes) {
        Ok(shader) => shader,
        Err((line, cause)) => return report.error(format!("line {line}: {cause}")),
    };
    let files = subject.files_with_its_mod_folder();
    for property in &shader.properties {
        report.fact(&property.name, property.value.to_string());
        if let Value::Picture(path) = &property.value
            && !path.is_empty()
            && let Err(cause) = picture::named(path, |path| files.read(path).map(|bytes| bytes.to_vec()))
        {
            report.warn(format!("line {}: {path}: {cause}", property.line));
        }
    }
    report.fact("its GLSL", "is compiled only by the game, which names any mistake in the console");
}
