// A time that is typed is in the browser's zone, like those that are shown, until another is named.
for (const field of document.querySelectorAll("[data-local-zone]")) {
  field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}
