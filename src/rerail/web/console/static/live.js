// The server renders every state of a page. This only swaps the newest #live in.
import { latestPage, showLocalTimes } from "./dom.js";

const POLL_MS = 700;
const fetchPage = latestPage();
const controls = (region) => [...region.querySelectorAll("a, button")];

export async function refresh() {
  const page = await fetchPage(location.href);
  if (!page) return;
  const [old, fresh] = [document.getElementById("live"), page.getElementById("live")];
  if (!fresh) return location.reload(); // signed out, or an error that has its own page
  showLocalTimes(fresh);
  const focused = old.contains(document.activeElement) && document.activeElement;
  old.replaceWith(fresh);
  if (focused) controls(fresh).find((it) => it.isEqualNode(focused))?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("refreshed"));
}

export async function keepLive() {
  while (document.querySelector("#live[data-live]")) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (document.hidden || isInUse()) continue;
    try {
      await refresh();
    } catch {
      document.getElementById("live").classList.add("offline");
    }
  }
}

/** A swap would swallow a click that has begun, or text that is being selected. */
function isInUse() {
  return document.querySelector("#live :active, #live [aria-busy]") || String(getSelection());
}
