//! An observation is one flat list of numbers from -1 to 1, made of named parts.

pub(crate) struct Layout {
    /// Names and shapes, in order.
    pub(crate) parts: Vec<(&'static str, Vec<usize>)>,
    pub(crate) size: usize,
    /// An action is this many numbers, each of them below `choices`.
    pub(crate) rows: usize,
    pub(crate) choices: usize,
}

impl Layout {
    pub(super) fn new(parts: &[(&'static str, &[usize])], rows: usize, choices: usize) -> Self {
        let size = parts.iter().map(|(_, shape)| shape.iter().product::<usize>()).sum();
        Self { parts: parts.iter().map(|&(name, shape)| (name, shape.to_vec())).collect(), size, rows, choices }
    }
}

/// Hands out the parts of an observation, in order.
pub(crate) struct Parts<'a> {
    parts: std::slice::Iter<'a, (&'static str, Vec<usize>)>,
    rest: &'a mut [f32],
}

impl<'a> Parts<'a> {
    pub(crate) fn new(layout: &'a Layout, observation: &'a mut [f32]) -> Self {
        Self { parts: layout.parts.iter(), rest: observation }
    }

    pub(super) fn whole(&mut self, name: &str) -> &'a mut [f32] {
        self.take(name).0
    }

    /// Along the last axis.
    pub(super) fn rows(&mut self, name: &str) -> impl Iterator<Item = Row<'a>> + use<'a> {
        let (part, width) = self.take(name);
        part.chunks_exact_mut(width).map(Row)
    }

    pub(super) fn row(&mut self, name: &str) -> Row<'a> {
        Row(self.whole(name))
    }

    fn take(&mut self, name: &str) -> (&'a mut [f32], usize) {
        let (_, shape) = self.parts.next().filter(|part| part.0 == name).expect("parts are written in order");
        let part = self.rest.split_off_mut(..shape.iter().product()).expect("the parts add up to the size");
        (part, shape[shape.len() - 1])
    }
}

/// Fills a run of zeros from the front.
pub(super) struct Row<'a>(pub(super) &'a mut [f32]);

impl Row<'_> {
    pub(super) fn put<const N: usize>(&mut self, values: [f32; N]) -> &mut Self {
        self.take(N).copy_from_slice(&values.map(|value| value.clamp(-1.0, 1.0)));
        self
    }

    pub(super) fn flags<const N: usize>(&mut self, flags: [bool; N]) -> &mut Self {
        self.put(flags.map(f32::from))
    }

    /// All zeros for `None`.
    pub(super) fn one_hot(&mut self, index: Option<usize>, count: usize) -> &mut Self {
        let columns = self.take(count);
        if let Some(index) = index {
            columns[index] = 1.0;
        }
        self
    }

    fn take(&mut self, count: usize) -> &mut [f32] {
        self.0.split_off_mut(..count).expect("a row is as wide as the layout says")
    }
}

/// `part / whole`, where a whole of 0 counts as 1.
pub(super) fn share(part: impl Into<f64>, whole: impl Into<f64>) -> f32 {
    (part.into() / whole.into().max(1.0)).clamp(-1.0, 1.0) as f32
}

/// Brings a number with no bound into range: `half` becomes 0.5.
pub(super) fn squash(number: impl Into<f64>, half: u32) -> f32 {
    let number = number.into();
    (number / (number.abs() + f64::from(half))) as f32
}

/// Every seat, from this one onwards and round again.
pub(super) fn seats_from(me: usize, seats: usize) -> impl Iterator<Item = usize> {
    (me..seats).chain(0..me)
}
