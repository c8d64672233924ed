// Long work in short steps, so that the page keeps answering and an overtaken query stops.

const STEP_MS = 35;

export class Pace {
  private busy = 0;
  private breath?: Promise<void>;

  constructor(private readonly signal?: AbortSignal) {}

  /** The parts of a query run side by side, and all of them wait for the same breath. */
  async step<T>(work: () => T): Promise<T> {
    while (this.busy > STEP_MS) {
      this.breath ??= new Promise<void>((resolve) => setTimeout(resolve)).then(() => {
        this.busy = 0;
        this.breath = undefined;
      });
      await this.breath;
    }
    this.signal?.throwIfAborted();
    const start = performance.now();
    const result = work();
    this.busy += performance.now() - start;
    return result;
  }

  async each<T>(items: T[], work: (item: T) => void): Promise<void> {
    for (let at = 0; at < items.length; ) {
      await this.step(() => {
        const until = performance.now() + STEP_MS / 2;
        do work(items[at++] as T);
        while (at < items.length && performance.now() < until);
      });
    }
  }
}
