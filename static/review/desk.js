// Keeps keyboard and screen-reader users in step when the next post is swapped in.
"use strict";

const desk = document.getElementById("desk");

desk.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== desk) return;
  const news = [...desk.querySelectorAll("[data-announces]")].map((line) => line.innerText);
  document.getElementById("announcer").textContent = news.join(" ");
  document.getElementById("focus").focus({ preventScroll: true });
  window.scrollTo(0, 0);
});

// An empty queue polls; leave the page alone for as long as the answer is the same.
desk.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt.id !== "poll") return;
  const answer = new DOMParser().parseFromString(detail.serverResponse, "text/html").getElementById("focus");
  if (answer?.textContent === document.getElementById("focus").textContent) detail.shouldSwap = false;
});
