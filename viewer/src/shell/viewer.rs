use web_sys::js_sys::Date;

use super::desk::Desk;
use super::dom::{Node, document, window};
use super::icons::PlayButton;
use super::remote::{Command, Remote};
use super::scoreboard::Scoreboard;
use super::stage::Stage;
use super::{Mode, alert, keys, link, markers, sentence};
use crate::painters::{Programme, Show};
use crate::playback::{Playhead, Verdict};

/// While playing, the text on the page is written no more often than this. Nobody reads faster, and in a quick game
/// laying it out would cost more than the board does.
const TEXT_INTERVAL_MS: f64 = 100.0;
/// The first frame waits this long for the turn that it should show. The rest is checked between frames.
const FIRST_CHECK_MS: f64 = 60.0;
const LATER_CHECK_MS: f64 = 30.0;

/// The state of a mounted viewer, and its parts.
pub(super) struct Viewer {
    root: Node,
    /// The part that goes full screen.
    theatre: Node,
    show: Show,
    playhead: Playhead,
    scoreboard: Scoreboard,
    stage: Stage,
    play_button: PlayButton,
    /// A compact viewer has none.
    desk: Option<Desk>,
    /// What the text on the page was last written for: the turn, and whether the match was over.
    written: Option<(u32, bool)>,
    /// The time of the frame in which it was written, if it was playing.
    written_at: Option<f64>,
    awaits_frame: bool,
    /// The time of the last frame, while playing.
    last_frame: Option<f64>,
}

impl Viewer {
    pub(super) fn new(root: &Node, app: &Node, show: Show, mode: Mode, remote: &Remote) -> Option<Self> {
        let programme = &show.programme;
        let (turns, is_compact) = (programme.last_turn(), mode == Mode::Compact);
        let bench = app.add("div", "bench");
        let theatre = bench.add("div", "theatre");
        let scoreboard = Scoreboard::new(&theatre, programme);
        let stage = Stage::new(&theatre, programme, !is_compact, remote)?;
        let controls = theatre.add("div", "controls");
        let play_button = PlayButton::new(&controls, remote);
        let desk = (!is_compact).then(|| Desk::new([app, &bench, &theatre, &controls], &show, mode, remote));

        let mut playhead = Playhead::new(turns, programme.pace.clone(), is_compact);
        match link::linked_turn() {
            Some(turn) if mode == Mode::Page => playhead.seek(turn),
            _ if !prefers_reduced_motion() => playhead.play(),
            // The opening position makes a poor still.
            _ if is_compact => playhead.seek(turns / 2),
            _ => {}
        }
        match mode {
            Mode::Page | Mode::File => keys::listen(&window(), remote, turns),
            // A click on the board then gives it the focus.
            Mode::Pane => keys::listen(app.set("tabindex", -1).element(), remote, turns),
            Mode::Compact => {}
        }
        if mode == Mode::Page {
            link::listen(remote);
        }
        root.set("data-turns", turns).set("data-state", "checking");
        Some(Self {
            root: root.clone(),
            theatre,
            show,
            playhead,
            scoreboard,
            stage,
            play_button,
            desk,
            written: None,
            written_at: None,
            awaits_frame: false,
            last_frame: None,
        })
    }

    pub(super) fn programme(&self) -> &Programme {
        &self.show.programme
    }

    pub(super) fn obey(&mut self, command: Command, remote: &Remote) {
        self.apply(command, remote);
        // The list scrolls after every seek, and a browser reports the first size as a change.
        if command == Command::ScrollEvents || command == Command::Resize && self.stage.fits() {
            return;
        }
        let is_frame = matches!(command, Command::Frame(_));
        let is_moving = self.playhead.is_playing() || self.desk.as_ref().is_some_and(Desk::is_filming);
        let is_unchanged = matches!(command, Command::Check | Command::ReadJournals)
            && self.written.is_some_and(|(at, _)| at == self.playhead.turn());
        // While moving, the next frame shows the change soon enough.
        if is_frame || !(is_moving && self.awaits_frame || is_unchanged) {
            self.draw();
        }
        if !is_frame || !self.playhead.is_playing() || self.last_frame.is_none() {
            self.show_controls();
        }
        match command {
            _ if !self.playhead.is_playing() => self.last_frame = None,
            Command::Frame(time) => self.last_frame = Some(time),
            _ => {}
        }
        if is_moving && !std::mem::replace(&mut self.awaits_frame, true) {
            remote.request_frame();
        }
    }

    fn apply(&mut self, command: Command, remote: &Remote) {
        let playhead = &mut self.playhead;
        match command {
            Command::Start => {
                self.show.check_to(playhead.turn(), &Date::now, Date::now() + FIRST_CHECK_MS);
                remote.send_after_paint(Command::Check);
            }
            Command::Check => self.check(remote),
            Command::ReadJournals => self.read_journals(remote),
            Command::TogglePlay if playhead.is_playing() => playhead.step(0),
            Command::TogglePlay | Command::Play => playhead.play(),
            Command::Seek(turn) | Command::Scrub(turn) => playhead.seek(turn),
            Command::Step(turns) | Command::Skim(turns) => playhead.step(turns),
            Command::Marker { is_forwards } => {
                let next = markers::neighbour(&self.show.programme.headlines, playhead.turn(), is_forwards);
                playhead.seek(next.unwrap_or(playhead.turn()));
            }
            Command::SetSpeed(speed) => playhead.set_speed(speed),
            Command::ChangeSpeed(by) => playhead.set_speed(playhead.speed().saturating_add_signed(by)),
            Command::Hover(at) => self.stage.hover(at),
            Command::Drag(to) => self.stage.drag(to),
            Command::Zoom => self.stage.zoom(),
            Command::ToggleFullscreen => self.toggle_fullscreen(),
            Command::Frame(time) => {
                self.awaits_frame = false;
                playhead.run_for(self.last_frame.map_or(0.0, |last| (time - last) / 1000.0));
            }
            Command::Debug(_) | Command::Debugger(_) => self.written = None,
            Command::Clip(_) | Command::CopyLink | Command::HideResult | Command::ScrollEvents => {}
            Command::Redraw | Command::Resize => {}
        }
        if let Some(desk) = &mut self.desk {
            desk.obey(command, &mut self.playhead, &self.show.programme);
        }
    }

    fn read_journals(&mut self, remote: &Remote) {
        if let Some(desk) = self.desk.as_mut().filter(|_| self.show.has_unread_journals()) {
            let outcome = self.show.read_journals();
            desk.open_debugger(&self.show.programme, outcome, remote);
            self.written = None;
        }
    }

    fn check(&mut self, remote: &Remote) {
        self.read_journals(remote);
        self.show.check(&Date::now, Date::now() + LATER_CHECK_MS);
        let programme = &self.show.programme;
        if let Some(desk) = &mut self.desk {
            desk.show_check(programme);
        }
        let Some(Verdict { hash, mismatch }) = &programme.verdict else { return remote.send_soon(Command::Check) };

        let turns = programme.last_turn();
        self.playhead.settle(turns, programme.pace.clone());
        self.written = None;
        if let Some(error) = mismatch {
            let recorded = programme.replay.header.turns;
            let limit = format!("Only the first {turns} of its {recorded} turns are shown, and not its result.");
            alert(&self.theatre, "The replay failed verification", &format!("{} {limit}", sentence(error)));
        }
        let state = if mismatch.is_some() { "mismatch" } else { "verified" };
        self.root.set("data-turns", turns).set("data-hash", hash).set("data-state", state);
    }

    fn draw(&mut self) {
        let turn = self.playhead.turn().min(self.show.programme.checked);
        let progress = if turn == self.playhead.turn() { self.playhead.progress() } else { 1.0 };
        let (programme, board) = self.show.at(turn);

        // The text comes first, since it may change the room that the board has.
        let is_over = self.playhead.is_at_end() && programme.is_verified();
        let now = self.last_frame.filter(|_| self.playhead.is_playing());
        let is_too_soon = now.zip(self.written_at).is_some_and(|(now, then)| now - then < TEXT_INTERVAL_MS);
        if !is_too_soon && self.written.replace((turn, is_over)) != Some((turn, is_over)) {
            self.written_at = now;
            self.root.set("data-turn", turn);
            self.scoreboard.show(programme, board, is_over);
            if let Some(desk) = &mut self.desk {
                desk.show_turn(programme, board, turn, is_over);
            }
        }

        match self.desk.as_mut().and_then(|desk| desk.film(programme, board, turn, progress)) {
            // Painting twice, at two sizes, would defeat the painter's caches.
            Some(picture) => self.stage.mirror(picture),
            None => {
                let drawings = self.desk.as_ref().and_then(|desk| desk.drawings(programme, turn));
                self.stage.draw(programme, board, progress, drawings);
            }
        }
    }

    fn show_controls(&self) {
        self.root.set("data-playing", self.playhead.is_playing());
        self.play_button.show(self.playhead.is_playing());
    }

    /// Where a browser refuses, as on an iPhone, nothing changes.
    fn toggle_fullscreen(&self) {
        if document().fullscreen_element().is_some() {
            document().exit_fullscreen();
        } else {
            let _ = self.theatre.element().request_fullscreen();
        }
    }
}

fn prefers_reduced_motion() -> bool {
    window().match_media("(prefers-reduced-motion: reduce)").ok().flatten().is_some_and(|query| query.matches())
}
