"use strict";

for (const bar of document.querySelectorAll(".flame button")) {
  bar.addEventListener("click", () => {
    bar.parentElement.style.setProperty("--from", bar.style.getPropertyValue("--start"));
    bar.parentElement.style.setProperty("--span", bar.style.getPropertyValue("--size"));
  });
}

// A table cell that names a source line becomes a link to it.
const lines = new Map(Array.from(document.querySelectorAll(".line"), (line) => [line.dataset.place, line]));
for (const cell of document.querySelectorAll("td")) {
  const line = lines.get(cell.textContent);
  if (!line) continue;
  const link = Object.assign(document.createElement("a"), { href: "#source", textContent: cell.textContent });
  link.addEventListener("click", (event) => {
    event.preventDefault();
    document.querySelector(".line.chosen")?.classList.remove("chosen");
    line.classList.add("chosen");
    line.closest("details").open = true;
    line.scrollIntoView({ block: "center" });
  });
  cell.replaceChildren(link);
}
