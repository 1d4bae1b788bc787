// The form for a new strategy offers only the combinations that the server listed as valid.

const form = document.getElementById("strategy");
const combinations = JSON.parse(form.dataset.combinations);

// Only what was clicked counts as chosen, so what another choice has forced goes back with that.
const clicked = new Map();

/** Each choice narrows those after it. Where none is valid, the default is: the first on offer. */
function narrow() {
  let left = combinations;
  for (const name of ["database", "extracted_mode", "processed_mode"]) {
    const radios = [...form.elements[name]];
    for (const radio of radios) radio.disabled = !left.some((it) => it[name] === radio.value);
    const offered = radios.filter((radio) => !radio.disabled);
    const chosen = offered.find((radio) => radio.value === clicked.get(name)) ?? offered[0];
    for (const radio of radios) radio.checked = radio === chosen;
    left = left.filter((it) => it[name] === (chosen?.value ?? null));
  }
  form.elements.database_days.disabled = !left[0].database_expires;
  const goesWithDatabase = left[0].database_expires && form.elements.database_days.value;
  for (const field of [form.elements.extracted_days, form.elements.processed_days]) {
    field.placeholder = goesWithDatabase ? "with the database" : "never";
  }
  form.querySelectorAll("[data-combination]").forEach((table, index) => {
    table.hidden = combinations[index] !== left[0];
  });
}

form.addEventListener("input", ({ target }) => {
  clicked.set(target.name, target.value);
  narrow();
});
narrow();
