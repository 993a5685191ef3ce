// Show the one frame that an explorer's menus and buttons point to.
addEventListener("DOMContentLoaded", () => {
  for (const explorer of document.querySelectorAll(".explorer")) {
    const [menus, buttons, frames] = ["select", "button", ".frame"].map((kind) => [...explorer.querySelectorAll(kind)]);
    let step = 0;
    const show = (wanted) => {
      const chosen = frames.filter((frame) => menus.every((menu) => frame.dataset[menu.name] === menu.value));
      step = wanted;
      for (const frame of frames) frame.hidden = frame !== chosen[step];
      for (const button of buttons) button.disabled = !chosen[step + Number(button.value)];
    };
    for (const menu of menus) menu.addEventListener("change", () => show(0));
    for (const button of buttons) button.addEventListener("click", () => show(step + Number(button.value)));
    show(0);
  }
});
