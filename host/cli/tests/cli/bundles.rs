//! Bots that are folders and zips.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::*;

pub(crate) fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

const MAIN: &[u8] = "import os\nfrom tactics.café import WORD\nprint(WORD, open('data/n.txt').read(), sorted(os.listdir()))\ndef turn(message): pass\n".as_bytes();
const FILES: [(&str, &[u8]); 4] =
    [("main.py", MAIN), ("tactics/__init__.py", b""), ("tactics/café.py", b"WORD = 'hi'"), ("data/n.txt", b"42")];

fn played(desk: &Desk, bot: &str) -> (Value, String) {
    let (result, log) =
        desk.output(&format!("run miners {bot} @idle --seed 1 --set length.min=2 --set length.max=2 --json"), 0);
    (serde_json::from_str::<Value>(&result).unwrap()["seats"][0]["fuel"].take(), log)
}

#[test]
fn a_folder_and_its_zips_as_archivers_write_them_are_the_same_bot() {
    let desk = Desk::with_python();
    let clutter: [(&str, &[u8]); 5] = [
        ("__pycache__/main.cpython-311.pyc", b"\0"),
        (".git/hooks/x.py", b"not Python"),
        ("env/pyvenv.cfg", b""),
        ("env/lib/x.py", b"not Python"),
        ("last.fpr", b""),
    ];
    for (path, content) in FILES.iter().chain(&clutter) {
        desk.write(&format!("folder/{path}"), content);
    }
    let expected = played(&desk, "folder");
    assert_eq!(expected.1, "seat 0, turn 0: hi 42 ['data', 'main.py', 'tactics']\n");

    let layouts: [fn(&str) -> String; 4] = [
        str::to_owned,
        |path| format!("my bot/{path}").replace('é', "e\u{301}"),
        |path| format!("my bot\\{}", path.replace('/', "\\")),
        |path| format!("./homework/my bot/{path}"),
    ];
    for layout in layouts {
        let renamed: Vec<_> = FILES.iter().chain(&clutter).map(|(path, content)| (layout(path), *content)).collect();
        let mut entries: Vec<_> = renamed.iter().map(|(path, content)| (&path[..], *content)).collect();
        entries.push(("__MACOSX/my bot/._main.py", b"\0\x05\x16\x07"));
        desk.write("bot.zip", zipped(&entries));
        assert_eq!(played(&desk, "bot.zip"), expected, "{}", renamed[0].0);
    }
}

#[test]
fn a_module_brings_files_in_a_zip_and_plays_as_it_does_alone() {
    let desk = Desk::new();
    desk.write("bot.wasm", house_bot("@starter"));
    desk.write("bot.zip", zipped(&[("x/any.wasm", house_bot("@starter")), ("x/train.py", b"not Python")]));
    assert_eq!(played(&desk, "bot.zip"), played(&desk, "bot.wasm"));
}

#[test]
fn a_zip_that_is_no_bot_is_refused_with_its_cause() {
    let (huge, long) = (vec![0; (32 << 20) + 1], "d/".repeat(126) + "x.py");
    let names: Vec<String> = (0..2001).map(|number| format!("{number}.py")).collect();
    let whole = zipped(&FILES);
    // Its directory claims a size of 1, where the real one is in its 24th byte and the three after it.
    let mut lying = zipped(&[("a.py", &huge)]);
    let directory = lying.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    lying[directory + 24..][..4].copy_from_slice(&1_u32.to_le_bytes());
    let cases = [
        (zipped(&[("../up.py", b"")]), "holds '../up.py', which lies outside its folder"),
        (zipped(&[("a\\..\\..\\up.py", b"")]), "holds 'a/../../up.py', which lies outside its folder"),
        (zipped(&[("/etc/x.py", b"")]), "holds '/etc/x.py', which lies outside its folder"),
        (zipped(&[("C:\\x.py", b"")]), "holds 'C:/x.py', which lies outside its folder"),
        (zipped(&[("a.py", b""), ("a.py/b.py", b"")]), "holds 'a.py/b.py', and something else of the same name"),
        (zipped(&[("a\nb.py", b"")]), "which has a control character in its name"),
        (zipped(&[(&long, b"")]), "a path longer than the limit of 255 bytes"),
        (zipped(&[("a.py", &huge)]), "unpacks to more than the limit of 32 MiB"),
        (
            zipped(&[("a.py", &huge[..20 << 20]), ("b.py", &huge[..20 << 20])]),
            "unpacks to more than the limit of 32 MiB",
        ),
        (lying, "its sizes do not add up"),
        (
            zipped(&Vec::from_iter(names.iter().map(|name| (&name[..], &b""[..])))),
            "has 2001 files, but the limit is 2000",
        ),
        (zipped(&[("a.py", &huge[..(2 << 20) + 1])]), "has 2097153 bytes of Python source, but the limit is 2097152"),
        (zipped(&[("notes.txt", b"")]), "holds no .py file, and no .wasm file at its top"),
        (zipped(&[]), "holds no .py file"),
        (
            zipped(&[("a.wasm", b""), ("b.wasm", b"")]),
            "holds both 'a.wasm' and 'b.wasm'; name the one that plays bot.wasm",
        ),
        (zipped(&[("a.wasm", b"")]), "holds 'a.wasm', which is empty"),
        (whole[..whole.len() / 2].to_vec(), "is a zip that is cut short or damaged"),
    ];
    let desk = Desk::new();
    for (file, cause) in cases {
        desk.write("bot.zip", file);
        let (_, error) = desk.output("run miners bot.zip @idle", 1);
        assert!(error.starts_with("error: bot.zip ") && error.contains(cause), "{error} lacks {cause}");
    }
}

#[cfg(unix)]
#[test]
fn a_folder_that_links_to_itself_is_refused() {
    let desk = Desk::new();
    desk.write("bot/a.py", "");
    std::os::unix::fs::symlink(".", desk.path("bot/a_link_to_the_folder")).unwrap();
    assert!(desk.output("run miners bot @idle", 1).1.contains("limit of 255 bytes"));
}
