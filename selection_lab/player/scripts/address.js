// The address holds the whole state. Links and buttons change it; Streamlit then reruns the page.

const app = document.querySelector("[data-testid=stApp]");
const isRunning = () => app.dataset.testScriptState !== "notRunning";
const query = () => new URLSearchParams(location.search);
const pageName = (url = location) => url.pathname.split("/").pop();

/** Have Python draw the page for the present address, as it does after Back. */
const rerun = () => dispatchEvent(new PopStateEvent("popstate"));

function go(url) {
  if (url.href !== location.href) history.pushState({}, "", url);
  rerun();
}

/** The address with these names set, and those that are null removed. */
function addressWith(changes) {
  const url = new URL(location);
  for (const [name, text] of Object.entries(changes)) {
    if (text === null) url.searchParams.delete(name);
    else url.searchParams.set(name, text);
  }
  return url;
}

const change = (changes) => go(addressWith(changes));

/** It waits for the run to end, because until then Streamlit may rewrite the address too. */
function mendAddress() {
  const mend = document.querySelector("[data-mend]");
  if (!mend || isRunning()) return;
  mend.remove();
  history.replaceState({}, "", addressWith(JSON.parse(mend.dataset.mend)));
  rerun();
}
document.addEventListener("lab:markup", mendAddress);
new MutationObserver(mendAddress).observe(app, { attributeFilter: ["data-test-script-state"] });
mendAddress();

// Streamlit may leave off the slash after a base path, and relative links need it.
const home = new URL(document.querySelector("script[type=module][src]").src.replace(/static\/js\/.*/, ""));
const mathFont = new FontFace("Lab Math", `url(${home}math.ttf)`, { display: "swap" });
document.fonts.add(mathFont);

const lastSettings = new Map(); // lesson: the query that this tab left it with

function followLink(link) {
  const href = link.getAttribute("href");
  const url = new URL(href, href.startsWith("?") ? location : home);
  if (link.hasAttribute("data-resume")) url.search = lastSettings.get(pageName(url)) ?? "";
  if (query().has("embed")) url.searchParams.set("embed", "true");
  go(url);
  document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
}

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".top-bar details[open], .chart-menu[open]")) {
    if (!menu.firstElementChild.contains(event.target)) menu.open = false;
  }
  const button = event.target.closest("[data-set]");
  if (button) return change(JSON.parse(button.dataset.set));
  const link = event.target.closest(".lab a[href]:not([download], [target])");
  const isPlainClick = !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (link && isPlainClick && link.origin === location.origin && !link.hash) {
    event.preventDefault();
    followLink(link);
  }
});

// After a restart the server knows nothing of this page, and Streamlit would not tell it.
new MutationObserver(() => app.dataset.testConnectionState === "CONNECTED" && rerun()).observe(app, {
  attributeFilter: ["data-test-connection-state"],
});

// The palette needs to know which theme Streamlit has chosen.
function followTheme() {
  document.documentElement.style.colorScheme = getComputedStyle(app).colorScheme;
}
new MutationObserver(followTheme).observe(app, { attributeFilter: ["class"] });
followTheme();
