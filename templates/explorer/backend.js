// Carries the page's questions to `triomino explore`. The static site has another file in its place.

const NO_ANSWER = "the explorer does not answer; start `triomino explore` again, and reload";

/** The response to `body` at `target`, which is a path and a query. */
export function send(target, body, { signal }) {
  return fetch(target, { method: "POST", body, signal }).catch(() => {
    throw new Error(NO_ANSWER);
  });
}
