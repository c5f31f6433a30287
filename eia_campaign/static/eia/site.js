// Conveniences only: every page works without this file.

function showButtons() {
  for (const button of document.querySelectorAll("[data-copy], [data-print]")) button.hidden = false;
}
showButtons();
document.addEventListener("refreshed", showButtons);

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-print]")) print();
  if (target.matches("[data-copy]")) {
    document.getElementById(target.dataset.copy).select();
    // The newer clipboard interface is missing on plain http, which is how a local network is served.
    if (document.execCommand("copy")) target.textContent = "Copied";
  }
  if (!target.closest(".more")) document.querySelector(".more")?.removeAttribute("open");
});

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".more[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// A fault may be in a field that is out of view.
document.querySelector(".faulty input, .faulty select, .faulty textarea")?.focus();
