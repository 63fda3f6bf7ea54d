//! The pieces of a ray tracing pipeline's state that a library carries. Only the `RDAT` part holds them.

use base::{Result, bail};
use ir::{Subobject, SubobjectKind};
use rootsig::RootSignature;

use super::tables::{Part, Tables};
use crate::Options;

pub fn add(tables: &mut Tables, subobject: &Subobject, options: &Options) -> Result<()> {
    use SubobjectKind::*;
    let name = tables.string(&subobject.name);
    let text = |at: usize| subobject.strings.get(at).map_or("", |it| &it.text);
    let (kind, fields) = match subobject.kind {
        StateObjectConfig => (0, subobject.numbers.clone()),
        GlobalRootSignature | LocalRootSignature => {
            let is_local = subobject.kind == LocalRootSignature;
            let mut signature = RootSignature::of_source(&subobject.strings[0], options.root_signature_version)?;
            if is_local {
                signature.make_local();
            } else if signature.is_local() {
                bail!(RootSignatureValue, subobject.span, "LOCAL_ROOT_SIGNATURE cannot be in a global root signature");
            }
            let bytes = signature.to_bytes();
            let len = bytes.len() as u32;
            (1 + u32::from(is_local), vec![tables.bytes(bytes), len])
        }
        Association => {
            let target = tables.string(text(0));
            let exports: Vec<u32> =
                text(1).split(';').filter(|it| !it.is_empty()).map(|it| tables.string(it)).collect();
            (8, vec![target, tables.list(&exports)])
        }
        ShaderConfig => (9, subobject.numbers.clone()),
        PipelineConfig => (10, subobject.numbers.clone()),
        TriangleHitGroup | ProceduralHitGroup => {
            let [any, closest, intersection] = [0, 1, 2].map(|at| tables.string(text(at)));
            (11, vec![u32::from(subobject.kind == ProceduralHitGroup), any, closest, intersection])
        }
        PipelineConfigWithFlags => (12, subobject.numbers.clone()),
    };
    let mut record = [kind, name, 0, 0, 0, 0];
    record[2..][..fields.len()].copy_from_slice(&fields);
    tables.record(Part::Subobjects, &record);
    Ok(())
}
