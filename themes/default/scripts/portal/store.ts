// The profile in the browser's storage.

import { _ } from "../messages";
import {
  emptyProfile,
  NewerProfileError,
  type Profile,
  ProfileError,
  parsed,
  written,
} from "./profile";

export class Store {
  private readonly key: string;

  /** `root` is the address of the site: one origin may have several. */
  constructor(root: string) {
    this.key = `sitegen profile ${root}`;
  }

  /** As it is stored, whether or not it can be read. */
  text(): string | null {
    try {
      return localStorage.getItem(this.key);
    } catch {
      throw new ProfileError(_("This browser does not let the site store anything."));
    }
  }

  read(): Profile {
    const text = this.text();
    try {
      return text === null ? emptyProfile() : parsed(text);
    } catch (error) {
      if (error instanceof NewerProfileError) throw error;
      throw new ProfileError(
        _("The profile in this browser is damaged. Erase it in My catalogue to start again."),
      );
    }
  }

  /** It is read first, so neither another tab's changes nor a newer version are written over. */
  change(edit: (profile: Profile) => unknown): void {
    const profile = this.read();
    edit(profile);
    const text = written(profile);
    try {
      localStorage.setItem(this.key, text);
    } catch {
      throw new ProfileError(_("This browser’s storage is full or switched off."));
    }
  }

  erase(): void {
    localStorage.removeItem(this.key);
  }

  /** When another tab has changed it, or may have while this page lay in the history. */
  watch(listener: () => void): void {
    addEventListener("storage", ({ key }) => (key ?? this.key) === this.key && listener());
    addEventListener("pageshow", ({ persisted }) => persisted && listener());
  }
}
