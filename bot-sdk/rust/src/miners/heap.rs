//! A min-heap that sifts as CPython's `heapq` does. Among equal priorities that order decides the path, and bots
//! ported from the original game depend on it.

pub(super) struct Heap<T>(Vec<(u32, T)>);

impl<T> Heap<T> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn push(&mut self, priority: u32, item: T) {
        self.0.push((priority, item));
        self.rise(self.0.len() - 1);
    }

    pub(super) fn pop(&mut self) -> Option<T> {
        let (_, first) = (!self.0.is_empty()).then(|| self.0.swap_remove(0))?;
        // The new root sinks all the way to a leaf, to the right on ties, and then rises to its place.
        let mut index = 0;
        while let Some((left, _)) = self.0.get(2 * index + 1) {
            let goes_right = self.0.get(2 * index + 2).is_some_and(|(right, _)| right <= left);
            let child = 2 * index + 1 + usize::from(goes_right);
            self.0.swap(index, child);
            index = child;
        }
        self.rise(index);
        Some(first)
    }

    fn rise(&mut self, mut index: usize) {
        while index > 0 && self.0[index].0 < self.0[(index - 1) / 2].0 {
            self.0.swap(index, (index - 1) / 2);
            index = (index - 1) / 2;
        }
    }
}
