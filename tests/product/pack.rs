//! `pack`, and what the packed folder holds.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{fails, mindteam, mindteam_at_the_source, packed};
use crate::tools::write;

fn pack(out: &Path) -> Command {
    let mut command = mindteam();
    command.args(["pack", "--out"]).arg(out);
    command
}

fn pack_without_32_bit_linkers(mut command: Command, out: &Path) -> Command {
    command.args(["pack", "--out"]).arg(out);
    command.env("CARGO_TARGET_I686_PC_WINDOWS_GNU_LINKER", "absent");
    command.env("CARGO_TARGET_I686_UNKNOWN_LINUX_GNU_LINKER", "absent");
    command
}

#[test]
fn the_folder_holds_every_asset_and_each_file_that_engines_insist_on() {
    // A project has its own title.
    let untitled = |bytes: &[u8]| bytes.splitn(2, |&byte| byte == b'\n').last().map(Vec::from);
    for (path, bytes) in content::files() {
        let found = fs::read(packed().join(path)).unwrap();
        assert!(
            found == bytes || path == "liblist.gam" && untitled(&found) == untitled(bytes),
            "{path} differs"
        );
    }
    for path in
        ["liblist.gam", "gfx.wad", "decals.wad", "delta.lst", "valve.rc", "mapcycle.txt", "mindteam.fgd"]
    {
        assert!(packed().join(path).is_file(), "{path} is missing");
    }
}

/// Engines run these after the command line, so a setting in them would silently beat it.
#[test]
fn the_server_configurations_set_nothing() {
    for path in ["server.cfg", "listenserver.cfg"] {
        let text = fs::read_to_string(packed().join(path)).unwrap();
        // GoldSrc ends a command at a semicolon even inside a comment.
        let is_inert = |line: &str| line.is_empty() || (line.starts_with("//") && !line.contains(';'));
        assert_eq!(text.lines().find(|line| !is_inert(line)), None, "in {path}");
    }
}

#[test]
fn targets_without_tools_are_skipped_with_a_remedy() {
    let out = TempDir::new().unwrap();
    let output = pack_without_32_bit_linkers(mindteam_at_the_source(), out.path()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{said}");
    for target in ["i686-pc-windows-gnu", "i686-unknown-linux-gnu"] {
        let line = said.lines().find(|line| line.contains(&format!("skipped {target}"))).expect(&said);
        assert!(line.contains("gcc-") || line.contains("rustup target add"), "{line}");
    }
    assert!(out.path().join("mindteam/cl_dlls/client_amd64.so").is_file());
    assert!(out.path().join("mindteam/cl_dlls/vgui_dll_amd64.so").is_file());
    assert!(!out.path().join("mindteam/cl_dlls/client.so").exists());
}

#[test]
fn a_named_target_that_cannot_be_built_is_an_error() {
    let out = TempDir::new().unwrap();
    let mut command = pack_without_32_bit_linkers(mindteam(), out.path());
    fails(command.args(["--target", "i686-pc-windows-gnu"]), 1, "cannot build i686-pc-windows-gnu: ");
    fails(command.args(["--target", "i686-pc-windows-msvc"]), 2, "name only one");
    fails(pack(out.path()).args(["--target", "i686-pc-windows-msvc"]), 1, "pack it on Windows");
    fails(pack(out.path()).env("CARGO", "absent"), 1, "needs Rust");
}

#[test]
fn an_unwritable_folder_is_refused_before_anything_is_built() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("file");
    write(&file, "");
    fails(&mut pack(&file.join("out")), 1, "Not a directory");
}
