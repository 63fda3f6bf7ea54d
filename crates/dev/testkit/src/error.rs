//! The ways in which a test gives no pass.

use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Error {
    Failed(String),
    /// A tool is not installed, so nothing was judged.
    Missing(String),
    /// The installed tool cannot do what the test asks, so nothing was judged.
    Unsupported(String),
}

macro_rules! failed {
    ($($message:tt)+) => {
        $crate::Error::Failed(format!($($message)+))
    };
}

macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(failed!($($message)+));
        }
    };
}

impl Error {
    pub(crate) fn map_failure(self, reword: impl FnOnce(String) -> String) -> Self {
        match self {
            Self::Failed(message) => Self::Failed(reword(message)),
            other => other,
        }
    }
}

impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        Self::Failed(error.to_string())
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Failed(message) => f.write_str(message),
            Self::Missing(tool) => write!(f, "MISSING TOOL: {tool}"),
            Self::Unsupported(what) => write!(f, "unsupported: {what}"),
        }
    }
}
