// Steps through the proof: the bare board, each level in turn, and then the whole tiling.

import { byId } from "./dom.js";
import { onAnswer, shown } from "./stage.js";
import * as state from "./state.js";

/** The level that is shown, or `null` outside the proof. */
const level = () => (state.get("step") === null ? null : Number(state.get("step")));
/** Only the divide-and-conquer tiling has one. */
const k = () => shown.picture?.k ?? null;

function narration() {
  if (level() === null || !(level() >= 0 && level() <= k())) return "";
  if (level() === 0) return "The board has one defective cell. All the others are to be covered.";
  if (level() === 1) {
    return "Split the board in four. One piece at the center covers a cell of each quarter that lacks the defect.";
  }
  const squares = (4n ** BigInt(level() - 1)).toLocaleString("en-US");
  const next = level() === k() ? "One more piece fills it." : "It splits around a piece of its own.";
  return `Each of the ${squares} squares now lacks one cell, as the board did. ${next}`;
}

const goTo = (step) => state.change({ step }, "step");

function step(by) {
  const next = level() === null ? (by > 0 ? 0 : k()) : level() + by;
  goTo(next >= 0 && next <= k() ? next : null);
}

function update() {
  for (const button of byId("proof").children) button.disabled = k() === null && level() === null;
  byId("step").textContent = level() === null ? "Proof" : `Level ${level()}`;
  byId("step").ariaPressed = String(level() !== null);
  byId("narration").textContent = narration();
}

export function addProofControls() {
  byId("step-back").onclick = () => step(-1);
  byId("step-on").onclick = () => step(1);
  byId("step").onclick = () => goTo(level() === null ? 0 : null);
  state.watch(update);
  onAnswer(update);
}
