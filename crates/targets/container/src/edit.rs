//! Work on a container that needs no source.

use base::{Result, Span, error};

use crate::root_signature::{self, package};
use crate::{Container, Tag};

/// What to do with a container.
#[derive(Clone, Debug, Default)]
pub enum Edit {
    /// Only take parts out.
    #[default]
    Strip,
    ExtractRootSignature,
    /// With the file that holds it.
    SetRootSignature(String),
    VerifyRootSignature(String),
    ExtractPrivate,
}

pub enum Edited {
    /// With the root signature that it had before any part was stripped.
    Container(Vec<u8>, Option<Vec<u8>>),
    Bytes(Vec<u8>),
    Nothing,
}

impl Edit {
    /// The input may also be a PDB. `read` gives the files that the edit names, and `needs` what a shader asks of a
    /// root signature.
    pub fn apply(
        &self,
        input: Vec<u8>,
        stripped: &[Tag],
        read: &mut dyn FnMut(&str) -> Result<Vec<u8>>,
        needs: fn(&[u8]) -> Result<rootsig::Shader>,
    ) -> Result<Edited> {
        let input = crate::pdb::read(&input).unwrap_or(input);
        let own = || root_signature::extract(&input).map(|signature| package(&signature.to_bytes()));
        Ok(match self {
            Edit::Strip => {
                let mut parts = Container::read(&input)?;
                parts.parts.retain(|part| !stripped.contains(&part.0));
                Edited::Container(parts.write(), own().ok())
            }
            Edit::ExtractRootSignature => Edited::Container(own()?, None),
            Edit::SetRootSignature(path) => {
                let signature = root_signature::extract(&read(path)?)?;
                signature.check_covers(&needs(&input)?, Span::NONE)?;
                Edited::Container(root_signature::replace(&input, &signature)?, None)
            }
            Edit::VerifyRootSignature(path) => {
                root_signature::extract(&read(path)?)?.check_covers(&needs(&input)?, Span::NONE)?;
                Edited::Nothing
            }
            Edit::ExtractPrivate => {
                let private = Container::read(&input)?.get(crate::PRIVATE).map(<[u8]>::to_vec);
                Edited::Bytes(
                    private.ok_or_else(|| error!(Container, Span::NONE, "the container has no private data"))?,
                )
            }
        })
    }
}
