use fuelpit_core::text::grouped;
use web_sys::{Event, HtmlInputElement, HtmlSelectElement};

use super::dom::{Node, document, window};
use super::icons::{self, IconButton};
use super::markers::Markers;
use super::notice::Notice;
use super::remote::{Command, Remote};
use super::{clip, share_of};
use crate::painters::Programme;
use crate::playback::SPEEDS;

/// The controls beside the play button.
pub(super) struct Transport {
    slider: Node,
    counter: Node,
    speed: Node,
    markers: Markers,
    clip_button: Node,
    notice: Notice,
    turns: u32,
}

impl Transport {
    pub(super) fn new(bar: &Node, programme: &Programme, has_link: bool, remote: &Remote) -> Self {
        let turns = programme.last_turn();
        let add_button = |label, icon, command| IconButton::new(bar, label, icon, command, remote).button;
        add_button("Previous turn", icons::PREVIOUS, Command::Step(-1));
        add_button("Next turn", icons::NEXT, Command::Step(1));

        let track = bar.add("div", "track");
        let slider = track.add("input", "slider").set("type", "range").set("aria-label", "Turn").set("max", turns);
        slider.var("checked", 0);
        for (name, command) in [("input", Command::Scrub as fn(u32) -> Command), ("change", Command::Seek)] {
            let input = slider.cast::<HtmlInputElement>().clone();
            remote.on(slider.element(), name, move |_: &Event| Some(command(input.value_as_number() as u32)));
        }
        // Playback must not carry the thumb away from the finger that holds it.
        remote.on(slider.element(), "pointerdown", |_: &Event| Some(Command::Skim(0)));
        let markers = Markers::new(&track, remote);
        let counter = bar.add("span", "counter").var("digits", grouped(turns.into()).len());

        let speed = bar.add("select", "speed").set("aria-label", "Speed");
        for factor in SPEEDS {
            let option = speed.add("option", "option").set("value", factor).text(format_args!("{factor}×"));
            option.toggle("selected", factor == 1.0);
        }
        let select = speed.cast::<HtmlSelectElement>().clone();
        remote.on(speed.element(), "change", move |_: &Event| {
            select.selected_index().try_into().ok().map(Command::SetSpeed)
        });

        add_button("Zoom", icons::ZOOM, Command::Zoom);
        add_button("Copy link to this turn", icons::LINK, Command::CopyLink).toggle("hidden", !has_link);
        let clip_button = add_button("Save a clip", icons::CLIP, Command::Clip(clip::Request::ToggleForm));
        clip_button.toggle("hidden", !clip::is_possible());
        let fullscreen = add_button("Fullscreen", icons::FULLSCREEN, Command::ToggleFullscreen);
        fullscreen.toggle("hidden", !document().fullscreen_enabled());
        Self { slider, counter, speed, markers, clip_button, notice: Notice::new(bar), turns }
    }

    pub(super) fn clip_button(&self) -> &Node {
        &self.clip_button
    }

    pub(super) fn show_check(&mut self, programme: &Programme) {
        self.turns = programme.last_turn();
        self.slider.set("max", self.turns).var("checked", share_of(programme.checked, self.turns));
        if programme.verdict.is_some() {
            self.markers.fill(programme);
        }
    }

    pub(super) fn show_turn(&mut self, turn: u32) {
        self.markers.show_turn(turn);
        self.slider.cast::<HtmlInputElement>().set_value_as_number(turn.into());
        self.slider.var("share", share_of(turn, self.turns));
        self.counter.text(format_args!("{} / {}", grouped(turn.into()), grouped(self.turns.into())));
    }

    pub(super) fn show_speed(&self, speed: usize) {
        self.speed.cast::<HtmlSelectElement>().set_selected_index(speed as i32);
    }

    pub(super) fn copy_link(&self, turn: u32) {
        self.notice.say(&match window().location().href().is_ok_and(|address| self.notice.copy(&address)) {
            true => format!("Copied the link to turn {turn}"),
            false => format!("The link to turn {turn} is in the address bar"),
        });
    }
}
