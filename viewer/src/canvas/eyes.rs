//! For tests: how far apart colours look to people with and without colour blindness.

use super::Color;

type Matrix = [[f64; 3]; 3];

/// On linear RGB, at severity 1, from Machado, Oliveira and Fernandes, "A Physiologically-based Model for Simulation of
/// Color Vision Deficiency" (2009).
const EYES: [(&str, Matrix); 4] = [
    ("typical", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
    ("protanopia", [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]]),
    ("deuteranopia", [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]]),
    ("tritanopia", [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.3039]]),
];

/// The two steps from linear RGB to Björn Ottosson's Oklab.
const TO_CONES: Matrix = [[0.412221, 0.536333, 0.051446], [0.211903, 0.6807, 0.107397], [0.088302, 0.281719, 0.629979]];
const TO_OKLAB: Matrix =
    [[0.210454, 0.793618, -0.004072], [1.977999, -2.428592, 0.450594], [0.025904, 0.782772, -0.808676]];

#[derive(Debug)]
pub(crate) struct Pair {
    /// In Oklab, where black to white is 100 and about 2 is just noticeable.
    pub(crate) distance: f64,
    pub(crate) eye: &'static str,
    pub(crate) indices: [usize; 2],
}

/// The two colours that are hardest to tell apart, for the eye that finds them hardest.
pub(crate) fn closest_pair(colors: &[Color]) -> Pair {
    let pairs = (0..colors.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    let seen = pairs.flat_map(|indices| {
        EYES.map(|(eye, matrix)| {
            let [a, b] = indices.map(|index| oklab(times(matrix, linear(colors[index]))));
            Pair { distance: 100.0 * (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2]), eye, indices }
        })
    });
    seen.min_by(|a, b| a.distance.total_cmp(&b.distance)).expect("there are at least two colours")
}

/// As WCAG defines it.
pub(crate) fn luminance(color: Color) -> f64 {
    let [red, green, blue] = linear(color);
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

fn linear(color: Color) -> [f64; 3] {
    let [red, green, blue, _] = color.rgba().map(|channel| f64::from(channel) / 255.0);
    [red, green, blue].map(|value| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) })
}

fn oklab(linear: [f64; 3]) -> [f64; 3] {
    times(TO_OKLAB, times(TO_CONES, linear.map(|value| value.clamp(0.0, 1.0))).map(f64::cbrt))
}

fn times(matrix: Matrix, [x, y, z]: [f64; 3]) -> [f64; 3] {
    matrix.map(|[a, b, c]| a * x + b * y + c * z)
}

#[test]
fn black_and_white_are_100_apart() {
    assert!((closest_pair(&[Color::hex(0), Color::WHITE]).distance - 100.0).abs() < 0.01);
}

#[test]
fn red_and_green_are_confused_without_green_cones() {
    let closest = closest_pair(&[0x0000ff, 0xd62728, 0x2ca02c].map(Color::hex));
    assert_eq!((closest.eye, closest.indices), ("deuteranopia", [1, 2]));
    assert!(closest.distance < 5.0, "{closest:?}");
}
