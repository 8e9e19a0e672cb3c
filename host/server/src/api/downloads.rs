//! Sends files that may be too large to hold in memory.

use std::fs::File;
use std::io::{self, Read, Seek};

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System};

use super::attachment;
use crate::app::App;
use crate::problem::{Problem, Result};

const CHUNK_BYTES: u64 = 256 << 10;

/// The same files always give the same zip.
pub(super) fn zip_options() -> SimpleFileOptions {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    options.last_modified_time(DateTime::DEFAULT).system(System::Unix)
}

/// Has `write` fill a temporary file, off the async threads, and sends that.
pub(super) async fn spooled(
    app: &App,
    file_name: &str,
    write: impl FnOnce(&mut File) -> io::Result<()> + Send + 'static,
) -> Result<Response> {
    let spool = move || {
        let mut file = tempfile::tempfile()?;
        write(&mut file)?;
        file.rewind()?;
        Ok::<_, io::Error>((file.metadata()?.len(), file))
    };
    let (length, file) = app.exports.run(move || spool().map_err(Problem::internal)).await?;
    let chunks = stream::try_unfold(file, |file| async {
        tokio::task::spawn_blocking(move || {
            let mut chunk = Vec::new();
            let length = (&file).take(CHUNK_BYTES).read_to_end(&mut chunk)?;
            Ok::<_, io::Error>((length > 0).then_some((chunk, file)))
        })
        .await?
    });
    Ok((attachment(file_name), [(header::CONTENT_LENGTH, length)], Body::from_stream(chunks)).into_response())
}
