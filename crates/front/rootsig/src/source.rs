//! The root signatures that shaders carry.

use base::{Result, Span, bail};
use ir::{RootSignatureText, Stage};

use crate::{RootSignature, Shader, Version, Visibility};

impl RootSignature {
    /// An error points into the literal that holds the token.
    pub fn of_source(source: &RootSignatureText, version: Version) -> Result<RootSignature> {
        let locate = |range: std::ops::Range<usize>| {
            let Some(&(start, span)) =
                source.pieces[..source.pieces.partition_point(|piece| piece.0 <= range.start)].last()
            else {
                return Span::NONE;
            };
            // The text starts after the quote. Escapes make it shorter than the literal, never longer.
            let inside = Span::new(span.start.plus((1 + range.start - start) as u32), range.len() as u32);
            if inside.end.0 <= span.end.0 { inside } else { span }
        };
        RootSignature::parse(&source.text, version, &locate)
    }

    /// That of the entry point at `entry`, which must cover its `needs`.
    pub fn of_entry(source: &RootSignatureText, version: Version, needs: Option<&Shader>, entry: Span) -> Result<Self> {
        let (signature, span) =
            (Self::of_source(source, version)?, source.pieces.first().map_or(entry, |piece| piece.1));
        if signature.is_local() {
            bail!(RootSignatureValue, span, "LOCAL_ROOT_SIGNATURE cannot be in an entry point's own root signature");
        }
        needs.map_or(Ok(()), |needs| signature.check_covers(needs, span)).map(|()| signature)
    }
}

impl Visibility {
    pub fn of(stage: Stage) -> Visibility {
        match stage {
            Stage::Vertex => Visibility::Vertex,
            Stage::Hull => Visibility::Hull,
            Stage::Domain => Visibility::Domain,
            Stage::Geometry => Visibility::Geometry,
            Stage::Pixel => Visibility::Pixel,
            Stage::Amplification => Visibility::Amplification,
            Stage::Mesh => Visibility::Mesh,
            _ => Visibility::All,
        }
    }
}
