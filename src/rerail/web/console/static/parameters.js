// A form's parameters always end in an empty row, to type another in.
document.addEventListener("input", ({ target }) => {
  const row = target.closest(".parameters > div:last-child");
  if (!row) return;
  const empty = row.cloneNode(true);
  for (const field of empty.children) field.value = "";
  row.after(empty);
});
