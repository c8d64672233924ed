// What every page adds when it has JavaScript. None of it is needed to read the page.

import { _ } from "./messages";
import { noteVisit } from "./offline/visits";

const script = document.currentScript as HTMLScriptElement;
if (location.protocol !== "file:") noteVisit(new URL("..", script.src).href);

for (const citation of document.querySelectorAll(".citation")) {
  const text = citation.querySelector("pre");
  if (!text) continue;
  const button = Object.assign(document.createElement("button"), {
    className: "plain",
    textContent: _("Copy"),
  });
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text.textContent ?? "");
      button.textContent = _("Copied");
    } catch {
      getSelection()?.selectAllChildren(text);
      button.textContent = _("Selected: now copy it");
    }
  });
  citation.querySelector("p")?.prepend(button);
}
