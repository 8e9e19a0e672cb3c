//! One picture of a clip: the names and scores, and the board below them.

use fuelpit_core::Seat;
use fuelpit_core::text::grouped;
use web_sys::HtmlCanvasElement;

use crate::canvas::{Color, Pen, Point, Rect, Surface, Viewport, point};
use crate::painters::{Board, Programme};
use crate::shell::camera::Camera;
use crate::shell::signed;

const SIZE: Point = point(1280.0, 720.0);
const HEADER: f64 = 56.0;
const COUNTER_WIDTH: f64 = 160.0;
/// Of more seats than this, only the leaders are named.
const MOST_NAMES: usize = 4;
/// The characters that fit across the header, for all names together.
const NAME_ROOM: usize = 44;

pub(super) struct Frame {
    whole: Surface,
    board: Surface,
}

impl Frame {
    pub(super) fn new(world: Rect) -> Option<Self> {
        let mut camera = Camera::new(world);
        camera.resize(point(SIZE.x, SIZE.y - HEADER));
        let whole = Surface::new(Viewport { area: Rect { origin: Point::ZERO, size: SIZE }, scale: 1.0 })?;
        Some(Self { whole, board: Surface::new(camera.viewport(1.0))? })
    }

    pub(super) fn canvas(&self) -> &HtmlCanvasElement {
        self.whole.canvas()
    }

    /// Returns the board's part of it.
    pub(super) fn paint(&mut self, programme: &Programme, board: &mut dyn Board, turn: u32, progress: f64) -> &Surface {
        self.board.look_at(self.board.viewport());
        board.paint(&self.board.pen(), progress, None);

        let pen = self.whole.pen();
        pen.rect(self.whole.viewport().area).fill(Color::NIGHT);
        pen.stretch(&self.board, Rect { origin: point(0.0, HEADER), size: point(SIZE.x, SIZE.y - HEADER) });
        paint_scores(&pen, programme, board);
        let counter = format!("Turn {}", grouped(turn.into()));
        pen.text(&counter, point(SIZE.x - COUNTER_WIDTH / 2.0, HEADER / 2.0), 20.0, Color::WHITE.alpha(0.7));
        &self.board
    }
}

fn paint_scores(pen: &Pen, programme: &Programme, board: &dyn Board) {
    let mut seats: Vec<Seat> = programme.seats().collect();
    while let Some(last) = (0..seats.len()).rev().min_by_key(|&index| board.score(seats[index]))
        && seats.len() > MOST_NAMES
    {
        seats.remove(last);
    }
    let width = (SIZE.x - COUNTER_WIDTH) / seats.len() as f64;
    for (column, &seat) in (0..).zip(&seats) {
        let name = programme.name(seat);
        let shown: String = name.chars().take(NAME_ROOM / seats.len()).collect();
        let ellipsis = if shown.len() < name.len() { "…" } else { "" };
        let text = format!("{shown}{ellipsis}  {}", signed(board.score(seat)));
        pen.text(&text, point((f64::from(column) + 0.5) * width, HEADER / 2.0), 24.0, Color::of(seat));
    }
}
