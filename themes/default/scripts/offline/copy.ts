// The copy of the search that a browser keeps, shared by the page and the service worker.
//
// Files are stored under their digests, and a list says which of them make up the site. Writing
// that list is the one step that replaces a copy, so a copy is replaced whole or not at all.

export interface Listing {
  version: string;
  /** The digest of each path. */
  files: Record<string, string>;
}

export class KeptCopy {
  private listed?: Listing;

  /** `root` is the address of the site: one origin may have several. */
  constructor(readonly root: string) {}

  files(): Promise<Cache> {
    return caches.open(`sitegen files ${this.root}`);
  }

  visitedPages(): Promise<Cache> {
    return caches.open(`sitegen pages ${this.root}`);
  }

  key(digest: string): string {
    return `${this.root}kept/${digest}`;
  }

  async version(): Promise<string | undefined> {
    return (await this.stored())?.headers.get("etag") ?? undefined;
  }

  async find(path: string): Promise<Response | undefined> {
    const stored = await this.stored();
    if (stored && stored.headers.get("etag") !== this.listed?.version)
      this.listed = await stored.json();
    const digest = stored && this.listed?.files[path];
    return typeof digest === "string" ? (await this.files()).match(this.key(digest)) : undefined;
  }

  async adopt(listing: Listing): Promise<void> {
    const files = await this.files();
    await files.put(
      this.key("list"),
      new Response(JSON.stringify(listing), { headers: { etag: listing.version } }),
    );
    const wanted = new Set(
      ["list", ...Object.values(listing.files)].map((digest) => this.key(digest)),
    );
    for (const request of await files.keys())
      if (!wanted.has(request.url)) await files.delete(request);
  }

  async remove(): Promise<void> {
    await Promise.all(
      ["files", "pages"].map((kind) => caches.delete(`sitegen ${kind} ${this.root}`)),
    );
  }

  private stored(): Promise<Response | undefined> {
    return caches.match(this.key("list"), { cacheName: `sitegen files ${this.root}` });
  }
}
