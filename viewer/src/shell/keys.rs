//! The keyboard. It works unless the focused element has its own use for the key.

use wasm_bindgen::JsCast;
use web_sys::{EventTarget, HtmlElement, KeyboardEvent};

use super::dom::Node;
use super::remote::{Command, Remote};

const HELP: [(&str, &str); 8] = [
    ("Space", "play or pause"),
    ("← →", "step"),
    ("Shift ← →", "jump"),
    ("Home End", "start, end"),
    ("P N", "previous, next marker"),
    ("+ −", "speed"),
    ("Z", "zoom"),
    ("F", "fullscreen"),
];

#[derive(Clone, Copy)]
enum Focus {
    Page,
    /// A button or a link, which Space activates.
    Control,
    Field,
}

pub(super) fn listen(target: &EventTarget, remote: &Remote, turns: u32) {
    let meaning = move |event: &KeyboardEvent| {
        let is_taken = event.ctrl_key() || event.meta_key() || event.alt_key() || event.default_prevented();
        command(&event.key(), event.shift_key(), focus(event), turns).filter(|_| !is_taken)
    };
    remote.on(target, "keydown", move |event: &KeyboardEvent| {
        let command = meaning(event)?;
        event.prevent_default();
        match command {
            _ if !event.repeat() => Some(command),
            Command::Step(turns) => Some(Command::Skim(turns)),
            _ => None,
        }
    });
    // Skimming has left the URL behind.
    remote.on(target, "keyup", move |event: &KeyboardEvent| {
        matches!(meaning(event)?, Command::Step(_)).then_some(Command::Step(0))
    });
}

pub(super) fn add_help(parent: &Node) {
    let help = parent.add("ul", "help").set("aria-label", "Keys");
    for (keys, action) in HELP {
        let item = help.add("li", "key");
        keys.split(' ').for_each(|key| _ = item.add("kbd", "cap").text(key));
        item.add("span", "label").text(action);
    }
}

fn focus(event: &KeyboardEvent) -> Focus {
    let Some(target) = event.target().and_then(|target| target.dyn_into::<HtmlElement>().ok()) else {
        return Focus::Page;
    };
    let is = |selector| target.matches(selector).unwrap_or(false);
    // The viewer's own slider gives these keys the same meaning, so it need not keep them.
    if target.is_content_editable() || is("input:not(.viewer-slider), select, textarea") {
        Focus::Field
    } else if is("a, button, summary") {
        Focus::Control
    } else {
        Focus::Page
    }
}

fn command(key: &str, shift: bool, focus: Focus, turns: u32) -> Option<Command> {
    // Ten turns would be no jump at all in a match of thousands.
    let step = if shift { (turns / 100).max(10) as i32 } else { 1 };
    Some(match (key, focus) {
        (_, Focus::Field) => return None,
        (" ", Focus::Page) => Command::TogglePlay,
        ("ArrowLeft", _) => Command::Step(-step),
        ("ArrowRight", _) => Command::Step(step),
        ("Home", _) => Command::Seek(0),
        ("End", _) => Command::Seek(turns),
        ("+" | "=", _) => Command::ChangeSpeed(1),
        ("-" | "_", _) => Command::ChangeSpeed(-1),
        ("p" | "P", _) => Command::Marker { is_forwards: false },
        ("n" | "N", _) => Command::Marker { is_forwards: true },
        ("z" | "Z", _) => Command::Zoom,
        ("f" | "F", _) => Command::ToggleFullscreen,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_keep_every_key_and_buttons_keep_space() {
        assert_eq!(command("f", false, Focus::Field, 500), None);
        assert_eq!(command(" ", false, Focus::Control, 500), None);
        assert_eq!(command("ArrowLeft", false, Focus::Control, 500), Some(Command::Step(-1)));
        assert_eq!(command(" ", false, Focus::Page, 500), Some(Command::TogglePlay));
    }

    #[test]
    fn a_jump_grows_with_the_match() {
        assert_eq!(command("ArrowRight", true, Focus::Page, 500), Some(Command::Step(10)));
        assert_eq!(command("ArrowRight", true, Focus::Page, 20_000), Some(Command::Step(200)));
    }
}
