// Lunr's BM25, worked out from the postings of the query's own terms.

import type { Corpus } from "./index";
import { FIELDS } from "./layout";
import type { Pace } from "./pace";
import { decode } from "./postings";

const [K1, B] = [1.2, 0.75];

/** A term that counts towards the score, as a clause of a Lunr query does. */
export interface Clause {
  corpus: Corpus;
  term: string;
  postings: string;
  /** A bit for each field. */
  fields: number;
  boost?: number;
}

/** As `lunr.idf`, which wants the whole posting as an object where we have only its size. */
export function idf(holders: number, count: number): number {
  return Math.log(1 + Math.abs((count - holders + 0.5) / (holders + 0.5)));
}

/** The scores by id, for ids below `size`. */
export async function scores(
  clauses: Clause[],
  boosts: number[],
  size: number,
  pace: Pace,
): Promise<Float64Array> {
  const total = new Float64Array(size);
  const distinct = merged(clauses);
  // Lunr divides each field's score by the length of the query's vector in that field.
  const weights = boosts.map(
    (boost, field) =>
      boost / Math.sqrt(distinct.filter(({ fields }) => (fields >> field) & 1).length),
  );
  await pace.each(distinct, (clause) => addScores(total, clause, weights));
  return total;
}

function addScores(
  total: Float64Array,
  { corpus, postings, fields, boost = 1 }: Clause,
  weights: number[],
): void {
  const rows = decode(postings, 3);
  const { count, lengths } = corpus.totals;
  const rarity = idf(rows.length / 3, count) * boost * (K1 + 1);
  for (let at = 0; at < rows.length; at += 3) {
    const id = rows[at] as number;
    const field = (rows[at + 1] as number) % FIELDS.length;
    if (id >= total.length || !((fields >> field) & 1)) continue;
    const times = ((rows[at + 1] as number) - field) / FIELDS.length + 1;
    const norm = K1 * (1 - B + (B * (rows[at + 2] as number) * count) / (lengths[field] || 1));
    total[id] =
      (total[id] as number) + (rarity * (weights[field] as number) * times) / (norm + times);
  }
}

/** A term counts once in a field, however often the query has it. */
export function merged(clauses: Clause[]): Clause[] {
  const byCorpus = new Map<Corpus, Map<string, Clause>>();
  for (const clause of clauses) {
    const byTerm = byCorpus.get(clause.corpus) ?? new Map<string, Clause>();
    const before = byTerm.get(clause.term);
    byTerm.set(clause.term, before ? { ...clause, fields: before.fields | clause.fields } : clause);
    byCorpus.set(clause.corpus, byTerm);
  }
  return [...byCorpus.values()].flatMap((byTerm) => [...byTerm.values()]);
}

/** The first few by their keys, highest first. Equals keep their order. Quicker than sorting all. */
export function highest(ids: number[], key: (id: number) => number, count: number): number[] {
  const keys = new Float64Array(ids.length);
  for (let at = 0; at < ids.length; at++) keys[at] = key(ids[at] as number);
  const lowest = keys.slice().sort()[Math.max(ids.length - count, 0)] ?? 0;
  const [above, equal]: [number[], number[]] = [[], []];
  for (let at = 0; at < ids.length; at++) {
    if ((keys[at] as number) > lowest) above.push(at);
    else if (keys[at] === lowest && equal.length < count) equal.push(at);
  }
  above.sort((a, b) => (keys[b] as number) - (keys[a] as number));
  return above
    .concat(equal)
    .slice(0, count)
    .map((at) => ids[at] as number);
}
