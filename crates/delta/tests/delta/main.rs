mod codec;
mod encoder;
mod script;

use delta::Script;

fn our_script() -> Script {
    Script::parse(include_str!("../../../../assets/delta.lst")).unwrap()
}

/// A file of other people's, from the folder beside the checkout.
fn shared(path: &str) -> Option<Vec<u8>> {
    let path = format!("{}/../../../shared/{path}", env!("CARGO_MANIFEST_DIR"));
    let bytes = std::fs::read(&path).ok();
    if bytes.is_none() {
        assert!(std::env::var_os("MINDTEAM_REQUIRE_SHARED").is_none(), "{path} is missing");
        println!("{path} is missing");
    }
    bytes
}
