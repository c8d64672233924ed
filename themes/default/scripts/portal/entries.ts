// Documents as the portal lists them: as search results, each with a button for the reading list.

import { _ } from "../messages";
import { type Card, plainTitle } from "../search/cards";
import { element } from "../ui/dom";
import type { Highlighter } from "../ui/highlight";
import { resultItem } from "../ui/results";
import type { Buttons } from "./buttons";

export class Entries {
  constructor(
    private readonly buttons: Buttons,
    private readonly highlighter: Highlighter,
  ) {}

  /** With a remark, such as "New", an entry has its summary too. */
  of(card: Card, remark?: HTMLElement): HTMLElement {
    const entry = resultItem(card, this.highlighter);
    if (remark) entry.prepend(remark);
    else entry.querySelector(".snippet")?.remove();
    const paper = { handle: card.handle, path: card.path, title: plainTitle(card) };
    entry.append(element("div", { class: "screen" }, this.buttons.read(paper)));
    return entry;
  }
}

export function button(label: string, action: () => unknown, about = ""): HTMLElement {
  const made = element("button", { type: "button", class: "plain" }, label);
  if (about) made.setAttribute("aria-label", `${label}: ${about}`);
  made.addEventListener("click", action);
  return made;
}

/** A list that starts with `first` of its items, and a button that brings the others by tens. */
export async function growingList<T>(
  items: T[],
  first: number,
  entriesOf: (some: T[]) => Promise<HTMLElement[]>,
): Promise<HTMLElement[]> {
  const list = element("ul", { class: "entries" }, ...(await entriesOf(items.slice(0, first))));
  let shown = first;
  const failure = element("span", { role: "status", class: "note" });
  const grow = async (from: number) => {
    const entries = await entriesOf(items.slice(from, from + 10));
    if (shown !== from) return;
    shown += 10;
    list.append(...entries);
    entries[0]?.querySelector("a")?.focus();
    failure.replaceChildren();
    more.hidden = shown >= items.length;
  };
  const press = () => grow(shown).catch((error) => failure.replaceChildren(error.message));
  const more = element("p", { class: "screen" }, button(_("Show more"), press), " ", failure);
  return items.length > first ? [list, more] : items.length ? [list] : [];
}
