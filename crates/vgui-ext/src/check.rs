//! What the toolkit would say of a file, for tools. An error refuses the file; warnings do not.

use formats::keyvalues::Entry;
pub use formats::keyvalues::Error as Problem;
pub use vgui_api::Host;

pub use crate::phrases::read as translation;
use crate::{files, form, layout, scheme};

const SCHEME_SECTIONS: [&str; 5] = ["Colors", "BaseSettings", "Fonts", "Borders", "CustomFontFiles"];

/// What a `.res` file holds, with what it inherits.
#[allow(missing_docs)]
pub enum Contents {
    Layout { blocks: usize, controls: usize },
    Scheme { colors: usize, fonts: usize },
}

/// Checks a layout or a scheme, and lists what is skipped in it. `host` reads its `#base` files, and is warned
/// of what is wrong with those.
pub fn resource(host: &dyn Host, path: &str, file: &[u8]) -> Result<(Contents, Vec<Problem>), Problem> {
    let whole = files::with_bases(host, path, file, &mut 0)?;
    // The lines of its bases' own blocks are not this file's.
    let own_count = files::root(file)?.block.entries.len();
    let own = Entry { entries: whole.entries[..own_count].into(), ..Entry::default() };

    let is_section = |block: &Entry| {
        block.get("xpos").is_none() && SCHEME_SECTIONS.iter().any(|it| it.eq_ignore_ascii_case(&block.key))
    };
    if whole.key.eq_ignore_ascii_case("Scheme") || whole.blocks().any(is_section) {
        let count = |section: &str| whole.get(section).map_or(0, |it| it.entries.len());
        return Ok((
            Contents::Scheme { colors: count("Colors"), fonts: count("Fonts") },
            scheme::problems(&own),
        ));
    }
    let mut problems = layout::problems(&own);
    // A HUD's layout names no controls.
    if own.blocks().any(|block| block.get("ControlName").is_some()) {
        form::specs(path, &own, &mut problems);
    }
    problems.sort_by_key(|problem| problem.line);
    let specs = form::specs(path, &whole, &mut Vec::new());
    let controls = specs.iter().filter(|spec| !spec.keys.entries.is_empty()).count();
    Ok((Contents::Layout { blocks: whole.blocks().count(), controls }, problems))
}
