//! The read-only files that a bot carries.

use std::collections::BTreeMap;
use std::sync::Arc;

/// A folder in memory. Clones share their contents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files(Arc<BTreeMap<String, Node>>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    File(Arc<[u8]>),
    Folder(Files),
}

impl Files {
    /// Adds a file, and the folders on its path. Returns false if something else is in the way.
    pub fn add(&mut self, path: &str, content: impl Into<Arc<[u8]>>) -> bool {
        let entries = Arc::make_mut(&mut self.0);
        match path.split_once('/') {
            None if entries.contains_key(path) => false,
            None => entries.insert(path.to_owned(), Node::File(content.into())).is_none(),
            Some((name, rest)) => match entries.entry(name.to_owned()).or_insert_with(|| Node::Folder(Self::default()))
            {
                Node::Folder(folder) => folder.add(rest, content),
                Node::File(_) => false,
            },
        }
    }

    #[must_use]
    pub fn with_folder(mut self, name: &str, folder: Self) -> Self {
        Arc::make_mut(&mut self.0).insert(name.to_owned(), Node::Folder(folder));
        self
    }

    pub fn get(&self, name: &str) -> Option<&Node> {
        self.0.get(name)
    }

    /// The content of a file that is directly in this folder.
    pub fn file(&self, name: &str) -> Option<&[u8]> {
        match self.get(name)? {
            Node::File(content) => Some(content),
            Node::Folder(_) => None,
        }
    }

    /// What is directly in this folder, by name.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (&str, &Node)> {
        self.0.iter().map(|(name, node)| (name.as_str(), node))
    }

    /// Every file at any depth, with its path.
    pub fn walk(&self) -> Vec<(String, &Arc<[u8]>)> {
        let mut files = Vec::new();
        for (name, node) in self.entries() {
            match node {
                Node::File(content) => files.push((name.to_owned(), content)),
                Node::Folder(folder) => {
                    files.extend(folder.walk().into_iter().map(|(path, content)| (format!("{name}/{path}"), content)));
                }
            }
        }
        files
    }

    /// Each path and then its content, both after their length in four bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (path, content) in self.walk() {
            for field in [path.as_bytes(), content] {
                bytes.extend((field.len() as u32).to_le_bytes());
                bytes.extend_from_slice(field);
            }
        }
        bytes
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        fn field<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
            let length = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
            bytes.split_off(..length as usize)
        }
        let mut files = Self::default();
        while !bytes.is_empty() {
            files.add(str::from_utf8(field(&mut bytes)?).ok()?, field(&mut bytes)?).then_some(())?;
        }
        Some(files)
    }
}
