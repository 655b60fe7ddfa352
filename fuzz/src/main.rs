//! Gives each input to the parser that `PARSER` names, and then uses the result as the game would.

#![no_main]

mod binary;
mod network;
mod text;

use std::sync::LazyLock;

type Parser = fn(&[u8]);

static PARSER: LazyLock<Parser> = LazyLock::new(|| match &*std::env::var("PARSER").unwrap_or_default() {
    "bsp" => binary::map,
    "mdl" => binary::model,
    "geometry" => binary::geometry,
    "spr" => binary::sprite,
    "wad" => binary::archive,
    "tga" | "png" => binary::picture,
    "text" => text::encodings,
    "config" => text::config,
    "entities" => text::entities,
    "keyvalues" => text::keyvalues,
    "vdf" => text::map_settings,
    "shader" => text::shader,
    "chain" => text::chain,
    "table" => text::table,
    "menu" => text::menu,
    "overlay" => text::overlay,
    "sheet" => text::sheet,
    "delta-list" => network::script,
    "delta" => network::deltas,
    "demo" => network::demo,
    "packets" => network::packets,
    other => panic!("there is no parser {other:?}; set PARSER to one of those in fuzz/run"),
});

libfuzzer_sys::fuzz_target!(|file: &[u8]| PARSER(file));

/// Keeps the optimiser from dropping the work that made a value.
fn keep<T>(value: T) {
    std::hint::black_box(value);
}
