// Enter or Escape leaves the comment, so that the next key answers.
"use strict";

document.addEventListener("keydown", (event) => {
  if (event.target.id !== "comment" || event.isComposing || event.shiftKey) return;
  if (event.key !== "Enter" && event.key !== "Escape") return;
  event.preventDefault();
  document.getElementById("focus").focus({ preventScroll: true });
});
