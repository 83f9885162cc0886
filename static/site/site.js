// Behaviour that any page can ask for with data attributes.
"use strict";

const alertBox = document.getElementById("alert");
let alertTimer;

function showAlert(message) {
  alertBox.textContent = message;
  clearTimeout(alertTimer);
  alertTimer = setTimeout(() => (alertBox.textContent = ""), 8000);
}

document.addEventListener("htmx:sendError", () => showAlert(document.body.dataset.offline));
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  showAlert(explained ? xhr.responseText : document.body.dataset.failed);
});

// Whoever has only a keyboard must be able to scroll a table that is too wide.
const overflow = new ResizeObserver((changes) => {
  for (const { target } of changes) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
});
const watchTables = () => document.querySelectorAll(".table, pre").forEach((table) => overflow.observe(table));
watchTables();
document.addEventListener("htmx:afterSwap", watchTables);

const clicks = {
  "[data-opens]": (button) => document.getElementById(button.dataset.opens).showModal(),
  "[data-closes]": (button) => button.closest("dialog").close(),
  "[data-expands]": (button) => (button.ariaExpanded = button.ariaExpanded !== "true"),
  "[data-reveals]": (button) => {
    button.ariaPressed = document.getElementById(button.dataset.reveals).classList.toggle("revealed");
  },
  ".post-text": (text) => text.classList.add("revealed"),
  "[data-copies]": async (button) => {
    const field = document.getElementById(button.dataset.copies);
    field.select();
    await navigator.clipboard.writeText(field.value);
    button.textContent = button.dataset.copied;
  },
  "[data-cycles]": (button) => {
    const radios = [...button.form.elements[button.dataset.cycles]];
    radios[(radios.findIndex((radio) => radio.checked) + 1) % radios.length].checked = true;
  },
  "[data-selects-all]": (box) => {
    for (const other of document.getElementsByName(box.dataset.selectsAll)) other.checked = box.checked;
  },
};

document.addEventListener("click", (event) => {
  for (const [selector, act] of Object.entries(clicks)) {
    const element = event.target.closest(selector);
    if (element) act(element);
  }
});

// data-key="a" presses that element. An open dialog has the keys to itself.
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  // A held key must not decide post after post.
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.body.dataset.shortcuts === "off" || !event.key) return;
  const scope = document.querySelector("dialog[open]") ?? document;
  const candidates = scope.querySelectorAll(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  const element = [...candidates].find((candidate) => candidate.checkVisibility());
  if (!element) return;
  event.preventDefault();
  element.click();
});
