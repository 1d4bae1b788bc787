// Forms are sent by script, so that one that is refused keeps what was typed.
import { element } from "./dom.js";
import { announce, request, RequestError } from "./requests.js";

const CONFLICT = 409;
const CONFIRMATION = "rerail.confirmation";
const CONFIRMATION_MS = 6000;

/** Go where the server says, put its question, or show in the form why not. */
export async function send(form, button) {
  if (form.hasAttribute("aria-busy")) return;
  if (form.closest("[data-request]")) {
    return explain(form, "Nothing was sent, because what is shown is out of date.");
  }
  form.setAttribute("aria-busy", "true");
  form.querySelector("[role=alert]")?.setAttribute("hidden", "");
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const body = new URLSearchParams(new FormData(form, button));
  try {
    const answer = JSON.parse(await request(url, { method: "POST", body }));
    if (answer.question) return ask(form, answer.question);
    if (answer.confirmation) sessionStorage.setItem(CONFIRMATION, answer.confirmation);
    location.assign(answer.location);
  } catch (error) {
    form.removeAttribute("aria-busy");
    if (!(error instanceof RequestError)) throw error;
    form.querySelector(".question")?.close();
    explain(form, ...error.explanation, ...wayOn(form, error));
  }
}

/** The dialog is part of the form, so its button sends the same fields again, with its answer. */
function ask(form, markup) {
  form.removeAttribute("aria-busy");
  form.querySelector(".question")?.remove();
  const dialog = form.appendChild(new DOMParser().parseFromString(markup, "text/html").querySelector("dialog"));
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
}

function wayOn({ dataset: { latest } }, { status }) {
  if (status === CONFLICT && latest) return [" ", element("a", { href: latest }, "Load the latest")];
  return status ? [] : [" It may not have got this request."];
}

/** Of the form that led to this page. */
export function showConfirmation() {
  const text = sessionStorage.getItem(CONFIRMATION);
  sessionStorage.removeItem(CONFIRMATION);
  if (text) announceBriefly("succeeded", text);
}

function explain(form, ...content) {
  const alert = form.querySelector("[role=alert]");
  if (!alert) return announceBriefly("failed", ...content);
  alert.replaceChildren(...content);
  alert.hidden = false;
  alert.scrollIntoView({ block: "nearest" });
}

function announceBriefly(tone, ...content) {
  const notice = announce(tone, ...content);
  setTimeout(() => notice.remove(), CONFIRMATION_MS);
}
