//! `hlslc rootsig`

use crate::files::read;
use crate::output::print;
use crate::{Result, failure};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print a signature that covers all the containers
    #[arg(long)]
    propose: bool,
    #[arg(required = true, hide = true)]
    container: Vec<String>,
}

pub fn run(Arguments { propose, container }: Arguments) -> Result<bool> {
    let text = match &container[..] {
        paths if propose => {
            hlslc::propose_root_signature(&paths.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?)?
        }
        [path] => hlslc::root_signature_text(&read(path)?)?,
        _ => return Err(failure("rootsig takes one container, or --propose and several")),
    };
    print(text).map(|()| true)
}
