//! JSON as an outline. A branch is built when it is first unfolded, and stays unfolded from turn to turn.

use fuelpit_core::text::inert;

use super::json_text::{inside, key_and_value, members, spaced};
use crate::shell::dom::{Node, document};

/// In bytes. A value up to this long is shown whole, and a folded one shows this much of its start.
const SHORT: usize = 48;
/// A longer list is cut into runs, each a branch.
const MOST_ROWS: usize = 50;

pub(super) struct JsonTree {
    root: Node,
    branches: Vec<Branch>,
    /// The paths of those that are unfolded, in this turn or when they last existed.
    unfolded: Vec<String>,
}

struct Branch {
    fold: Node,
    title: Node,
    path: String,
    /// Until it is built: its members, and the index of the first.
    waiting: Option<(String, usize)>,
}

impl JsonTree {
    pub(super) fn new(parent: &Node) -> Self {
        Self { root: parent.add("div", "json"), branches: Vec::new(), unfolded: Vec::new() }
    }

    pub(super) fn show(&mut self, documents: &[String]) {
        let active = document().active_element();
        let focused = self.branches.drain(..).find(|branch| Some(branch.title.element()) == active.as_ref());
        self.root.clear();
        for (index, json) in documents.iter().enumerate() {
            let node = self.root.add("div", "document");
            match inside(json).filter(|_| json.len() > SHORT) {
                Some(list) => self.add_members(&node, &index.to_string(), list, 0),
                None => add_value(&node, json),
            }
        }
        // The keys step through turns wherever the focus is, so it must survive them.
        if let Some(Branch { path, .. }) = focused {
            match self.branches.iter().find(|branch| branch.path == path) {
                Some(branch) => branch.title.focus(),
                None => self.root.set("tabindex", -1).focus(),
            }
        }
    }

    /// Catches up with what the user has folded and unfolded.
    pub(super) fn follow_folds(&mut self) {
        for index in 0..self.branches.len() {
            let Branch { fold, path, .. } = &self.branches[index];
            let is_open = fold.element().has_attribute("open");
            self.unfolded.retain(|known| known != path);
            if is_open {
                self.unfolded.push(path.clone());
                self.build(index);
            }
        }
    }

    fn build(&mut self, index: usize) {
        let branch = &mut self.branches[index];
        if let Some((list, first)) = branch.waiting.take() {
            let (node, path) = (branch.fold.add("div", "members"), branch.path.clone());
            self.add_members(&node, &path, &list, first);
        }
    }

    fn add_members(&mut self, parent: &Node, path: &str, list: &str, first: usize) {
        let members = members(list);
        if members.len() > MOST_ROWS {
            let length = MOST_ROWS.pow((members.len() - 1).ilog(MOST_ROWS));
            for (run, start) in members.chunks(length).zip((first..).step_by(length)) {
                let name = format!("{start} to {}", start + run.len() - 1);
                self.add_branch(parent, format!("{path}/{start}+{length}"), &name, "", &run.join(","), start);
            }
            return;
        }
        for (member, index) in members.into_iter().zip(first..) {
            let (key, value) = key_and_value(member);
            let name = key.map_or_else(|| index.to_string(), inert);
            match inside(value).filter(|_| value.len() > SHORT) {
                Some(list) => self.add_branch(parent, format!("{path}/{name}"), &name, &preview(value, list), list, 0),
                None => {
                    let row = parent.add("div", "member");
                    row.add("span", "json-key").text(format_args!("{name}: "));
                    add_value(&row, value);
                }
            }
        }
    }

    fn add_branch(&mut self, parent: &Node, path: String, name: &str, preview: &str, list: &str, first: usize) {
        let fold = parent.add("details", "branch");
        let title = fold.add("summary", "branch-title");
        title.add("span", "json-key").text(format_args!("{name}: "));
        title.add("span", "preview").text(preview);
        let is_open = self.unfolded.contains(&path);
        fold.toggle("open", is_open);
        self.branches.push(Branch { fold, title, path, waiting: Some((list.into(), first)) });
        if is_open {
            self.build(self.branches.len() - 1);
        }
    }
}

fn add_value(parent: &Node, json: &str) {
    parent.add("span", if json.starts_with('"') { "json-text" } else { "json-value" }).text(inert(&spaced(json)));
}

fn preview(value: &str, list: &str) -> String {
    let start = inert(&spaced(&value[..value.floor_char_boundary(SHORT)]));
    if value.starts_with('[') { format!("({}) {start}…", members(list).len()) } else { format!("{start}…") }
}
