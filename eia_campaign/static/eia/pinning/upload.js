// Refuses a file that is too large before it is sent, which could take minutes.

const input = /** @type {HTMLInputElement} */ (document.querySelector("[data-largest]"));

input?.addEventListener("change", () => {
  const size = input.files?.[0]?.size ?? 0;
  input.setCustomValidity(size > Number(input.dataset.largest) ? (input.dataset.tooLarge ?? "") : "");
  input.reportValidity();
});
