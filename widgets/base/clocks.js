// Timers that call actions (`data-after`) and countdowns that end with a bell (`data-countdown`).

export function clocks(find, call, signal) {
  const timers = new Map();
  const deadlines = new WeakMap();
  let ticker;

  function startTimers() {
    const wanted = new Set(find("[data-after]").map((node) => node.dataset.after));
    for (const [spec, timer] of timers) {
      if (!wanted.has(spec)) timers.delete(spec) && clearTimeout(timer);
    }
    for (const spec of wanted) {
      const [action, args, delay] = JSON.parse(spec);
      const fire = () => call(action, args) || timers.set(spec, setTimeout(fire, 1000));
      if (!timers.has(spec)) timers.set(spec, setTimeout(fire, delay));
    }
  }

  // Python gives the seconds left, so a phone whose clock is wrong still counts correctly.
  function tick(node) {
    const given = `${node.dataset.countdown} ${node.hasAttribute("data-paused")}`;
    const seconds = Number(node.dataset.countdown);
    let clock = deadlines.get(node);
    if (clock?.given !== given) {
      clock = { given, end: Date.now() + seconds * 1000, running: clock?.running };
      deadlines.set(node, clock);
    }
    const exact = node.hasAttribute("data-paused") ? seconds : (clock.end - Date.now()) / 1000;
    const left = Math.max(0, Math.ceil(exact));
    const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (node.textContent !== text) node.textContent = text;
    if (clock.running && !left && node.hasAttribute("data-bell")) ring();
    clock.running = left > 0;
  }

  signal.addEventListener("abort", () => [...timers.values(), ticker].forEach((id) => clearTimeout(id)));

  return function update() {
    startTimers();
    const countdowns = find("[data-countdown]");
    countdowns.forEach(tick);
    clearInterval(ticker);
    if (countdowns.length) ticker = setInterval(() => countdowns.forEach(tick), 250);
  };
}

let audio;

// Safari sounds only a context that a gesture has started, so a tap near a bell prepares one.
export function allowSound() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

export function ring() {
  allowSound();
  for (const start of [0, 0.7, 1.4].map((delay) => audio.currentTime + delay)) {
    for (const [pitch, volume] of [[880, 0.35], [2217, 0.12]]) {
      const tone = new OscillatorNode(audio, { frequency: pitch });
      const gain = new GainNode(audio, { gain: 0 });
      gain.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + 1.6);
      tone.connect(gain).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 1.6);
    }
  }
}
