//! Stamps the command with the repository and the revision that `mindteam new` pins a project to.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Otherwise git would answer for whatever repository an unpacked archive lies in.
    if !Path::new(".git").exists() {
        return;
    }
    for name in ["HEAD", "logs/HEAD", "config"] {
        // Cargo takes a missing file for a changed one.
        if let Some(path) = git(&["rev-parse", "--git-path", name]).filter(|path| Path::new(path).exists()) {
            println!("cargo::rerun-if-changed={path}");
        }
    }
    if let Some(revision) = git(&["rev-parse", "HEAD"]) {
        println!("cargo::rustc-env=MINDTEAM_REVISION={revision}");
    }
    let declared = env::var("CARGO_PKG_REPOSITORY").ok().filter(|url| !url.is_empty());
    // A folder may be cargo's cache, which it cleans away, and means nothing on the computer that an archive goes to.
    let is_remote =
        |url: &String| url.contains(':') && !url.starts_with("file:") && !Path::new(url).is_absolute();
    if let Some(url) = declared.or_else(|| git(&["remote", "get-url", "origin"]).filter(is_remote)) {
        println!("cargo::rustc-env=MINDTEAM_REPOSITORY={}", without_login(&url));
    }
}

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok().filter(|it| it.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.trim().to_owned())
}

/// A clone's URL can hold an access token, which must not reach the command or a project.
fn without_login(url: &str) -> String {
    match url.split_once("://") {
        Some((scheme @ ("http" | "https"), rest)) => {
            let host_end = rest.find('/').unwrap_or(rest.len());
            format!("{scheme}://{}", &rest[rest[..host_end].rfind('@').map_or(0, |at| at + 1)..])
        }
        _ => url.to_owned(),
    }
}
