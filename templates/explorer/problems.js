// Shows each error, warning and note beside its field, and those that matter under the preview too.

import { byId, capitalized, element } from "./dom.js";
import { setOption } from "./fields.js";
import * as state from "./state.js";

/** The board needs these, so they are corrected and not reset. */
const REQUIRED = ["k", "board", "region", "from"];

const holderOf = (key) => [...document.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === key);
const controlIn = (holder) => holder?.querySelector(":checked:is(input)") ?? holder?.querySelector("input:not([type=range]), select, textarea");

/** Those of the last answer, and by their fields those of text that never reached the state. */
let answered = [];
const own = new Map();

/** A message may begin with a file's name or with k, which stay as they are. */
const asSentence = (message) => (/^(a|[a-z]{2,})[ ,]/.test(message) ? capitalized(message) : message);

function item({ severity, message }, ...more) {
  return element("li", { class: severity }, asSentence(message), ...more);
}

function button(name, action) {
  return Object.assign(element("button", {}, name), { onclick: action });
}

/** A way to the field, which may be folded away, and a way out of an error. */
function actions({ severity, field }) {
  const control = controlIn(holderOf(field));
  const show = () => {
    control.closest("details")?.setAttribute("open", "");
    control.closest("[data-key]").scrollIntoView({ block: "center" });
    control.focus({ preventScroll: true });
  };
  const canReset = severity === "error" && state.get(field) !== null && !REQUIRED.includes(field);
  return [control && button("Show", show), canReset && button("Reset", () => setOption(field, null))].filter(Boolean);
}

/** An error in text that was kept from the state; `null` once that is gone. */
export function setOwnProblem(field, message) {
  if (message !== null) own.set(field, { severity: "error", field, message });
  else if (!own.delete(field)) return;
  showProblems(answered);
}

export function showProblems(problems) {
  answered = problems;
  for (const list of document.querySelectorAll(".problems")) list.replaceChildren();
  for (const control of document.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
  const notices = [];
  for (const problem of [...own.values(), ...problems]) {
    const holder = holderOf(problem.field);
    holder?.querySelector(".problems").append(item(problem));
    if (problem.severity === "error") controlIn(holder)?.setAttribute("aria-invalid", "true");
    if (problem.severity !== "note" || !holder) {
      notices.push(item(problem, ...(problem.severity === "substitution" ? [] : actions(problem))));
    }
  }
  // A screen reader announces every change, so what is still true is left alone.
  const list = byId("notices");
  if (notices.map((notice) => notice.textContent).join("") !== list.textContent) list.replaceChildren(...notices);
}
