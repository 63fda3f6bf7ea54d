//! Reading the buffer that `-printf` makes shaders write.

use base::HashMap;
use ir::Scalar;

use super::{Message, Reflection};

impl From<&printf::Message> for Message {
    fn from(it: &printf::Message) -> Message {
        let printf::Message { id, format, is_assertion, arguments, file, line } = it.clone();
        let arguments = arguments.into_iter().map(|(scalar, count)| (scalar.name().into(), count)).collect();
        Message { id, format, is_assertion, arguments, file, line }
    }
}

/// The lines that shaders have printed to a buffer, given the reflection of each. A last line tells of any that did
/// not fit. Zero the buffer's first word to use it again.
pub fn decode_printf(shaders: &[&Reflection], buffer: &[u8]) -> String {
    let known: HashMap<u32, &Message> = shaders.iter().flat_map(|it| &it.messages).map(|it| (it.id, it)).collect();
    let words: Vec<u32> = buffer.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let Some((&wanted, room)) = words.split_first() else { return String::new() };
    let (mut rest, mut text, mut read) = (&room[..room.len().min(wanted as usize)], String::new(), 0);
    while let Some((&[length, id, ref values @ ..], later)) =
        rest.first().and_then(|&it| rest.split_at_checked(it as usize))
    {
        let line = known.get(&id).and_then(|message| message.text(values));
        text += &line.unwrap_or_else(|| format!("(message {id:#010x} is in none of these shaders)"));
        text.push('\n');
        (rest, read) = (later, read + length);
    }
    if read < wanted {
        text += &format!("(more was printed; a buffer of {} bytes would hold it all)\n", 4 * (u64::from(wanted) + 1));
    }
    text
}

impl Message {
    fn text(&self, words: &[u32]) -> Option<String> {
        let mut words = words.iter().map(|&word| u64::from(word));
        let argument = |(name, count): &(String, u32)| {
            let scalar = *Scalar::ALL.iter().find(|it| it.name() == name)?;
            let mut next = || Some(words.next()? | if scalar.bits() == 64 { words.next()? << 32 } else { 0 });
            Some((scalar, (0..*count).map(|_| next()).collect::<Option<_>>()?))
        };
        let arguments = self.arguments.iter().map(argument).collect::<Option<Vec<_>>>()?;
        match self.is_assertion {
            true => Some(format!("{}:{}: {}", self.file, self.line, printf::assertion(&self.format, &arguments))),
            false => printf::format(&self.format, &arguments).ok(),
        }
    }
}
