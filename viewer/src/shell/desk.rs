use fuelpit_core::Seat;
use fuelpit_core::replay::{Replay, ReplayError};
use fuelpit_core::text::abbreviated;

use super::banner::Banner;
use super::chart::{Chart, Line, Scale};
use super::clip::Clipper;
use super::debugger::Debugger;
use super::dom::Node;
use super::drawings::Drawings;
use super::event_list::EventList;
use super::remote::{Command, Remote};
use super::transport::Transport;
use super::{Mode, alert, keys, link, sentence, signed};
use crate::canvas::{Point, Rect, Surface, Viewport};
use crate::painters::{Board, Programme, Show};
use crate::playback::{Playhead, Series, compute_fuel, compute_fuel_in};

const FUEL_HINT: &str = "What each bot's code used, on a logarithmic scale. \
    ≈ marks a mean over a few turns; the first such mean includes start-up.";

/// Everything that a full viewer has and a compact one lacks.
pub(super) struct Desk {
    owns_url: bool,
    transport: Transport,
    clipper: Clipper,
    banner: Banner,
    scores: Chart,
    fuel: Chart,
    events: EventList,
    /// The debugger's panel, while it waits for the journals. The board then need not make room later.
    vacant: Option<Node>,
    /// Only for a replay that holds a journal.
    debugger: Option<Debugger>,
}

impl Desk {
    /// Each of the four nodes holds the next.
    pub(super) fn new(nodes: [&Node; 4], show: &Show, mode: Mode, remote: &Remote) -> Self {
        let [app, bench, theatre, controls] = nodes;
        let (programme, owns_url) = (&show.programme, mode == Mode::Page);
        let transport = Transport::new(controls, programme, owns_url, remote);
        let clipper = Clipper::new(theatre, transport.clip_button(), remote);
        let banner = Banner::new(theatre, programme, remote);
        add_legend(theatre, programme);
        let vacant = show.has_unread_journals().then(|| Debugger::add_panel(bench));

        let panels = app.add("div", "panels");
        let charts = panels.add("div", "charts");
        let scores = Chart::new(&charts.add_panel("chart", programme.score_title), remote);
        let fuel = Chart::new(&charts.add_panel("chart", "Compute fuel per turn").set("title", FUEL_HINT), remote);
        let events = EventList::new(&panels, remote);
        keys::add_help(app);
        Self { owns_url, transport, clipper, banner, scores, fuel, events, vacant, debugger: None }
    }

    /// Once the journals have been read, with that outcome.
    pub(super) fn open_debugger(&mut self, programme: &Programme, outcome: Result<(), ReplayError>, remote: &Remote) {
        let Some(panel) = self.vacant.take() else { return };
        match outcome {
            Ok(()) => self.debugger = Debugger::new(&panel, programme, remote),
            Err(error) => alert(&panel, "The bots' logs cannot be shown", &sentence(&error)),
        }
    }

    /// What sums up the whole match waits until all of it has been checked.
    pub(super) fn show_check(&mut self, programme: &Programme) {
        self.transport.show_check(programme);
        if programme.verdict.is_none() {
            return;
        }
        let turns = programme.last_turn();
        let lines = |series: &dyn Fn(Seat) -> Series| -> Vec<_> {
            programme.seats().map(|seat| (Line::Seat(seat), series(seat))).collect()
        };
        self.scores.plot(&lines(&|seat| programme.scores[seat.index()].clone()), Scale::Linear, turns);
        self.fuel.plot(&lines(&|seat| compute_fuel(&programme.replay, seat, turns)), Scale::Log, turns);
        if let Some(debugger) = &mut self.debugger {
            debugger.survey(programme);
        }
    }

    /// Follows up on a command that the playhead has already obeyed.
    pub(super) fn obey(&mut self, command: Command, playhead: &mut Playhead, programme: &Programme) {
        self.clipper.obey(command, playhead, programme);
        let mut has_moved = false;
        match (command, &mut self.debugger) {
            (Command::TogglePlay | Command::Play | Command::Seek(_) | Command::Step(_) | Command::Marker { .. }, _) => {
                has_moved = true;
            }
            (Command::SetSpeed(_) | Command::ChangeSpeed(_), _) => self.transport.show_speed(playhead.speed()),
            (Command::CopyLink, _) => {
                playhead.step(0);
                link::follow(playhead);
                self.transport.copy_link(playhead.turn());
            }
            (Command::ScrollEvents, _) => self.events.follow_scroll(programme),
            (Command::HideResult, _) => self.banner.show(false),
            (Command::Debug(seat), Some(debugger)) => debugger.choose(seat, programme),
            (Command::Debugger(request), Some(debugger)) => {
                if let Some(turn) = debugger.obey(request, playhead.turn()) {
                    playhead.seek(turn);
                    has_moved = true;
                }
            }
            _ => {}
        }
        if has_moved && self.owns_url {
            link::follow(playhead);
        }
    }

    pub(super) fn drawings<'a>(&self, programme: &'a Programme, turn: u32) -> Option<Drawings<'a>> {
        self.debugger.as_ref()?.drawings(programme, turn)
    }

    pub(super) fn is_filming(&self) -> bool {
        self.clipper.is_filming()
    }

    /// Adds a frame to the clip, if one is being made, and returns its picture of the board.
    pub(super) fn film(
        &mut self,
        programme: &Programme,
        board: &mut dyn Board,
        turn: u32,
        progress: f64,
    ) -> Option<&Surface> {
        self.clipper.film(programme, board, turn, progress)
    }

    pub(super) fn show_turn(&mut self, programme: &Programme, board: &dyn Board, turn: u32, is_over: bool) {
        self.transport.show_turn(turn);
        self.banner.show(is_over);
        self.scores.show(turn, &|seat| signed(board.score(Seat(seat))));
        self.fuel.show(turn, &|seat| fuel_reading(&programme.replay, Seat(seat), turn));
        if let Some(debugger) = &mut self.debugger {
            debugger.show(programme, board, turn);
        }
        // Last, because it measures the page.
        if programme.verdict.is_some() {
            self.events.show(programme, turn);
        }
    }
}

/// Without a journal, only the mean over a few turns is known.
fn fuel_reading(replay: &Replay, seat: Seat, turn: u32) -> String {
    let about = if replay.journals[seat.index()].is_some() { "" } else { "≈ " };
    compute_fuel_in(replay, seat, turn).map_or("–".into(), |fuel| format!("{about}{}", abbreviated(fuel)))
}

fn add_legend(parent: &Node, programme: &Programme) {
    let legend = parent.add("ul", "legend").set("aria-label", "Legend");
    let viewport = Viewport { area: Rect::square(Point::ZERO, 1.0), scale: 24.0 };
    for key in programme.legend {
        let item = legend.add("li", "key");
        if let Some(symbol) = Surface::painted(viewport, key.paint) {
            item.adopt(symbol.canvas(), "symbol").set("aria-hidden", true);
        }
        item.add("span", "label").text(key.label);
    }
}
