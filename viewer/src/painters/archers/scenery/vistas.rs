//! What is seen behind each theme.

use fuelpit_archers::Theme;

use self::Layer::{Aurora, Hanging, Orb, Rays, Row, Stars};
use super::shapes::Shape::{self, *};
use crate::canvas::{Point, point};

pub(super) struct Vista {
    /// From the top down.
    pub(super) sky: [u32; 4],
    /// The colour of lit windows, and of the light on every shape.
    pub(super) window: u32,
    /// From far to near.
    pub(super) layers: &'static [Layer],
    pub(super) weather: Weather,
}

pub(super) enum Layer {
    Stars(u32),
    Orb {
        centre: Point,
        radius: f64,
        face: u32,
        halo: u32,
    },
    Rays(u32),
    /// A colour, and the y of its hem.
    Aurora(u32, f64),
    /// A shape, the spacing, the range of y in which tips lie, and a colour. With one y for all, the row is regular.
    Row(Shape, i32, [f64; 2], u32),
    /// The same, upside down.
    Hanging(Shape, i32, [f64; 2], u32),
}

/// Specks that drift behind the level.
#[derive(Clone, Copy)]
pub(super) struct Weather {
    pub(super) count: u32,
    pub(super) color: u32,
    /// In px a tick.
    pub(super) wind: Point,
    pub(super) sway: f64,
    pub(super) radius: f64,
}

pub(super) const fn of(theme: Theme) -> &'static Vista {
    match theme {
        Theme::Grove => &GROVE,
        Theme::Keep => &KEEP,
        Theme::Glacier => &GLACIER,
        Theme::Forge => &FORGE,
        Theme::Dunes => &DUNES,
        Theme::Crypt => &CRYPT,
        Theme::Reef => &REEF,
        Theme::Spire => &SPIRE,
        Theme::Cavern => &CAVERN,
        Theme::Clockwork => &CLOCKWORK,
        Theme::Blossom => &BLOSSOM,
        Theme::Void => &VOID,
    }
}

const fn weather(count: u32, color: u32, [x, y]: [f64; 2], sway: f64, radius: f64) -> Weather {
    Weather { count, color, wind: point(x, y), sway, radius }
}

const GROVE: Vista = Vista {
    sky: [0x9ccf9a, 0x5fa884, 0x35786a, 0x1f4f50],
    window: 0xf0ffb0,
    layers: &[
        Row(Trunk, 30, [-40.0, -10.0], 0x56997c),
        Row(Cloud, 26, [150.0, 175.0], 0x3c8068),
        Row(Trunk, 62, [-40.0, -10.0], 0x2f6658),
        Hanging(Cloud, 24, [175.0, 205.0], 0x2c6c50),
        Rays(0xf0ffa0),
        Row(Cloud, 30, [190.0, 210.0], 0x1f4f44),
    ],
    weather: weather(26, 0xe8ff9a, [0.06, 0.04], 7.0, 0.0),
};

const KEEP: Vista = Vista {
    sky: [0x241c4e, 0x5c3470, 0xb85870, 0xf09a68],
    window: 0xffc070,
    layers: &[
        Stars(70),
        Orb { centre: point(214.0, 146.0), radius: 24.0, face: 0xffd9a0, halo: 0xff9a68 },
        Row(Mountain, 74, [140.0, 170.0], 0x84447a),
        Row(Tower, 46, [95.0, 160.0], 0x5a3268),
        Row(Arch, Shape::BAY, [186.0, 186.0], 0x3c2656),
        Row(Tower, 128, [40.0, 100.0], 0x35224e),
    ],
    weather: weather(16, 0xffb070, [0.25, -0.08], 5.0, 0.0),
};

const GLACIER: Vista = Vista {
    sky: [0x080e2c, 0x10224e, 0x1c4470, 0x3a7494],
    window: 0xd0f4ff,
    layers: &[
        Stars(150),
        Aurora(0x8060ff, 62.0),
        Aurora(0x30ffa8, 92.0),
        Row(Mountain, 80, [100.0, 140.0], 0x2a5080),
        Row(Mountain, 64, [150.0, 180.0], 0x1c3a66),
        Row(Pine, 19, [175.0, 210.0], 0x12284c),
    ],
    weather: weather(90, 0xffffff, [-0.18, 0.45], 4.0, 1.2),
};

const FORGE: Vista = Vista {
    sky: [0x1a0c16, 0x3c121c, 0x7c2420, 0xd85a24],
    window: 0xff9a38,
    layers: &[
        Row(Mountain, 96, [80.0, 130.0], 0x521a20),
        Row(Chimney, 48, [80.0, 170.0], 0x3a141c),
        Hanging(Spike, 24, [160.0, 215.0], 0x241018),
        Row(Arch, Shape::BAY, [190.0, 190.0], 0x2c1018),
    ],
    weather: weather(60, 0xffa040, [0.08, -0.5], 5.0, 0.0),
};

const DUNES: Vista = Vista {
    sky: [0x3c3a78, 0x8c5488, 0xd87870, 0xf0b070],
    window: 0xffe8b0,
    layers: &[
        Stars(24),
        Orb { centre: point(104.0, 112.0), radius: 30.0, face: 0xffe6b0, halo: 0xffb078 },
        Row(Pyramid, 118, [100.0, 140.0], 0xa05868),
        Row(Hill, 100, [168.0, 186.0], 0xa85c58),
        Row(Hill, 120, [196.0, 214.0], 0x7c4048),
    ],
    weather: weather(44, 0xffe0a0, [1.1, 0.06], 3.0, 0.0),
};

const CRYPT: Vista = Vista {
    sky: [0x0a1020, 0x122430, 0x1c4040, 0x35684e],
    window: 0xb0ffc0,
    layers: &[
        Stars(70),
        Orb { centre: point(160.0, 78.0), radius: 34.0, face: 0xa8ccb0, halo: 0x60b090 },
        Row(Tower, 84, [95.0, 140.0], 0x1a3638),
        Row(Hill, 110, [170.0, 190.0], 0x162e30),
        Row(Cross, 37, [165.0, 195.0], 0x102024),
        Row(Hill, 90, [200.0, 215.0], 0x102024),
    ],
    weather: weather(22, 0x90ffb0, [0.03, -0.1], 9.0, 1.2),
};

const REEF: Vista = Vista {
    sky: [0x2c90b0, 0x1a649c, 0x144080, 0x10265a],
    window: 0xa0fff0,
    layers: &[
        Row(Tower, 70, [70.0, 130.0], 0x1a5490),
        Row(Arch, Shape::BAY, [150.0, 150.0], 0x16447c),
        Rays(0x90f0ff),
        Row(Kelp, 23, [120.0, 200.0], 0x14506c),
        Row(Cloud, 34, [200.0, 220.0], 0x1c2c64),
    ],
    weather: weather(36, 0xc0f8ff, [0.0, -0.35], 3.0, 1.6),
};

const SPIRE: Vista = Vista {
    sky: [0x2848a0, 0x4070c8, 0x6c9ce0, 0xb0c4ec],
    window: 0xffffff,
    layers: &[
        Orb { centre: point(250.0, 44.0), radius: 16.0, face: 0xfffbe0, halo: 0xfff0c0 },
        Row(Cloud, 34, [130.0, 160.0], 0x86a8e4),
        Row(Tower, 88, [60.0, 120.0], 0x6888d0),
        Row(Cloud, 30, [168.0, 192.0], 0x9cb4e8),
        Row(Cloud, 36, [200.0, 218.0], 0xbcc8f0),
    ],
    weather: weather(18, 0xffffff, [0.7, 0.0], 4.0, 0.0),
};

const CAVERN: Vista = Vista {
    sky: [0x0e0a20, 0x1a1238, 0x262058, 0x204878],
    window: 0x90e8ff,
    layers: &[
        Row(Spike, 26, [90.0, 170.0], 0x201c4c),
        Hanging(Spike, 24, [120.0, 190.0], 0x241a4c),
        Row(Crystal, 43, [130.0, 200.0], 0x2c4488),
        Row(Crystal, 61, [170.0, 210.0], 0x582c84),
        Hanging(Spike, 44, [160.0, 210.0], 0x140e2c),
    ],
    weather: weather(34, 0xe0b0ff, [0.0, 0.06], 6.0, 0.0),
};

const CLOCKWORK: Vista = Vista {
    sky: [0x142428, 0x1c3838, 0x2c4c44, 0x4c5c40],
    window: 0xffd880,
    layers: &[
        Orb { centre: point(160.0, 104.0), radius: 50.0, face: 0x647c60, halo: 0x8ca070 },
        Row(Gear, 70, [10.0, 170.0], 0x28403c),
        Row(Chimney, 106, [-20.0, -20.0], 0x1c2e2e),
        Row(Gear, 84, [150.0, 200.0], 0x3a3c2c),
        Hanging(Gear, 96, [170.0, 205.0], 0x30342a),
        Rays(0x907040),
    ],
    weather: weather(26, 0xffe0a0, [0.05, 0.08], 6.0, 0.0),
};

const BLOSSOM: Vista = Vista {
    sky: [0x2c2c64, 0x605090, 0xb078a8, 0xf0b0b4],
    window: 0xffe0c0,
    layers: &[
        Stars(40),
        Orb { centre: point(96.0, 70.0), radius: 22.0, face: 0xffe8e0, halo: 0xffc0d0 },
        Row(Mountain, 130, [90.0, 125.0], 0x7c64a0),
        Row(Pagoda, 96, [90.0, 140.0], 0x50407c),
        Row(Cloud, 28, [178.0, 200.0], 0xb86c9c),
        Row(Cloud, 34, [205.0, 220.0], 0x8c4880),
    ],
    weather: weather(44, 0xffc0dc, [0.4, 0.3], 7.0, 1.3),
};

const VOID: Vista = Vista {
    sky: [0x06040e, 0x140a28, 0x2c1048, 0x58186c],
    window: 0xff90f0,
    layers: &[
        Stars(190),
        Aurora(0x6020a0, 150.0),
        Orb { centre: point(160.0, 92.0), radius: 38.0, face: 0x06040e, halo: 0xff80d8 },
        Row(Crystal, 39, [140.0, 200.0], 0x281244),
        Row(Spike, 52, [150.0, 205.0], 0x160a2a),
    ],
    weather: weather(40, 0xf090ff, [0.0, -0.2], 3.0, 0.0),
};
