// The controls under the picture.

export function connectToolbar(player) {
  const { cameras, light_by_hour } = player.stage.manifest;
  const [hour, clock, views, modes] = ["hour", "clock", "views", "modes"].map((id) =>
    document.getElementById(id),
  );

  hour.parentElement.hidden = !Object.keys(light_by_hour).length;
  hour.addEventListener("input", () => player.setHour(hour.valueAsNumber));

  for (let number = 1; number < cameras.length; number++) {
    const button = document.createElement("button");
    Object.assign(button, { textContent: number, title: `Bookmark ${number}` });
    views.append(button);
  }
  [...views.children].forEach((button, index) => (button.onclick = () => player.goTo(index)));
  addEventListener("keydown", (event) => {
    const index =
      event.code === "Home" && event.target !== hour ? 0 : /^Digit(\d)$/.exec(event.code)?.[1];
    if (index < cameras.length && !(event.ctrlKey || event.metaKey || event.altKey))
      player.goTo(+index);
  });

  for (const button of modes.children) {
    button.onclick = () => {
      player.input.flies = button.value === "fly";
      player.onChange();
    };
  }

  player.onChange = () => {
    const minutes = Math.round(player.stage.hour * 60);
    const parts = [Math.floor(minutes / 60), minutes % 60].map((each) =>
      `${each}`.padStart(2, "0"),
    );
    hour.value = player.stage.hour;
    clock.textContent = hour.ariaValueText = parts.join(":");
    markPressed(views, player.camera);
    markPressed(modes, +player.input.flies);
    document.body.classList.toggle("flying", player.input.flies);
  };
  player.onChange();
}

function markPressed(group, chosen) {
  [...group.children].forEach((button, index) =>
    button.setAttribute("aria-pressed", index === chosen),
  );
}
