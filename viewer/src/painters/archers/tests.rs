use std::collections::HashSet;

use fuelpit_archers::{
    Action, ArcherState, ArrowType, Cause, ChestType, Color as Dye, Costume, Death, Family, ItemType, Kind, Level,
    Listed, Look, Mode, ModeChoice, Phase, Placement, Settings, State, Theme, Variant, Vec2,
};
use fuelpit_core::settings::Source;
use fuelpit_core::{Events, Game, Seed};

use super::figures::Pose;
use super::*;
use crate::canvas::noise::Dice;
use crate::playback::Moment;

/// A match in progress, with what a scene remembers of it.
struct Screening(Vec<Moment<Archers>>);

impl Screening {
    fn new(settings: &Settings, seats: usize) -> Self {
        Self(vec![Moment { game: Archers::new(settings, seats, Seed(1)).unwrap(), events: Events::recording() }])
    }

    /// On quest level 2, which has a floor at y = 100.
    fn sandbox(entities: &[&str]) -> Self {
        let entities = Listed(entities.iter().map(|entity| entity.parse().unwrap()).collect());
        let mode = ModeChoice(Some(Mode::Sandbox));
        Self::new(&Settings { mode, level: Source("2".into()), entities, ..Settings::default() }, 1)
    }

    fn game(&self) -> &Archers {
        &self.0[0].game
    }

    fn step(&mut self, actions: &[Action]) {
        let (mut game, mut events) = (self.game().clone(), Events::recording());
        game.step(actions, &mut events);
        self.0.insert(0, Moment { game, events });
        self.0.truncate(ArchersPainter::MEMORY as usize + 1);
    }

    fn picture(&self, painter: &mut ArchersPainter) -> Bitmap {
        painter.compose(&Scene::still(&self.0, self.game().world().view().tick))
    }
}

#[test]
fn every_entity_without_a_drawing_of_its_own_has_a_sprite() {
    use Kind::*;
    let drawn = [PlayerCorpse, Explosion, Miasma, Lava, ShockCircle, KingReaperBeam, Tornado, FakeWall, Chain];
    let kinds = Kind::ALL
        .iter()
        .filter(|kind| !drawn.contains(kind) && !matches!(kind.family(), Family::Archer | Family::Portal));
    let plain = kinds.map(|&kind| (kind, Placement::new(kind, Vec2::ZERO).variant));
    let items = ItemType::ALL.iter().map(|&item| (Item, Variant::Item(item)));
    let chests = ChestType::ALL.iter().map(|&chest| (Chest, Variant::Chest(chest, [None; 3])));
    for (kind, variant) in plain.chain(items).chain(chests) {
        assert!(art::has(&entities::sprite_name(kind, variant, State::Idle)), "{kind} {variant:?}");
    }
}

#[test]
fn no_two_looks_arrows_or_sub_types_are_alike() {
    let looks =
        Dye::ALL.iter().flat_map(|&color| Costume::ALL.iter().map(move |&costume| Some(Look { color, costume })));
    let mut pictures: Vec<_> = looks.chain([None]).map(art::head).collect();
    pictures.extend(ArrowType::ALL.iter().map(|&arrow| arrows::pointing(arrow, 0.0, &art::common())));
    for kind in Kind::ALL {
        pictures
            .extend(kind.sub_types().iter().map(|sub_type| art::sprite(kind.name(), 0, &art::dyed(sub_type.name()))));
    }
    let different: HashSet<_> = pictures.iter().map(Bitmap::bytes).filter(|bytes| !bytes.is_empty()).collect();
    assert_eq!(different.len(), 9 * 3 + 1 + 11 + 14);
}

#[test]
fn every_costume_keeps_its_archers_colour() {
    for &costume in Costume::ALL {
        let [red, green, blue, _] = art::hue(&art::dress(Some(Look { color: Dye::Green, costume }))).rgba();
        assert!(green > 2 * red && green > 2 * blue, "{costume}");
    }
}

#[test]
fn every_theme_has_all_its_parts() {
    for &theme in Theme::ALL {
        let sheet = art::theme(theme);
        assert!(b"056789*".iter().all(|&glyph| !sheet.palette("theme").unwrap().color(glyph).is_clear()), "{theme}");
        for part in ["stone", "cap", "fringe", "lamp", "decor", "hanging"] {
            assert!(!sheet.frames(part).is_empty(), "{theme} {part}");
        }
    }
}

#[test]
fn the_tiles_cover_exactly_the_solid_cells() {
    let level = Level::built_in(Mode::Versus, 1).unwrap();
    let mut film = film::Film::new(Bitmap::filled(film::SIZE, Color::CLEAR));
    Scenery::new(&level).paint_tiles(&mut film);
    for (column, row) in (0..32).flat_map(|column| (0..24).map(move |row| (column, row))) {
        let middle = film.bitmap().get([10 * column + 5, 235 - 10 * row]);
        assert_eq!(!middle.is_clear(), level.grid.is_solid(column, row), "{column} {row}");
    }
}

#[test]
fn what_is_drawn_over_a_corner_shows_in_all_four() {
    let mut film = film::Film::new(Bitmap::filled(film::SIZE, Color::NIGHT));
    film.stamp(&Bitmap::filled([2, 2], Color::WHITE), film::place(Vec2::ZERO));
    assert_eq!([[0, 0], [319, 0], [0, 239], [319, 239]].map(|at| film.bitmap().get(at)), [Color::WHITE; 4]);
    assert_eq!(film::short_way(point(318.0, 1.0), point(3.0, 238.0)), point(5.0, -3.0));
}

#[test]
fn a_used_painter_draws_a_wild_match_as_a_new_one_does() {
    let mut screening = Screening::new(&Settings::default(), 4);
    let (mut painter, mut dice, mut actions) = (ArchersPainter::default(), Dice::new(1), [Action::NONE; 4]);
    for tick in 0..1200 {
        actions[tick / 3 % 4] = Action(dice.between(0.0, 128.0) as u8);
        screening.step(&actions);
        if tick % 200 == 0 {
            assert!(screening.picture(&mut painter) == screening.picture(&mut ArchersPainter::default()), "{tick}");
        }
    }
}

#[test]
fn each_way_of_moving_has_its_own_body() {
    use ArcherState::*;
    let standing = Screening::sandbox(&["archer 160 107"]).game().world().view().archers[0];
    let cases = [
        ("body.idle", Normal, [0, 0], true, false),
        ("body.run", Normal, [400, 0], true, false),
        ("body.jump", Normal, [400, 800], false, true),
        ("body.fall", Normal, [400, -256], false, false),
        ("body.slide", Normal, [0, -256], false, true),
        ("body.ledge", LedgeGrab, [0, 0], false, true),
        ("body.duck", Ducking, [0, 0], true, false),
        ("body.dodge", Dodging, [1216, 0], true, false),
    ];
    for (body, state, [x, y], on_ground, on_wall) in cases {
        let mut archer = fuelpit_archers::Archer { state, on_ground, on_wall, held: Action::RIGHT, ..standing };
        archer.body.speed = Vec2::new(x, y);
        assert_eq!(Pose::of(&archer).drawing().0, body);
        assert!(art::has(body), "{body}");
    }
}

#[test]
fn the_kill_that_wins_a_match_is_slower_than_one_that_wins_a_round() {
    let factor_of_first_kill = |score_to_win| {
        let mut screening = Screening::new(&Settings { score_to_win, ..Settings::default() }, 2);
        loop {
            screening.step(&[Action::NONE; 2]);
            let motion = ArchersPainter::slow_motion(screening.game(), screening.0[0].events.happened());
            match screening.game().world().view().phase {
                Phase::Closing(_) => return motion.unwrap().factor,
                _ => assert_eq!(motion, None),
            }
            // One archer steps aside, so that the miasma does not take both at once.
            if screening.game().world().view().clock == 1 {
                (0..8).for_each(|_| screening.step(&[Action::from_letters("r"), Action::NONE]));
            }
        }
    };
    assert!(factor_of_first_kill(1) > factor_of_first_kill(2));
}

#[test]
fn the_pointer_finds_what_is_under_it_with_y_upwards() {
    let screening = Screening::sandbox(&["archer 160 107", "slime 220 105 red"]);
    let title = |x, y| {
        let pointer = ArchersPainter::locate(screening.game(), [x, y]);
        inspect::inspection(screening.game().world(), pointer).map(|found| found.title)
    };
    assert_eq!(title(160.0, 110.0).unwrap(), "Blue archer");
    assert_eq!(title(222.0, 104.0).unwrap(), "Red slime");
    assert_eq!(title(160.0, 130.0), None);
}

#[test]
fn a_death_is_told_of_the_killer_if_there_is_one_and_never_of_an_empty_seat() {
    let screening = Screening::new(&Settings::default(), 2);
    let told = |player, killer, cause| {
        let event = Event::Died(Death { player, killer, cause, at: Vec2::ZERO });
        words::headline(screening.game().world(), &event).map(|headline| (headline.seat.0, headline.text))
    };
    assert_eq!(told(1, Some(0), Cause::Arrow), Some((0, "shot the orange archer".into())));
    assert_eq!(told(1, Some(1), Cause::Explosion), Some((1, "blew itself up".into())));
    assert_eq!(told(0, None, Cause::Lava), Some((0, "fell in lava".into())));
    assert_eq!(told(3, None, Cause::Lava), None);
}
