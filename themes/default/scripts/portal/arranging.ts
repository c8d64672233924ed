// What the controls of a block do. They change the page in place, so a keyboard keeps its place.

import { _ } from "../messages";
import { element } from "../ui/dom";
import type { Actions } from "./blocks";
import { cut } from "./buttons";
import { button } from "./entries";
import { type Follow, isSame, type Profile } from "./profile";
import type { Person } from "./sources";

interface Page {
  /** Says whether it worked. */
  change: (edit: (profile: Profile) => unknown) => boolean;
  announce: (message: string) => void;
  redraw: (message: string) => unknown;
}

export class Arranging implements Actions {
  constructor(private readonly page: Page) {}

  move(section: HTMLElement, follow: Follow, by: -1 | 1): void {
    const sections = [...(section.parentElement?.querySelectorAll(".block") ?? [])];
    const neighbour = sections[sections.indexOf(section) + by];
    const swap = ({ follows }: Profile) => {
      const at = placeOf(follows, follow);
      if (at >= 0 && follows[at + by]) follows.splice(at + by, 0, ...follows.splice(at, 1));
    };
    if (neighbour && !this.page.change(swap)) return;
    // Moving the block itself would take the focus from its button.
    if (neighbour) by < 0 ? section.after(neighbour) : section.before(neighbour);
    document.activeElement?.scrollIntoView({ block: "nearest" });
    const place = sections.indexOf(neighbour ?? section) + 1;
    this.page.announce(_("Place {place} of {total}.", { place, total: sections.length }));
  }

  remove(section: HTMLElement, follow: Follow): void {
    let [at, removed]: [number, Follow[]] = [0, []];
    const takeOut = ({ follows }: Profile) => {
      at = placeOf(follows, follow);
      removed = at < 0 ? [] : follows.splice(at, 1);
    };
    const putBack = () => {
      if (!this.page.change(({ follows }) => follows.splice(at, 0, ...removed))) return;
      trace.replaceWith(section);
      section.querySelector("button")?.focus();
    };
    const message = _("You no longer follow “{name}”.", { name: follow.label });
    const undo = button(_("Undo"), putBack, message);
    const trace = element("p", { class: "note removed" }, message, " ", undo);
    if (!this.page.change(takeOut)) return;
    section.replaceWith(trace);
    undo.focus();
  }

  choose(follow: Follow, person: Person): void {
    const choose = ({ follows }: Profile) => redirect(follows[placeOf(follows, follow)], person);
    if (this.page.change(choose))
      this.page.redraw(_("You follow “{name}”.", { name: person.name }));
  }
}

/** An identifier that the reader has already stays: another person may have taken the page. */
export function redirect(follow: Follow | undefined, { path, name, identifier }: Person): void {
  if (!follow) return;
  const known = follow.key === path && follow.identifier;
  Object.assign(follow, { key: path, label: cut(name), identifier: known || identifier });
}

export function placeOf(follows: Follow[], follow: Follow): number {
  return follows.findIndex((each) => isSame(each, follow));
}
