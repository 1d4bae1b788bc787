/** An element. Strings among the children become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function localTime(iso) {
  const time = new Date(iso);
  const shifted = new Date(time - time.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 19).replace("T", " ");
}

export function showLocalTimes(within) {
  for (const time of within.querySelectorAll("time")) time.textContent = localTime(time.dateTime);
}
