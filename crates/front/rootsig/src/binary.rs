//! The serialised form: the `RTS0` part of a container. It is all 32-bit words, and offsets count bytes.

use base::{Result, Span, error};

use crate::grammar::{Field, Kind, PARAMETERS};
use crate::{Class, Clause, RootSignature, Version};

const HEADER_WORDS: usize = 6;
/// Type, visibility and the offset of the rest.
const PARAMETER_WORDS: usize = 3;

/// The fields stored in a clause's own record.
fn stored(kind: Kind, version: Version) -> impl Iterator<Item = Field> {
    let skipped = usize::from(PARAMETERS.contains(&kind));
    kind.fields()[skipped..].iter().copied().filter(move |field| field.info().since <= version)
}

impl RootSignature {
    pub fn to_bytes(&self) -> Vec<u8> {
        let record = |words: &mut Vec<u32>, clause: &Clause| {
            words.extend(stored(clause.kind, self.version).map(|it| clause.get(it)))
        };
        let offset = |words: &Vec<u32>| 4 * words.len() as u32;
        let mut words = vec![0; HEADER_WORDS + PARAMETER_WORDS * self.parameters.len()];
        for (at, parameter) in self.parameters.iter().enumerate() {
            let kind = PARAMETERS.iter().take_while(|&&kind| kind != parameter.kind).count() as u32;
            let head = [kind, parameter.get(Field::Visibility), offset(&words)];
            words[HEADER_WORDS + PARAMETER_WORDS * at..][..PARAMETER_WORDS].copy_from_slice(&head);
            record(&mut words, parameter);
            if parameter.kind == Kind::Table {
                words.extend([parameter.ranges.len() as u32, offset(&words) + 8]);
            }
            for range in &parameter.ranges {
                words.push(range.kind.class() as u32);
                record(&mut words, range);
            }
        }
        let (parameters, samplers) = (self.parameters.len() as u32, self.samplers.len() as u32);
        let header = [self.version as u32, parameters, 4 * HEADER_WORDS as u32, samplers, offset(&words), self.flags];
        words[..HEADER_WORDS].copy_from_slice(&header);
        self.samplers.iter().for_each(|sampler| record(&mut words, sampler));
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let signature = read(bytes).ok_or_else(|| error!(Container, Span::NONE, "the root signature is damaged"))?;
        signature.check()?;
        Ok(signature)
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn word(&mut self) -> Option<u32> {
        let (word, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(u32::from_le_bytes(*word))
    }

    fn clause(&mut self, kind: Kind, version: Version) -> Option<Clause> {
        let fields: Option<Vec<_>> = stored(kind, version).map(|field| Some((field, self.word()?))).collect();
        Some(Clause::new(kind, fields?))
    }
}

fn read(bytes: &[u8]) -> Option<RootSignature> {
    let at = |offset: u32| bytes.get(offset as usize..).map(Reader);
    let mut header = Reader(bytes);
    let version = *[Version::V1_0, Version::V1_1, Version::V1_2].get((header.word()? as usize).checked_sub(1)?)?;
    let mut signature = RootSignature::empty(version);
    // Tables could share their ranges, and so multiply a small file.
    let mut room = bytes.len() / 4;
    let (count, mut heads) = (header.word()?, at(header.word()?)?);
    for _ in 0..count {
        let (kind, visibility) = (*PARAMETERS.get(heads.word()? as usize)?, heads.word().filter(|&it| it < 8)?);
        let mut rest = at(heads.word()?)?;
        let mut parameter = rest.clause(kind, version)?;
        parameter.given.push((Field::Visibility, visibility, Span::NONE));
        if kind == Kind::Table {
            let (count, mut ranges) = (rest.word()?, at(rest.word()?)?);
            room = room.checked_sub(count as usize)?;
            for _ in 0..count {
                let class = *Class::ALL.get(ranges.word()? as usize)?;
                parameter.ranges.push(ranges.clause(Kind::Range(class), version)?);
            }
        }
        signature.parameters.push(parameter);
    }
    let (count, mut samplers) = (header.word()?, at(header.word()?)?);
    signature.samplers = (0..count).map(|_| samplers.clause(Kind::StaticSampler, version)).collect::<Option<_>>()?;
    signature.flags = header.word()?;
    Some(signature)
}
