// What every page does: forms, dialogs, menus, copying, and keeping #live up to date.
import { showLocalTimes } from "./dom.js";
import { send, showConfirmation } from "./forms.js";
import { keepLive, refresh } from "./live.js";

const openMenus = () => document.querySelectorAll("details.menu[open]");

showLocalTimes(document);
showConfirmation();
keepLive();
// A link from the start page leads straight to a dialog.
if (location.hash === "#run") {
  history.replaceState(history.state, "", location.pathname + location.search);
  document.querySelector("dialog#run")?.showModal();
}

document.addEventListener("click", async (event) => {
  for (const menu of openMenus()) menu.open = event.composedPath().includes(menu);
  const button = event.target.closest("button");
  if (button?.matches("[data-opens]")) {
    event.preventDefault();
    if (!button.closest("[data-request]")) document.getElementById(button.dataset.opens).showModal();
  } else if (button?.matches("[data-closes]")) {
    button.closest("dialog").close();
  } else if (button?.matches("[data-copy]")) {
    await copy(button.closest("section").querySelector("pre"), button);
  }
});

document.addEventListener("keydown", ({ key }) => {
  for (const menu of key === "Escape" ? openMenus() : []) {
    menu.open = false;
    menu.querySelector("summary").focus();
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
