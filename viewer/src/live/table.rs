//! Joins a game's frames to its painter and its controls, and hides the game's type.

use fuelpit_core::live::{Frame, Pace, Turn};
use fuelpit_core::{Events, ForwardModel, Game, Rng, Seat, Seats, Seed};
use serde::Serialize;

use super::form::Input;
use super::reel::{Reel, Style};
use super::{Controls, Form, Seated};
use crate::canvas::{Pen, Point, Rect};
use crate::painters::{Inspection, Painter};
use crate::playback::Moment;
use crate::shell::Standing;

/// A refusal stays for this long, and then until the next turn.
const NOTICE_SECONDS: f64 = 4.0;

/// Who is at the table, as this page knows it.
pub(crate) struct Company {
    /// By seat.
    pub(super) names: Vec<String>,
    /// A spectator has none.
    pub(super) seat: Option<Seat>,
    /// Whether the game has started and can be reached.
    pub(super) is_open: bool,
}

/// A game in play. Until its first turn has come it shows nothing, and ignores every input.
pub(crate) trait Table {
    /// Returns whether the bytes were a frame.
    fn receive(&mut self, company: &Company, frame: &[u8]) -> bool;
    /// The game's title, and the area to show.
    fn world(&self) -> Option<(&'static str, Rect)>;
    /// Returns whether the picture changed.
    fn advance(&mut self, company: &Company, seconds: f64) -> bool;
    fn paint(&mut self, company: &Company, pen: &Pen, pointer: Option<Point>, pixel: f64) -> Option<Inspection>;
    fn standings(&self, company: &Company) -> Vec<Standing>;
    fn focus(&self, company: &Company) -> Option<Point>;
    fn click(&mut self, company: &Company, point: Point);
    fn input(&mut self, company: &Company, input: Input);
    /// The `act` message to send, once the person has decided.
    fn act(&mut self, company: &Company) -> Option<String>;
    fn report(&mut self, company: &Company) -> Option<Report>;
}

/// What the page says around the board.
#[derive(Serialize)]
pub(crate) struct Report {
    turn: u32,
    hint: &'static str,
    form: Form<'static>,
    /// Why the last thing that the person tried was refused.
    notice: String,
    /// Since the last report. Each follows its seat's name, if it has one.
    news: Vec<(Option<Seat>, String)>,
    due: bool,
    waiting_for: Vec<Seat>,
    at_rest: bool,
}

/// What takes effect when a turn comes on.
#[derive(Default)]
struct Cue {
    number: u32,
    to_move: Vec<Seat>,
    refusals: Vec<String>,
}

pub(crate) fn lay<P: Painter>() -> Box<dyn Table> {
    Box::new(Laid::<P> {
        painter: P::default(),
        briefing: None,
        latest: None,
        reel: None,
        desk: Desk {
            controls: Default::default(),
            cue: Cue::default(),
            has_answered: false,
            notice: String::new(),
            notice_age: 0.0,
            news: Vec::new(),
        },
    })
}

struct Laid<P: Painter> {
    painter: P,
    /// Until the turn that follows it.
    briefing: Option<<P::Game as Game>::Briefing>,
    /// The last turn received, and its position.
    latest: Option<(u32, P::Game)>,
    reel: Option<Reel<P::Game, Cue>>,
    desk: Desk<P>,
}

/// The person's side of the turn on show.
struct Desk<P: Painter> {
    controls: P::Controls,
    cue: Cue,
    has_answered: bool,
    notice: String,
    /// For how many seconds the notice has been on show.
    notice_age: f64,
    news: Vec<(Option<Seat>, String)>,
}

impl<P: Painter> Desk<P> {
    fn notify(&mut self, notice: String) {
        (self.notice, self.notice_age) = (notice, 0.0);
    }

    fn begin(&mut self, company: &Company, Moment { game, events }: &Moment<P::Game>, mut cue: Cue) {
        let headlines = P::headlines(game, events.happened());
        self.news.extend(headlines.into_iter().map(|headline| (Some(headline.seat), headline.text)));
        if let Some(seat) = company.seat {
            let at = Seated { game, seat, is_due: false, names: &company.names };
            self.news.extend(self.controls.observe(&at, events.happened()).into_iter().map(|text| (None, text)));
        }
        if let Some(reason) = cue.refusals.drain(..).next() {
            self.notify(format!("Skipped: {reason}."));
        } else if self.notice_age > NOTICE_SECONDS {
            self.notice.clear();
        }
        (self.cue, self.has_answered) = (cue, false);
    }

    fn seated<'a>(&self, company: &'a Company, reel: Option<&'a Reel<P::Game, Cue>>) -> Option<Seated<'a, P::Game>> {
        let (seat, reel) = company.seat.zip(reel)?;
        let is_due = company.is_open && reel.has_caught_up() && !self.has_answered && self.cue.to_move.contains(&seat);
        Some(Seated { game: reel.game(), seat, is_due, names: &company.names })
    }
}

impl<P: Painter> Laid<P> {
    fn take_turn(&mut self, company: &Company, turn: Turn<P::Game>) -> Option<()> {
        // What a view leaves out is made up, and no painter draws it: the dice to come, and how long the game lasts.
        let rng = &mut Rng::new(Seed(0), "unknown");
        let game = match self.briefing.take() {
            Some(briefing) => P::Game::from_view(&briefing, &turn.view, rng),
            None => {
                let mut game = self.latest.as_ref()?.1.clone();
                game.restore(&turn.view, rng);
                game
            }
        };
        let previous = self.latest.replace((turn.number, game.clone())).map(|(number, _)| number);
        let mut moment = Moment { game, events: Events::recording() };
        turn.events.into_iter().for_each(|event| moment.events.emit(event));
        let cue = Cue { number: turn.number, to_move: turn.to_move, refusals: turn.refusals };
        match &mut self.reel {
            // After a lost connection, the answer to this turn may have been lost too.
            Some(_) if previous == Some(turn.number) => self.desk.has_answered = false,
            Some(reel) => reel.push(moment, cue),
            None => {
                self.desk.begin(company, &moment, cue);
                // In real time, a backlog is a delay between a key and its effect.
                let slack = if matches!(P::Game::PACE, Pace::RealTime { .. }) { 3.0 } else { 10.0 };
                self.reel = Some(Reel::new(moment, Style { memory: P::MEMORY, fades: P::Controls::FADES, slack }));
            }
        }
        Some(())
    }
}

impl<P: Painter> Table for Laid<P> {
    fn receive(&mut self, company: &Company, frame: &[u8]) -> bool {
        match Frame::<P::Game>::from_bytes(frame) {
            Some(Frame::Briefing(briefing)) => {
                self.briefing = Some(briefing);
                true
            }
            Some(Frame::Turn(turn)) => self.take_turn(company, turn).is_some(),
            None => false,
        }
    }

    fn world(&self) -> Option<(&'static str, Rect)> {
        Some((P::Game::TITLE, P::world(self.reel.as_ref()?.game())))
    }

    fn advance(&mut self, company: &Company, seconds: f64) -> bool {
        let Self { reel: Some(reel), desk, .. } = self else { return false };
        desk.notice_age += seconds;
        let pace = match P::Game::PACE {
            Pace::RealTime { ticks_per_second } => ticks_per_second.into(),
            Pace::Turns { .. } => desk.controls.turns_per_second().unwrap_or(P::turns_per_second(company.names.len())),
        };
        reel.advance(seconds * pace, |moment, cue| desk.begin(company, moment, cue))
    }

    fn paint(&mut self, company: &Company, pen: &Pen, pointer: Option<Point>, pixel: f64) -> Option<Inspection> {
        let scene = self.reel.as_ref()?.scene(pointer);
        self.painter.paint(pen, &scene);
        if let Some(at) = self.desk.seated(company, self.reel.as_ref()) {
            self.desk.controls.mark(pen, &scene, &at, pixel);
        }
        P::inspect(&scene)
    }

    fn standings(&self, company: &Company) -> Vec<Standing> {
        let Some(game) = self.reel.as_ref().map(Reel::game) else { return Vec::new() };
        let badge = |seat| if company.seat == Some(seat) { "You" } else { "" };
        let standing = |seat| Standing { score: game.score(seat), status: P::status(game, seat), badge: badge(seat) };
        Seats::all(company.names.len()).iter().map(standing).collect()
    }

    fn focus(&self, company: &Company) -> Option<Point> {
        self.desk.controls.focus(&self.desk.seated(company, self.reel.as_ref())?)
    }

    fn click(&mut self, company: &Company, point: Point) {
        if let Some(at) = self.desk.seated(company, self.reel.as_ref()) {
            let refusal = self.desk.controls.click(&at, point).err();
            self.desk.notify(refusal.unwrap_or_default());
        }
    }

    fn input(&mut self, company: &Company, input: Input) {
        let mut form = Form::given(input);
        if let Some(at) = self.desk.seated(company, self.reel.as_ref()) {
            self.desk.controls.form(&mut form, &at);
        }
        self.desk.notify(form.refusal.unwrap_or_default());
    }

    fn act(&mut self, company: &Company) -> Option<String> {
        let at = self.desk.seated(company, self.reel.as_ref()).filter(|at| at.is_due)?;
        let action = self.desk.controls.decide(&at).map_err(|reason| self.desk.notify(reason)).ok()??;
        self.desk.has_answered = true;
        let action = serde_json::to_string(&action).ok()?;
        Some(format!(r#"{{"type":"act","turn":{},"action":{action}}}"#, self.desk.cue.number))
    }

    fn report(&mut self, company: &Company) -> Option<Report> {
        let Self { reel: Some(reel), desk, .. } = self else { return None };
        let (at, mut form) = (desk.seated(company, Some(reel)), Form::default());
        if let Some(at) = &at {
            desk.controls.form(&mut form, at);
        }
        Some(Report {
            turn: desk.cue.number,
            hint: P::Controls::HINT,
            form,
            notice: desk.notice.clone(),
            news: std::mem::take(&mut desk.news),
            due: at.is_some_and(|at| at.is_due),
            waiting_for: desk.cue.to_move.clone(),
            at_rest: reel.is_at_rest(),
        })
    }
}
