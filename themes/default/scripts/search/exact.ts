// Documents by their whole title, handle or DOI.

import { cardsOf, descriptionsOf, plainTitle } from "./cards";
import { Ids } from "./ids";
import type { Index } from "./index";
import { exactTerm } from "./layout";
import { decode } from "./postings";

const MOST_VERIFIED = 20;
const MOST_PIECES = 40;
const SHORTEST_TITLE = 3;

export async function named(index: Index, texts: string[]): Promise<Ids> {
  const lists = await Promise.all(texts.map((text) => index.exact.postings(exactTerm(text))));
  return Ids.of(decode(lists.join(""), 1));
}

/** `neural -network` must not find "Neural network", but a title that looks like syntax is one. */
export async function spelledSo(index: Index, candidates: Ids, query: string): Promise<Ids> {
  const typed = query.trim().replace(/\s+/g, " ");
  const cards = await cardsOf(index.parts, candidates.toArray().slice(0, MOST_VERIFIED));
  const same = cards.filter(
    (card) => card.handle === typed || descriptionsOf(card).map(plainTitle).includes(typed),
  );
  return Ids.of(same.map((card) => card.id));
}

/** What could be the title in a citation: one, two or three of its sentences or quotations. */
export function possibleTitles(citation: string): string[] {
  const pieces = citation
    .split(/[.?!]\s|["“”„]|\(?\b\d{4}[a-z]?[).:]+\s/)
    .filter((piece) => /\p{L}\p{L}/u.test(piece));
  const runs = [1, 2, 3].flatMap((length) =>
    pieces.map((_, at) => pieces.slice(at, at + length).join(" ")),
  );
  const long = runs.filter((run) => run.trim().split(/\s+/).length >= SHORTEST_TITLE);
  return [...new Set(long)].slice(0, MOST_PIECES);
}
