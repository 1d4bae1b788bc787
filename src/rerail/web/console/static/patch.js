// Brings part of a page up to date in place. Elements that are still there are kept, and with them
// a click, the focus, a selection, typed text, an open menu and a scroll position.
//
// An element with data-keep belongs to a script and is left alone, as is a form's error. Among
// siblings that come and go, an id or a data-key says which is which.

const SET_IN_THE_BROWSER = ["open", "aria-busy", "data-request"];
const IDENTIFYING = ["id", "data-key", "href", "action", "formaction", "name", "role", "data-opens"];

export function patch(old, fresh) {
  if (old.matches("[data-keep], form [role=alert]") || old.isEqualNode(fresh)) return;
  if (old.matches("dialog[open]")) {
    old.onclose = () => patch(old, fresh); // What is being confirmed must not change meanwhile.
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (SET_IN_THE_BROWSER.includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}

function patchChildren(old, fresh) {
  const unmatched = Map.groupBy(old.children, keyOf);
  let next = old.firstChild;
  const removeUpTo = (end) => {
    while (next !== end) {
      const gone = next;
      next = next.nextSibling;
      if (gone.matches?.("dialog[open]")) gone.onclose = () => gone.remove();
      else gone.remove();
    }
  };
  for (const wanted of [...fresh.childNodes]) {
    const kept = wanted instanceof Element ? unmatched.get(keyOf(wanted))?.shift() : null;
    if (kept?.parentNode === old) {
      removeUpTo(kept);
      next = kept.nextSibling;
      patch(kept, wanted);
    } else if (wanted instanceof Text && next instanceof Text) {
      if (wanted.data.startsWith(next.data)) next.appendData(wanted.data.slice(next.length));
      else next.data = wanted.data;
      next = next.nextSibling;
    } else {
      old.insertBefore(wanted, next);
    }
  }
  removeUpTo(null);
}

/** A button never turns into another under the pointer, and a row goes by its first link. */
function keyOf(element) {
  const own = IDENTIFYING.map((name) => element.getAttribute(name));
  const label = element.matches("button") && element.textContent;
  const link = element.matches("tr, li") && element.querySelector("a")?.getAttribute("href");
  return [element.tagName, ...own, label, link].join();
}
