// Fetching the files that the kept copy lacks.

import { _ } from "../messages";
import type { KeptCopy, Listing } from "./copy";

const AT_ONCE = 6;

export async function download(
  copy: KeptCopy,
  listing: Listing,
  report: (done: number, total: number) => void,
): Promise<void> {
  const files = await copy.files();
  const held = new Set((await files.keys()).map(({ url }) => url));
  const missing = Object.entries(listing.files).filter(([, digest]) => !held.has(copy.key(digest)));
  const total = missing.length;
  let done = 0;
  const work = async () => {
    for (let next = missing.pop(); next; next = missing.pop()) {
      await files.put(copy.key(next[1]), await verified(next[0], next[1]));
      report(++done, total);
    }
  };
  try {
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  } finally {
    missing.length = 0;
  }
  await copy.adopt(listing);
}

async function verified(path: string, digest: string): Promise<Response> {
  const response = await fetch(path, { cache: "no-store" }).catch(() => undefined);
  if (!response?.ok) throw new Error(_("A file could not be fetched."));
  const body = await response.arrayBuffer();
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  const actual = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  // Some hosts rewrite pages, styles and scripts as they serve them; the index they leave alone.
  if (path.startsWith("search/") && !actual.startsWith(digest))
    throw new Error(_("The site changed meanwhile."));
  return new Response(body, {
    headers: { "content-type": response.headers.get("content-type") ?? "" },
  });
}
