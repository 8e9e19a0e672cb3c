use fuelpit_core::text::grouped;
use web_sys::{Event, HtmlInputElement, HtmlSelectElement};

use super::dom::{Node, document};
use super::icons::{self, IconButton};
use super::remote::{Command, Remote};
use super::{link, share_of};
use crate::painters::{Programme, Weight};
use crate::playback::SPEEDS;

/// Markers closer than this share of the timeline would overlap, so only the first is shown.
const MARKER_SPACING: f64 = 0.01;

/// The controls beside the play button.
pub(super) struct Transport {
    slider: Node,
    counter: Node,
    speed: Node,
    notice: Node,
    turns: u32,
}

impl Transport {
    pub(super) fn new(bar: &Node, programme: &Programme, remote: &Remote) -> Self {
        let turns = programme.verdict.turns;
        let add_button = |label, icon, command| IconButton::new(bar, label, icon, command, remote).button;
        add_button("Previous turn", icons::PREVIOUS, Command::Step(-1));
        add_button("Next turn", icons::NEXT, Command::Step(1));

        let track = bar.add("div", "track");
        let slider = track.add("input", "slider").set("type", "range").set("aria-label", "Turn").set("max", turns);
        for (name, command) in [("input", Command::Scrub as fn(u32) -> Command), ("change", Command::Seek)] {
            let input = slider.cast::<HtmlInputElement>().clone();
            remote.on(slider.element(), name, move |_: &Event| Some(command(input.value_as_number() as u32)));
        }
        // Playback must not carry the thumb away from the finger that holds it.
        remote.on(slider.element(), "pointerdown", |_: &Event| Some(Command::Skim(0)));
        add_fault_markers(&track, programme, remote);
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
        add_button("Copy link to this turn", icons::LINK, Command::CopyLink);
        let fullscreen = add_button("Fullscreen", icons::FULLSCREEN, Command::ToggleFullscreen);
        fullscreen.toggle("hidden", !document().fullscreen_enabled());
        Self { slider, counter, speed, notice: bar.add("div", "notice").set("role", "status"), turns }
    }

    pub(super) fn show_turn(&self, turn: u32) {
        self.slider.cast::<HtmlInputElement>().set_value_as_number(turn.into());
        self.slider.var("share", share_of(turn, self.turns));
        self.counter.text(format_args!("{} / {}", grouped(turn.into()), grouped(self.turns.into())));
    }

    pub(super) fn show_speed(&self, speed: usize) {
        self.speed.cast::<HtmlSelectElement>().set_selected_index(speed as i32);
    }

    pub(super) fn copy_link(&self, turn: u32) {
        self.notice.clear();
        let text = match link::copy(&self.notice) {
            true => format!("Copied the link to turn {turn}"),
            false => format!("The link to turn {turn} is in the address bar"),
        };
        // A new element starts the style sheet's fade afresh.
        self.notice.add("span", "toast").text(text);
    }
}

fn add_fault_markers(track: &Node, programme: &Programme, remote: &Remote) {
    let mut free_from = 0.0;
    for (turn, fault) in programme.headlines.iter().filter(|(_, headline)| headline.weight == Weight::Fault) {
        let share = share_of(*turn, programme.verdict.turns);
        if share >= free_from {
            free_from = share + MARKER_SPACING;
            let label = format!("Fault at {turn}: {} {}", programme.name(fault.seat), fault.text);
            let marker = track.add_button("marker").set("title", label).var("share", share);
            remote.on_click(&marker, Command::Seek(*turn));
        }
    }
}
