// Refuses a file over the limit before it is sent, and shows how far the upload is.
"use strict";

document.addEventListener("change", ({ target }) => {
  const form = target.closest("#upload");
  if (!form) return;
  const inputs = [...form.querySelectorAll("input[type=file]")];
  const size = inputs.reduce((sum, input) => sum + (input.files[0]?.size ?? 0), 0);
  inputs[0].setCustomValidity(size > Number(form.dataset.limit) ? form.dataset.tooLarge : "");
  if (inputs[0].validity.customError) inputs[0].reportValidity();
});

document.addEventListener("htmx:xhr:progress", ({ target, detail: { loaded, total } }) => {
  const bar = target.querySelector("progress");
  if (!bar || !total) return;
  bar.hidden = false;
  bar.value = loaded / total;
});

document.addEventListener("htmx:afterRequest", ({ target }) => {
  if (target.id === "upload") target.querySelector("progress").hidden = true;
});
