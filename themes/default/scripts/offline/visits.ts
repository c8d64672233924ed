// The pages that the reader saw before asking to keep the site offline. The list stays in the browser.

const REMEMBERED = 100;

function key(root: string): string {
  return `sitegen visits ${root}`;
}

export function visits(root: string): string[] {
  try {
    return JSON.parse(localStorage.getItem(key(root)) ?? "[]");
  } catch {
    return [];
  }
}

export function noteVisit(root: string): void {
  const here = location.origin + location.pathname;
  try {
    localStorage.setItem(
      key(root),
      JSON.stringify([here, ...visits(root).filter((url) => url !== here)].slice(0, REMEMBERED)),
    );
  } catch {
    // Storage is full or switched off; the page is only not kept.
  }
}
