//! The program's files and terminal, as JavaScript has them.

use std::io;

use serde::de::DeserializeOwned;

use crate::channel::{Service, ask};

pub struct JavaScript;

fn value<T: DeserializeOwned>(service: Service, text: &str, bytes: &[u8]) -> Option<T> {
    serde_json::from_slice(&ask(service, text, bytes).ok()?).ok()
}

impl hlslc_cli::Host for JavaScript {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        ask(Service::Read, path, &[])
    }

    fn length(&self, path: &str) -> Option<u64> {
        value(Service::Length, path, &[])
    }

    fn is_same(&self, input: &str, output: &str) -> bool {
        value(Service::IsSame, input, output.as_bytes()) == Some(true)
    }

    fn replace(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        ask(Service::Write, path, bytes).map(drop)
    }

    fn print(&self, bytes: &[u8]) -> io::Result<()> {
        ask(Service::Print, "", bytes).map(drop)
    }

    fn print_error(&self, text: &str) {
        _ = ask(Service::PrintError, text, &[]);
    }

    fn shows_colours(&self) -> bool {
        value(Service::ShowsColours, "", &[]) == Some(true)
    }
}
