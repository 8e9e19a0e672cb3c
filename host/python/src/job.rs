//! Has an instance of the interpreter do something other than play. `fuelpit/_runtime/sandbox.py` is the other end.

use fuelpit_sandbox::{
    AdmissionError, Allowance, Bot, BotFault, BotThread, HostFault, Instance, Rejection, Reply, limits,
};

pub(crate) struct Job<'thread> {
    instance: Instance<'thread>,
    fuel_left: u64,
}

impl<'thread> Job<'thread> {
    pub(crate) fn new(python: &Bot, fuel: u64, thread: &'thread BotThread) -> Result<Self, HostFault> {
        Ok(Self { instance: Instance::new(python, 0, thread)?, fuel_left: fuel })
    }

    /// Returns the content of a `.pyc` file.
    pub(crate) fn compile(&mut self, folder: &str, path: &str) -> Result<Vec<u8>, AdmissionError> {
        let mut bytecode = self.ask_to("compile", format!("compile /{folder} {path}").as_bytes())?;
        // A reply has a limit, so a long answer comes in pieces, of which the last is short.
        let mut piece = bytecode.len();
        while piece == limits::REPLY_BYTES {
            let more = self.ask_to("compile", b"more")?;
            piece = more.len();
            bytecode.extend(more);
        }
        Ok(bytecode)
    }

    /// Sends a message that has the interpreter load something.
    pub(crate) fn ask(&mut self, message: &[u8]) -> Result<(), AdmissionError> {
        self.ask_to("load", message).map(drop)
    }

    pub(crate) fn memory(&mut self) -> Option<&[u8]> {
        self.instance.memory()
    }

    fn ask_to(&mut self, verb: &str, message: &[u8]) -> Result<Vec<u8>, AdmissionError> {
        let allowance = Allowance { fuel: self.fuel_left, log_bytes: limits::FAILURE_BYTES, drawing_bytes: 0 };
        let report = self.instance.call(message, allowance)?;
        self.fuel_left -= report.fuel;
        let log = String::from_utf8_lossy(&report.output.log);
        let reason = match report.result {
            Ok(Reply::Bytes(answer)) => return Ok(answer),
            Ok(_) => return Ok(Vec::new()),
            Err(BotFault::Error(text)) => format!("does not {verb}:\n{text}"),
            Err(BotFault::OutOfFuel { backtrace }) => format!("runs out of fuel as it {verb}s\n{backtrace}"),
            Err(BotFault::Exit(_) | BotFault::TimedOut) => format!("exits as it {verb}s"),
            Err(BotFault::Trap(trap)) => {
                format!("crashes Python as it {verb}s: {}\n{log}{}", trap.cause, trap.backtrace)
            }
        };
        Err(Rejection::Other(reason.trim_end().to_owned()).into())
    }
}
