// Plays what `src/replay.rs` has recorded.

/** @typedef {{name: string, kind: string, track: [picture: number, x: number, y: number, state: number][]}} Actor */
/** @typedef {{name: string, kind: string, x: number, y: number, state: string}} Figure */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {{title: string, vault: [number, number], times: [number, number][], states: string[], actors: Actor[]}} */
const night = JSON.parse(byId("data").textContent ?? "");
const time = /** @type {HTMLInputElement} */ (byId("time"));
const whole = /** @type {HTMLInputElement} */ (byId("whole"));
const map = /** @type {HTMLCanvasElement} */ (byId("map"));
const pen = /** @type {CanvasRenderingContext2D} */ (map.getContext("2d"));

/** By state, or else by kind. @type {Record<string, string>} */
const COLOURS = {
  thief: "#6f9", boss: "#e8f", guard: "#7bf", townie: "#99a",
  Approaching: "#fe6", Listening: "#fe6", Poking: "#fe6", Circling: "#fa4", Closing: "#f66", Swinging: "#f66",
  Lying: "#67b", Sitting: "#c96", Queuing: "#4bb", Drawing: "#4bb", Cowering: "#fff",
};
const colour = (/** @type {Figure} */ figure) => COLOURS[figure.state] ?? COLOURS[figure.kind];

/** Those on the map now, in its pixels. @type {Figure[]} */
let figures = [];

function draw() {
  const picture = time.valueAsNumber;
  const everyone = night.actors.map(({ name, kind, track }) => {
    const [, x, y, state] = track.findLast((row) => row[0] <= picture) ?? track[0];
    return { name, kind, x: x / 10, y: y / 10, state: night.states[state] };
  });
  const depth = everyone.reduce((most, figure) => Math.max(most, figure.y + 50), 0);
  const scale = whole.checked ? Math.min(map.width / 460, map.height / depth) : 14;
  const [left, top] = whole.checked ? [-12, -40] : [everyone[0].x - map.width / 2 / scale, -33];
  figures = everyone.map((figure) => ({ ...figure, x: (figure.x - left) * scale, y: (figure.y - top) * scale }));

  pen.clearRect(0, 0, map.width, map.height);
  pen.fillStyle = "#5a4c1e";
  pen.fillRect((night.vault[0] - 3 - left) * scale, (night.vault[1] - 3 - top) * scale, 6 * scale, 6 * scale);
  pen.font = "18px system-ui, sans-serif";
  for (const figure of figures.toReversed()) {
    const isTownie = figure.kind === "townie";
    pen.fillStyle = colour(figure);
    pen.beginPath();
    pen.arc(figure.x, figure.y, isTownie ? 1.5 + scale / 4 : 4 + scale / 3, 0, 2 * Math.PI);
    pen.fill();
    if (figure.kind === "guard" && !whole.checked) pen.fillText(figure.name.replace("Guard ", ""), figure.x + 10, figure.y - 8);
  }
  byId("clock").textContent = night.times[picture].map((part) => String(part).padStart(2, "0")).join(":");
  list();
}

/** Lists the main figures, and counts the townsfolk in each state. */
function list() {
  const line = (/** @type {string} */ text, /** @type {Figure} */ figure) => {
    const item = document.createElement("li");
    item.textContent = text;
    item.style.color = colour(figure);
    return item;
  };
  const townsfolk = figures.filter((figure) => figure.kind === "townie");
  const counts = night.states.map((state) => townsfolk.filter((figure) => figure.state === state));
  byId("states").replaceChildren(
    ...figures.filter((figure) => figure.kind !== "townie").map((figure) => line(`${figure.name}: ${figure.state}`, figure)),
    ...counts.filter((same) => same.length > 0).map((same) => line(`Townsfolk ${same[0].state}: ${same.length}`, same[0])),
  );
}

map.onpointermove = (/** @type {PointerEvent} */ event) => {
  const zoom = map.width / map.clientWidth;
  const gap = (/** @type {Figure} */ figure) => Math.hypot(figure.x - event.offsetX * zoom, figure.y - event.offsetY * zoom);
  const nearest = figures.reduce((best, figure) => (gap(figure) < gap(best) ? figure : best));
  byId("pointed").textContent = `${nearest.name}: ${nearest.state}`;
};

let isPlaying = false;
/** @param {boolean} value */
function setPlaying(value) {
  isPlaying = value;
  byId("play").textContent = isPlaying ? "Pause" : "Play";
}
byId("play").onclick = () => {
  if (time.value === time.max) time.value = "0";
  setPlaying(!isPlaying);
};
setInterval(() => {
  if (!isPlaying) return;
  time.stepUp();
  setPlaying(time.value !== time.max);
  draw();
}, 100);

byId("title").textContent = night.title;
time.max = String(night.times.length - 1);
time.oninput = whole.oninput = draw;
draw();
