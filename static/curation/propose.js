// Copies the selected words into the dialog. It listens first, because opening a dialog ends the selection.
document.addEventListener(
  "click",
  (event) => {
    if (!event.target.closest('[data-opens="propose-term"]')) return;
    const dialog = document.getElementById("propose-term");
    dialog.querySelector("[name=text]").value = getSelection().toString().trim();
    dialog.querySelector("output").replaceChildren();
  },
  { capture: true },
);
