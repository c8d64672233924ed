// Loading the files under search/. Each is JSON inside one call.

declare global {
  interface Window {
    sitegenPart: (name: string, data: unknown) => void;
  }
}

const TRUSTED_MS = 60_000;

export class PartError extends Error {
  constructor(name: string) {
    super(`Part of the search index (search/${name}.js) could not be loaded.`);
  }
}

export class Parts {
  private readonly loading = new Map<string, Promise<unknown>>();
  private readonly delivered = new Map<string, unknown>();

  private since = Date.now();

  constructor() {
    window.sitegenPart = (name, data) => this.delivered.set(name, data);
  }

  /** A part that failed is asked for again the next time. */
  load<T>(name: string): Promise<T> {
    let part = this.loading.get(name);
    if (!part) {
      part = this.fresh(name);
      part.catch(() => this.loading.delete(name));
      this.loading.set(name, part);
    }
    return part as Promise<T>;
  }

  async fresh<T>(name: string): Promise<T> {
    try {
      return (await (location.protocol === "file:" ? this.byScript(name) : byFetch(name))) as T;
    } catch {
      throw new PartError(name);
    }
  }

  /** After a new deploy, what we hold may point at files that have gone. */
  forget(): void {
    this.loading.clear();
    this.since = Date.now();
  }

  /** So that a page which stays open gets the new catalogue too. */
  forgetIfOld(): void {
    if (Date.now() - this.since > TRUSTED_MS) this.forget();
  }

  private byScript(name: string): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = `search/${name}.js`;
      script.onload = script.onerror = () => {
        script.remove();
        const data = this.delivered.get(name);
        this.delivered.delete(name) ? resolve(data) : reject();
      };
      document.head.append(script);
    });
  }
}

/** Unlike a script tag, this can insist on revalidation, whatever headers the host sends. */
async function byFetch(name: string): Promise<unknown> {
  const text = await (await fetch(`search/${name}.js`, { cache: "no-cache" })).text();
  const opening = `sitegenPart("${name}",`;
  if (!text.startsWith(opening)) throw new PartError(name);
  return JSON.parse(text.slice(opening.length, text.lastIndexOf(")")));
}
