use fuelpit_core::Seat;
use fuelpit_core::text::inert;

use super::Request;
use super::json_tree::JsonTree;
use crate::shell::dom::Node;
use crate::shell::remote::{Command, Remote};

/// Each starts with a sentence on what it is.
pub(super) enum Content {
    Json(String, Vec<String>),
    Text(String, String),
}

impl Content {
    pub(super) fn words(sentence: &str) -> Self {
        Self::Text(sentence.into(), String::new())
    }
}

/// A part of the debugger that can be folded away and copied.
pub(super) struct Sheet {
    fold: Node,
    sentence: Node,
    copy: Node,
    plain: Node,
    tree: JsonTree,
    /// The seat and turn that it was filled for.
    filled: Option<(Seat, u32)>,
    /// What Copy copies.
    text: String,
}

impl Sheet {
    pub(super) fn new(parent: &Node, title: &str, index: usize, remote: &Remote) -> Self {
        let fold = parent.add("details", "sheet").set("aria-label", title);
        fold.add("summary", "sheet-title").text(title);
        let row = fold.add("div", "sheet-head");
        let sentence = row.add("p", "caption");
        let copy = row.add_button("link").text("Copy").set("aria-label", format_args!("Copy: {title}"));
        remote.on_click(&copy, Command::Debugger(Request::Copy(index)));
        let plain = fold.add("pre", "sent");
        Self { tree: JsonTree::new(&fold), fold, sentence, copy, plain, filled: None, text: String::new() }
    }

    pub(super) fn unfold(&self) {
        self.fold.toggle("open", true);
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Without a subject it is hidden. Content is asked for only when it is new, and on show.
    pub(super) fn show(&mut self, subject: Option<(Seat, u32)>, content: &dyn Fn() -> Content) {
        self.fold.toggle("hidden", subject.is_none());
        if subject.is_none() || !self.fold.element().has_attribute("open") {
            return;
        }
        self.tree.follow_folds();
        if std::mem::replace(&mut self.filled, subject) == subject {
            return;
        }
        let (sentence, plain, documents) = match content() {
            Content::Json(sentence, documents) => (sentence, String::new(), documents),
            Content::Text(sentence, text) => (sentence, text, Vec::new()),
        };
        self.sentence.text(sentence);
        self.plain.text(inert(&plain));
        self.copy.toggle("hidden", plain.is_empty() && documents.is_empty());
        self.tree.show(&documents);
        self.text = if documents.is_empty() { plain } else { documents.join("\n") };
    }
}
