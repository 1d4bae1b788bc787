// What a person has chosen on a page is kept in its address, so that Back and a link restore it.

export const chosen = (key) => new URLSearchParams(location.search).getAll(key);

/** Each value is a text or a list of them. Other keys stay as they are. */
export function choose(values) {
  const address = new URL(location);
  for (const [key, given] of Object.entries(values)) {
    address.searchParams.delete(key);
    for (const value of [given].flat().filter(Boolean)) address.searchParams.append(key, value);
  }
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}
