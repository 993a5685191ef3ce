// What the theme lacks: downloads from disk, charts that can be enlarged, and a drawer that closes.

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

// Tapped, a chart fills the screen at full size, and can be moved about. Another tap or Escape closes it.
function enlarge(chart) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "enlarged" });
  dialog.append(
    Object.assign(document.createElement("button"), { textContent: "Close" }),
    Object.assign(new Image(), { src: chart.src, alt: chart.alt }),
  );
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

addEventListener("click", downloadFromDisk);
addEventListener("click", ({ target }) => {
  const button = target.closest("button.enlarges");
  if (button) enlarge(button.querySelector("img"));
  if (target.closest("a[href]")) target.closest("dialog")?.close();
});
