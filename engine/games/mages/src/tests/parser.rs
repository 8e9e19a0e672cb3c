//! Books as people save them, get them wrong, and as nobody would write them.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::books::play_through;
use super::*;

const SMALL: &str = r#"<magic>
  <elements>
    <element name="Fire">
      <strong><element>Ice</element></strong>
    </element>
    <element name="Ice"/>
  </elements>
  <spells>
    <spell name="Spark" type="single">
      <effect type="attack" power="40" accuracy="100" critical_hit_prob="10"/>
      <element>Fire</element>
    </spell>
    <spell name="Ward" type="group">
      <effect type="stat_boost" stat="defense" power="1"/>
      <element>Ice</element>
    </spell>
  </spells>
</magic>
"#;

#[test]
fn the_way_a_file_is_saved_makes_no_difference() {
    let hash = play_through(&Settings::default());
    for text in [
        CLASSIC_XML.replace('\n', "\r\n"),
        CLASSIC_XML.replace('\n', "\r"),
        CLASSIC_XML.replace('\n', ""),
        format!("\u{feff}<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE magic>\n{CLASSIC_XML}"),
        format!("\n\n<?xml version=\"1.0\"?>{CLASSIC_XML}"),
        CLASSIC_XML.replace(' ', "\t"),
        CLASSIC_XML.replace('\n', "  \n\n"),
        CLASSIC_XML.replace("</element>", "<!-- <element>Wind</element> -- & -->\n  </element >"),
        CLASSIC_XML.replace(r#" accuracy="100""#, "").replace("<effect", "<effect\naccuracy = ' 100 '"),
        CLASSIC_XML.replace(">Fire<", "><![CDATA[Fi]]>&#114;e<").replace(r#""Ice""#, r#""&#x49;ce""#),
        CLASSIC_XML.replace(r#""/>"#, r#"" note="mine"></effect>"#).replace("single", "Single"),
        CLASSIC_XML.replace("<element>Ice</element><element>Thunder", "<element>Thunder</element><element>Ice"),
    ] {
        assert_eq!(read(&text), Ok(classic()), "{text}");
        assert_eq!(play_through(&Settings { spells: Source(text), ..Settings::default() }), hash);
    }
}

#[test]
fn a_spell_whose_element_is_missing_or_unknown_is_skipped() {
    for element in ["", "<element/>", "<element>Shadow</element>"] {
        let book = read(&SMALL.replace("<element>Fire</element>", element)).unwrap();
        assert_eq!(Vec::from_iter(book.spells().iter().map(|spell| &*spell.name)), ["Ward"]);
    }
}

#[test]
fn a_wrong_file_gets_its_line_and_the_cause() {
    for (right, wrong, line, problem) in [
        (">Ice</element></s", ">Ise</element></s", 4, "there is no element 'Ise'; did you mean Ice?"),
        (">Fire<", ">fire<", 11, "there is no element 'fire'; did you mean Fire?"),
        ("strong>", "strnog>", 4, "not the tag 'strnog'; did you mean strong?"),
        ("<element>Ice</element></s", "\nIce</s", 5, "expected <element>, not the text 'Ice'"),
        (
            "</strong>",
            "</strong>\n<weak><element>Ice</element></weak>",
            5,
            "Fire cannot be both strong and weak against Ice",
        ),
        ("\"Ward\"", "\"Spark\"", 13, "the spell 'Spark' is already on line 9"),
        ("\"Ward\"", "\" \"", 13, "a name must be 1 to 40 bytes of plain text, not ''"),
        ("\"Ward\"", "\"Cut & Run\"", 13, "an & must be written as &amp;"),
        ("\"group\"", "\"gruop\"", 13, "type must be one of single, group, not 'gruop'; did you mean group?"),
        ("defense", "defence", 14, "not 'defence'; did you mean defense?"),
        ("\"40\"", "\"4.5\"", 10, "power must be a whole number from 0 to 1000, not '4.5'"),
        ("\"40\"", "\"1001\"", 10, "power must be a whole number from 0 to 1000, not '1001'"),
        ("\"40\"", "“40”", 10, "must be written name=\"value\", in straight quotes"),
        ("\"40\"", "\"40\" power=\"4\"", 10, "the tag 'effect' has the same attribute twice"),
        ("accuracy", "acuracy", 10, "<effect> needs the attribute accuracy, not 'acuracy'"),
        ("\"attack\"", "\"leech_attack\"", 10, "<effect> needs the attribute leech"),
        ("\"10\"/>", "\"10\">", 12, "this closes 'spell', but the tag 'effect' from line 10 is still open"),
        (
            "<element>Fire</element>",
            "<element>Fire</element>\n<element>Ice</element>",
            12,
            "<element> is already on line 11",
        ),
        (r#"<effect type="stat_boost" stat="defense" power="1"/>"#, "", 13, "a spell needs 1 to 8 effects, not 0"),
        (" accuracy=\"100\"", "\n\naccuracy=\"all\"", 12, "accuracy must be a whole number"),
        ("\"40\"", "\"40\" rebound=\"50\"", 10, "rebound has no effect without type=\"rebound_attack\""),
        ("<element>Fire</element>", "<element name=\"Fire\"/>", 11, "is written as in <element>Fire</element>"),
        ("<spells>", "<spells><!-- Fire ->\n<!-- Ice -->", 8, "this comment needs its --> before the next one starts"),
        (">Fire<", ">Fire & Ice<", 11, "an & must be written as &amp;"),
        ("</magic>", "", 1, "the tag 'magic' is never closed"),
        ("<spells>", "<spells><!--", 8, "comment not closed"),
        (SMALL, "<!-- -->", 1, "the file has no <magic> tag"),
        (SMALL, "<magic/>", 1, "the book needs an element other than Normal"),
        (SMALL, "\n{\"spells\": []}", 2, "expected <magic>, not the text '{\"spells\": []}'"),
        (SMALL, &"<a>".repeat(100_000), 1, "tags are nested too deeply"),
    ] {
        for line_end in ["\n", "\r\n"] {
            let error = read(&SMALL.replace(right, wrong).replace('\n', line_end)).unwrap_err().to_string();
            let place = format!("line {line} of the setting spells: ");
            assert!(error.starts_with(&place) && error.contains(problem), "wanted {place}{problem}, got {error}");
        }
    }
}

#[test]
fn no_mage_is_normal_however_it_is_capitalised() {
    let book = read(&SMALL.replace("Ice", "NORMAL")).unwrap();
    assert_eq!(Vec::from_iter(book.mage_elements().map(|element| &*element.name)), ["Fire"]);
}

#[test]
fn a_book_has_a_limited_number_of_elements() {
    let more: String = (0..31).map(|index| format!("<element name=\"E{index}\"/>\n")).collect();
    let error = read(&SMALL.replace("  </elements>", &format!("{more}</elements>"))).unwrap_err();
    assert_eq!(error.to_string(), "line 37 of the setting spells: a book can have at most 32 elements");
}

/// A book either plays to the end at the largest settings, or is refused at one of its lines in a short sentence.
fn check(text: String) {
    match read(&text) {
        Ok(_) => drop(play_through(&Settings { spells: Source(text), rounds: 100, team_size: 10, budget: 10_000 })),
        Err(SettingsError::InFile { line, problem, .. }) => {
            assert!((1..=1 + text.matches(['\n', '\r']).count()).contains(&line));
            assert!(problem.len() < 2000 && !problem.contains(['\n', '\x1b']), "{problem}");
        }
        Err(other) => panic!("{other}"),
    }
}

fn fragment() -> impl Strategy<Value = String> {
    const SYNTAX: &[&str] = &[
        "",
        "<",
        ">",
        "/>",
        "</",
        "\"",
        "=",
        "&",
        "&#0;",
        "&#xD800;",
        "&a;",
        "<!--",
        "-->",
        "<![CDATA[",
        "<?",
        "<!DOCTYPE [",
        "\n",
        "\x1b",
        "\u{feff}",
        "0",
        "00",
        "-1",
        "99999999999",
        "<magic>",
        "</magic>",
        "<element>",
        "</element>",
    ];
    prop_oneof![4 => select(SYNTAX).prop_map(str::to_owned), 1 => any::<String>()]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn arbitrary_text_is_refused_or_playable(fragments in prop::collection::vec(fragment(), 0..12)) {
        check(fragments.concat() + "\n");
    }

    #[test]
    fn a_mutated_book_is_refused_or_playable(
        original in select(&[SMALL, CLASSIC_XML][..]),
        edits in prop::collection::vec((any::<Index>(), 0..4_usize, fragment()), 1..3),
    ) {
        let mut text = original.to_owned();
        for (place, length, fragment) in edits {
            let start = text.floor_char_boundary(place.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), &fragment);
        }
        check(text);
    }
}
