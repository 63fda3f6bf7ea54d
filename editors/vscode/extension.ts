import { commands, type ExtensionContext, Uri, ViewColumn, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export function activate({ subscriptions }: ExtensionContext) {
  const server = { command: workspace.getConfiguration("hlslc").get("path", "hlslc"), args: ["lsp"] };
  const fileEvents = workspace.createFileSystemWatcher("**/{shaders.toml,*.hlsl,*.hlsli,*.fx,*.fxh,*.usf,*.ush,*.h}");
  client = new LanguageClient("hlslc", server, {
    documentSelector: [{ language: "hlsl" }],
    initializationOptions: () => workspace.getConfiguration("hlslc"),
    synchronize: { configurationSection: "hlslc", fileEvents },
    middleware: {
      window: {
        // The output belongs beside its source.
        showDocument: async ({ uri }) => {
          await window.showTextDocument(Uri.parse(uri), { viewColumn: ViewColumn.Beside, preserveFocus: true });
          return { success: true };
        },
      },
    },
  });
  const action = (command: string, kind: string, apply: string) =>
    commands.registerCommand(command, () => commands.executeCommand("editor.action.sourceAction", { kind, apply }));
  subscriptions.push(
    fileEvents,
    action("hlslc.pick", "source.hlslc.choose", "never"),
    action("hlslc.output", "source.hlslc.output", "first"),
  );
  return client.start();
}

export function deactivate() {
  return client?.stop();
}
