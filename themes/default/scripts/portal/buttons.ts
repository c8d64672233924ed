// The buttons that put something into the profile, and take it out again.

import { _ } from "../messages";
import type { Parts } from "../search/parts";
import { element, reason } from "../ui/dom";
import { announcements, report, summary } from "./layout";
import { asFragment, PAGE } from "./link";
import {
  emptyProfile,
  type Follow,
  isSame,
  type Listed,
  LONGEST_TEXT,
  later,
  type Mark,
  type Profile,
  UNKNOWN,
} from "./profile";
import type { Store } from "./store";

export type Subject = Omit<Follow, "since" | "shown">;

interface Toggle {
  /** What the button says while the thing is out of the profile, and while it is in. */
  labels: [string, string];
  /** What it is about, for those who hear the button without its surroundings. */
  about: string;
  isIn: (profile: Profile) => boolean;
  add: (profile: Profile) => void;
  remove: (profile: Profile) => void;
  /** What adding still wants from the network. The thing is added even if this fails. */
  complete?: (change: Store["change"]) => Promise<void>;
}

/** Firefox gives each file on a disk a storage of its own, so there only one page can keep it. */
const IS_ISOLATED =
  location.protocol === "file:" &&
  navigator.userAgent.includes("Firefox") &&
  !location.pathname.endsWith(PAGE);

export class Buttons {
  private readonly shown = new Map<HTMLElement, Toggle>();

  constructor(
    private readonly root: string,
    private readonly store: Store,
    private readonly parts: Parts,
    private readonly onChange = () => {},
  ) {
    store.watch(() => this.refresh());
  }

  follow(subject: Subject, label = _("Follow")): HTMLElement {
    // Until the catalogue has said how far it has come, the calendar must do.
    const yesterday = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);
    const guess = { number: UNKNOWN, day: yesterday };
    const start = (since: Mark) => ({ ...subject, label: cut(subject.label), since, shown: since });
    return this.button({
      labels: [label, _("Stop following")],
      about: subject.label,
      isIn: ({ follows }) => follows.some((each) => isSame(each, subject)),
      add: ({ follows }) => follows.push(start(guess)),
      remove: (profile) => {
        profile.follows = profile.follows.filter((each) => !isSame(each, subject));
      },
      complete: async (change) => {
        const exact = start(await this.latest(subject));
        change((profile) => {
          profile.follows = profile.follows.map((each) => (isSame(each, subject) ? exact : each));
        });
      },
    });
  }

  read(paper: Listed): HTMLElement {
    return this.button({
      labels: [_("Add to reading list"), _("Remove from reading list")],
      about: paper.title,
      isIn: ({ reading }) => reading.some(({ path }) => path === paper.path),
      add: ({ reading }) => reading.unshift({ ...paper, title: cut(paper.title) }),
      remove: (profile) => {
        profile.reading = profile.reading.filter(({ path }) => path !== paper.path);
      },
    });
  }

  refresh(): void {
    const profile = this.readable();
    for (const [button, toggle] of this.shown)
      button.isConnected ? show(button, toggle, profile) : this.shown.delete(button);
  }

  private async latest({ kind, key }: Subject): Promise<Mark> {
    this.parts.forgetIfOld();
    if (kind !== "report") return (await summary(this.parts)).latest;
    return announcements(await report(this.parts, key)).reduce(later, { number: 0, day: "" });
  }

  private button(toggle: Toggle): HTMLElement {
    const button = element("button", { type: "button", class: "plain" });
    const status = element("span", { role: "status", class: "note" });
    button.addEventListener("click", async () => {
      button.setAttribute("aria-busy", "true");
      await this.press(toggle, status).catch((error) => {
        status.replaceChildren(`${_("Nothing was changed.")} ${reason(error)}`);
      });
      button.removeAttribute("aria-busy");
    });
    show(button, toggle, this.readable());
    this.shown.set(button, toggle);
    return element("span", { class: "toggle" }, button, " ", status);
  }

  private async press(toggle: Toggle, status: HTMLElement): Promise<void> {
    if (IS_ISOLATED) return this.handOver(toggle);
    const wasIn = toggle.isIn(this.store.read());
    this.store.change(wasIn ? toggle.remove : toggle.add);
    this.refresh();
    const link = element("a", { href: this.root + PAGE }, _("Added to My catalogue"));
    status.replaceChildren(wasIn ? _("Removed.") : link);
    this.onChange();
    if (!wasIn) await toggle.complete?.((edit) => this.store.change(edit)).catch(() => {});
  }

  private async handOver(toggle: Toggle): Promise<void> {
    const profile = emptyProfile();
    toggle.add(profile);
    await toggle.complete?.((edit) => edit(profile)).catch(() => {});
    location.href = this.root + PAGE + (await asFragment(profile));
  }

  /** Why a profile cannot be read is said when a button is pressed. */
  private readable(): Profile {
    try {
      return this.store.read();
    } catch {
      return emptyProfile();
    }
  }
}

function show(button: HTMLElement, { labels, about, isIn }: Toggle, profile: Profile): void {
  button.textContent = labels[isIn(profile) ? 1 : 0];
  button.setAttribute("aria-label", `${button.textContent}: ${about}`);
}

export function cut(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…` : text;
}
