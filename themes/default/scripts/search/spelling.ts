// The nearest word that the index has.

import lunr from "lunr";
import type { Corpus } from "./index";
import { FORM_MARK } from "./layout";
import type { Term } from "./lexicon";

// The published types have these two on the instance, where lunr.js has them on the class.
const TokenSet = lunr.TokenSet as unknown as {
  fromArray(words: string[]): lunr.TokenSet;
  fromFuzzyString(word: string, distance: number): lunr.TokenSet;
};

const MAX_SHARDS = 16;
const MAX_CANDIDATES = 12;

export async function nearestWord(corpus: Corpus, word: string): Promise<string | undefined> {
  const terms = await neighbours(corpus, word);
  const stems = new Map<string, string>();
  for (const [term] of terms) {
    const [form = term, stem = term] = term.split(FORM_MARK);
    if (form !== word && Math.abs(form.length - word.length) <= 2 && !/\d/.test(form))
      stems.set(form, stem);
  }
  const known = TokenSet.fromArray([...stems.keys()].sort());
  for (const distance of word.length > 5 ? [1, 2] : [1]) {
    const near = known.intersect(TokenSet.fromFuzzyString(word, distance)).toArray();
    const forms = near.filter((form) => stems.has(form)).slice(0, MAX_CANDIDATES);
    const sizes = await Promise.all(
      forms.map(async (form) => (await corpus.words.postings(stems.get(form) ?? form)).length),
    );
    // A bare stem such as `languag` is no word, so a form with the same stem goes first.
    const worth = forms.map((form, at) => (sizes[at] ?? 0) + (stems.get(form) !== form ? 0.5 : 0));
    if (forms.length) return forms[worth.indexOf(Math.max(...worth))];
  }
  return undefined;
}

/** The terms that start as the word does, as far as a few shards reach, or nearly so. */
async function neighbours({ words }: Corpus, word: string): Promise<Term[]> {
  let start = "";
  for (const letter of word) {
    if ((await words.breadth(start)) <= MAX_SHARDS) break;
    start += letter;
  }
  // In a large index a slip in those first letters leads elsewhere: a doubled or swapped letter.
  const slips = [...start].flatMap((_, at) => [
    word.slice(0, at) + word.slice(at + 1),
    word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2),
  ]);
  return (await Promise.all([start, ...slips].map((each) => words.startingWith(each)))).flat();
}
