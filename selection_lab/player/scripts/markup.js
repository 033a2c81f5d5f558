// Shows HTML from Python. Streamlit calls this on every run, so unchanged HTML is left alone.
export default function ({ parentElement, data }) {
  let box = parentElement.querySelector(":scope > .lab");
  if (!box) {
    box = Object.assign(document.createElement("div"), { className: "lab" });
    parentElement.append(box);
  }
  if (box.html === data.html) return;
  const focusable = () => [...box.querySelectorAll("a, button, summary")];
  const focused = focusable().indexOf(document.activeElement);
  box.innerHTML = box.html = data.html;
  focusable()[focused]?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("lab:markup"));
}
