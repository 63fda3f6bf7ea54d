//! The WebAssembly module of the npm package. `web/src/module.ts` is the other side.

#![cfg(target_family = "wasm")]

mod channel;
mod system;

use std::cell::RefCell;
use std::sync::LazyLock;

use hlslc::{CommandLine, Compiler, Diagnostic, DiagnosticFormat, Output};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::channel::{Service, ask};

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Request {
    Compile { name: String, flags: Vec<String>, listing: bool, reflection: bool },
    Origins { name: String, flags: Vec<String> },
    Command { words: Vec<String> },
    Lsp { message: lsp::Message },
    Diagnostics,
}

static COMPILER: LazyLock<Compiler> = LazyLock::new(Compiler::new);

thread_local! {
    static SERVER: RefCell<lsp::Server> = RefCell::new(lsp::Server::new(|_, _| Ok(Vec::new())));
}

/// Fetches one request, and sends its reply.
fn serve() {
    // A panic ends in a trap, which has no message.
    std::panic::set_hook(Box::new(|info| _ = ask(Service::Panic, info.payload_as_str().unwrap_or(""), &[])));
    hlslc_cli::set_host(&system::JavaScript);
    let request = ask(Service::Request, "", &[]).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
    let reply = request.map_or_else(|why| json!({ "error": why.to_string() }), |it| json!({ "result": answer(it) }));
    _ = ask(Service::Reply, &reply.to_string(), &[]);
}

fn answer(request: Request) -> Value {
    let read = &mut |path: &str| ask(Service::Read, path, &[]);
    match request {
        Request::Compile { name, flags, listing, reflection } => match CommandLine::parse_with(flags, read) {
            Ok(CommandLine { mut options, warnings, .. }) => {
                (options.listing, options.reflection) = (listing, reflection);
                describe(&warnings, COMPILER.compile(&name, &options, read))
            }
            Err(problem) => describe(&[*problem], Output::default()),
        },
        Request::Origins { name, flags } => {
            json!(CommandLine::parse_with(flags, read).map_or(Vec::new(), |it| driver::origins(
                &name,
                &it.options,
                read
            )))
        }
        Request::Command { words } => json!(hlslc_cli::main(words.into_iter().map(Into::into))),
        Request::Lsp { message } => json!(SERVER.with_borrow_mut(|server| server.handle(message))),
        Request::Diagnostics => {
            json!(SERVER.with_borrow_mut(|server| Vec::from_iter(std::iter::from_fn(|| server.next_diagnostics()))))
        }
    }
}

/// Bytes go ahead of the reply, each under the name of its field.
fn describe(earlier: &[Diagnostic], output: Output) -> Value {
    let (pdb_name, pdb) = output.pdb.unzip();
    for (field, bytes) in [("code", output.code), ("rootSignature", output.root_signature), ("pdb", pdb)] {
        bytes.into_iter().for_each(|bytes| _ = ask(Service::Part, field, &bytes));
    }
    let diagnostics = [earlier, &output.diagnostics].concat();
    json!({
        "messages": diagnostics.iter().map(|it| it.render(DiagnosticFormat::Human)).collect::<String>(),
        "diagnostics": diagnostics,
        "text": output.text,
        "reflection": output.reflection.map(|it| it.to_json()),
        "dependencies": output.dependencies,
        "pdbName": pdb_name,
    })
}
