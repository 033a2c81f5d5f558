// Where frames, questions and verdicts come from: the server's routes, which keep nothing.

import { home } from "./host.js";

const PATIENCE_MS = 8000;
export const RETRY_MS = 1500;

export async function ask(route, fields) {
  const url = new URL(`player/${route}?${new URLSearchParams(fields)}`, home);
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response.json();
}

/** Ask until the server answers or refuses, or the answer is no longer wanted. */
export async function insist(route, fields, isWanted, onTrouble) {
  while (isWanted()) {
    try {
      const answer = await ask(route, fields);
      return isWanted() ? answer : undefined;
    } catch (error) {
      if (!isWanted()) return;
      if (error.status === 400) return void onTrouble(error.message);
      onTrouble("The server is not answering. Nothing is lost, and this will go on when it is back.");
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}
