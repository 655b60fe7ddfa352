//! The game that the command works on: Mind-Team itself, or a modder's project.
//!
//! A project builds this command with its own code linked in. So its matches, its checks and its FGD know
//! its classes, and its content is that of the SDK revision that it pins.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::failure::Failure;
use crate::folder;
use crate::target::{Library, Origin};

/// The table that marks a `Cargo.toml` as a project's.
const MARK: &str = "[package.metadata.mindteam]";
/// Where a project keeps the files that it lays over the built-in content. `scene` looks there too.
pub const FILES: &str = "files";

pub struct Project {
    root: PathBuf,
    /// `None` for Mind-Team itself.
    name: Option<String>,
}

impl Project {
    pub fn mind_team() -> Self {
        Self { root: env!("CARGO_MANIFEST_DIR").into(), name: None }
    }

    pub fn named(name: &str, root: &str) -> Self {
        Self { root: root.into(), name: Some(name.into()) }
    }

    /// The folder of the project that the working directory is in.
    pub fn enclosing() -> Option<PathBuf> {
        let is_project = |folder: &&Path| {
            fs::read_to_string(folder.join("Cargo.toml"))
                .is_ok_and(|text| text.lines().any(|line| line.trim_start().starts_with(MARK)))
        };
        env::current_dir().ok()?.ancestors().find(is_project).map(Path::to_owned)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The workspace and the cargo package that `library` is built from.
    ///
    /// The SDK's libraries are built in its own workspace, so that a project need not depend on them.
    pub fn package(&self, library: Library) -> (PathBuf, String) {
        match (&self.name, library.origin) {
            (_, Origin::Sdk(package)) => (Self::mind_team().root, package.into()),
            (Some(name), Origin::Side(side)) => (self.root.clone(), format!("{name}-{side}")),
            (None, Origin::Side(side)) => (self.root.clone(), format!("{side}-dll")),
        }
    }

    /// The folder of its own files, if it has one.
    pub fn own_folder(&self) -> Option<PathBuf> {
        self.name.as_ref().map(|_| self.root.join(FILES)).filter(|folder| folder.is_dir())
    }

    /// The built-in content with its own files over it, as an engine reads them.
    pub fn mounted(&self) -> host::Files {
        let built_in = host::Files::default().with_embedded(content::files());
        self.own_folder().into_iter().fold(built_in, host::Files::with_folder)
    }

    /// The same files, to be written out.
    pub fn content(&self) -> Result<folder::Files, Failure> {
        let mut files = content::files().map(|(path, bytes)| (path.to_owned(), bytes.into())).collect();
        self.own_folder().map_or(Ok(()), |folder| lay_over(&mut files, &folder, ""))?;
        Ok(files)
    }
}

fn lay_over(files: &mut folder::Files, folder: &Path, prefix: &str) -> Result<(), Failure> {
    for entry in fs::read_dir(folder).map_err(Failure::io("read", folder))? {
        let path = entry.map_err(Failure::io("read", folder))?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') {
            continue;
        }
        let name = format!("{prefix}{name}");
        if path.is_dir() {
            lay_over(files, &path, &format!("{name}/"))?;
        } else {
            // Names that differ only in case are one file on Windows, and to the embedded engine.
            let known = files.keys().find(|known| known.eq_ignore_ascii_case(&name)).cloned();
            files.insert(known.unwrap_or(name), fs::read(&path).map_err(Failure::io("read", &path))?.into());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn own_files_add_to_the_content_and_replace_it_in_any_letter_case() {
        let root = tempfile::tempdir().unwrap();
        let own = root.path().join(FILES);
        fs::create_dir_all(own.join("maps")).unwrap();
        for path in ["MapCycle.txt", "maps/mine.txt", ".DS_Store"] {
            fs::write(own.join(path), "mine").unwrap();
        }
        let project = Project::named("mine", root.path().to_str().unwrap());
        let content = project.content().unwrap();
        assert_eq!(content.len(), content::files().count() + 1);
        for path in ["mapcycle.txt", "maps/mine.txt"] {
            assert_eq!(*content[path], *b"mine");
            assert_eq!(*project.mounted().read(path).unwrap(), *b"mine");
        }
    }
}
