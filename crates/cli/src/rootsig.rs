//! `hlslc rootsig`

use crate::files::read;
use crate::output::print;
use crate::{Result, failure};

pub fn run(arguments: &[String]) -> Result<bool> {
    let text = match arguments {
        [flag, paths @ ..] if flag == "--propose" && !paths.is_empty() => {
            hlslc::propose_root_signature(&paths.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?)?
        }
        [path] if !path.starts_with('-') => hlslc::root_signature_text(&read(path)?)?,
        _ => return Err(failure("rootsig takes one container, or --propose and several")),
    };
    print(text).map(|()| true)
}
