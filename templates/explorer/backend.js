// Carries the page's questions to `triomino explore`. The static site has another file in its place.

/** The explorer is a program of its own, which the user may end. */
export const MAY_STOP = true;

/** The response to `body` at `target`, which is a path and a query. */
export function send(target, body, { signal }) {
  return fetch(target, { method: "POST", body, signal }).catch(() => {
    throw Object.assign(new Error("the explorer does not answer; start it again"), { isStopped: true });
  });
}
