//! `hlslc printf`

use hlslc::reflection::{Reflection, decode_printf};

use crate::Result;
use crate::files::read;
use crate::output::print;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file with the buffer's bytes
    buffer: String,
    /// Each shader's file of reflection
    #[arg(required = true)]
    reflection: Vec<String>,
}

pub fn run(Arguments { buffer, reflection }: Arguments) -> Result<bool> {
    let shaders = reflection.iter().map(|path| Reflection::from_json(&read(path)?)).collect::<Result<Vec<_>>>()?;
    print(decode_printf(&Vec::from_iter(&shaders), &read(&buffer)?)).map(|()| true)
}
