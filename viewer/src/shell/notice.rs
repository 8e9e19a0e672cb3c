use wasm_bindgen::JsCast;
use web_sys::{HtmlDocument, HtmlTextAreaElement};

use super::dom::{Node, document};

/// A few words that say what a button did, and then fade.
pub(super) struct Notice(Node);

impl Notice {
    pub(super) fn new(parent: &Node) -> Self {
        Self(parent.add("div", "notice").set("role", "status"))
    }

    pub(super) fn say(&self, text: &str) {
        self.0.clear();
        // A new element starts the style sheet's fade afresh.
        self.0.add("span", "toast").text(text);
    }

    /// Whether the text reached the clipboard. It passes through a field that exists for a moment, because
    /// `navigator.clipboard` does not exist over plain HTTP, which is how a classroom's server is reached.
    pub(super) fn copy(&self, text: &str) -> bool {
        let focused = document().active_element();
        let field = self.0.add("textarea", "clipboard").set("readonly", "").text(text);
        field.focus();
        field.cast::<HtmlTextAreaElement>().select();
        let copied = document().unchecked_ref::<HtmlDocument>().exec_command("copy");
        field.element().remove();
        if let Some(focused) = focused {
            Node::of(&focused).focus();
        }
        copied.unwrap_or(false)
    }
}
