use fuelpit_core::Seat;
use fuelpit_core::replay::Replay;
use fuelpit_core::text::abbreviated;

use super::banner::Banner;
use super::chart::{Chart, Scale};
use super::dom::Node;
use super::drawings::Drawings;
use super::event_list::EventList;
use super::log::Log;
use super::remote::{Command, Remote};
use super::transport::Transport;
use super::{keys, link, signed};
use crate::canvas::{Point, Rect, Surface, Viewport};
use crate::painters::{Board, Programme};
use crate::playback::{Playhead, compute_fuel, compute_fuel_in};

const FUEL_HINT: &str = "What each bot's code used, on a logarithmic scale. \
    ≈ marks a mean over a few turns; the first such mean includes start-up.";

/// Everything that a full viewer has and a compact one lacks.
pub(super) struct Desk {
    transport: Transport,
    banner: Banner,
    scores: Chart,
    fuel: Chart,
    events: EventList,
    /// Only for a replay that holds a journal.
    log: Option<Log>,
}

impl Desk {
    pub(super) fn new(app: &Node, theatre: &Node, controls: &Node, programme: &Programme, remote: &Remote) -> Self {
        let transport = Transport::new(controls, programme, remote);
        let banner = Banner::new(theatre, programme, remote);
        add_legend(theatre, programme);

        let panels = app.add("div", "panels");
        let log = Log::new(&panels, programme, remote);
        let turns = programme.verdict.turns;
        let charts = panels.add("div", "charts");
        let scores = Chart::new(
            &charts.add_panel("chart", programme.score_title),
            &programme.scores,
            Scale::Linear,
            turns,
            remote,
        );
        let series: Vec<_> = programme.seats().map(|seat| compute_fuel(&programme.replay, seat, turns)).collect();
        let panel = charts.add_panel("chart", "Compute fuel per turn").set("title", FUEL_HINT);
        let fuel = Chart::new(&panel, &series, Scale::Log, turns, remote);
        let events = EventList::new(&panels, remote);
        keys::add_help(app);
        Self { transport, banner, scores, fuel, events, log }
    }

    /// Follows up on a command that the playhead has already obeyed.
    pub(super) fn obey(&mut self, command: Command, playhead: &mut Playhead, programme: &Programme) {
        match (command, &mut self.log) {
            (Command::TogglePlay | Command::Seek(_) | Command::Step(_), _) => link::follow(playhead),
            (Command::SetSpeed(_) | Command::ChangeSpeed(_), _) => self.transport.show_speed(playhead.speed()),
            (Command::CopyLink, _) => {
                playhead.step(0);
                link::follow(playhead);
                self.transport.copy_link(playhead.turn());
            }
            (Command::HideResult, _) => self.banner.show(false),
            (Command::ShowLog(seat), Some(log)) => log.choose(seat),
            (Command::PreviousLog | Command::NextLog, Some(log)) => {
                let (previous, next) = log.neighbours(programme, playhead.turn());
                if let Some(turn) = if command == Command::NextLog { next } else { previous } {
                    playhead.seek(turn);
                    link::follow(playhead);
                }
            }
            _ => {}
        }
    }

    pub(super) fn drawings<'a>(&self, programme: &'a Programme, turn: u32) -> Option<Drawings<'a>> {
        self.log.as_ref()?.drawings(programme, turn)
    }

    pub(super) fn show_turn(&mut self, programme: &Programme, board: &dyn Board, turn: u32, is_over: bool) {
        self.events.show(programme, turn);
        self.transport.show_turn(turn);
        self.banner.show(is_over);
        self.scores.show(turn, |seat| signed(board.score(seat)));
        self.fuel.show(turn, |seat| fuel_reading(&programme.replay, seat, turn));
        if let Some(log) = &self.log {
            log.show(programme, turn);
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
