// The choice of columns in the overview of strategies, which the browser remembers.

const KEY = "rerail.strategy-columns";
const boxes = [...document.querySelectorAll("#columns input")];
const chosen = () => boxes.filter((box) => box.checked).map((box) => box.value);

function showChosen() {
  const shown = chosen();
  for (const cell of document.querySelectorAll("[data-column]")) {
    cell.hidden = !shown.includes(cell.dataset.column);
  }
}

const remembered = JSON.parse(localStorage.getItem(KEY)) ?? chosen();
for (const box of boxes) {
  box.checked = remembered.includes(box.value);
  box.onchange = () => {
    localStorage.setItem(KEY, JSON.stringify(chosen()));
    showChosen();
  };
}
document.addEventListener("refreshed", showChosen);
showChosen();
