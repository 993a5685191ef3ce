// What the theme lacks: downloads from disk, charts that can be enlarged, and help on a narrow screen.
const NARROW = 600;
const SCROLLERS = "article :is(.scrolls, .pst-scrollable-table-container, .boards figure, div.math mjx-container)";

// A browser ignores `download` on a link from a page on disk. So each file is also a script in _saved/, which calls this.
function saveAs(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

function downloadFromDisk(event) {
  const link = event.target.closest("a[download]");
  const top = new URL(document.documentElement.dataset.content_root, location).href;
  if (link?.protocol !== "file:" || !link.href.startsWith(top)) return;
  event.preventDefault();
  const script = Object.assign(document.createElement("script"), { src: `${top}_saved/${link.href.slice(top.length)}.js` });
  script.onerror = () => location.assign(link.href);
  document.head.append(script);
}

// Tapped, a chart opens larger, and can be moved about. Another tap or Escape closes it.
function enlarge(chart) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "enlarged" });
  dialog.append(
    Object.assign(document.createElement("button"), { textContent: innerWidth > NARROW ? "Close" : "Drag to move, or tap to close" }),
    Object.assign(new Image(), { src: chart.src, alt: chart.alt }),
  );
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

const isCutOff = (box) => box.scrollWidth > box.clientWidth + 1;

// Each cell goes on a line of its own, after its column's heading.
function stackIfWide(table) {
  table.classList.remove("stacked");
  const headings = [...table.querySelectorAll("thead th")].map((heading) => heading.textContent.trim());
  const isCrowded = headings.length > 3 && table.matches(".stacks");
  if (innerWidth > NARROW || !(isCrowded || isCutOff(table.parentElement))) return;
  for (const cell of table.querySelectorAll("td")) {
    if (cell.textContent.trim() && headings[cell.cellIndex]) cell.dataset.label = headings[cell.cellIndex];
  }
  table.classList.add("stacked");
}

function fitToTheScreen() {
  document.querySelectorAll("article :is(table.table, table.stacks)").forEach(stackIfWide);
  for (const sign of document.querySelectorAll(".scroll-sign")) sign.remove();
  for (const box of document.querySelectorAll(SCROLLERS)) {
    if (!isCutOff(box)) continue;
    const sign = Object.assign(document.createElement("p"), { className: "scroll-sign", textContent: "Scroll sideways for the rest →" });
    (box.closest("div.math, .boards") ?? box).before(sign);
  }
}

addEventListener("DOMContentLoaded", fitToTheScreen);
addEventListener("resize", fitToTheScreen);
addEventListener("change", fitToTheScreen); // Another map shows.
addEventListener("load", () => window.MathJax?.startup?.promise.then(fitToTheScreen));
addEventListener("click", downloadFromDisk);
addEventListener("click", ({ target }) => {
  const button = target.closest("button.enlarges");
  if (button) enlarge(button.querySelector("img"));
  if (target.closest("a[href]")) target.closest("dialog")?.close(); // The drawers are dialogs.
});
