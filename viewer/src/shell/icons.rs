//! Buttons that show a picture. Each picture is an SVG path in a square of 24.

use super::dom::Node;
use super::remote::{Command, Remote};

const PLAY: &str = "M8 5.5v13l10.5-6.5z";
const PAUSE: &str = "M7 6h2.5v12H7zM14.5 6H17v12h-2.5z";
pub(super) const PREVIOUS: &str = "M7 6v12M18 6.5v11L10.5 12z";
pub(super) const NEXT: &str = "M17 6v12M6 6.5v11l7.5-5.5z";
pub(super) const CLOSE: &str = "M7 7l10 10M17 7L7 17";
pub(super) const ZOOM: &str = "M4.5 10.5a6 6 0 1 0 12 0a6 6 0 1 0-12 0M15 15l5 5M8 10.5h5M10.5 8v5";
pub(super) const LINK: &str =
    "M9.5 14.5l5-5M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11";
pub(super) const CLIP: &str = "M3.5 7h12v10h-12zM15.5 11l5-3v8l-5-3";
pub(super) const FULLSCREEN: &str = "M4.5 9V4.5H9M15 4.5h4.5V9M19.5 15v4.5H15M9 19.5H4.5V15";

pub(super) struct IconButton {
    pub(super) button: Node,
    path: Node,
}

impl IconButton {
    pub(super) fn new(parent: &Node, label: &str, icon: &str, command: Command, remote: &Remote) -> Self {
        let button = parent.add_button("button");
        let path =
            button.add_svg("svg", "icon").set("viewBox", "0 0 24 24").set("aria-hidden", true).add_svg("path", "glyph");
        remote.on_click(&button, command);
        let button = Self { button, path };
        button.show(label, icon);
        button
    }

    fn show(&self, label: &str, icon: &str) {
        self.button.set("aria-label", label).set("title", label);
        self.path.set("d", icon);
    }
}

pub(super) struct PlayButton(IconButton);

impl PlayButton {
    pub(super) fn new(parent: &Node, remote: &Remote) -> Self {
        let icon = IconButton::new(parent, "Play", PLAY, Command::TogglePlay, remote);
        icon.button.flag("viewer-play", true);
        Self(icon)
    }

    pub(super) fn show(&self, is_playing: bool) {
        let (label, icon) = if is_playing { ("Pause", PAUSE) } else { ("Play", PLAY) };
        self.0.show(label, icon);
    }
}
