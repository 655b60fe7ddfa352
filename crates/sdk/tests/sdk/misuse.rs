//! The wording of compile errors. The compiler is run directly, on the SDK that these tests were built with.

use std::env::{self, consts};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// One line of source each, and what the error on that line says.
const MISUSES: [(&str, &str); 11] = [
    ("link_entity!(weapon_a, A);", "write `link_entity!(classname => Type)`"),
    ("link_entity!(\"weapon_b\" => B);", "write the classname without quotes"),
    ("link_entity!(replace \"weapon_b\" => B);", "write the classname without quotes"),
    ("struct C; link_entity!(c => C);", "`C` cannot be linked: it is neither an entity nor a weapon"),
    (
        "struct D; impl Entity for D {} link_entity!(d => D);",
        "it is an entity, so it needs `#[derive(Keys)]`",
    ),
    (
        "#[derive(Predicted)] struct E; impl Weapon for E {} link_entity!(e => E);",
        "`E` cannot be linked: it is a weapon, so it needs `#[derive(Default, Predicted)]`",
    ),
    (
        "#[derive(Default)] struct F; impl Weapon for F {} link_entity!(f => F);",
        "`F` cannot be linked: it is a weapon, so it needs `#[derive(Default, Predicted)]`",
    ),
    (
        "#[derive(Default, Keys, Predicted)] struct G; impl Entity for G {} impl Weapon for G {} link_entity!(g => G);",
        "`G` cannot be linked: it is both an entity and a weapon",
    ),
    (
        "#[derive(Predicted)] struct H([u32; 7], bool);",
        "`H` has more predicted state than a weapon's 224 bits",
    ),
    ("#[derive(Predicted)] struct I(String);", "`String` cannot be predicted"),
    ("#[derive(Predicted)] enum J { Some(u8) }", "a predicted enum has 1 to 256 variants that hold nothing"),
];

/// The compiler's errors, one a line. The source starts on line 1.
fn errors_in(source: &str) -> String {
    let program = env::current_exe().unwrap();
    let libraries = program.parent().unwrap();
    let is_sdk = |name: &str| name.starts_with("libsdk-") && name.ends_with(".rlib");
    let built =
        libraries.read_dir().unwrap().flatten().filter(|it| is_sdk(&it.file_name().to_string_lossy()));
    let newest = built.max_by_key(|it| it.metadata().unwrap().modified().unwrap()).unwrap().path();
    // With `--target`, cargo keeps macros one folder further up.
    let macros = libraries.join("../../../debug/deps");
    let rustc = Path::new(env!("CARGO")).with_file_name(format!("rustc{}", consts::EXE_SUFFIX));
    let mut compiler = Command::new(rustc)
        .args([
            "-",
            "--edition=2024",
            "--crate-type=lib",
            "--error-format=short",
            "--emit=asm=-",
            "-Awarnings",
        ])
        .arg(format!("--extern=sdk={}", newest.display()))
        .args([libraries, &macros].map(|folder| format!("-Ldependency={}", folder.display())))
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    write!(compiler.stdin.take().unwrap(), "use sdk::*; {source}").unwrap();
    String::from_utf8(compiler.wait_with_output().unwrap().stderr).unwrap()
}

#[test]
fn each_misuse_is_explained_on_its_own_line() {
    let errors = errors_in(&MISUSES.map(|(source, _)| source).join("\n"));
    for (line, (source, wording)) in (1..).zip(MISUSES) {
        let is_it = |error: &str| error.starts_with(&format!("<anon>:{line}:")) && error.contains(wording);
        assert!(errors.lines().any(is_it), "{source}\nshould say: {wording}\n{errors}");
    }
}

/// The compiler only looks at symbols once all else is right.
#[test]
fn a_classname_that_is_linked_twice_is_named() {
    let once = "#[derive(Keys)] struct A; impl Entity for A {} link_entity!(func_twin => A);";
    assert_eq!(errors_in(once), "");
    let errors = errors_in(&format!("{once} mod other {{ sdk::link_entity!(func_twin => super::A); }}"));
    assert!(errors.contains("symbol `func_twin` is already defined"), "{errors}");
}
