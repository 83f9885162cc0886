// Draws the charts in the page's colours, opens a clicked point's posts, and follows the threshold slider.
"use strict";

const { config, figures, separators, steps } = JSON.parse(document.getElementById("insights-data").textContent);
const charts = document.querySelectorAll("[data-chart]");
const slider = document.getElementById("slider");

function colour(element, name) {
  element.style.color = `var(--${name})`;
  return getComputedStyle(element).color;
}

function marker(element) {
  const x = slider.valueAsNumber;
  return { type: "line", x0: x, x1: x, y0: 0, y1: 1, yref: "paper", line: { color: colour(element, "text"), width: 1 } };
}

function draw(element) {
  const { data, layout } = structuredClone(figures[element.dataset.chart]);
  const [text, muted, line, surface] = ["text", "muted", "line", "surface"].map((name) => colour(element, name));
  const axis = { automargin: true, fixedrange: true, gridcolor: line, zerolinecolor: line, ticklabelstandoff: 6 };
  const family = getComputedStyle(element).fontFamily;
  for (const trace of data) {
    for (const bars of [trace.error_x, trace.error_y]) if (bars) bars.color = trace.type === "bar" ? text : muted;
  }
  element.style.height = `${layout.height ?? 260}px`;
  return Plotly.react(element, data, {
    ...layout,
    height: undefined,
    separators,
    xaxis: { ...axis, ...layout.xaxis },
    yaxis: { ...axis, ...layout.yaxis },
    colorway: ["first", "second", "third"].map((name) => colour(element, name)),
    font: { family, color: muted, size: 12 },
    hoverlabel: { bgcolor: surface, bordercolor: muted, font: { family, color: text } },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", traceorder: "normal" },
    margin: { t: 12, r: 16, b: 28, l: 8 },
    paper_bgcolor: "rgba(0, 0, 0, 0)",
    plot_bgcolor: "rgba(0, 0, 0, 0)",
    shapes: element.dataset.chart === "threshold" ? [marker(element)] : [],
  }, config);
}

for (const element of charts) {
  draw(element).then(() => {
    element.on("plotly_click", ({ points: [point] }) => point.customdata && location.assign(point.customdata));
    element.on("plotly_hover", ({ points: [point] }) => element.classList.toggle("linked", Boolean(point.customdata)));
    element.on("plotly_unhover", () => element.classList.remove("linked"));
  });
}
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => charts.forEach(draw));

slider?.addEventListener("input", () => {
  const texts = steps[Math.round(slider.valueAsNumber * (steps.length - 1))];
  document.querySelectorAll("[data-step-text]").forEach((element, index) => (element.textContent = texts[index]));
  const chart = document.querySelector("[data-chart=threshold]");
  Plotly.relayout(chart, { shapes: [marker(chart)] });
});
