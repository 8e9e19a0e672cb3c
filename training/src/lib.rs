//! The native half of the Python package for training. `docs/training.md` describes the whole.
//!
//! An [`Encoder`](encoders::Encoder) turns one game's messages into numbers, and numbers into its actions. The rest is
//! generic over that, and names no game.

mod bots;
mod encoders;
mod episode;
mod input;
mod interface;
mod remote;
mod reward;
mod session;
mod setup;
mod table;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::encoders::{games, usual_seats};
    #[pymodule_export]
    use crate::input::Reply;
    #[pymodule_export]
    use crate::session::Session;
}

fn value_error(error: impl std::fmt::Display) -> pyo3::PyErr {
    pyo3::exceptions::PyValueError::new_err(error.to_string())
}

fn runtime_error(error: impl std::fmt::Display) -> pyo3::PyErr {
    pyo3::exceptions::PyRuntimeError::new_err(error.to_string())
}
