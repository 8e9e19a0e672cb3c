use anyhow::Result;

use crate::output;

const OURS: &str = concat!(
    "fuelpit is under ",
    env!("CARGO_PKG_LICENSE"),
    ". The notices of other people's work within it follow.\n\n",
    include_str!("../../../../LICENSE-MIT")
);
const CPYTHON: &str = "CPYTHON\n\nAs built for WebAssembly by the Bytecode Alliance, without changes to its source.";

pub(crate) fn run() -> Result<()> {
    let mut notices = vec![OURS.to_owned(), format!("{CPYTHON}\n\n{}", fuelpit_python::licence()?)];
    notices.extend(fuelpit_assets::files_under("notices/").map(|(_, text)| String::from_utf8_lossy(text).into_owned()));
    Ok(output::say(notices.join(&format!("\n{}\n\n", "=".repeat(120))))?)
}
