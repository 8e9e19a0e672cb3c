//! Actions as Python gives them.

use fuelpit_core::text::quoted;
use pyo3::prelude::*;

use crate::encoders::Layout;
use crate::value_error;

/// An action in the JSON form that a bot replies with, such as `Reply("left")`.
#[pyclass(frozen, module = "fuelpit_training")]
pub(crate) struct Reply(String);

#[pymethods]
impl Reply {
    #[new]
    fn new(value: &Bound<PyAny>) -> PyResult<Self> {
        value.py().import("fuelpit_training._settings")?.call_method1("to_json", (value,))?.extract().map(Self)
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>,)> {
        Ok((py.import("json")?.call_method1("loads", (&self.0,))?,))
    }

    fn __repr__(&self) -> String {
        format!("Reply({})", self.0)
    }
}

pub(crate) enum Input {
    /// One for each row of the layout, and in range.
    Choices(Vec<usize>),
    Reply(String),
}

impl Input {
    pub(crate) fn read(action: &Bound<PyAny>, &Layout { rows, choices, .. }: &Layout) -> PyResult<Self> {
        if action.is_exact_instance_of::<Reply>() {
            return Ok(Self::Reply(action.cast::<Reply>()?.get().0.clone()));
        }
        let numbers = if rows == 1 { action.extract().map(|one: usize| vec![one]) } else { action.extract() };
        let fits = |numbers: &Vec<usize>| numbers.len() == rows && numbers.iter().all(|&number| number < choices);
        numbers.ok().filter(fits).map(Self::Choices).ok_or_else(|| {
            let numbers = if rows == 1 { "a whole number".to_owned() } else { format!("{rows} whole numbers") };
            let given = quoted(&action.to_string());
            value_error(format!("an action is {numbers} from 0 to {}, or a Reply, not {given}", choices - 1))
        })
    }
}
