// The report's controls. Every frame is in the page already; these choose the one that shows.
function showOnly(chosen, frames) {
  for (const frame of frames) frame.hidden = frame !== chosen;
}

function connectSwitcher(switcher) {
  const menus = [...switcher.querySelectorAll("select")];
  const frames = [...switcher.querySelectorAll(".frame")];
  const isChosen = (frame) => menus.every((menu) => frame.dataset[menu.name] === menu.value);
  switcher.addEventListener("change", () => showOnly(frames.find(isChosen), frames));
}

function connectStepper(stepper) {
  const [game, logic, back, next] = ["game", "logic", "back", "next"].map((name) =>
    stepper.querySelector(`[name=${name}]`),
  );
  const frames = [...stepper.querySelectorAll(".frame")];
  const ofThisGame = () => frames.filter((frame) => frame.dataset.game === game.value);
  const sequel = (frame) => ofThisGame()[JSON.parse(frame.dataset.next)[logic.value]];
  let path = []; // The steps taken so far.

  function follow(steps) {
    path = steps;
    const latest = path.at(-1);
    latest.querySelector(".count").textContent = `Step ${path.length}.`;
    showOnly(latest, frames);
    back.disabled = path.length === 1;
    next.disabled = latest.dataset.ending !== "";
  }

  const restart = () => follow([ofThisGame()[0]]);
  game.addEventListener("change", restart);
  back.addEventListener("click", () => follow(path.slice(0, -1)));
  next.addEventListener("click", () => follow([...path, sequel(path.at(-1))]));
  logic.addEventListener("change", () => {
    // The steps so far stand. If the old logic was stuck, the new one tries the same position.
    if (path.at(-1).dataset.ending === "stuck") follow([...path.slice(0, -1), sequel(path.at(-1))]);
  });
  restart();
}

addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".explorer.switcher").forEach(connectSwitcher);
  document.querySelectorAll(".explorer.stepper").forEach(connectStepper);
});
