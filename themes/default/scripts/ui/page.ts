// The search page. Every control changes the address, and the page shows what the address says.

import { _ } from "../messages";
import { cardsOf, withFullTexts } from "../search/cards";
import type { Searcher } from "../search/searcher";
import { AdvancedForm } from "./advanced";
import { byId, element, reason } from "./dom";
import { Highlighter } from "./highlight";
import { narrowingLinks } from "./narrowing";
import { PAGE_LENGTH, pageLinks, resultItem } from "./results";
import { type Changes, State } from "./state";
import { NOT_NARROWED, statusOf } from "./status";

const TYPING_MS = 120;

export class SearchPage {
  private readonly box = byId<HTMLInputElement>("q");
  private readonly titlesOnly = byId<HTMLInputElement>("in-titles");
  private readonly matchCase = byId<HTMLInputElement>("match-case");
  private readonly sort = byId<HTMLSelectElement>("sort");
  private readonly period = byId<HTMLSelectElement>("period");
  private readonly status = byId("status");
  private readonly details = byId<HTMLDetailsElement>("advanced");
  private readonly advanced = new AdvancedForm(byId("advanced-form"));
  private readonly title = document.title;
  private state = new State();
  private running = new AbortController();
  private timer = 0;
  /** While the reader types, one entry of the history is rewritten. */
  private typing = false;

  constructor(private readonly searcher: Searcher) {}

  /** Resolves once the page shows what its address asks for. */
  async start(): Promise<void> {
    const fromBox = () => ({
      q: this.box.value,
      ...(this.box.value === this.state.get("q") ? {} : { form: "", similar: "" }),
    });
    this.box.addEventListener("input", () => this.type(fromBox));
    this.onSubmit(byId("short"), fromBox);
    this.titlesOnly.addEventListener("change", () =>
      this.go({ ...fromBox(), in: this.titlesOnly.checked ? "titles" : "" }),
    );
    this.sort.addEventListener("change", () => this.go({ sort: this.sort.value }));
    this.period.addEventListener("change", () => this.go({ days: this.period.value }));
    this.startAdvanced();
    for (const id of ["pages", "facets", "status", "quick-update"])
      byId(id).addEventListener("click", (event) => this.follow(event));
    addEventListener("popstate", () => this.arrive());
    this.details.open = Boolean(this.state.get("form") || this.state.get("case"));
    if (!this.state.asksForResults) this.box.focus();
    await this.arrive();
  }

  private startAdvanced(): void {
    const { form } = this.advanced;
    const fromForm = () => ({
      q: this.advanced.query(),
      form: this.advanced.values().toString(),
      case: this.matchCase.checked ? "1" : "",
      sort: this.state.get("form") ? this.state.get("sort") : "newest",
      similar: "",
    });
    form.addEventListener("input", (event) => {
      if (event.target === this.matchCase && !this.state.get("form"))
        this.go({ case: this.matchCase.checked ? "1" : "" });
      else this.type(fromForm);
    });
    form.addEventListener("reset", () =>
      this.go({ ...NOT_NARROWED, q: "", form: "", case: "", sort: "" }),
    );
    this.onSubmit(form, fromForm);
    // The form is tall, and its results would be out of sight.
    form.addEventListener("submit", () => this.focusResults());
    this.details.addEventListener("toggle", async () => {
      try {
        if (this.details.open)
          await this.advanced.fill(await this.searcher.index(), () => this.state.form);
      } catch (error) {
        this.fail(error);
      }
    });
  }

  private onSubmit(form: HTMLElement, changes: () => Changes): void {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.go(changes());
    });
  }

  private type(changes: () => Changes): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.visit(this.state.with(changes()), this.typing);
      this.typing = true;
    }, TYPING_MS);
  }

  private go(changes: Changes): void {
    const state = this.state.with(changes);
    this.visit(state, this.typing && "q" in changes && !("in" in changes));
  }

  private follow(event: MouseEvent): void {
    const link = (event.target as Element).closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.visit(new State(new URLSearchParams(link.search)), false);
    // The link is about to be replaced, and a keyboard must not lose its place.
    this.focusResults();
  }

  private focusResults(): void {
    this.status.tabIndex = -1;
    this.status.focus({ preventScroll: true });
    const { top } = this.status.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) this.status.scrollIntoView();
  }

  private visit(state: State, replace: boolean): void {
    const method = replace || state.address === this.state.address ? "replaceState" : "pushState";
    history[method](null, "", state.address);
    this.arrive();
  }

  private arrive(): Promise<unknown> {
    clearTimeout(this.timer);
    this.typing = false;
    this.state = new State();
    this.showControls();
    this.running.abort();
    this.running = new AbortController();
    const { signal } = this.running;
    byId("found").setAttribute("aria-busy", "true");
    return this.showResults(this.state, signal)
      .catch((error) => signal.aborted || this.fail(error))
      .finally(() => signal.aborted || byId("found").removeAttribute("aria-busy"));
  }

  private showControls(): void {
    const { query, titlesOnly = false, matchCase = false, sort = "" } = this.state.request();
    if (this.box.value !== query) this.box.value = query;
    this.titlesOnly.checked = titlesOnly;
    this.matchCase.checked = matchCase;
    this.sort.value = sort;
    this.period.value = this.state.get("days");
    byId("period-label").hidden = sort !== "added";
    byId("ordering").hidden = !this.state.asksForResults;
    byId<HTMLAnchorElement>("quick-update").href = this.state.with({
      sort: "added",
      similar: "",
    }).address;
    this.advanced.show(this.state.form);
    document.title = query.trim() ? `${query.slice(0, 80)} · ${this.title}` : this.title;
  }

  private async showResults(state: State, signal: AbortSignal): Promise<void> {
    const index = await this.searcher.index();
    signal.throwIfAborted();
    if (!state.asksForResults) return this.clear();
    const answer = await this.searcher.answer(state.request(), signal);
    const pages = Math.ceil(answer.total / PAGE_LENGTH);
    const page = Math.max(1, Math.min(state.page, pages));
    const ids = (await answer.first(page * PAGE_LENGTH)).slice((page - 1) * PAGE_LENGTH);
    const found = await cardsOf(index.parts, ids);
    const inTexts = answer.clauses.some(
      ({ corpus }) => corpus.words.name === index.texts.words.name,
    );
    const cards = inTexts ? await withFullTexts(index.parts, found) : found;
    const highlighter = await Highlighter.of(answer, index.parts);
    signal.throwIfAborted();
    byId("results").replaceChildren(...cards.map((card) => resultItem(card, highlighter)));
    byId("results").setAttribute("start", String((page - 1) * PAGE_LENGTH + 1));
    byId("pages").replaceChildren(...pageLinks(state, page, pages));
    byId("pages").hidden = pages < 2;
    this.status.className = "";
    this.status.replaceChildren(...statusOf(answer, state, page, index.texts.totals.count > 0));
    const links = await narrowingLinks(index, answer.ids, state);
    signal.throwIfAborted();
    byId("facets").replaceChildren(...links);
  }

  private clear(): void {
    for (const id of ["results", "facets", "status"]) byId(id).replaceChildren();
    byId("pages").hidden = true;
  }

  private fail(error: unknown): void {
    this.clear();
    this.status.className = "failed";
    this.status.append(
      `${_("The search failed.")} ${reason(error)} `,
      element("a", { href: this.state.address }, _("Try again")),
    );
  }
}
