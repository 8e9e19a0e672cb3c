use super::desk::Desk;
use super::dom::{Node, document, window};
use super::icons::PlayButton;
use super::remote::{Command, Remote};
use super::scoreboard::Scoreboard;
use super::stage::Stage;
use super::{keys, link};
use crate::painters::Show;
use crate::playback::Playhead;

/// While playing, the text on the page is written no more often than this. Nobody reads faster, and in a quick game
/// laying it out would cost more than the board does.
const TEXT_INTERVAL_MS: f64 = 100.0;

/// The state of a mounted viewer, and its parts.
pub(super) struct Viewer {
    root: Node,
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
    pub(super) fn new(
        root: &Node,
        app: &Node,
        theatre: &Node,
        show: Show,
        compact: bool,
        remote: &Remote,
    ) -> Option<Self> {
        let programme = &show.programme;
        let turns = programme.verdict.turns;
        let scoreboard = Scoreboard::new(theatre, programme);
        let stage = Stage::new(theatre, programme, !compact, remote)?;
        let controls = theatre.add("div", "controls");
        let play_button = PlayButton::new(&controls, remote);
        let desk = (!compact).then(|| Desk::new(app, theatre, &controls, programme, remote));

        let mut playhead = Playhead::new(turns, programme.pace.clone(), compact);
        match link::linked_turn() {
            Some(turn) if !compact => playhead.seek(turn),
            _ if !prefers_reduced_motion() => playhead.play(),
            // The opening position makes a poor still.
            _ if compact => playhead.seek(turns / 2),
            _ => {}
        }
        if !compact {
            keys::listen(remote, turns);
            link::listen(remote);
        }
        Some(Self {
            root: root.clone(),
            theatre: theatre.clone(),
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

    pub(super) fn is_replaced(&self) -> bool {
        !self.root.element().contains(Some(self.theatre.element()))
    }

    pub(super) fn obey(&mut self, command: Command, remote: &Remote) {
        self.apply(command);
        let is_frame = matches!(command, Command::Frame(_));
        // While playing, the next frame shows the change soon enough.
        if is_frame || !self.playhead.is_playing() || !self.awaits_frame {
            self.draw();
        }
        if !is_frame || !self.playhead.is_playing() {
            self.show_controls();
        }
        if !self.playhead.is_playing() {
            self.last_frame = None;
        } else if !std::mem::replace(&mut self.awaits_frame, true) {
            remote.request_frame();
        }
    }

    fn apply(&mut self, command: Command) {
        let playhead = &mut self.playhead;
        match command {
            Command::TogglePlay if playhead.is_playing() => playhead.step(0),
            Command::TogglePlay => playhead.play(),
            Command::Seek(turn) | Command::Scrub(turn) => playhead.seek(turn),
            Command::Step(turns) | Command::Skim(turns) => playhead.step(turns),
            Command::SetSpeed(speed) => playhead.set_speed(speed),
            Command::ChangeSpeed(by) => playhead.set_speed(playhead.speed().saturating_add_signed(by)),
            Command::Hover(at) => self.stage.hover(at),
            Command::Drag(to) => self.stage.drag(to),
            Command::Zoom => self.stage.zoom(),
            Command::ToggleFullscreen => self.toggle_fullscreen(),
            Command::Frame(time) => {
                self.awaits_frame = false;
                playhead.run_for(self.last_frame.replace(time).map_or(0.0, |last| (time - last) / 1000.0));
            }
            Command::ShowLog(_) => self.written = None,
            Command::PreviousLog | Command::NextLog | Command::CopyLink | Command::HideResult | Command::Redraw => {}
        }
        if let Some(desk) = &mut self.desk {
            desk.obey(command, &mut self.playhead, &self.show.programme);
        }
    }

    fn draw(&mut self) {
        let turn = self.playhead.turn();
        let (programme, board) = self.show.at(turn);
        let drawings = self.desk.as_ref().and_then(|desk| desk.drawings(programme, turn));
        self.stage.draw(programme, board, self.playhead.progress(), drawings);

        let is_over = self.playhead.is_at_end() && programme.verdict.mismatch.is_none();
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
