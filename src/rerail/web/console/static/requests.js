// The one way in which a page asks the server, and shows that it waits or has failed.
//
//   <form method="post">    is sent by script. A refusal appears in its role="alert", and what was
//                           typed stays. The route answers with go_to(path, "Saved."), or asks
//                           first with ask(template). A conflict links to the form's data-latest.
//   <form data-refreshes>   puts its fields in the address, and loads #live again.
//   <div id="live" data-live>  is kept up to date; data-live="5" does so only every 5 seconds.
//   new Region(element).load(url, options, show)  does the same for any other part of a page.
//
// A region that is loading or has failed is dimmed, and no form in it can be sent. See patch.js
// for what survives a refresh.
import { element } from "./dom.js";

const RETRY_MS = 2000;
const SLOW_MS = 4000;
const GIVE_UP_MS = 60_000;

export class RequestError extends Error {
  /** The status is 0 if no answer came. */
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  get mayPass() {
    return [0, 401].includes(this.status) || this.status >= 500;
  }

  /** Signing in takes another tab, so that this one keeps what was typed. */
  get explanation() {
    const link = element("a", { href: "/login", target: "_blank" }, "Sign in again in a new tab");
    return this.status === 401 ? [`${this.message} `, link, ", and go on here."] : [this.message];
  }
}

/** The text of the answer, or a RequestError. */
export async function request(url, options = {}) {
  let response, text;
  try {
    const headers = { "X-Requested-With": "fetch" };
    response = await fetch(url, { ...options, headers, redirect: "manual" });
    text = await response.text();
  } catch {
    throw new RequestError(0, "The server cannot be reached.");
  }
  const { ok, status, type, headers } = response;
  if (ok) return text;
  if (status === 401 || type === "opaqueredirect") throw new RequestError(401, "Your session has ended.");
  const [format] = (headers.get("content-type") ?? "").split(";");
  const reason = format === "application/json" ? JSON.parse(text).error : format === "text/plain" && text;
  throw new RequestError(status, reason || `The server answered with the status ${status}.`);
}

/** A message at the foot of the window, which stays until it is removed. */
export function announce(tone, ...content) {
  const notice = element("p", { className: `notice ${tone}` }, ...content);
  document.getElementById("announcements").append(notice);
  return notice;
}

/** A part of a page that shows the answer to its latest request. */
export class Region {
  #element;
  #latest;
  #notice;

  constructor(element) {
    this.#element = element;
  }

  /** For a new question, so what is shown is out of date at once. `show` gets the parsed page. */
  load(url, options, show) {
    this.#element.dataset.request ??= "loading";
    return this.poll(url, options, show);
  }

  /** For the same question again, so what is shown stands unless the answer is late or fails. */
  async poll(url, options, show) {
    this.#latest?.abort();
    const call = (this.#latest = new AbortController());
    const signal = AbortSignal.any([call.signal, AbortSignal.timeout(GIVE_UP_MS)]);
    const sayIfSlow = () => call.signal.aborted || this.#notice || this.#say("stale", "Waiting for the server…");
    const timer = setTimeout(sayIfSlow, SLOW_MS);
    const answer = await request(url, { ...options, signal }).catch((error) => error);
    clearTimeout(timer);
    if (call.signal.aborted) return;
    if (answer instanceof RequestError) {
      this.#element.dataset.request = "failed";
      this.#say("failed", ...answer.explanation, " What is dimmed is out of date.");
      if (!answer.mayPass) return;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      return call.signal.aborted || this.poll(url, options, show);
    }
    delete this.#element.dataset.request;
    this.#say();
    show(new DOMParser().parseFromString(answer, "text/html"));
  }

  #say(tone, ...content) {
    if (this.#notice?.textContent === element("p", {}, ...content).textContent) return;
    this.#notice?.remove();
    this.#notice = tone && announce(tone, ...content);
  }
}
