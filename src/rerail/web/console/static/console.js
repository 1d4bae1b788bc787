// What every page does: forms, dialogs, copying, and keeping #live up to date.
import { showLocalTimes } from "./dom.js";
import { keepLive, refresh } from "./live.js";

showLocalTimes(document);
keepLive();

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  if (button?.matches("[data-opens]")) {
    event.preventDefault();
    document.getElementById(button.dataset.opens).showModal();
  } else if (button?.matches("[data-closes]")) {
    button.closest("dialog").close();
  } else if (button?.matches("[data-copy]")) {
    await copy(button.closest("section").querySelector("pre"), button);
  }
});

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches("[data-refreshes]")) return;
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
  refresh();
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[method=post]:not([data-native])")) return;
  event.preventDefault();
  send(event.target, event.submitter);
});

/** Go where the server says, or show in the form why it refused. */
async function send(form, button) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const alert = form.querySelector("[role=alert]");
  try {
    const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
    const body = new URLSearchParams(new FormData(form, button));
    const response = await fetch(url, { method: "POST", body });
    if (response.redirected || response.status === 401) return location.assign("/login");
    if (response.ok) return location.assign((await response.json()).location);
    alert.textContent = await response.text();
  } catch {
    alert.textContent = "The server cannot be reached.";
  }
  alert.hidden = false;
  form.ariaBusy = null;
}

// The Back button restores a page as it was left: with its form sent, and its facts old.
addEventListener("pageshow", (event) => event.persisted && location.reload());

async function copy(block, button) {
  getSelection().selectAllChildren(block);
  try {
    await navigator.clipboard.writeText(block.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected"; // browsers offer no clipboard over plain HTTP
  }
}
