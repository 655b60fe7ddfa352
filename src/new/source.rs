//! Where a project gets the SDK from.

use std::fmt::{self, Display};
use std::fs;
use std::path::{self, Path};

use crate::failure::Failure;

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
const REPOSITORY: Option<&str> = option_env!("MINDTEAM_REPOSITORY");
const REVISION: Option<&str> = option_env!("MINDTEAM_REVISION");

pub struct Sdk {
    place: Place,
    /// The SDK's own lock file. Cargo keeps the versions in it, and drops what a project does not use.
    pub lock: String,
}

enum Place {
    Path(String),
    Git { url: String, revision: &'static str },
}

impl Sdk {
    pub fn at(checkout: &Path) -> Result<Self, Failure> {
        let refuse = |cause: &str| {
            Failure::Fault(format!(
                "--sdk-path {}: {cause}; name the top folder of a Mind-Team checkout",
                checkout.display()
            ))
        };
        let whole = checkout.canonicalize().map_err(|cause| refuse(&cause.to_string()))?;
        if !whole.join("crates/sdk/Cargo.toml").is_file() {
            return Err(refuse("it has no crates/sdk"));
        }
        let lock =
            fs::read_to_string(whole.join("Cargo.lock")).map_err(|_| refuse("it has no Cargo.lock"))?;
        // On Windows a canonical path starts with `\\?\`, which cargo cannot follow.
        let whole = if cfg!(windows) { path::absolute(checkout).unwrap_or(whole) } else { whole };
        let path = whole.to_str().ok_or_else(|| refuse("cargo needs a path that is valid Unicode"))?;
        Ok(Self { place: Place::Path(path.into()), lock })
    }

    pub fn in_git(given: Option<&str>) -> Result<Self, Failure> {
        let place = Place::in_git(given.or(REPOSITORY), REVISION)?;
        Ok(Self { place, lock: include_str!("../../Cargo.lock").into() })
    }

    pub fn has_crate(&self, name: &str) -> bool {
        let plain = |name: &str| name.to_lowercase().replace('_', "-");
        let mut names = self.lock.lines().filter_map(|line| line.strip_prefix("name = "));
        names.any(|known| plain(known.trim_matches('"')) == plain(name))
    }

    /// The keys of a dependency on one of its crates.
    pub fn keys(&self, name: &str) -> String {
        // JSON's strings are TOML's too.
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        match &self.place {
            Place::Path(path) if name == env!("CARGO_PKG_NAME") => format!("path = {}", quoted(path)),
            Place::Path(path) => format!("path = {}", quoted(&format!("{path}/crates/{name}"))),
            Place::Git { url, revision } => format!("git = {}, rev = \"{revision}\"", quoted(url)),
        }
    }
}

impl Place {
    fn in_git(remote: Option<&str>, revision: Option<&'static str>) -> Result<Self, Failure> {
        let by_path = match Path::new(CHECKOUT).is_dir() {
            true => format!("add `--sdk-path {CHECKOUT}` to use the checkout that it was built from"),
            false => "add `--sdk-path DIR` to use a checkout of Mind-Team".to_owned(),
        };
        let Some(revision) = revision else {
            return Err(Failure::Usage(format!(
                "this command was not built from a git clone, so it has no revision to pin; {by_path}"
            )));
        };
        let Some(remote) = remote else {
            return Err(Failure::Usage(format!(
                "this command knows no git URL for the SDK; {by_path}, or `--sdk-git URL` for a repository \
                 that holds revision {revision}"
            )));
        };
        let url = cargo_url(remote).ok_or_else(|| {
            Failure::Usage(format!(
                "{remote:?} is no git URL; give --sdk-git one such as https://example.org/mindteam.git, or {by_path}"
            ))
        })?;
        Ok(Self::Git { url, revision })
    }
}

/// Git also takes a bare path and `user@host:path`, which cargo does not.
fn cargo_url(remote: &str) -> Option<String> {
    if remote.contains("://") {
        Some(remote.into())
    } else if Path::new(remote).is_absolute() {
        Some(format!("file:///{}", remote.replace('\\', "/").trim_start_matches('/')))
    } else {
        let (host, path) = remote.split_once(':')?;
        Some(format!("ssh://{host}/{}", path.trim_start_matches('/')))
    }
}

impl Display for Sdk {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Place::Path(path) => write!(formatter, "the SDK in {path}"),
            Place::Git { url, revision } => write!(formatter, "revision {revision} of {url}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remotes_become_urls_that_cargo_takes() {
        assert_eq!(cargo_url("https://example.org/a.git").unwrap(), "https://example.org/a.git");
        assert_eq!(cargo_url("git@example.org:me/a.git").unwrap(), "ssh://git@example.org/me/a.git");
        assert_eq!(cargo_url("../a"), None);
        #[cfg(unix)]
        assert_eq!(cargo_url("/srv/a").unwrap(), "file:///srv/a");
    }

    #[test]
    fn a_build_with_no_url_or_no_revision_says_what_to_do() {
        let refusal = |remote, revision| Place::in_git(remote, revision).err().unwrap().to_string();
        let no_url = refusal(None, Some("abc123"));
        assert!(["--sdk-path", "--sdk-git URL", "abc123"].iter().all(|it| no_url.contains(it)), "{no_url}");
        let no_revision = refusal(Some("https://example.org/a.git"), None);
        assert!(no_revision.contains("no revision to pin; add `--sdk-path"), "{no_revision}");
    }
}
