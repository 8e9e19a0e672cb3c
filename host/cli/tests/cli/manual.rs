//! The ways into the manual. From its front page on, `server::pages` follows every link and anchor as it is served.

use std::collections::BTreeSet;

use super::*;

fn links(page: &str) -> impl Iterator<Item = &str> {
    page.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0).filter(|link| !link.contains("://"))
}

#[test]
fn the_front_page_lists_each_page_once() {
    let mut listed: Vec<&str> = links(doc("README.md")).chain(["README.md"]).collect();
    listed.sort_unstable();
    let files = fuelpit_assets::files_under("docs/").map(|(name, _)| name);
    let pages: BTreeSet<&str> = files.filter(|name| name.ends_with(".md")).collect();
    assert_eq!(listed, Vec::from_iter(pages));
}

#[test]
fn every_link_and_anchor_of_the_readme_leads_somewhere() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let readme = fs::read_to_string(root.join("README.md")).unwrap();
    assert!(links(&readme).any(|link| link == "docs/README.md"));
    for link in links(&readme) {
        let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
        let content = fs::read(root.join(path)).unwrap_or_else(|error| panic!("{link}: {error}"));
        let heading = format!("# {}\n", anchor.replace('-', " "));
        assert!(anchor.is_empty() || String::from_utf8_lossy(&content).to_lowercase().contains(&heading), "{link}");
    }
}
