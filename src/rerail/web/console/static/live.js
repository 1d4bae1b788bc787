// The server renders every state of a page. This only brings #live up to date with it.
import { showLocalTimes } from "./dom.js";
import { patch } from "./patch.js";
import { Region } from "./requests.js";

const POLL_SECONDS = 0.7;
const live = document.getElementById("live");
const region = new Region(live);
let timer;

/** After the address has changed. */
export function refresh() {
  clearTimeout(timer);
  return region.load(location.href, {}, show);
}

export function keepLive() {
  if (!live?.matches("[data-live]")) return;
  const poll = () => (document.hidden ? keepLive() : region.poll(location.href, {}, show));
  timer = setTimeout(poll, 1000 * (Number(live.dataset.live) || POLL_SECONDS));
}

function show(page) {
  const fresh = page.getElementById("live");
  if (!fresh) return location.reload();
  showLocalTimes(fresh);
  patch(live, fresh);
  keepLive();
  document.dispatchEvent(new Event("refreshed"));
}
