//! The class that the Python environments are built on. `_native.pyi` has its types.

use std::ffi::CString;
use std::path::PathBuf;
use std::sync::Arc;

use fuelpit_core::{Rng, Seat, Seed};
use numpy::PyArray1;
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::input::Input;
use crate::interface::{Episode, Starter};
use crate::reward::Reward;
use crate::setup::Order;
use crate::{encoders, runtime_error, value_error};

/// The name, the settings in JSON, the bots by seat, the reward and the most turns.
type Arguments = (String, String, Vec<Option<PathBuf>>, String, Option<u32>);
/// The seed, the openings, and the actions since.
type Saved = (u128, Vec<Option<String>>, Vec<u8>);

/// One environment's episodes, one after another.
#[pyclass(module = "fuelpit_training._native")]
pub(crate) struct Session {
    arguments: Arc<Arguments>,
    starter: Arc<dyn Starter>,
    current: Option<Current>,
}

struct Current {
    seed: Seed,
    openings: Vec<Option<String>>,
    episode: Box<dyn Episode>,
    has_warned: bool,
}

#[pymethods]
impl Session {
    #[new]
    fn new(
        py: Python,
        name: String,
        settings: String,
        bots: Vec<Option<PathBuf>>,
        reward: String,
        max_turns: Option<u32>,
    ) -> PyResult<Self> {
        let order = Order {
            settings: serde_json::from_str(&settings).map_err(value_error)?,
            bots: bots.clone(),
            reward: reward.parse::<Reward>().map_err(value_error)?,
            max_turns,
        };
        let open = encoders::find(&name)?.open;
        let starter = py.detach(|| open(order))?.into();
        Ok(Self { arguments: Arc::new((name, settings, bots, reward, max_turns)), starter, current: None })
    }

    /// The observation's parts with their shapes, the rows of an action, and the choices in each row.
    fn layout(&self) -> (Vec<(&'static str, Vec<usize>)>, usize, usize) {
        let layout = self.starter.layout();
        (layout.parts.clone(), layout.rows, layout.choices)
    }

    /// Without a seed, it derives one from the last episode's. Returns the seat that acts first.
    fn reset(&mut self, py: Python, seed: Option<u128>, openings: Vec<Option<String>>) -> PyResult<Option<u8>> {
        let seed = match (seed, &self.current) {
            (Some(seed), _) => Seed(seed),
            (None, Some(last)) => Seed(Rng::new(last.seed, "next episode").next_u64().into()),
            (None, None) => fuelpit_referee::random_seed()?,
        };
        let episode = py.detach(|| self.starter.start(seed, &openings))?;
        self.current.insert(Current { seed, openings, episode, has_warned: false }).report(py)
    }

    /// Acts for the seat whose turn it is, and returns the next one, or `None` at the end.
    fn act(&mut self, action: &Bound<PyAny>) -> PyResult<Option<u8>> {
        self.play(action.py(), &[Input::read(action, self.starter.layout())?])
    }

    /// As `act` for several seats in a row.
    fn act_together(&mut self, py: Python, actions: Vec<Bound<PyAny>>) -> PyResult<Option<u8>> {
        let inputs = actions.into_iter().map(|action| Input::read(&action, self.starter.layout()));
        self.play(py, &inputs.collect::<PyResult<Vec<_>>>()?)
    }

    fn observe<'py>(&self, py: Python<'py>, seat: u8) -> PyResult<Bound<'py, PyDict>> {
        let layout = self.starter.layout();
        let (mut observation, mut mask) = (vec![0.0; layout.size], vec![0; layout.rows * layout.choices]);
        self.episode()?.observe(Seat(seat), &mut observation, &mut mask);
        let both = PyDict::new(py);
        both.set_item(intern!(py, "observation"), PyArray1::from_slice(py, &observation))?;
        both.set_item(intern!(py, "action_mask"), PyArray1::from_slice(py, &mask))?;
        Ok(both)
    }

    fn returns(&self) -> PyResult<Vec<f64>> {
        Ok(self.episode()?.returns())
    }

    fn is_game_over(&self) -> PyResult<bool> {
        Ok(self.episode()?.is_game_over())
    }

    fn scores(&self) -> PyResult<Vec<i64>> {
        Ok(self.episode()?.scores())
    }

    fn refusals(&self, seat: u8) -> PyResult<Vec<&str>> {
        let refusals = self.episode()?.refusals().iter().filter(|refusal| refusal.seat == Seat(seat));
        Ok(refusals.map(|refusal| refusal.reason.as_str()).collect())
    }

    fn briefing(&self, seat: u8) -> PyResult<Vec<Vec<u8>>> {
        Ok(self.episode()?.briefing(Seat(seat)))
    }

    fn message(&self, seat: u8) -> PyResult<Vec<Vec<u8>>> {
        Ok(self.episode()?.message(Seat(seat)))
    }

    fn reply(&self, seat: u8, action: &Bound<PyAny>) -> PyResult<String> {
        self.episode()?.reply(Seat(seat), &Input::read(action, self.starter.layout())?)
    }

    fn replay<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let episode = &mut self.current.as_mut().ok_or_else(not_reset)?.episode;
        Ok(PyBytes::new(py, &py.detach(|| episode.replay())?))
    }

    /// Ends the episode, and with it the bots' thread.
    fn close(&mut self) {
        self.current = None;
    }

    fn __copy__(&self) -> Self {
        let copy = |current: &Current| Current {
            openings: current.openings.clone(),
            episode: current.episode.copy(),
            ..*current
        };
        let current = self.current.as_ref().map(copy);
        Self { arguments: Arc::clone(&self.arguments), starter: Arc::clone(&self.starter), current }
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.__copy__()
    }

    fn __getnewargs__(&self) -> Arguments {
        Arguments::clone(&self.arguments)
    }

    fn __getstate__(&self) -> Option<Saved> {
        let current = self.current.as_ref()?;
        Some((current.seed.0, current.openings.clone(), current.episode.log().to_vec()))
    }

    fn __setstate__(&mut self, py: Python, saved: Saved) -> PyResult<()> {
        let (seed, openings, log) = saved;
        self.reset(py, Some(seed), openings)?;
        let episode = &mut self.current.as_mut().ok_or_else(not_reset)?.episode;
        py.detach(|| episode.catch_up(&log))
    }
}

impl Session {
    fn episode(&self) -> PyResult<&dyn Episode> {
        Ok(&*self.current.as_ref().ok_or_else(not_reset)?.episode)
    }

    fn play(&mut self, py: Python, inputs: &[Input]) -> PyResult<Option<u8>> {
        let current = self.current.as_mut().ok_or_else(not_reset)?;
        // Other threads may run while bots think. Without bots, letting them would cost more than the step.
        if self.arguments.2.iter().any(Option::is_some) {
            py.detach(|| current.episode.act(inputs))?;
        } else {
            current.episode.act(inputs)?;
        }
        current.report(py)
    }
}

impl Current {
    /// Returns the next seat. It warns once of a faulty bot, since beating one that has crashed teaches nothing.
    fn report(&mut self, py: Python) -> PyResult<Option<u8>> {
        if let Some(fault) = self.episode.fault().filter(|_| !self.has_warned) {
            self.has_warned = true;
            let warning = CString::new(fuelpit_core::text::inert(fault))?;
            PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &warning, 2)?;
        }
        Ok(self.episode.next_seat().map(|seat| seat.0))
    }
}

fn not_reset() -> PyErr {
    runtime_error("there is no episode; call reset() first")
}
