// Lunr's BM25, worked out from the postings of the query's own terms.

import type { Corpus } from "./index";
import { FIELDS } from "./layout";
import { decode } from "./postings";

const [K1, B] = [1.2, 0.75];

/** A term that counts towards the score, as a clause of a Lunr query does. */
export interface Clause {
  corpus: Corpus;
  term: string;
  postings: string;
  fields: number[];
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
  pause: () => Promise<void>,
): Promise<Float64Array> {
  const total = new Float64Array(size);
  const distinct = merged(clauses);
  // Lunr divides each field's score by the length of the query's vector in that field.
  const lengths = FIELDS.map((_, field) =>
    Math.sqrt(distinct.filter((c) => c.fields.includes(field)).length),
  );
  for (const { corpus, postings, fields, boost = 1 } of distinct) {
    const rows = decode(postings, 3);
    const { count, lengths: totals } = corpus.totals;
    const rarity = idf(rows.length / 3, count) * boost;
    const weights = FIELDS.map((_, f) =>
      fields.includes(f) ? (rarity * (boosts[f] ?? 1)) / (lengths[f] ?? 1) : 0,
    );
    for (let at = 0; at < rows.length; at += 3) {
      const [id, packed, length] = [
        rows[at] as number,
        rows[at + 1] as number,
        rows[at + 2] as number,
      ];
      const [field, times] = [packed % FIELDS.length, Math.floor(packed / FIELDS.length) + 1];
      const norm = K1 * (1 - B + (B * length * count) / (totals[field] || 1));
      if (id < size)
        total[id] = (total[id] ?? 0) + ((weights[field] ?? 0) * (K1 + 1) * times) / (norm + times);
    }
    await pause();
  }
  return total;
}

/** A term counts once in a field, however often the query has it. */
export function merged(clauses: Clause[]): Clause[] {
  const byCorpus = new Map<Corpus, Map<string, Clause>>();
  for (const clause of clauses) {
    const byTerm = byCorpus.get(clause.corpus) ?? new Map<string, Clause>();
    const fields = new Set([...(byTerm.get(clause.term)?.fields ?? []), ...clause.fields]);
    byCorpus.set(clause.corpus, byTerm.set(clause.term, { ...clause, fields: [...fields] }));
  }
  return [...byCorpus.values()].flatMap((byTerm) => [...byTerm.values()]);
}
