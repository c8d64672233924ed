// Documents like a given one: those that share its most telling words.

import { type Card, descriptionsOf, plainTitle } from "./cards";
import { Ids } from "./ids";
import type { Index } from "./index";
import { ABSTRACT, KEYWORDS, TITLE } from "./layout";
import { addHolders, type Match } from "./matcher";
import { decode } from "./postings";
import { idf } from "./ranking";
import { stemmerFor } from "./stems";
import { bits } from "./terms";
import { fold } from "./words";

const CANDIDATES = 24;
const TELLING = 12;

export async function similarTo(index: Index, card: Card): Promise<Match> {
  const corpus = index.records;
  const weights = new Map<string, number>();
  const texts = descriptionsOf(card).flatMap((each) => {
    const telling = [plainTitle(each), ...each.keywords];
    return [...telling, ...telling, each.abstract];
  });
  const text = fold(texts.join(" "));
  const stem = await stemmerFor(index.parts, text);
  for (const word of text.split(" ")) {
    if (word.length > 1 && !index.stopWords.has(word))
      weights.set(stem(word), (weights.get(stem(word)) ?? 0) + 1);
  }
  const candidates = [...weights]
    .sort(([a, m], [b, n]) => n - m || b.length - a.length)
    .slice(0, CANDIDATES);
  const weighed = candidates.map(async ([term, times]) => {
    const postings = await corpus.words.postings(term);
    const boost = Math.sqrt(times) * idf(decode(postings, 3).length / 3, corpus.totals.count);
    return { corpus, term, postings, boost, fields: bits([TITLE, ABSTRACT, KEYWORDS]) };
  });
  const others = (postings: string) =>
    decode(postings, 3).some((id, at) => at % 3 === 0 && id !== card.id);
  const shared = (await Promise.all(weighed)).filter(({ postings }) => others(postings));
  const clauses = shared.sort((a, b) => b.boost - a.boost).slice(0, TELLING);
  const ids = new Ids();
  for (const { postings, fields } of clauses) addHolders(ids, decode(postings, 3), 3, fields);
  return { ids: ids.without(Ids.of([card.id])), clauses };
}
