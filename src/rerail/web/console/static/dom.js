/** An element. Strings among the children become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Gives a function that fetches a page. It yields null once a later call has overtaken it. */
export function latestPage() {
  let calls = 0;
  return async (url, options) => {
    const call = ++calls;
    const response = await fetch(url, options);
    if (response.status >= 500) throw new Error(`${url} answered ${response.status}.`);
    const html = await response.text();
    return call === calls ? new DOMParser().parseFromString(html, "text/html") : null;
  };
}

export function localTime(iso) {
  const time = new Date(iso);
  const shifted = new Date(time - time.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 19).replace("T", " ");
}

export function showLocalTimes(within) {
  for (const time of within.querySelectorAll("time")) time.textContent = localTime(time.dateTime);
}
