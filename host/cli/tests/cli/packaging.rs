//! What the binary carries of other people's work, and what it must not carry of its builder's.

use super::*;

#[test]
fn the_notices_cover_each_kind_of_thing_in_the_binary() {
    let notices = Desk::new().output("licenses", 0).0;
    let words = notices.split_whitespace().collect::<Vec<_>>().join(" ");
    for (part, notice) in [
        ("CPython", "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2"),
        ("its expat", "Thai Open Source Software Center"),
        ("its C library", "Rich Felker"),
        ("the editor, which needs a build with npm", "Marijn Haverbeke"),
        ("the fonts", "SIL OPEN FONT LICENSE"),
        ("SQLite", "sqlite.org/copyright"),
        ("wasmtime", "LLVM Exceptions to the Apache 2.0 License"),
        ("the C that ring bundles", "fiat-crypto"),
    ] {
        assert!(words.contains(notice), "{part}");
    }

    let is_listed = |name: &str| notices.lines().any(|line| line.starts_with(&format!("{name} ")));
    // Of the binary, of the viewer alone, of the tests alone, and of the build alone.
    assert_eq!(["wasmtime", "web-sys", "proptest", "walrus"].map(is_listed), [true, true, false, false]);
}

#[test]
fn no_house_bot_names_a_folder_of_the_machine_that_built_it() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().join("engine");
    let bots = fuelpit_catalog::games().flat_map(|game| fuelpit_assets::house_bots(game.name())).map(|bot| bot.wasm);
    let modules = bots.chain([fuelpit_assets::file("static/viewer_bg.wasm").unwrap()]);
    let text: String = modules.map(String::from_utf8_lossy).collect();
    assert!(text.contains("crates/serde_json-"), "panic messages no longer name files, so this test sees nothing");
    for folder in ["registry/src", "rustlib/src", checkout.to_str().unwrap()] {
        assert!(!text.contains(folder), "{folder}");
    }
}
