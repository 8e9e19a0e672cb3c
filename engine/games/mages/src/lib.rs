//! The rules of Mages.
