// The form for a new strategy offers only the combinations that the server listed as valid.

const form = document.getElementById("strategy");
const combinations = JSON.parse(form.dataset.combinations);

/** Each choice narrows those after it. One that is no longer valid moves to the first that is. */
function narrow() {
  let left = combinations;
  for (const name of ["database", "extracted_mode", "processed_mode"]) {
    const radios = [...form.elements[name]];
    for (const radio of radios) radio.disabled = !left.some((it) => it[name] === radio.value);
    const offered = radios.filter((radio) => !radio.disabled);
    const chosen = offered.find((radio) => radio.checked) ?? offered[0];
    for (const radio of radios) radio.checked = radio === chosen;
    left = left.filter((it) => it[name] === (chosen?.value ?? null));
  }
  form.elements.database_days.disabled = !left[0].database_expires;
  form.querySelectorAll("[data-combination]").forEach((table, index) => {
    table.hidden = combinations[index] !== left[0];
  });
}

form.addEventListener("change", narrow);
narrow();
