//! Bots and replays: immutable files, each named by its SHA-256, in a folder or a bucket.

use std::error::Error;
use std::path::{Path as LocalPath, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{env, fmt, fs, io, iter};

use axum::body::Bytes;
use fuelpit_sandbox::hash_of;
use futures_util::{StreamExt, stream};
use object_store::aws::AmazonS3Builder;
use object_store::local::LocalFileSystem;
use object_store::path::Path;
use object_store::prefix::PrefixStore;
use object_store::{ObjectStore, ObjectStoreExt, RetryConfig};
use tokio::runtime::Handle;
use url::Url;

use super::StoreError;

/// Holds the id of the arena that the files belong to.
pub(super) const LABEL: &str = "arena-id";

/// Each is a way to get credentials. Without any, object_store would ask the cloud's metadata address, and so hang on
/// every machine that is not in that cloud.
const CREDENTIALS: [&str; 6] = [
    "AWS_ACCESS_KEY_ID",
    "AWS_WEB_IDENTITY_TOKEN_FILE",
    "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI",
    "AWS_CONTAINER_CREDENTIALS_FULL_URI",
    "AWS_METADATA_ENDPOINT",
    "AWS_SKIP_SIGNATURE",
];

/// `s3://BUCKET`, perhaps with a path in it.
#[derive(Clone)]
pub struct StorageUrl {
    bucket: String,
    prefix: Path,
}

impl FromStr for StorageUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let url = Url::parse(text).ok().filter(|url| url.scheme() == "s3" && url.query().is_none())?;
            let bucket = url.host_str().filter(|&host| host == url.authority())?.to_owned();
            Some(Self { bucket, prefix: Path::from_url_path(url.path()).ok()? })
        };
        parse().ok_or(
            "storage is given as s3://BUCKET or s3://BUCKET/PATH, with its address in AWS_ENDPOINT and its keys in \
             AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY",
        )
    }
}

impl fmt::Display for StorageUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "s3://{}/{}", self.bucket, self.prefix)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shelf {
    Bots,
    /// Each with every seat's journal.
    Replays,
}

impl Shelf {
    pub(super) fn as_str(self) -> &'static str {
        match self {
            Self::Bots => "bots",
            Self::Replays => "replays",
        }
    }

    pub(super) fn path(self, hash: &str) -> Path {
        Path::from_iter([self.as_str(), hash])
    }
}

/// A file that is safely stored, and that no row names yet.
#[derive(Clone)]
pub(crate) struct Shelved {
    pub(crate) hash: String,
    pub(super) shelf: Shelf,
    pub(super) bytes: Bytes,
}

impl Shelved {
    pub(super) fn size(&self) -> i64 {
        self.bytes.len() as i64
    }
}

#[derive(Clone)]
pub(crate) struct Files {
    objects: Arc<dyn ObjectStore>,
    folder: Option<PathBuf>,
}

impl Files {
    pub(super) fn in_folder(folder: &LocalPath) -> Result<Self, StoreError> {
        let objects = LocalFileSystem::new_with_prefix(folder).map_err(to_io)?.with_fsync(true);
        Ok(Self { objects: Arc::new(objects), folder: Some(folder.to_owned()) })
    }

    pub(super) fn in_bucket(url: &StorageUrl) -> Result<Self, StoreError> {
        if CREDENTIALS.iter().all(|name| env::var_os(name).is_none()) {
            return Err(StoreError::NoStorageKeys);
        }
        crate::tls::install();
        // Whoever writes `http://` means it.
        let is_plain = ["AWS_ENDPOINT", "AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_S3"]
            .iter()
            .any(|name| env::var(name).is_ok_and(|endpoint| endpoint.starts_with("http://")));
        let retry = RetryConfig { max_retries: 4, retry_timeout: Duration::from_secs(15), ..RetryConfig::default() };
        let builder = AmazonS3Builder::from_env().with_bucket_name(&url.bucket).with_allow_http(is_plain);
        let bucket = builder.with_retry(retry).build().map_err(to_io)?;
        Ok(Self { objects: Arc::new(PrefixStore::new(bucket, url.prefix.clone())), folder: None })
    }

    pub(crate) async fn put(&self, shelf: Shelf, bytes: impl Into<Bytes>) -> Result<Shelved, StoreError> {
        let bytes = bytes.into();
        let shelved = Shelved { hash: hash(&bytes).await?, shelf, bytes };
        self.objects.put(&shelf.path(&shelved.hash), shelved.bytes.clone().into()).await.map_err(to_io)?;
        Ok(shelved)
    }

    /// A file that is lost is `NotFound`, and one that is damaged `InvalidData`.
    pub(crate) async fn get(&self, shelf: Shelf, name: &str) -> io::Result<Vec<u8>> {
        let bytes = self.read(&shelf.path(name)).await?;
        if hash(&bytes).await? != name {
            return Err(io::Error::new(io::ErrorKind::InvalidData, format!("the stored file {name} is damaged")));
        }
        Ok(bytes.into())
    }

    /// `get`, for a thread that may block.
    pub(crate) fn reader(&self, shelf: Shelf) -> impl Fn(&str) -> io::Result<Vec<u8>> + use<> {
        let (files, runtime) = (self.clone(), Handle::current());
        move |hash| runtime.block_on(files.get(shelf, hash))
    }

    pub(super) async fn has(&self, shelf: Shelf, hash: &str) -> io::Result<bool> {
        Ok(unless_missing(self.objects.head(&shelf.path(hash)).await.map_err(to_io))?.is_some())
    }

    pub(super) async fn delete(&self, paths: Vec<Path>) -> io::Result<()> {
        let mut deletions = self.objects.delete_stream(stream::iter(paths).map(Ok).boxed());
        while let Some(deletion) = deletions.next().await {
            unless_missing(deletion.map_err(to_io))?;
        }
        Ok(())
    }

    pub(super) async fn label(&self) -> io::Result<Option<String>> {
        let label = unless_missing(self.read(&LABEL.into()).await)?;
        Ok(label.map(|bytes| String::from_utf8_lossy(&bytes).trim().to_owned()))
    }

    pub(super) async fn set_label(&self, arena_id: &str) -> io::Result<()> {
        self.objects.put(&LABEL.into(), format!("{arena_id}\n").into()).await.map(drop).map_err(to_io)
    }

    /// Deletes what a server was writing when it was killed, at some time before this one. It blocks.
    pub(crate) fn sweep(&self, before: SystemTime) -> io::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        for shelf in [Shelf::Bots, Shelf::Replays] {
            for entry in fs::read_dir(folder.join(shelf.as_str())).into_iter().flatten().flatten() {
                // That is how object_store names a file until it is whole.
                let is_unfinished = entry.file_name().as_encoded_bytes().contains(&b'#');
                if is_unfinished && entry.metadata().and_then(|it| it.modified()).is_ok_and(|time| time < before) {
                    unless_missing(fs::remove_file(entry.path()))?;
                }
            }
        }
        Ok(())
    }

    pub(super) async fn read(&self, path: &Path) -> io::Result<Bytes> {
        self.objects.get(path).await.map_err(to_io)?.bytes().await.map_err(to_io)
    }
}

/// Whether that error of [`Files::get`] is for good, and not an outage.
pub(crate) fn is_lost(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::InvalidData)
}

pub(crate) fn unless_missing<T>(attempt: io::Result<T>) -> io::Result<Option<T>> {
    match attempt {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        attempt => attempt.map(Some),
    }
}

async fn hash(bytes: &Bytes) -> io::Result<String> {
    const QUICK: usize = 256 << 10;
    if bytes.len() <= QUICK {
        return Ok(hash_of(bytes));
    }
    let bytes = bytes.clone();
    Ok(tokio::task::spawn_blocking(move || hash_of(&bytes)).await?)
}

/// Keeps the kind of a disk's error, such as that it is full.
#[expect(clippy::needless_pass_by_value, reason = "it is for `map_err`")]
fn to_io(error: object_store::Error) -> io::Error {
    let kind = match error {
        object_store::Error::NotFound { .. } => Some(io::ErrorKind::NotFound),
        _ => iter::successors(error.source(), |&cause| cause.source())
            .find_map(|cause| Some(cause.downcast_ref::<io::Error>()?.kind()))
            .filter(|kind| matches!(kind, io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)),
    };
    io::Error::new(kind.unwrap_or(io::ErrorKind::Other), error.to_string())
}
