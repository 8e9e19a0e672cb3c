//! Conquer, rules version 1.
