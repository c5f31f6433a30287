// Keeps an open page up to date: asks whether the log has grown, and if so swaps in the page afresh.

const PAUSE = 5_000, LONGEST_PAUSE = 60_000, PATIENCE = 20_000;
const LANDMARKS = "a[href], button, summary, h1, h2, h3, input, select, textarea";
const main = document.getElementById("main");
const notice = document.getElementById("pulse");
let seen = notice.dataset.seen, pause = PAUSE, timer, asking = false, pressing = false;

function say(what) {
  for (const line of notice.children) line.hidden = line.dataset.says !== what;
}

// Names elements so that each can be found again in the fresh page.
function named(root, selector) {
  const found = new Map(), counts = new Map();
  for (const element of root.querySelectorAll(selector)) {
    const words = element.matches("form") ? "" : (element.querySelector("summary") ?? element).textContent;
    const given = ["id", "href", "action", "name", "hx-get"].map((each) => element.getAttribute(each)).find(Boolean);
    const name = `${element.tagName} ${given ?? words.replace(/[\d\s]+/g, " ")}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    found.set(`${name} ${counts.get(name)}`, element);
  }
  return found;
}

function altered(field) {
  if (field.matches("select")) {
    const first = Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
    return field.multiple ? [...field.options].some((each) => each.selected !== each.defaultSelected) : field.selectedIndex > -1 && field.selectedIndex !== first;
  }
  if (field.matches("[type=checkbox], [type=radio]")) return field.checked !== field.defaultChecked;
  return field.matches("input, textarea") && field.value !== field.defaultValue;
}

function busy() {
  const selection = getSelection();
  const typing = document.activeElement.matches("main :is(input, select, textarea):not([readonly])");
  return pressing || typing || (!selection.isCollapsed && main.contains(selection.anchorNode));
}

// Answers false, and touches nothing, if a form that has been filled in has no place in the fresh page.
function swap(page) {
  const fresh = document.adoptNode(page.getElementById("main"));
  const forms = named(fresh, "form");
  const filled = [...named(main, "form")].filter(([, form]) => [...form.elements].some(altered));
  if (filled.some(([name]) => !forms.has(name))) return false;

  const before = [...named(main, LANDMARKS)];
  const focused = before.find(([, element]) => element === document.activeElement)?.[0];
  const tops = before.map(([name, element]) => [name, element.getBoundingClientRect().top]).filter(([, top]) => top > 0);
  const scrolled = scrollY;
  const details = named(fresh, "details");
  for (const [name, old] of named(main, "details")) details.get(name)?.toggleAttribute("open", old.open);
  // A chart stays until its successor has loaded, so that the page does not jump.
  const charts = named(fresh, "[hx-trigger=load]");
  for (const [name, old] of named(main, "[hx-trigger=load]")) charts.get(name)?.replaceChildren(...old.cloneNode(true).childNodes);
  for (const [name, form] of filled) {
    const token = forms.get(name).elements.csrfmiddlewaretoken; // signing in again changes it
    if (token) form.elements.csrfmiddlewaretoken.value = token.value;
    forms.get(name).replaceWith(form);
  }
  main.replaceChildren(...main.querySelectorAll(".flash"), ...fresh.childNodes);
  document.getElementById("dateline")?.replaceWith(page.getElementById("dateline"));
  document.title = page.title;
  htmx.process(main);
  document.dispatchEvent(new Event("refreshed"));

  const after = named(main, LANDMARKS);
  after.get(focused)?.focus({ preventScroll: true });
  // Whoever has scrolled keeps his place in the text, however much has been added above it.
  const [name, top] = (scrolled && tops.find(([name]) => after.has(name))) || [];
  if (name) scrollBy(0, after.get(name).getBoundingClientRect().top - top);
  else scrollTo(scrollX, scrolled);
  return true;
}

// Answers what the reader should be told, if anything.
async function catchUp() {
  const get = (url) =>
    fetch(url, { redirect: "manual", cache: "no-store", headers: { "X-Refresh": "1" }, signal: AbortSignal.timeout(PATIENCE) });
  const clock = main.querySelector("[data-stirs]"); // saying that one is ready writes no entry
  let answer = await get(`${notice.dataset.url}?seen=${seen}${clock ? `&stirs=${clock.dataset.stirs}` : ""}`);
  if (answer.status === 204) return "";
  if (answer.ok && busy()) return "held";
  if (answer.ok) answer = await get(location.href);
  if (answer.type === "opaqueredirect") return "out";
  if (!answer.ok) return [403, 404].includes(answer.status) ? "gone" : "away";
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const now = page.getElementById("pulse").dataset.seen;
  if (busy() || !swap(page)) return "held";
  seen = now;
  return "";
}

async function poll() {
  clearTimeout(timer);
  if (document.hidden || asking) return;
  asking = true;
  const trouble = await catchUp().catch(() => "away");
  asking = false;
  say(trouble);
  pause = trouble && trouble !== "held" ? Math.min(pause * 2, LONGEST_PAUSE) : PAUSE;
  timer = setTimeout(poll, pause);
}

addEventListener("pointerdown", () => (pressing = true));
for (const name of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(name, () => (pressing = false));
document.addEventListener("visibilitychange", poll);
addEventListener("online", poll);
timer = setTimeout(poll, pause);
