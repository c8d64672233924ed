// What a result shows, stored a few documents to a file.

import { chunkName } from "./layout";
import type { Parts } from "./parts";

export interface Card {
  id: number;
  /** Empty for one of the site's own pages. */
  handle: string;
  path: string;
  /** Escaped text within `i`, `b`, `sub` and `sup`. */
  titleHtml: string;
  authors: string[];
  date: string;
  series: string;
  /** Null for a document that is only in print. */
  download: string | null;
  abstract: string;
  keywords: string[];
}

type Stored = [string, string, string, string[], string, string, string | null, string, string[]];

/** An id without a card was withdrawn since its shard was loaded, and is skipped. */
export async function cardsOf(parts: Parts, ids: number[]): Promise<Card[]> {
  const cards = ids.map(async (id): Promise<Card[]> => {
    const stored = (await parts.load<Record<number, Stored>>(chunkName(id)))[id];
    if (!stored) return [];
    const [handle, path, titleHtml, authors, date, series, download, abstract, keywords] = stored;
    return [{ id, handle, path, titleHtml, authors, date, series, download, abstract, keywords }];
  });
  return (await Promise.all(cards)).flat();
}

/** Plain text and tags by turns: the tags have the odd indices. */
export function titleParts(card: Card): string[] {
  const unescaped = (text: string) =>
    text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
  return card.titleHtml.split(/(<\/?(?:i|b|sub|sup)>)/).map(unescaped);
}

export function plainTitle(card: Card): string {
  return titleParts(card)
    .filter((_, at) => at % 2 === 0)
    .join("");
}
