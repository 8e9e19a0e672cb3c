//! The rules of Conquer.
