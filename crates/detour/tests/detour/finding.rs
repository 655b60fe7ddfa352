//! Each way of finding a function, on a library that the system's compiler makes.

use std::path::{Path, PathBuf};
use std::process::Command;

use detour::{Miss, Module, Pattern};

const SOURCE: &str = r#"
    #include <stdio.h>
    #define HIDDEN __attribute__((noipa, visibility("hidden")))
    HIDDEN int wanted(int n) { if (n > 3) printf("error: the rare case %d\n", n); return n + 1; }
    HIDDEN int one(int n) { printf("said by both %d", n); return 1; }
    HIDDEN int other(int n) { printf("said by both %d", n + 1); return 2; }
    HIDDEN int uncalled(int n) { printf("only through a pointer %d", n); return 3; }
    int run(int n) { return wanted(n) + one(n) + other(n); }
    void *functions[] = {wanted, uncalled};
"#;

struct Built {
    module: Module,
    wanted: usize,
    path: PathBuf,
}

fn build(name: &str, flags: &[&str]) -> Built {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}{}.so", usize::BITS));
    std::fs::write(path.with_extension("c"), SOURCE).unwrap();
    let mut cc = Command::new("cc");
    cc.arg(path.with_extension("c")).args(["-shared", &format!("-m{}", usize::BITS), "-o"]).arg(&path);
    assert!(cc.args(flags).status().unwrap().success());
    unsafe {
        let library = libc::dlopen(format!("{}\0", path.display()).as_ptr().cast(), libc::RTLD_NOW);
        let wanted = *libc::dlsym(library, c"functions".as_ptr()).cast::<usize>();
        Built { module: Module::containing(wanted).unwrap(), wanted, path }
    }
}

#[test]
fn a_hidden_symbol_is_found_until_the_file_is_stripped() {
    let Built { module, wanted, .. } = build("whole", &["-O2", "-fPIC"]);
    assert_eq!((module.find_symbol("wanted"), module.find_symbol("want")), (Ok(wanted), Err(Miss::Absent)));
    assert_eq!(module.find_symbol("printf"), Err(Miss::Absent), "an import is not a definition");
    let Built { module, .. } = build("stripped", &["-O2", "-fPIC", "-s"]);
    assert_eq!(module.find_symbol("wanted"), Err(Miss::Absent));
    assert!(module.find_symbol("run").is_ok());
}

#[test]
fn a_string_leads_to_the_one_function_that_uses_it() {
    let position_dependent = (usize::BITS == 32).then_some(["-O2", "-fno-pic"]);
    let builds = [["-O0", "-fPIC"], ["-O1", "-fPIC"], ["-O2", "-fPIC"], ["-Os", "-fPIC"]];
    for flags in builds.into_iter().chain(position_dependent) {
        let Built { module, wanted, .. } =
            build(&flags.concat(), &[flags[0], flags[1], "-s", "-Wl,-z,notext"]);
        assert_eq!(module.find_user_of("the rare case"), Ok(wanted), "{flags:?}");
        assert_eq!(module.find_user_of("said by both"), Err(Miss::Ambiguous(2)), "{flags:?}");
        assert_eq!(module.find_user_of("only through a pointer"), Err(Miss::Unplaced), "{flags:?}");
        assert_eq!(module.find_user_of("never said"), Err(Miss::Absent));
    }
}

#[test]
fn a_pattern_must_match_once() {
    let Built { module, wanted, .. } = build("pattern", &["-O2", "-fPIC"]);
    let bytes = unsafe { *(wanted as *const [u8; 32]) };
    let mut words = bytes.map(|byte| format!("{byte:02X}"));
    words[3] = "??".into();
    assert_eq!(module.find_pattern(&words.join(" ").parse().unwrap()), Ok(wanted));
    assert!(matches!(module.find_pattern(&"C3".parse().unwrap()), Err(Miss::Ambiguous(2..))));
    assert_eq!(module.find_pattern(&"0F 0B 0F 0B 0F 0B".parse().unwrap()), Err(Miss::Absent));
    for bad in ["", "?? ??", "558B", "5G", "5"] {
        assert!(bad.parse::<Pattern>().is_err(), "{bad}");
    }
}

#[test]
fn an_address_holds_for_one_build_only() {
    let Built { module, wanted, path } = build("guarded", &["-O2", "-fPIC"]);
    let hash = String::from_utf8(Command::new("sha256sum").arg(path).output().unwrap().stdout).unwrap();
    let offset = wanted - module.base();
    assert_eq!(module.find_offset(offset, &hash[..64]), Ok(wanted));
    assert_eq!(module.find_offset(offset, &"0".repeat(64)), Err(Miss::OtherBuild));
    assert_eq!(module.find_offset(1 << 30, &hash[..64]), Err(Miss::Absent));
}

#[test]
fn a_file_that_was_replaced_after_loading_is_not_believed() {
    let (loaded, newer) = (build("updated", &["-O2", "-fPIC"]), build("newer", &["-O0", "-fPIC"]));
    std::fs::rename(newer.path, loaded.path).unwrap();
    assert_eq!(loaded.module.find_symbol("wanted"), Err(Miss::NoFile));
}
