// Adding, renaming and deleting files.

import { byId, notify, setTabs } from "./dom.js";
import { type File, isFileName, MOST_FILES, type State } from "./state.js";

export function shownFile(state: State): File {
  return state.files.find((it) => it.name === state.shown) ?? state.files[0];
}

function askName(state: State, usual: string): string | undefined {
  const name = prompt("The file's name", usual)?.trim();
  if (!name) return undefined;
  if (!isFileName(name)) notify("A name has letters, digits and . _ + -, with / after a folder.");
  else if (state.files.some((it) => it.name === name)) notify(`There is a file called ${name} already.`);
  else return name;
  return undefined;
}

/** `changed` is told whether the files have changed, or only which is shown. */
export function showFiles(state: State, changed: (isEdit: boolean) => void) {
  const file = shownFile(state);
  const show = (name: string, isEdit = true) => {
    state.shown = name;
    changed(isEdit);
  };
  setTabs(
    byId("files"),
    state.files.map((it) => [it.name, it.name]),
    file.name,
    (name) => show(name, false),
  );
  byId<HTMLButtonElement>("add-file").disabled = state.files.length >= MOST_FILES;
  byId("add-file").onclick = () => {
    const name = askName(state, "common.hlsli");
    if (!name) return;
    state.files.push({ name, text: "" });
    show(name);
  };
  byId("rename-file").onclick = () => {
    file.name = askName(state, file.name) ?? file.name;
    show(file.name);
  };
  byId("delete-file").hidden = file === state.files[0];
  byId("delete-file").onclick = () => {
    if (!confirm(`Delete ${file.name}?`)) return;
    state.files.splice(state.files.indexOf(file), 1);
    show(state.files[0].name);
  };
}
