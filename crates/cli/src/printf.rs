//! `hlslc printf`

use hlslc::reflection::{Reflection, decode_printf};

use crate::files::read;
use crate::output::print;
use crate::{Result, failure};

pub fn run(arguments: &[String]) -> Result<bool> {
    let Some((buffer, paths)) = arguments.split_first().filter(|it| !it.1.is_empty()) else {
        return Err(failure("printf takes a file with the buffer's bytes, and then each shader's file of reflection"));
    };
    let shaders = paths.iter().map(|path| Reflection::from_json(&read(path)?)).collect::<Result<Vec<_>>>()?;
    print(decode_printf(&Vec::from_iter(&shaders), &read(buffer)?)).map(|()| true)
}
