//! Mages, rules version 1.
