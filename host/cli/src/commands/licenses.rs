use anyhow::Result;

use crate::output;

pub(crate) fn run() -> Result<()> {
    output::say(format_args!(
        "fuelpit is under {}.\n\n{}",
        env!("CARGO_PKG_LICENSE"),
        include_str!("../../../../LICENSE-MIT")
    ))?;
    output::say(include_str!("../../../../www/static/fonts/LICENSE.txt"))?;
    if let Some(notices) = fuelpit_assets::file("notices/editor.txt") {
        output::say(format_args!("The editor is made of these packages.\n\n{}", String::from_utf8_lossy(notices)))?;
    }
    output::say(
        "fuelpit contains CPython, as built for WebAssembly by the Bytecode Alliance, without changes to its source.\n",
    )?;
    Ok(output::say(fuelpit_python::licence()?)?)
}
