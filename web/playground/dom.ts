// Building elements. Strings always become text, never markup.

type Child = Node | string | false | undefined;

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export type Choices = (readonly [value: string, label: string])[];

/** An open list would close if its options were replaced by the same ones. */
export function setOptions(select: HTMLSelectElement, choices: Choices, chosen: string) {
  const shown = [...select.options].map((it) => [it.value, it.text]);
  if (String(shown) !== String(choices))
    select.replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
  select.value = chosen;
}

/** One stop for the Tab key, with arrows between the tabs. */
export function setTabs(list: HTMLElement, choices: Choices, chosen: string, choose: (value: string) => void) {
  const hadFocus = list.contains(document.activeElement);
  const tab = ([value, label]: Choices[number], index: number) => {
    const onkeydown = (event: KeyboardEvent) => {
      const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % choices.length, Home: 0, End: -1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      choose(choices.at(next)?.[0] ?? value);
    };
    const isChosen = value === chosen;
    return h(
      "button",
      {
        role: "tab",
        ariaSelected: String(isChosen),
        tabIndex: isChosen ? 0 : -1,
        onclick: () => choose(value),
        onkeydown,
      },
      label,
    );
  };
  list.replaceChildren(...choices.map(tab));
  if (hadFocus) list.querySelector<HTMLElement>("[aria-selected=true]")?.focus();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function notify(text: string) {
  byId("notice").textContent = text;
}
