//! What the toolkit would say of a file, for tools. An error refuses the file; warnings do not.

pub use formats::keyvalues::Error as Problem;
use formats::translation::Translation;

use crate::{files, form, layout};

/// Checks a form's layout or the HUD's. `path` is the file's name, which may name its frame.
pub fn layout(path: &str, file: &[u8]) -> Result<Vec<Problem>, Problem> {
    let root = files::root_block(file)?.0;
    let mut problems = layout::problems(&root);
    // A HUD's layout names no controls.
    if root.blocks().any(|block| block.get("ControlName").is_some()) {
        form::specs(path, &root, &mut problems);
    }
    problems.sort_by_key(|problem| problem.line);
    Ok(problems)
}

/// Checks a scheme.
pub fn scheme(file: &[u8]) -> Result<Vec<Problem>, Problem> {
    Ok(crate::scheme::problems(&files::root_block(file)?.0))
}

/// Checks a translation, and counts its phrases.
pub fn translation(file: &[u8]) -> Result<usize, Problem> {
    Ok(Translation::parse(file)?.phrases.len())
}
