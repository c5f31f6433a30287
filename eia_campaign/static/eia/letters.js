// A thread follows new letters as they arrive, unless its reader has scrolled back. It works without this file.

const NEAR = 80; // pixels

const page = document.documentElement;
const isAtTheEnd = () => page.scrollHeight - innerHeight - scrollY < NEAR;
let following = false;

document.addEventListener("refreshing", () => (following = isAtTheEnd()));
document.addEventListener("refreshed", () => following && scrollTo(0, page.scrollHeight));

document.getElementById("reply")?.addEventListener("keydown", ({ key, ctrlKey, metaKey, currentTarget }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) currentTarget.requestSubmit();
});
