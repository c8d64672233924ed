// Text as words. `sitegen/model/words.py` must agree with this to the letter.

const MAX_WORD = 40;

const IGNORED = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u05bf-\u05c7]|[\u064b-\u065f]|\u0670|\p{Cf}/gu;
/** Scripts without spaces between words, which go by pairs of characters. */
const PAIRED =
  "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\u30fc\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const WORD = new RegExp(`([${PAIRED}]+)|((?:(?![${PAIRED}])[\\p{L}\\p{N}\\p{M}])+)`, "gu");
const STARTS_PAIRED = new RegExp(`^[${PAIRED}]`, "u");
// biome-ignore format: a table
const PLAIN_LETTERS: Record<string, string> = {
  ł: "l", Ł: "L", ø: "o", Ø: "O", đ: "d", Đ: "D", ð: "d", Ð: "D", ħ: "h", Ħ: "H", ı: "i",
  ß: "ss", ẞ: "SS", æ: "ae", Æ: "Ae", œ: "oe", Œ: "Oe", þ: "th", Þ: "Th",
  ς: "σ", "ʼ": "'", "ʻ": "'", "™": " ", "´": "'",
};
const ODD_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "g");

function plain(text: string): string {
  return text.replace(ODD_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** The words without their accents, in the case that they were written in. */
export function writtenWords(text: string): string[] {
  // Compiling the patterns for all of Unicode takes longer than a whole search.
  if (/^[ -~]*$/.test(text))
    return (text.match(/[A-Za-z0-9]+/g) ?? []).map((word) => word.slice(0, MAX_WORD));
  const bare = plain(plain(text).normalize("NFKD").replace(IGNORED, "").normalize("NFC"));
  return [...bare.matchAll(WORD)].flatMap(([whole, run]) => {
    const letters = [...whole];
    if (!run) return letters.slice(0, MAX_WORD).join("");
    return letters.map((letter, index) => letter + (letters[index + 1] ?? ""));
  });
}

export function lower(word: string): string {
  return word.toLowerCase().replaceAll("ς", "σ");
}

export function fold(text: string): string {
  return lower(writtenWords(text).join(" "));
}

export function isPaired(word: string): boolean {
  return word > "\u0e00" && STARTS_PAIRED.test(word);
}
