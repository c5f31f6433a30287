// Conveniences only: every page works without this file.

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    document.getElementById(button.dataset.copy).select();
    // The newer clipboard interface is missing on plain http, which is how a local network is served.
    if (document.execCommand("copy")) button.textContent = "Copied";
  });
}

// A fault may be in a field that is out of view.
document.querySelector(".faulty input, .faulty select, .faulty textarea")?.focus();
