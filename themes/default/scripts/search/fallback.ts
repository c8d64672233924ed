// What to offer when nothing matches.

import { Ids } from "./ids";
import type { Index } from "./index";
import type { Match, Matcher } from "./matcher";
import { LimitError, type Query, type Word } from "./query";
import { nearestWord } from "./spelling";
import { lower } from "./words";

const MAX_MISSPELT = 3;
/** From this many words on, a query is a pasted citation rather than a slip of the hand. */
const CITATION = 8;

export interface Fallback extends Match {
  notice: string;
  /** What ranks before the score: how many of the words each document has. */
  coverage?: Map<number, number>;
}

export async function fallback(
  index: Index,
  matcher: Matcher,
  query: Query,
): Promise<Fallback | undefined> {
  const words = wantedWords(query);
  const unknown: Word[] = [];
  for (const word of words.length < CITATION ? words : []) {
    const isStop = index.stopWords.has(lower(word.written));
    if (!isStop && !word.truncated && (await matcher.match(word)).ids.isEmpty()) unknown.push(word);
  }
  const last = words.at(-1);
  const offers = [
    async () =>
      last && last.written.length > 1
        ? retried(matcher, query, new Map([[last, { ...last, truncated: true }]]))
        : undefined,
    async () =>
      unknown.length <= MAX_MISSPELT
        ? retried(matcher, query, await respelt(index, unknown))
        : undefined,
    () => mostWords(matcher, query),
  ];
  // Results come as the reader types, so an unknown last word may be half typed.
  for (const offer of last && unknown.includes(last) ? offers : offers.slice(1)) {
    const found = await offer();
    if (found && !found.ids.isEmpty()) return found;
  }
  return undefined;
}

function wantedWords(query: Query): Word[] {
  if ("parts" in query) return query.parts.flatMap(wantedWords);
  return query.kind === "phrase" ? query.words : query.kind === "word" ? [query] : [];
}

async function respelt(index: Index, words: Word[]): Promise<Map<Word, Word>> {
  const changes = new Map<Word, Word>();
  for (const word of words.filter(({ written }) => /^\p{L}{3,25}$/u.test(written))) {
    const written = await nearestWord(
      word.field === "text" ? index.texts : index.records,
      lower(word.written),
    );
    if (written) changes.set(word, { ...word, written });
  }
  return changes;
}

async function retried(
  matcher: Matcher,
  query: Query,
  changes: Map<Word, Word>,
): Promise<Fallback | undefined> {
  if (!changes.size) return undefined;
  const changed = (part: Query): Query => {
    if ("parts" in part) return { ...part, parts: part.parts.map(changed) };
    if (part.kind === "phrase")
      return { ...part, words: part.words.map((word) => changes.get(word) ?? word) };
    return changes.get(part as Word) ?? part;
  };
  const quoted = (words: Iterable<Word>) =>
    [...words].map((word) => `“${word.written}${word.truncated ? "*" : ""}”`).join(", ");
  const notice = `Nothing matches ${quoted(changes.keys())}. These are the results for ${quoted(changes.values())}.`;
  try {
    return { ...(await matcher.match(changed(query))), notice };
  } catch (error) {
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}

/** Filters and exclusions still hold; of the words, a document needs nearly as many as the best. */
async function mostWords(matcher: Matcher, query: Query): Promise<Fallback | undefined> {
  const parts = (query.kind === "and" ? query.parts : [query]).flatMap((part) =>
    part.kind === "phrase" ? part.words : part,
  );
  const skipped: Query[] = matcher.skippable(parts);
  const words = parts.filter((part) => part.kind === "word" && !skipped.includes(part));
  const conditions = parts.filter((part) => part.kind !== "word");
  if (words.length < 2) return undefined;
  const allowed = conditions.length
    ? (await matcher.match({ kind: "and", parts: conditions })).ids
    : undefined;
  const matches = await matcher.matches(words);
  const coverage = new Map<number, number>();
  let best = 0;
  await matcher.pace.each(matches, ({ ids }) => {
    for (const id of (allowed ? ids.and(allowed) : ids).toArray()) {
      const count = (coverage.get(id) ?? 0) + 1;
      coverage.set(id, count);
      best = Math.max(best, count);
    }
  });
  return {
    ids: Ids.of([...coverage].flatMap(([id, count]) => (count >= best * 0.75 ? id : []))),
    clauses: matches.flatMap(({ clauses }) => clauses),
    coverage,
    notice: `Nothing matches the whole query. These results have the most of its words (up to ${best} of ${words.length}).`,
  };
}
