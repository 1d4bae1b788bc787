// Forms are sent by script, so that one that is refused keeps what was typed.
import { announce, request, RequestError } from "./requests.js";

const CONFIRMATION = "rerail.confirmation";
const CONFIRMATION_MS = 6000;

/** Go where the server says, or show in the form why not. */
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
    if (answer.confirmation) sessionStorage.setItem(CONFIRMATION, answer.confirmation);
    location.assign(answer.location);
  } catch (error) {
    form.removeAttribute("aria-busy");
    if (!(error instanceof RequestError)) throw error;
    explain(form, ...error.explanation, error.status ? "" : " It may not have got this request.");
  }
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
