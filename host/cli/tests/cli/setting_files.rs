//! `--set KEY=FILE`.

use super::*;

/// The example on the Mages page, with a letter that each encoding spells differently.
fn spell_book() -> String {
    let (_, _, book) = code_blocks(doc("games/mages.md")).into_iter().find(|block| block.1 == "xml").unwrap();
    book.replace("Eclipse", "Éclipse")
}

const MAGES: &str = "run mages @random @random --seed 1";

#[test]
fn a_file_gives_the_same_match_in_any_encoding_and_with_any_line_ends() {
    let (desk, book) = (Desk::new(), spell_book());
    let utf_16 = format!("\u{feff}{book}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let windows_1252 = book.chars().map(|letter| letter as u8).collect::<Vec<_>>();
    let files =
        [format!("\u{feff}{}", book.replace('\n', "\r\n")).into(), book.replace('\n', "").into(), utf_16, windows_1252];

    desk.write("book.xml", &book);
    let clean = desk.json(&format!("{MAGES} --set spells=book.xml"));
    assert_ne!(clean["hash"], desk.json(MAGES)["hash"]);
    for file in files {
        desk.write("book.xml", file);
        assert_eq!(desk.json(&format!("{MAGES} --set spells=book.xml")), clean);
    }
}

#[test]
fn the_replay_carries_the_file() {
    let desk = Desk::new();
    desk.write("book.xml", spell_book());
    let result = desk.json(&format!("{MAGES} --set spells=book.xml --out match.fpr"));
    fs::remove_file(desk.path("book.xml")).unwrap();
    assert_eq!(desk.json("verify match.fpr"), result);
    assert!(desk.output("dump match.fpr", 0).0.contains("Éclipse"));
}

#[test]
fn a_wrong_file_gets_its_name_line_and_cause() {
    let desk = Desk::new();
    let assert_error =
        |value: &str, code, sentence| desk.assert_error(&format!("{MAGES} --set spells={value}"), code, sentence);
    desk.write("typo.xml", spell_book().replace("  <element>Shadow</element>\n", "  <element>Shaddow</element>\n"));
    desk.write("huge.xml", " ".repeat(600_000));
    desk.write("bot.xml", house_bot("@idle"));
    assert_error("typo.xml", 1, "typo.xml, line 17: there is no element 'Shaddow'; did you mean Shadow?");
    assert_error("huge.xml", 1, "huge.xml is larger than the limit of 512 KiB");
    assert_error("bot.xml", 1, "bot.xml is not a text file; save it as UTF-8");
    assert_error("modern", 2, "the setting spells must be classic or a file, not 'modern'");
    assert!(desk.output(&format!("{MAGES} --set spells=lost.xml"), 1).1.starts_with("error: cannot read lost.xml: "));
}

#[test]
fn a_map_file_plays_as_the_conquer_page_says() {
    let desk = Desk::new();
    let (_, _, map) = code_blocks(doc("games/conquer.md")).into_iter().find(|block| block.1 == "text").unwrap();
    desk.write("tail", map);
    desk.write("typo.txt", map.replace("Isle  Fen", "Isle  Fenn"));
    assert_eq!(desk.json("run conquer @champion @idle --seed 1 --set map=tail")["seats"][0]["score"], 4);
    let sentence = "typo.txt, line 5: the neighbour 'Fenn' has no line of its own; did you mean Fen?";
    desk.assert_error("run conquer @champion @idle --set map=typo.txt", 1, sentence);
}

#[test]
fn a_bot_for_another_game_is_refused() {
    let desk = Desk::new();
    desk.write("miner.wasm", house_bot("@idle"));
    desk.assert_error("run mages miner.wasm @idle", 1, "miner.wasm was built for miners@1, not for mages@1");
}
